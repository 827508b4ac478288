"""Records as the JSON that the commands print."""

from dataclasses import fields, is_dataclass
from typing import Any

from yutcheck_solvers.result import Move

FORMAT = 1


def document(record: object, *, ok: bool) -> dict[str, Any]:
    """Return the document that `--json` prints for a record."""
    return {"format": FORMAT, "ok": ok, **to_json(record)}


def to_json(value: Any) -> Any:
    """Convert records to dictionaries and tuples to lists, recursively."""
    if isinstance(value, Move):
        return {
            "piece": value.piece,
            "roll": value.roll,
            "from": value.source,
            "to": value.target,
            "points": value.points,
        }
    if is_dataclass(value):
        return {each.name: to_json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if isinstance(value, str):
        # The undecodable bytes of a file name are lone surrogates, which strict JSON readers refuse.
        return value.encode(errors="backslashreplace").decode()
    return value
