"""Sentences on how thoroughly a passing subject was tested."""

from yutcheck.base.text import counted, duration, listed, megabytes
from yutcheck.report.model import Largest, Row


def reach_lines(row: Row) -> list[str]:
    """Describe the input sizes that were compared and that only ran, and the worst time and memory."""
    if not (reach := row.reach):
        return []
    if reach.turns is not None:
        sizes = f"{counted(row.inputs, 'game')}, on inputs {_up_to(reach.ran)}."
        sizes += f" The longest took {counted(reach.turns, 'turn')}."
    elif not reach.compared:
        sizes = f"{counted(row.inputs, 'input')} only ran, {_up_to(reach.ran)}."
    else:
        sizes = f"{counted(row.inputs, 'output')} compared, on inputs {_up_to(reach.compared)}."
        if row.skipped:
            further = f", {_up_to(reach.ran)}" if reach.ran != reach.compared else ""
            sizes += f" {counted(row.skipped, 'more input')} only ran{further}."
    if not (reach.time_limit and reach.memory_limit):
        return [sizes]
    time = f"{duration(reach.seconds)} of its {reach.time_limit:g} s"
    memory = f"{megabytes(reach.memory)} of its {megabytes(reach.memory_limit)}"
    watched = f" The sanitizers saw {counted(reach.sanitized, 'run')}." if reach.sanitized else ""
    return [sizes, f"It took at most {time}, and {memory}.{watched}"]


def _up_to(largest: Largest) -> str:
    counts = [f"{name} = {value:,}" for name, value in largest.counts.items()]
    return f"up to {listed([*counts, counted(largest.bytes, 'byte')])}"
