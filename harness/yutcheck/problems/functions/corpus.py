"""A folder of calls: each `NAME.call` has one call's arguments or a script, as source that is read and never run."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.base.files import write_whole
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import source_of_script, with_imports
from yutcheck.problems.functions.trust import Trust
from yutcheck.report.model import CorpusEntry

_MOST_BYTES = 4 * 2**20


@dataclass(frozen=True)
class CallCorpus:
    """A corpus of calls in a folder. It keeps no results, since the reference gives those."""

    path: Path
    trust: Trust

    def calls(self) -> list[Call]:
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"the corpus {self.path} is not a folder")
        files = (
            each for each in sorted(self.path.rglob("*")) if each.name.lower().removesuffix(".txt").endswith(".call")
        )
        return [self._read(each) for each in files if each.is_file() and not each.name.startswith(("._", ".#"))]

    def add(self, entries: Sequence[CorpusEntry]) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        kept = {call.source.encode() for call in self.calls()}
        for entry in (each for each in entries if each.input not in kept):
            write_whole(self.path / f"found-{hashlib.sha256(entry.input).hexdigest()[:10]}.call", entry.input + b"\n")

    def _read(self, file: Path) -> Call:
        try:
            if file.stat().st_size > _MOST_BYTES:
                raise UsageError(f"it is larger than the limit of {_MOST_BYTES // 2**20} MB")
            script = script_in(file.read_text(encoding="utf-8-sig"))
            if why := self.trust.objection_to(script):
                raise UsageError(why)
            return Call(source_of_script(with_imports(script, self.trust.modules[0])), str(file), is_users=True)
        except UnicodeError:
            raise UsageError(f"{file} is not UTF-8 text; save it as UTF-8") from None
        except (OSError, UsageError) as error:
            raise UsageError(f"{file}: {getattr(error, 'strerror', None) or error.args[0]}") from None
