"""The text of a repairing edit and of a folder's groups."""

from collections.abc import Iterator

from yutcheck.base.text import counted, listed, printable, shorten
from yutcheck.report.model import Mistake, Repair, Results, SourceEdit
from yutcheck.report.view import block

# What takes the place of a dropped statement.
NOTHING = "pass", ";"
_BRIEF, _MOST_NAMED, _MOST_LINES = 40, 6, 4


def hint_blocks(report: Results) -> Iterator[str]:
    """Yield each hint as a paragraph."""
    if report.mistakes:
        yield _text([mistakes_heading(report)])
    for number, mistake in enumerate(report.mistakes, 1):
        lines = [*block(input_title(mistake), mistake.input), f"{mistake.names[0]}: {mistake.message}"]
        heading = f"Group {number}, {counted(len(mistake.names), 'program')}: {some_of(mistake.names)}"
        yield _text([heading, *(f"  {line}" for line in lines)])
    groups = {name: f"Group {number}, " for number, each in enumerate(report.mistakes, 1) for name in each.names}
    for row in report.rows:
        if row.repair:
            yield _text(
                [f"{groups.get(row.name, '')}{row.name}: {repair_sentence(row.repair)}", *edit_lines(row.repair.edit)]
            )


def mistakes_heading(report: Results) -> str:
    """The sentence above the groups."""
    programs, groups = sum(len(each.names) for each in report.mistakes), counted(len(report.mistakes), "group")
    tried = max(each.tried for each in report.mistakes)
    return f"The {programs:,} wrong programs fall into {groups}, by which of {counted(tried, 'input')} they fail."


def input_title(mistake: Mistake) -> str:
    """Say how well a group's input sets it apart."""
    if not mistake.failed:
        return "It passed all of those, and fails this input"
    others = f"{counted(mistake.others, 'other')} too" if mistake.others else "no other does"
    return f"{'They fail' if mistake.names[1:] else 'It fails'} {mistake.failed:,}, such as this input ({others})"


def some_of(names: tuple[str, ...]) -> str:
    """List the first few names."""
    return listed([*names[:_MOST_NAMED], *[f"{len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)])


def repair_sentence(repair: Repair) -> str:
    """Say what an edit has passed. That is no proof, so it is not called a fix."""
    words, inputs = edit_words(repair.edit), counted(repair.inputs, "input")
    still = f" It still gets {repair.on_large_inputs} on the largest." if repair.on_large_inputs else ""
    place = "throughout" if repair.edit.kind == "throughout" else f"on line {repair.edit.line}"
    return f"{words[0].upper()}{words[1:]} {place}, it passed {inputs}.{still}"


def edit_words(edit: SourceEdit) -> str:
    """Name an edit, as in "with `<=` for `<`"."""
    old, new = (shorten(" ".join(each.split()), _BRIEF) for each in (edit.old, edit.new))
    return f"without `{old}`" if new in NOTHING else f"with `{new}` for `{old}`"


def edit_lines(edit: SourceEdit) -> list[str]:
    """An edit's lines before and after, as in a diff."""
    sides = ("-", edit.before), ("+", edit.after)
    return [
        f"  {sign} {shorten(line.expandtabs(4))}" for sign, text in sides for line in text.split("\n")[:_MOST_LINES]
    ]


def _text(lines: list[str]) -> str:
    return "\n".join(map(printable, lines))
