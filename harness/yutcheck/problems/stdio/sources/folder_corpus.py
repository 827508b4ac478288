"""A folder of pairs as the place where counterexamples are kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yutcheck.problems.stdio.sources import corpus
from yutcheck.report.model import CorpusEntry


@dataclass(frozen=True)
class FolderCorpus:
    """The engine's `Corpus`. The files of its answers end in the `suffix`."""

    path: Path
    suffix: str = ".out"

    def add(self, entries: Sequence[CorpusEntry]) -> None:
        for entry in entries:
            corpus.add(self.path, entry.input, entry.answer, self.suffix)
