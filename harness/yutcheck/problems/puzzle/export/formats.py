"""The files of each format, as (relative path, contents). They are made only as they are asked for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.problems.puzzle.game.rolls import Rolls, spell
from yutcheck.problems.puzzle.game.table import true_score

Files = Iterator[tuple[str, bytes]]

# All of a Kattis package but its test cases and wrong submissions.
_KATTIS_PACKAGE = Path(__file__).with_name("kattis_package")
# By kind, so that whatever an editor or a file manager leaves there stays behind.
_KATTIS_SUFFIXES = (".yaml", ".tex", ".cpp")
_ACCEPTED = _KATTIS_PACKAGE / "submissions/accepted/search.cpp"
# The judge's limit for C++.
_SECONDS = 2
# Each is the accepted submission with one line changed: what goes wrong, the line, and what replaces it.
_WRONG_SUBMISSIONS = {
    "both_16s_as_one": (
        "the two cells numbered 16 count as one, so a piece on either blocks both",
        "if (piece == target) return true;",
        "if (piece == target || (POINTS[piece] == 16 && POINTS[target] == 16)) return true;  // The fault.",
    ),
    "finished_piece_chosen": (
        "a piece that has finished can still be chosen, which throws that roll away",
        "if (piece == FINISH) continue;",
        "// The fault: nothing here skips a piece on FINISH.",
    ),
    "stuck_on_40": (
        "a piece on 40 can never move again",
        "if (piece == FINISH) continue;",
        "if (piece == FINISH || POINTS[piece] == 40) continue;  // The fault: 40 is not finish.",
    ),
}


def oj_files(samples: Sequence[Rolls], secret: Sequence[Rolls]) -> Files:
    """Yield the files of a flat folder for `oj test`, which goes by name: `sample` sorts before `suite`."""
    yield from _cases("sample-", samples, ".out")
    yield from _cases("suite-", secret, ".out")


def kattis_files(samples: Sequence[Rolls], secret: Sequence[Rolls]) -> Files:
    """Yield the files of a problem package in the format's `legacy` version, the one that Kattis installs."""
    for path in sorted(_KATTIS_PACKAGE.rglob("*")):
        if path.suffix in _KATTIS_SUFFIXES:
            # Read as text, to undo the line ends of a checkout on Windows.
            yield path.relative_to(_KATTIS_PACKAGE).as_posix(), path.read_text(encoding="utf-8").encode()
    # This version's problem.yaml cannot state a time limit, so it goes in the file that problemtools allows for one.
    yield ".timelimit", f"{_SECONDS}\n".encode()
    _, _, code = _ACCEPTED.read_text(encoding="utf-8").partition("\n")  # Its first line describes it.
    for name, (fault, right, wrong) in _WRONG_SUBMISSIONS.items():
        yield f"submissions/wrong_answer/{name}.cpp", f"// Wrong: {fault}.\n{code.replace(right, wrong)}".encode()
    yield from _cases("data/sample/", samples, ".ans")
    yield from _cases("data/secret/", secret, ".ans")


def kattis_2023_files(samples: Sequence[Rolls], secret: Sequence[Rolls]) -> Files:
    """Yield the files of a package in the 2023-07 draft, which can state the time limit that `legacy` derives."""
    for name, contents in kattis_files(samples, secret):
        if name == "problem.yaml":
            limited = contents.replace(b"limits:\n", b"limits:\n  time_limit: %d\n" % _SECONDS)
            yield name, b"problem_format_version: 2023-07-draft\n" + limited
        else:
            yield name.replace("problem_statement/", "statement/"), contents


def require_kattis_name(name: str) -> None:
    """Refuse a folder name that `verifyproblem` would reject as the problem's short name."""
    if not re.fullmatch("[a-z0-9]+", name):
        raise UsageError(
            f"a Kattis package's folder must be named with a-z and 0-9 only, such as 'diceyut', not {name!r}"
        )


def _cases(prefix: str, inputs: Sequence[Rolls], answer_suffix: str) -> Files:
    """Yield input and answer files. Numbers are padded to one width, so that the names sort in the order given."""
    width = len(str(len(inputs)))
    for number, rolls in enumerate(inputs, 1):
        stem = f"{prefix}{number:0{width}}"
        yield f"{stem}.in", f"{spell(rolls)}\n".encode()
        yield f"{stem}{answer_suffix}", f"{true_score(rolls)}\n".encode()
