"""Running the examples in docstrings under the guard, and recording their calls of the subject."""

from __future__ import annotations

import contextlib
import doctest
import linecache
import sys
from typing import Any

from .docstrings import docstrings_of
from .recorder import Recorder
from .typed_call import CallOptions, noticing, protected, scope_of


def answer(subject: Any, _process: Any, options: Any) -> Any:
    """Answer a request for the scripts of the examples. One that fails, or has a side effect, is passed over."""
    options = CallOptions(*options)
    scope = scope_of(subject, options)
    recorder = Recorder(scope.project, [(scope.project.file, *options.names[0][1:])], only_direct=options.only_direct)
    recorder.scan(scope.module, {options.names[0][1]: scope.root})
    top = str(scope.module.get("__name__")).partition(".")[0]
    for number, text in enumerate(docstrings_of(scope)):
        space = {**({top: sys.modules[top]} if top in sys.modules else {}), **scope.module, "__name__": "tests"}
        with protected(options), noticing(options._replace(exact=True), 0), recorder.recording():
            _run_examples(text, number, space)
    return {"scripts": recorder.scripts()}, None


def _run_examples(text: str, number: int, space: dict[str, Any]) -> None:
    with contextlib.suppress(ValueError):
        for example in doctest.DocTestParser().get_examples(text):
            file = f"<doctest {number} {example.lineno}>"
            linecache.cache[file] = len(example.source), None, example.source.splitlines(True), file
            with contextlib.suppress(Exception, SystemExit):
                exec(compile(example.source, file, "exec", dont_inherit=True), space)
