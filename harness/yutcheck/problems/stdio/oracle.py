"""A user's problem as an oracle: it makes each input's text, has it vetted, and gets its answer."""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.engine.oracle import Caveat, Dropped, Oracle
from yutcheck.engine.pools.pool import Pool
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
from yutcheck.problems.stdio.parts.generator import GeneratorPart, Recording
from yutcheck.problems.stdio.parts.reference import answer_of, answer_within
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.problems.stdio.sources import corpus
from yutcheck.problems.stdio.tokens import size_of
from yutcheck.problems.stdio.trial import Judges, UserTrial, failures_of_parts

if TYPE_CHECKING:  # Only a problem with a spec waits for these to load.
    from yutcheck.problems.stdio.large.trial import LargeTrialBuilder
    from yutcheck.problems.stdio.parts.spec import SpecPart
    from yutcheck.problems.stdio.parts.spec_drawing import Drawing

# The reference is tried on stored answers up to this size: samples are this small, and a brute force manages them.
_SAMPLE_BYTES = 1024
_OTHER_FORM = Caveat(
    "The package's .ans files are no valid outputs. On other inputs its validator got the reference's output in their "
    "place, and if it cannot read that, this pass says nothing of those inputs.",
    "but the validator may misread the answers to new inputs",
)


@dataclass(frozen=True)
class UserOracle(Oracle[Input, OutputComparison]):
    """The programs of a problem. `printed` has the texts of a batch that its generators made ahead.

    If it is `patient`, the reference gets its whole time limit on the inputs of a spec too. `run` names one run.
    The reference's output `stands_in_for_ans` if a package's validator also judges inputs that are not the package's.
    A game that needs no reference may have a `winner`, which a shrinker's candidate must not defeat.
    """

    judges: Judges
    generators: Mapping[str, GeneratorPart]
    validators: Sequence[Validator]
    spec: "SpecPart | None" = None
    patient: bool = False
    run: str = ""
    printed: Mapping[GeneratorInput, bytes] = field(default_factory=dict)
    has_answers: bool = True
    stands_in_for_ans: bool = False
    winner: Subject | None = None

    def built(self, pool: Pool) -> "UserOracle":
        """The same, with its programs built side by side."""
        reference, checker = self.judges.reference, self.judges.checker
        parts: list[tuple[str, Subject]] = [("reference", each) for each in (reference, self.winner) if each]
        parts += [("generator", generator.program) for generator in self.generators.values()]
        parts += [("validator", validator.program) for validator in self.validators]
        parts += [("checker", checker.program)] if checker else []
        parts += [("interactor", interactor.program)] if (interactor := self.judges.interactor) else []
        roles = {part: role for role, part in parts}
        builds = {part: (role, pool.submit(part.build, pool.scratch)) for part, role in roles.items()}

        def subject(part: Subject) -> Subject:
            role, build = builds[part]
            try:
                return build.result()
            except CompileError as error:
                raise UsageError(f"the {role} {part.name}: {error.args[0]}", error.args[1]) from None

        def program(part: ProgramSubject) -> ProgramSubject:
            ready = subject(part)
            assert isinstance(ready, ProgramSubject)
            return ready

        return replace(
            self,
            judges=replace(
                self.judges,
                reference=reference and subject(reference),
                checker=checker and replace(checker, program=program(checker.program)),
                interactor=interactor and replace(interactor, program=program(interactor.program)),
            ),
            generators={name: replace(each, program=program(each.program)) for name, each in self.generators.items()},
            validators=[replace(validator, program=program(validator.program)) for validator in self.validators],
            winner=self.winner and subject(self.winner),
            run=secrets.token_hex(8),
        )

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
            return self._large(patient=self.patient).pose(input)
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
                return replace(self._large(patient=True).answered(input, text), recording=recording, counts=counts)
            if reference and answer is None:
                said, _ = answer_within(self._leash(input), reference, case, label_of(input))
            caveats = (Caveat(recording.seed_use.remark),) * recording.seed_use.varies
            trial = UserTrial(judges, input, case, None, recording, caveats=caveats, counts=counts)
            trial = replace(trial, why_no_answer=said) if isinstance(said, str) else replace(trial, answer=said)
            if answer and isinstance(input, StoredInput) and len(text) <= _SAMPLE_BYTES:
                trial.require_right_reference()
                if self.stands_in_for_ans and not trial.has_an_output_as_answer():
                    trial = replace(trial, caveats=(_OTHER_FORM,))
        return trial

    @property
    def _drawing(self) -> "Drawing":
        from yutcheck.problems.stdio.parts.spec_drawing import drawing_of

        reference = self.judges.reference
        by_steps = not isinstance(reference, ProgramSubject) if reference else self.judges.by_agreement
        return drawing_of(self.run, by_steps=by_steps)

    def _large(self, *, patient: bool) -> "LargeTrialBuilder":
        from yutcheck.problems.stdio.large.trial import LargeTrialBuilder

        assert self.spec
        return LargeTrialBuilder(self.judges, self.validators, self.spec, self._drawing, patient)

    def _leash(self, input: Input) -> float:
        """The reference is only hurried on an input that we made from the spec."""
        return self._drawing.pace.leash if is_from_spec(input) and not self.patient else math.inf

    def _drawn(self, wanted: SpecInput) -> UserTrial:
        """The pace is set by whoever gives the answers: the reference, or else the subjects among themselves."""
        assert self.spec
        judges, reference = self.judges, self.judges.reference
        drawing = self._drawing
        input, text, counts = drawing.draw(self.spec, wanted, self.validators)
        trial = UserTrial(
            judges, input, judges.case_of(text), None, Recording(), caveats=tuple(drawing.caveats), counts=counts
        )
        hear = partial(drawing.hear, input)
        if reference is None:
            return replace(trial, hear_seconds=hear) if judges.by_agreement else trial
        with failures_of_parts(input, text):
            said, seconds = answer_within(self._leash(input), reference, trial.case, label_of(input))
        hear(seconds)
        if isinstance(said, str) and len(text) > _SAMPLE_BYTES:
            drawing.note_too_slow(reference, len(text))
        return replace(trial, why_no_answer=said) if isinstance(said, str) else replace(trial, answer=said)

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
            return corpus.forms_of(input.path, is_packaged=bool(input.terms)), stored_answer(input), Recording()
        generator = self.generators[input.generator]
        text, recording = (self.printed[input], Recording()) if input in self.printed else generator.printed(input)
        if input.within and astuple(size_of(text)) > astuple(input.within):
            raise Dropped
        if input.seed and not input.within and text.strip():
            recording = recording._replace(seed_use=generator.seed_use(input.seed, text))
        return [text], stored_answer(input), recording


def stored_answer(input: StoredInput | GeneratorInput) -> Answer | None:
    """That of its file, if it has one."""
    if input.answer is None:
        return None
    return Answer(corpus.forms_of(input.answer, is_packaged=bool(flags_of(input)))[0], str(input.answer), stored=True)


@dataclass(frozen=True)
class OracleBuilder:
    """What a `Problem` holds: it builds the oracle's programs in a pool."""

    oracle: UserOracle

    def __call__(self, pool: Pool) -> UserOracle:
        return self.oracle.built(pool)
