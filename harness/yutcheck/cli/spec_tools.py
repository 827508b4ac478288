"""`yutcheck gen` and `yutcheck validate`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yutcheck.app.settings import OPTIONS, Settings, flag
from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted, printable
from yutcheck.cli.options import Seed

SpecFile = Annotated[str, Option("--spec", metavar="FILE", help="The layout and the limits of an input.")]
Where = Annotated[list[str] | None, Option("--where", metavar="CONDITION", help=OPTIONS["where"].help)]


def gen(
    spec: SpecFile = "spec.txt",
    where: Where = None,
    seed: Seed = None,
    largest: Annotated[bool, Option("--largest", help="As large as the spec allows.")] = False,
    shape: Annotated[str | None, Option("--shape", metavar="SHAPE", help='A large one, such as "a=rising".')] = None,
    count: Annotated[int | None, Option("--count", metavar="N", min=1, max=100_000, help="How many to write.")] = None,
    out: Annotated[Path | None, Option("--out", metavar="DIR", help="Write NAME.in files here.")] = None,
    reference: Annotated[str | None, Option("--reference", metavar="R", help="Write its output as NAME.out.")] = None,
    validator: Annotated[str | None, Option("--validator", metavar="V", help="Leave out what it rejects.")] = None,
    reference_time_limit: Annotated[
        float | None, Option("--reference-time-limit", metavar="S", help=OPTIONS["reference_time_limit"].help)
    ] = None,
) -> None:
    """Print an input of a spec, or write several."""
    from yutcheck.app import drawn_files
    from yutcheck.app.config import find_config
    from yutcheck.app.job import Job
    from yutcheck.app.repository import with_defaults
    from yutcheck.base.progress_bars import ShownProgress
    from yutcheck.engine.modes.command_run import choose_seed

    if out is None and (count is not None or reference is not None):
        raise UsageError(f"{'--count' if count else '--reference'} writes files, so name their folder with --out DIR")
    given = {"spec": spec, "where": where or None, "reference": reference, "validator": validator}
    settings = Settings.of(given | {"reference_time_limit": reference_time_limit}, flag)
    job = Job("gen", with_defaults("gen", settings, find_config()), ShownProgress())
    shape = "" if largest and shape is None else shape
    if out is None:
        sys.stdout.buffer.write(drawn_files.one_input(job, choose_seed(seed), shape))
        sys.stdout.buffer.flush()
    else:
        print(printable(drawn_files.write_inputs(job, choose_seed(seed), count or 1, out, shape)))


def validate(
    inputs: Annotated[list[str], Argument(metavar="INPUT...", help="Files or folders; - is standard input.")],
    spec: SpecFile = "spec.txt",
    where: Where = None,
) -> None:
    """Say whether inputs are legal by a spec."""
    from yutcheck.problems.stdio.parts.spec import SpecPart
    from yutcheck.problems.stdio.sources import corpus
    from yutcheck.spec.read import IllegalInput, read_input

    parsed, names, illegal = SpecPart.load(spec, where or ()).narrowed, list[str](), 0
    for name in inputs:
        if name == "-" or not Path(name).is_dir():
            names.append(name)
        elif stored := corpus.load(Path(name)):
            names += [str(each.path) for each in stored]
        else:
            raise UsageError(f"{name} has no NAME.in file")
    for name in names:
        try:
            read_input(parsed, corpus.read_stream(sys.stdin.buffer, name) if name == "-" else corpus.read(Path(name)))
        except IllegalInput as cause:
            illegal += 1
            print(printable(f"{name}: {cause}"))
    total = counted(len(names), "input")
    print(f"{illegal:,} of {total} illegal" if illegal else f"{total} legal")
    sys.exit(1 if illegal else 0)
