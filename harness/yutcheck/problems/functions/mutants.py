"""A function's mutant as a subject. All mutants in a worker share one host, and each is a fork of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from yutcheck.base.errors import CompileError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject, Traits
from yutcheck.problems.functions.host import mutant
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.requests import request
from yutcheck.programs.execute.records import Start
from yutcheck.programs.languages.table import PYTHON
from yutcheck.programs.mutants.edit import Edit, content_of
from yutcheck.programs.run.calls import TypedRequest


@dataclass(frozen=True)
class FunctionMutant(Subject):
    """A function whose `host` runs another `definition` of it, or its own if that is `None`."""

    host: ProgramSubject
    definition: tuple[bytes, int, int] | None

    @property
    def name(self) -> str:
        return self.host.name

    @property
    def traits(self) -> Traits:
        return self.host.traits

    def open(self) -> "_OpenMutant":
        return _OpenMutant(self)


def mutant_of(built: ProgramSubject, edit: Edit | None) -> FunctionMutant:
    """Return the mutant with an edit, or the unedited function as its mutants run."""
    # Under another name, it has a process apart from the reference's. It needs none of the source.
    host = replace(built, source=replace(built.source, name=f"a copy of {built.name}", content=b"", neighbours=()))
    if edit is None:
        return FunctionMutant(host, None)
    content = content_of(built.source)
    start, end, line = next(each for each in _statements(content) if each[0] <= edit.start < each[1])
    return FunctionMutant(host, (edit.applied_to(content[start:end], start), line, edit.line))


@lru_cache(1)
def _statements(content: bytes) -> list[tuple[int, int, int]]:
    from yutcheck.programs.mutants.syntax import parsed

    return [(each.start_byte, each.end_byte, each.start_point.row + 1) for each in parsed(content, PYTHON).children]


class _OpenMutant(OpenSubject):
    def __init__(self, subject: FunctionMutant) -> None:
        self._subject, self._is_warm, self._seconds = subject, False, subject.host.source.limits.seconds

    def run(self, case: Case, start: Start = Start.QUICKEST) -> Output:
        (inner,), subject = case.call_arguments(), self._subject
        assert isinstance(inner, TypedRequest)
        is_warm = self._is_warm and start is Start.QUICKEST and not subject.host.source.options.cold
        outer = request(mutant, CallOptions(), subject.definition, not is_warm, self._seconds, inner.pickled)
        output = opened(subject.host).run(outer)._replace(warm=is_warm)
        ended = output.value.get("ended") if isinstance(output.value, dict) else None
        self._is_warm = not (ended or output.failure)
        if ended == mutant.UNFIT:
            raise CompileError("the edit does not fit the loaded function")
        if ended == mutant.HUNG:
            return Output(failure=Verdict.TLE, message=f"used more than {self._seconds:.2g} s of CPU time")
        return Output(failure=Verdict.RE, message="ended its process") if ended else output

    @contextmanager
    def time_limited(self, seconds: float) -> Iterator[None]:
        own, self._seconds = self._seconds, min(seconds, self._seconds)
        try:
            yield
        finally:
            self._seconds = own
