"""What a function returns, as the text that is compared."""

import json
from collections.abc import Iterator

from yutcheck.engine.subjects.subject import Output
from yutcheck.programs.hosts.function_host import OTHER_KEY
from yutcheck.programs.run.calls import Opaque, Record


def text_of(output: Output) -> bytes | None:
    """Return what a program printed or a function returned as text, or None if it cannot be compared.

    A number stands for its digits. An array, a list or a record is spelt in full, with a token for each item.
    """
    if output.stdout is not None:
        return output.stdout
    if output.value is None or isinstance(output.value, bool):
        return None
    if isinstance(output.value, str):
        return output.value.encode(errors="backslashreplace")
    tokens = list(_tokens(output.value))
    return None if None in tokens else " ".join(filter(None, tokens)).encode(errors="backslashreplace")


def _tokens(value: object) -> Iterator[str | None]:
    match value:
        case Opaque():
            yield None
        case list():
            yield "["
            for item in value:
                yield from _tokens(item)
            yield "]"
        case dict():
            yield f"{value.kind}{{" if isinstance(value, Record) else "{"
            for key in sorted(value):
                yield f"{_key(key)}:"
                yield from _tokens(value[key])
            yield "}"
        case _:
            yield _token(value)


def _key(key: str) -> str:
    return key.removeprefix(OTHER_KEY) if key.startswith(OTHER_KEY) else _token(key)


def _token(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace(" ", r"\u0020") if isinstance(value, str) else str(value)
