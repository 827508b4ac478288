"""The command line: the commands, and the one place where errors become messages and exit codes."""

import io
import os
import signal
import sys
from typing import Annotated, Any

import typer

from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.text import printable
from yutcheck.cli import export, fault_list, init, mutants, prove, searches, solve, spec_tools

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, no_args_is_help=True)
for command in (
    solve.solve,
    searches.crosscheck,
    searches.check,
    searches.diff,
    mutants.mutants,
    init.init,
    prove.prove,
    fault_list.faults,
    export.export,
    searches.compare,
    searches.sweep,
    spec_tools.gen,
    spec_tools.validate,
):
    # `solve` passes a roll such as -2 on to the parser of rolls, which has the better message.
    app.command(context_settings={"ignore_unknown_options": command is solve.solve})(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from yutcheck.base.version import release

        print(f"yutcheck {release()}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A stress tester that shrinks what it finds: for the dice-yut puzzle (Baekjoon 17825), or your own problem."""


def _interrupt(*_: object) -> None:
    for number in _stop_signals():
        signal.signal(number, signal.SIG_IGN)  # A second Ctrl-C must not cut the clean-up short.
    raise KeyboardInterrupt


def _stop_signals() -> list[signal.Signals]:
    """The signals that stop a command. SIGHUP is left out if `nohup` has turned it off."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if (hang_up := getattr(signal, "SIGHUP", None)) and signal.getsignal(hang_up) != signal.SIG_IGN:
        signals.append(hang_up)
    return signals


class _Output(io.FileIO):
    """Standard output that ignores a closed pipe, as after `| head`, so that the exit code still tells the result."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def main() -> None:
    """Run a command, and exit with its code."""
    for number in _stop_signals():
        signal.signal(number, _interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        raw = _Output(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(
            io.BufferedWriter(raw), sys.stdout.encoding, "backslashreplace", line_buffering=raw.isatty()
        )
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # No linear algebra here, so spare numpy its threads.
    try:
        app(prog_name="yutcheck")
    except UsageError as error:
        _fail(2, *error.args)
    except Unfinished as error:
        _fail(3, str(error))
    except OSError as error:
        _fail(3, f"{error.filename or 'the system'}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _fail(code: int, message: str, output: str = "") -> None:
    lines = [f"yutcheck: {message}", *(f"  | {line}" for line in output.splitlines())]
    print(*map(printable, lines), sep="\n", file=sys.stderr)
    sys.exit(code)
