"""The oracle of a user's problem: it makes each input's text, validates it, and gets its answer."""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from yutcheck.base.concern import bound
from yutcheck.base.errors import UsageError
from yutcheck.engine.oracle import Dropped, Oracle
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.reference import Reference, built_part
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import (
    LARGE_BYTES,
    Answer,
    GeneratorInput,
    Input,
    ShapedInput,
    SpecInput,
    StoredInput,
    TextInput,
    flags_of,
    is_candidate,
    is_from_spec,
    label_of,
)
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.generator import GeneratorPart, Recording
from yutcheck.problems.stdio.parts.reference import answer_of
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.problems.stdio.sources import corpus
from yutcheck.problems.stdio.tokens import size_of
from yutcheck.problems.stdio.trial import Judges, UserTrial, failures_of_parts

if TYPE_CHECKING:  # Only a problem with a spec waits for these to load.
    from yutcheck.problems.stdio.large.trial import LargeTrialBuilder
    from yutcheck.problems.stdio.parts.spec import SpecPart
    from yutcheck.problems.stdio.parts.spec_drawing import DrawnInput, SpecDrawer

# The reference is tried on stored answers up to this size: samples are this small, and a brute force manages them.
_SAMPLE_BYTES = 1024
_Part = TypeVar("_Part", Checker, Interactor, GeneratorPart, Validator)


