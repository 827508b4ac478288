"""Draft a spec from the texts of samples, even if no layout fits them all."""

from collections.abc import Mapping
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import spelt_out
from yutcheck.spec.draft.guess import Sample, SampleReader
from yutcheck.spec.draft.search import line_by_line, simplest_guess
from yutcheck.spec.draft.text import spec_text


class Draft(NamedTuple):
    """The text of a spec, and the names of the samples that its layout does not fit."""

    text: str
    misfits: list[str]


def draft_spec(texts: Mapping[str, bytes]) -> Draft:
    """Draft a spec from sample texts, keyed by name. No text may be blank."""
    samples = {name: _split(name, text) for name, text in texts.items()}
    first, *others = samples.values()
    guess = simplest_guess([first, *others]) or (others and simplest_guess([first])) or line_by_line(first)
    misfits = [name for name, sample in samples.items() if not SampleReader(guess).reads_all(sample)]
    return Draft(spec_text(guess, [samples[name] for name in samples if name not in misfits] or [first]), misfits)


def _split(name: str, text: bytes) -> Sample:
    try:
        sample = [tuple(token.decode() for token in line.split()) for line in text.rstrip().splitlines()]
    except UnicodeDecodeError:
        raise UsageError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    for number, tokens in enumerate(sample, 1):
        if unseen := next((char for char in "".join(tokens) if not char.isprintable()), None):
            cause = f"the character {spelt_out(unseen)} cannot be part of an input"
            raise UsageError(f"{name}:{number}: {cause}; remove it")
    return sample
