"""Finding the docstrings whose examples may call the subject."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator

from .project import functions_in
from .scope import VersionScope


def docstrings_of(scope: VersionScope) -> Iterator[str]:
    """Yield each docstring of the subject's module that has an example which names its function or its class."""
    own = [
        each
        for each in list(scope.module.values())
        if getattr(each, "__module__", None) == scope.module.get("__name__")
    ]
    members = [each for kind in own if inspect.isclass(kind) for each in (*vars(kind).values(), *functions_in(kind))]
    functions = [each for value in own if not inspect.isclass(value) for each in functions_in(value)]
    texts = [
        scope.module.get("__doc__"),
        *(getattr(each, "__doc__", None) for each in (scope.root, *own, *members, *functions)),
    ]
    names = {scope.title, getattr(scope.root, "__name__", "")}
    for text in dict.fromkeys(each for each in texts if isinstance(each, str) and ">>>" in each):
        if not names.isdisjoint(re.findall(r"\w+", text[text.index(">>>") :])):
            yield text