@dataclass(frozen=True)
class UserOracle(Oracle[Input, OutputComparison]):
    """Makes the trial of each input. It is pickled and sent to the workers."""

    judges: Judges
    generators: Mapping[str, GeneratorPart]
    validators: Sequence[Validator]
    spec: "SpecPart | None" = None
    is_repeatable: bool = False  # A slow reference does not lower the sizes of a spec's inputs.
    run: str = ""  # Identifies the command's run.
    printed: Mapping[GeneratorInput, bytes] = field(default_factory=dict)  # A batch's texts, made ahead.
    drawn: "Mapping[SpecInput, DrawnInput]" = field(default_factory=dict)
    upcoming: Sequence[bytes] = ()
    has_answers: bool = True
    winner: Reference | None = None  # In a game that needs no reference: a player that must win on a candidate.

    def programs(self) -> list[Subject]:
        """Return all of the problem's own programs."""
        judges = self.judges
        parts = (judges.checker, judges.interactor, *self.generators.values(), *self.validators)
        return [
            *(each.subject for each in (judges.reference, self.winner) if each),
            *(each.program for each in parts if each),
        ]

    def built(self, pool: Pool) -> "UserOracle":
        """Return the oracle with its programs built, side by side."""
        builds, judges = {each: pool.submit(each.build, pool.scratch) for each in self.programs()}, self.judges

        def built(role: str, part: _Part) -> _Part:
            return replace(part, program=cast(ProgramSubject, built_part(role, part.program, builds[part.program])))

        return replace(
            self,
            judges=replace(
                judges,
                reference=judges.reference and judges.reference.built(builds[judges.reference.subject]),
                checker=judges.checker and built("checker", judges.checker),
                interactor=judges.interactor and built("interactor", judges.interactor),
            ),
            generators={name: built("generator", each) for name, each in self.generators.items()},
            validators=[built("validator", each) for each in self.validators],
            winner=self.winner and self.winner.built(builds[self.winner.subject]),
            run=secrets.token_hex(8),
        )

    def patient(self) -> "UserOracle":
        """Return the oracle in which the reference gets its whole time limit on every input."""
        reference = self.judges.reference
        return replace(self, judges=replace(self.judges, reference=reference and replace(reference, is_patient=True)))

    def expecting(self, inputs: Sequence[Input]) -> "UserOracle":
        printed: dict[GeneratorInput, bytes] = {}
        for name, generator in self.generators.items():
            own = [each for each in inputs if isinstance(each, GeneratorInput) and each.generator == name]
            printed |= generator.printed_ahead(own)
        from_spec = [each for each in inputs if isinstance(each, SpecInput)]
        drawn = self._drawer.drawn_ahead(self.spec, from_spec) if self.spec and from_spec[1:] else {}
        texts: dict[Input, bytes] = {each: each.text for each in inputs if isinstance(each, TextInput)}
        texts |= [*printed.items(), *((each, made.text) for each, made in drawn.items())]
        upcoming = [texts[each] for each in inputs if each in texts]
        return replace(self, printed=printed, drawn=drawn, upcoming=upcoming)

    def without_answers(self) -> "UserOracle":
        return replace(self, judges=self.judges.without_answers(), has_answers=False)

    def pose(self, input: Input) -> UserTrial:
        if isinstance(input, ShapedInput) or (isinstance(input, TextInput) and input.shaped):
            return self._large().pose(input)
        if isinstance(input, SpecInput):
            return self._drawn(input)
        with failures_of_parts(input):
            forms, stored, recording = self._read(input)
        answer = stored if self.has_answers else None
        judges, reference = self.judges.with_flags(flags_of(input)), self.judges.reference
        with failures_of_parts(input, forms[0]):
            counts = self.spec.require_legal(forms[0], label_of(input)) if self.spec and not is_from_spec(input) else ()
            case = judges.case_of(text := self._first_legal(input, forms), stored, self.upcoming)
            if self.winner and is_candidate(input) and isinstance(answer_of(self.winner, case, label_of(input)), str):
                raise Dropped
            said: Answer | str | None = answer
            if self.spec and answer is None and len(text) > LARGE_BYTES and not is_candidate(input):
                return replace(self.patient()._large().answered(input, text), recording=recording, counts=counts)
            if reference and answer is None:
                seconds = reference.timeout() if is_from_spec(input) else math.inf
                said = answer_of(reference, case, label_of(input), seconds)
            concerns = (bound("seed-ignored", note=recording.seed_use.remark),) if recording.seed_use.varies else ()
            trial = UserTrial(judges, input, case, None, recording, concerns=concerns, counts=counts).with_answer(said)
            if answer and isinstance(input, StoredInput) and len(text) <= _SAMPLE_BYTES:
                trial.require_right_reference()
        return trial

    @property
    def _drawer(self) -> "SpecDrawer":
        from yutcheck.problems.stdio.parts.spec_drawing import spec_drawer_of

        reference = self.judges.reference
        by_steps = not isinstance(reference.subject, ProgramSubject) if reference else self.judges.by_agreement
        return spec_drawer_of(self.run, by_steps=by_steps, is_repeatable=self.is_repeatable)

    def _large(self) -> "LargeTrialBuilder":
        from yutcheck.problems.stdio.large.trial import LargeTrialBuilder

        assert self.spec
        return LargeTrialBuilder(self.judges, self.validators, self.spec, self._drawer)

    def _drawn(self, wanted: SpecInput) -> UserTrial:
        """Return the trial of a spec's input. Its size is limited by the speed of the reference, or else the rivals."""
        assert self.spec
        judges, reference, drawer = self.judges, self.judges.reference, self._drawer
        input, text, counts = drawer.draw(self.spec, wanted, self.validators, self.drawn.get(wanted))
        concerns, case = tuple(drawer.concerns), judges.case_of(text, None, self.upcoming)
        trial = UserTrial(judges, input, case, None, Recording(), concerns=concerns, counts=counts)
        record = partial(drawer.record, input)
        if reference is None:
            seconds = math.inf if judges.interactor else drawer.timeout(input)
            return replace(trial, record_seconds=record, seconds=seconds) if judges.by_agreement else trial
        with failures_of_parts(input, text):
            said = answer_of(reference, trial.case, label_of(input), seconds := reference.timeout())
        record(said.seconds if isinstance(said, Answer) else min(seconds, 1))
        if isinstance(said, str) and len(text) > _SAMPLE_BYTES:
            drawer.note_too_slow(reference.subject, len(text))
        return trial.with_answer(said)

    def _first_legal(self, input: Input, forms: Sequence[bytes]) -> bytes:
        """Return the first form that the validators accept. If none is, raise an error, or drop a spec's input."""
        label, validators, errors = label_of(input), [each.with_flags(flags_of(input)) for each in self.validators], []
        # A test of a package belongs to one group, under whose flags all validators must accept it.
        groups = [*zip(*([replace(each, flags=(one,)) for one in each.flags] for each in validators), strict=True)]
        for text, group in ((text, group) for text in forms for group in groups or [()]):
            objections = ((each, each.objection(text, label, confirm=not is_candidate(input))) for each in group)
            validator, objection = next((each for each in objections if each[1]), (None, None))
            if not (validator and objection):
                return text
            how, said = objection
            what = f"the input from {label} is illegal: the validator {validator.program.name} {how}"
            errors.append(UsageError(what, said))
        raise Dropped if is_from_spec(input) else errors[0]

    def _read(
        self, input: StoredInput | GeneratorInput | TextInput
    ) -> tuple[Sequence[bytes], Answer | None, Recording]:
        """Return the texts that an input may stand for, its answer if that is known, and its generator's recording."""
        if isinstance(input, TextInput):
            return [input.text], input.answer, Recording()
        if isinstance(input, StoredInput):
            return *corpus.contents_of(input), Recording()
        generator = self.generators[input.generator]
        text, recording = (self.printed[input], Recording()) if input in self.printed else generator.printed(input)
        if input.within and astuple(size_of(text)) > astuple(input.within):
            raise Dropped
        if input.seed and not input.within and text.strip():
            recording = recording._replace(seed_use=generator.seed_use(input.seed, text))
        return [text], input.answer, recording


@dataclass(frozen=True)
class OracleBuilder:
    """The oracle factory that a `Problem` holds. It builds the oracle's programs in a pool."""

    oracle: UserOracle

    def __call__(self, pool: Pool) -> UserOracle:
        return self.oracle.built(pool)
