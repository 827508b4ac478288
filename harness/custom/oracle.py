"""A user's problem as an oracle: it makes each input's text, has it vetted, and gets its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace

from harness.base.errors import CompileError, UsageError
from harness.custom.compared import Compared
from harness.custom.inputs import Answer, Input, Printed, Stored, Text, is_candidate, label_of
from harness.custom.parts.generator import Recording, generate
from harness.custom.parts.reference import answer_of
from harness.custom.parts.validator import Validator
from harness.custom.sources import corpus
from harness.custom.sources.many_seeds import printed_together
from harness.custom.tokens import size_of
from harness.custom.trial import Judges, UserTrial, failures_of_parts
from harness.engine.oracle import Dropped, Oracle
from harness.engine.pools.pool import Pool
from harness.engine.subjects.program import ProgramSubject
from harness.engine.subjects.subject import Case, Subject

# The reference is tried on stored answers up to this size: samples are this small, and a brute force manages them.
_SAMPLE_BYTES = 1024


@dataclass(frozen=True)
class UserOracle(Oracle[Input, Compared]):
    """The programs of a problem. `printed` has the texts of a batch that its generators made ahead."""

    judges: Judges
    generators: Mapping[str, ProgramSubject]
    validators: Sequence[Validator]
    printed: Mapping[Printed, bytes] = field(default_factory=dict)

    def built(self, pool: Pool) -> "UserOracle":
        """The same, with its programs built side by side."""
        reference, checker = self.judges.reference, self.judges.checker
        parts: list[tuple[str, Subject]] = [("reference", reference)] if reference else []
        parts += [("generator", generator) for generator in self.generators.values()]
        parts += [("validator", validator.program) for validator in self.validators]
        parts += [("checker", checker.program)] if checker else []
        builds = {part: (role, pool.submit(part.build, pool.scratch)) for role, part in parts}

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

        return UserOracle(
            replace(
                self.judges,
                reference=reference and subject(reference),
                checker=checker and replace(checker, program=program(checker.program)),
            ),
            {name: program(generator) for name, generator in self.generators.items()},
            [replace(validator, program=program(validator.program)) for validator in self.validators],
        )

    def expecting(self, inputs: Sequence[Input]) -> "UserOracle":
        printed: dict[Printed, bytes] = {}
        for name, generator in self.generators.items():
            own = [each for each in inputs if isinstance(each, Printed) and each.generator == name]
            printed |= printed_together(generator, [each for each in own if each.seed and not each.plan])
        return replace(self, printed=printed)

    def pose(self, input: Input) -> UserTrial:
        with failures_of_parts(input):
            text, answer, recording = self._read(input)
        case, reference = Case(text), self.judges.reference
        with failures_of_parts(input, text):
            # An editor may leave blank lines at the end of a file, which harm no program.
            vetted = text.rstrip() + b"\n" if isinstance(input, Stored) else text
            for validator in self.validators:
                validator.require_legal(vetted, label_of(input), is_candidate=is_candidate(input))
            said = answer_of(reference, case, label_of(input)) if reference and answer is None else answer
            if isinstance(said, str):
                return UserTrial(self.judges, input, case, None, recording, why_no_answer=said)
            trial = UserTrial(self.judges, input, case, said, recording)
            if answer and isinstance(input, Stored) and len(text) <= _SAMPLE_BYTES:
                trial.require_right_reference()
        return trial

    def _read(self, input: Input) -> tuple[bytes, Answer | None, Recording]:
        if isinstance(input, Text):
            return input.text, input.answer, Recording()
        answer = Answer(corpus.read(input.answer), str(input.answer), stored=True) if input.answer else None
        if isinstance(input, Stored):
            return corpus.read(input.path), answer, Recording()
        if input in self.printed:
            text, recording = self.printed[input], Recording()
        else:
            text, recording = generate(self.generators[input.generator], input)
        if input.within and astuple(size_of(text)) > astuple(input.within):
            raise Dropped
        return text, answer, recording
