"""The objects of pandas as trees, with all that `assert_frame_equal` compares. Only the user imports pandas."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any


def to_build(value: Any, tree_of: Callable[[Any], Any]) -> Any:
    """Return the node from which a `DataFrame` or a `Series` can be built, or `None` for any other value."""
    name = type(value).__name__
    if name not in ("DataFrame", "Series"):
        return None
    return "table", name, [tree_of(value.tolist() if name == "Series" else value.to_dict("list"))]


def to_compare(value: Any, tree_of: Callable[[Any], Any]) -> Any:
    """Return the node of a table, a column, an index or a scalar, or `None` for any other value."""
    pandas, name = sys.modules["pandas"], type(value).__name__

    def column(values: Any) -> Any:
        dtype = repr(values.dtype) if str(values.dtype) == "category" else str(values.dtype)
        return "array", dtype, [("tuple", "", [len(values)]), tree_of(list(values))]

    data: Any
    if isinstance(value, pandas.DataFrame):
        pairs = [[tree_of(label), column(value.iloc[:, at])] for at, label in enumerate(value.columns)]
        data = ("dict", "", pairs) if value.columns.is_unique else ("list", "", [each for _, each in pairs])
        labels = {"columns": value.columns, "index": value.index}
    elif isinstance(value, pandas.Series):
        data, labels = column(value), {"name": value.name, "index": value.index}
    elif isinstance(value, pandas.Index):
        name, data, labels = "Index", column(value), {"names": list(value.names)}
    elif isinstance(value, pandas.api.extensions.ExtensionArray):
        return column(value)
    else:
        return ("record", name, [["text", str(value)]]) if pandas.api.types.is_scalar(value) else None
    return "record", name, [["(data)", data], *([field, tree_of(each)] for field, each in labels.items())]
