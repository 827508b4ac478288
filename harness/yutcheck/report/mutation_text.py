"""The results of `mutants` as plain text. The page uses the same sentences."""

from collections.abc import Iterator, Sequence

from yutcheck.base.text import counted, printable, shorten, spelt_out
from yutcheck.report.hints import NOTHING, edit_words, some_of
from yutcheck.report.mutation import Fate, MutantRow, MutationResults, NewTest

_MOST_NEW, _MOST_OTHERS, _BRIEF = 10, 5, 60


def mutation_text(results: MutationResults) -> str:
    """Render the mutants that the stored tests miss, the chosen tests, and the totals."""
    lines = []
    if new := results.with_fate(Fate.NEW):
        lines += ["Caught only by a new input:", *_listed(new, _MOST_NEW), ""]
    if others := results.with_fate(Fate.NONE):
        lines += [not_told_apart(results), *_listed(others, _MOST_OTHERS), ""]
    if results.tests:
        tests = (f"  {each.name}  {brief(each.input)}: {purpose(each)}" for each in results.tests)
        lines += [choice(results), *tests, ""]
    return "\n".join(map(printable, [*lines, *remarks(results), f"{totals(results)} (seed {results.seed})"]))


def totals(results: MutationResults) -> str:
    """Count the mutants of each fate."""
    stored, new, stopped, none = (len(results.with_fate(each)) for each in Fate)
    tests = counted(results.stored, "stored test")
    fates = f"{stored:,} caught by {tests}, {new:,} only by a new input, "
    fates += f"{stopped:,} stopped, " * bool(stopped) + f"{none:,} not told apart"
    return f"{counted(len(results.mutants), 'mutant')}: {fates}"


def not_told_apart(results: MutationResults) -> str:
    """The sentence above the mutants that nothing caught."""
    if not results.new_inputs:
        return (
            "Not told apart by the stored tests. No new input was tried: give a --spec or a --generator, and --seconds."
        )
    return f"Not told apart by {counted(results.new_inputs, 'new input')}. Each may be harmless, or need a rarer input:"


def choice(results: MutationResults) -> str:
    """The sentence above the chosen tests."""
    if not (count := sum(not each.is_slowest for each in results.tests)):
        return "The stored tests lack a large input:"
    least = "No fewer" if results.is_least else "Perhaps fewer"
    among = f" {least} of the {results.candidates:,} candidates do." * (count > 1)
    large = " Large inputs follow." * (count < len(results.tests))
    return (
        f"{counted(count, 'new test')} {'catch' if count > 1 else 'catches'} all that a new input caught.{among}{large}"
    )


def purpose(test: NewTest) -> str:
    """Say why a test was chosen."""
    size = f"{counted(test.bytes, 'byte')}, " * (test.bytes > _BRIEF)
    return size + ("among the slowest inputs" if test.is_slowest else f"catches {test.catches:,}")


def remarks(results: MutationResults) -> Iterator[str]:
    """Yield what else is worth knowing, and what to do next."""
    yield from results.notes
    if stopped := len(results.with_fate(Fate.STOPPED)):
        advice = "To see which exceed a time limit, give --time-limit."
        yield f"Stopped: {counted(stopped, 'mutant')} took over ten times as long as the reference. {advice}"
    if results.dropped:
        yield f"{counted(results.dropped, 'more mutant')} did not build."
    if results.needless:
        names = some_of(tuple(dict.fromkeys(results.needless)))
        yield f"Without {counted(len(results.needless), 'stored test')}, the others catch the same mutants: {names}."
    if results.tests:
        count = counted(len(results.tests), "test")
        yield (
            f"Added {count} to {results.kept_in}."
            if results.kept_in
            else f"To add the {count} to the corpus, give --keep."
        )


def brief(input: str) -> str:
    """Return an input on one line."""
    return spelt_out(shorten(input.strip().replace("\n", " / "), _BRIEF))


def _listed(mutants: Sequence[MutantRow], most: int) -> Iterator[str]:
    """Yield all known-wrong solutions and a few mutants, of as many different lines as can be."""
    seen, turns = dict[str, int](), []
    for each in mutants:
        turns.append(seen.get(each.name, 0))
        seen[each.name] = turns[-1] + 1
    count = most + sum(not each.edit for each in mutants)
    for place in sorted(sorted(range(len(mutants)), key=turns.__getitem__)[:count]):
        each = mutants[place]
        yield f"  {each.name}  {edit_words(each.edit) if each.edit else 'known to be wrong'}"
        if each.edit and each.edit.after not in NOTHING:
            yield f"    | {shorten(' '.join(each.edit.after.split()), 2 * _BRIEF)}"
        if each.input is not None:
            yield f"    {each.verdict}  {brief(each.input)}: {each.message}"
    if len(mutants) > count:
        yield f"  ... and {len(mutants) - count:,} more, which --html and --json list."
