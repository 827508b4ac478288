"""A user's problem as an oracle: it makes each input's text, has it vetted, and gets its answer."""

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
    from yutcheck.problems.stdio.parts.spec_drawing import SpecDrawer

# The reference is tried on stored answers up to this size: samples are this small, and a brute force manages them.
_SAMPLE_BYTES = 1024
_Part = TypeVar("_Part", Checker, Interactor, GeneratorPart, Validator)


@dataclass(frozen=True)
class UserOracle(Oracle[Input, OutputComparison]):
    """Makes the trial of each input. It is pickled and sent to the workers, and `run` names the command's run.

    `printed` has the texts of a batch that its generators made ahead. If it `is_repeatable`, the sizes of a spec's
    inputs do not give way to a slow reference. A game that needs no reference may have a `winner`, which a shrinker's
    candidate must not defeat.
    """

    judges: Judges
    generators: Mapping[str, GeneratorPart]
    validators: Sequence[Validator]
    spec: "SpecPart | None" = None
    is_repeatable: bool = False
    run: str = ""
    printed: Mapping[GeneratorInput, bytes] = field(default_factory=dict)
    has_answers: bool = True
    winner: Reference | None = None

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
        return replace(self, printed=printed)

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
        judges, reference = self.judges.under(flags_of(input)), self.judges.reference
        with failures_of_parts(input, forms[0]):
            counts = self.spec.require_legal(forms[0], label_of(input)) if self.spec and not is_from_spec(input) else ()
            case = judges.case_of(text := self._vetted(input, forms), stored)
            if self.winner and is_candidate(input) and isinstance(answer_of(self.winner, case, label_of(input)), str):
                raise Dropped
            said: Answer | str | None = answer
            if self.spec and answer is None and len(text) > LARGE_BYTES and not is_candidate(input):
                return replace(self.patient()._large().answered(input, text), recording=recording, counts=counts)
            if reference and answer is None:
                said = answer_of(
                    reference, case, label_of(input), reference.timeout() if is_from_spec(input) else math.inf
                )
            concerns = (bound("seed-ignored", note=recording.seed_use.remark),) if recording.seed_use.varies else ()
            trial = UserTrial(judges, input, case, None, recording, concerns=concerns, counts=counts).told(said)
            if answer and isinstance(input, StoredInput) and len(text) <= _SAMPLE_BYTES:
                trial.require_right_reference()
        return trial

    @property
    def _drawing(self) -> "SpecDrawer":
        from yutcheck.problems.stdio.parts.spec_drawing import spec_drawer_of

        reference = self.judges.reference
        by_steps = not isinstance(reference.subject, ProgramSubject) if reference else self.judges.by_agreement
        return spec_drawer_of(self.run, by_steps=by_steps, is_repeatable=self.is_repeatable)

    def _large(self) -> "LargeTrialBuilder":
        from yutcheck.problems.stdio.large.trial import LargeTrialBuilder

        assert self.spec
        return LargeTrialBuilder(self.judges, self.validators, self.spec, self._drawing)

    def _drawn(self, wanted: SpecInput) -> UserTrial:
        """The pace is set by whoever gives the answers: the reference, or else the subjects among themselves."""
        assert self.spec
        judges, reference = self.judges, self.judges.reference
        drawing = self._drawing
        input, text, counts = drawing.draw(self.spec, wanted, self.validators)
        trial = UserTrial(
            judges, input, judges.case_of(text), None, Recording(), concerns=tuple(drawing.concerns), counts=counts
        )
        hear = partial(drawing.hear, input)
        if reference is None:
            seconds = math.inf if judges.interactor else drawing.timeout(input)
            return replace(trial, hear_seconds=hear, seconds=seconds) if judges.by_agreement else trial
        with failures_of_parts(input, text):
            said = answer_of(reference, trial.case, label_of(input), seconds := reference.timeout())
        hear(said.seconds if isinstance(said, Answer) else min(seconds, 1))
        if isinstance(said, str) and len(text) > _SAMPLE_BYTES:
            drawing.note_too_slow(reference.subject, len(text))
        return trial.told(said)

    def _vetted(self, input: Input, forms: Sequence[bytes]) -> bytes:
        """The first of its forms that is legal. If none is, that is the fault of whoever made it, unless we did."""
        label, validators, errors = label_of(input), [each.under(flags_of(input)) for each in self.validators], []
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
        """The forms of its text, and its answer if that is known."""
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
    """What a `Problem` holds: it builds the oracle's programs in a pool."""

    oracle: UserOracle

    def __call__(self, pool: Pool) -> UserOracle:
        return self.oracle.built(pool)
