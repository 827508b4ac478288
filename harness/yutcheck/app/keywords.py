"""Prints `harness/yutcheck/_options.py`: the settings, for two readers that cannot import them.

A type checker runs no code. The pytest plugin is loaded by every test run, and must not slow it down.
"""

from collections.abc import Iterable

from yutcheck.app.settings import COMMANDS, CONFIGURABLE, OPTIONS

_HEAD = '''"""The options of the API and the plugin. Do not edit: `python -m yutcheck.app.keywords` prints this."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Path = str | os.PathLike[str]
Code = Path | Callable[..., object]
Generator: TypeAlias = "Path | SearchStrategy[object]"
'''
# A list for `cmd` would be taken for the words of one command.
_OWN_TYPES = {"cmd": "str", "solvers": "str | Iterable[str]"}


def source() -> str:
    """Return the text of `_options.py`."""
    keywords = {command: [name for name in COMMANDS[command] if name != "paths"] for command in COMMANDS}
    del keywords["sweep"], keywords["diff"]
    keywords["crosscheck"].remove("solvers")  # It is the first argument.
    shared = [name for name in OPTIONS if all(name in names for names in keywords.values())]
    classes = [_typed_dict("_Shared", "TypedDict", shared)] + [
        _typed_dict(f"{command.title()}Options", "_Shared", (name for name in names if name not in shared))
        for command, names in keywords.items()
    ]
    return "\n\n".join([_HEAD, *classes, _plugin_options()])


def _typed_dict(title: str, parent: str, names: Iterable[str]) -> str:
    return f"class {title}({parent}, total=False):\n" + "".join(
        f'    {name}: "{_type(name)} | None"\n' for name in names
    )


def _type(name: str) -> str:
    one = OPTIONS[name].kind.keyword
    return _OWN_TYPES.get(name, f"{one} | Sequence[{one}]" if OPTIONS[name].many else one)


def _plugin_options() -> str:
    """Return the plugin's table of options and their ini types. The subjects come from `--yutcheck` alone."""
    lines = [f'    "{name}": "{_ini_type(name)}",\n' for name in CONFIGURABLE if name not in ("paths", "cmd")]
    return 'PLUGIN: dict[str, Literal["args", "bool", "string"]] = {\n' + "".join(lines) + "}\n"


def _ini_type(name: str) -> str:
    return "args" if OPTIONS[name].many else "bool" if OPTIONS[name].base is bool else "string"


if __name__ == "__main__":
    print(source(), end="")
