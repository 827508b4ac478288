"""What must stay the same for the chunks of two runs to add up. Its values are part of the state's format."""

import hashlib
import inspect
import json
import os
import shutil
from pathlib import Path
from typing import Any

from harness.engine.subjects import SolverSubject
from harness.programs.sources import Source
from solvers.registry import SOLVERS


def fingerprint(target: Source | SolverSubject, batch: bool) -> dict[str, str]:
    """A digest for each aspect, under the words that name it in a refusal."""
    aspects: dict[str, Any]
    if isinstance(target, SolverSubject):
        module: Any = inspect.getmodule(SOLVERS[target.name].code)
        aspects = {"program": [target.name, _file_digest(module.__file__)]}
    else:
        options, limits = target.options, target.limits
        if target.path:
            language = target.language
            program = [hashlib.sha256(target.content).hexdigest(), target.function]
            flags = [language.build, language.run, options.python, options.encoding, options.input_files]
        else:
            files = filter(os.path.isfile, (shutil.which(target.command[0]) or "", *target.command[1:]))
            program, flags = [*target.command, *map(_file_digest, files)], []
        aspects = {"program": program, "build flags": flags, "limits": [float(limits.seconds), limits.memory_mb]}
    aspects["--batch setting"] = batch
    return {aspect: hashlib.sha256(json.dumps(value).encode()).hexdigest() for aspect, value in aspects.items()}


def _file_digest(path: str) -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
