"""`yutcheck faults`."""

import json
from typing import Annotated

from typer import Argument, Option

from yutcheck.app.documents import FORMAT
from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted
from yutcheck.cli import options as o
from yutcheck.problems.puzzle.game.rolls import spell

# Hints are printed only for a list of at most this many faults.
_WITH_HINTS = 10


def faults(
    words: Annotated[
        list[str] | None, Argument(metavar="WORD", help="Only faults whose name or sentence has each word.")
    ] = None,
    real: Annotated[bool, Option("--real", help="Only those that were seen in public programs.")] = False,
    as_json: o.Json = False,
) -> None:
    """List the known faults, and how many inputs expose each."""
    from yutcheck.problems.puzzle.game.faults import REAL, catalogue
    from yutcheck.problems.puzzle.inputs.suite import load_suite
    from yutcheck.report.columns import columns

    chosen = [
        (fault, load_suite().faults[name])
        for name, fault in catalogue().items()
        if (name in REAL or not real) and all(word.lower() in f"{name} {fault.summary}" for word in words or ())
    ]
    if not chosen:
        raise UsageError(f"no fault matches {' '.join(words or ())!r}")
    if as_json:
        entries = [
            {"fault": fault.name, "summary": fault.summary, "hint": fault.hint, "real": fault.name in REAL}
            | {"exposed_by": known.count, "smallest": known.smallest, "harmless": not known.count}
            for fault, known in chosen
        ]
        print(json.dumps({"format": FORMAT, "faults": entries}))
        return
    rows = [("fault", "inputs", "smallest", "what the program does")]
    for fault, known in chosen:
        rows.append((fault.name, f"{known.count:,}", spell(known.smallest or ()) or "harmless", fault.summary))
        if len(chosen) <= _WITH_HINTS:
            rows.append(("", "", "", f"Hint: {fault.hint}"))
    harmless = sum(not known.count for _, known in chosen)
    print(*columns(rows, right=(1,)), f"\n{counted(len(chosen), 'fault')}, {harmless:,} of them harmless", sep="\n")
