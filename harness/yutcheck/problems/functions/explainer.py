"""A failing call as a finding: a call to paste, and what came of it on both sides."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from yutcheck.base.text import shorten
from yutcheck.engine.problem import Explainer
from yutcheck.engine.search.history import Failure
from yutcheck.problems.functions.calls import Call, Effects, name_at
from yutcheck.problems.functions.oracle import CallResults
from yutcheck.problems.functions.parse import on_one_line, script_in
from yutcheck.problems.functions.source import source_of
from yutcheck.problems.functions.trust import Trust
from yutcheck.report.model import CorpusEntry, Finding, Row

_BRIEF = 60


@dataclass(frozen=True)
class CallExplainer(Explainer[Call, CallResults]):
    """Adds the finding to a failed function's row. `options` repeat the run, if a command line can hold them."""

    options: Sequence[str] | None
    may_be_secret: bool
    corpus_trust: Trust | None

    def explain(self, first: Failure[Call, CallResults], shown: Failure[Call, CallResults], row: Row) -> Row:
        sides, source = shown.ruling.details, shown.input.source
        script = script_in(source)

        def text(effects: Effects | None) -> str:
            if effects is None or (where := sides.where) is None:
                return effects.said if effects else ""
            step = effects.steps[max(where.step, -len(effects.steps))]
            said = step.said if where.step == -1 else f"{script[where.step].source}: {step.said}"
            if where.variable:
                return f"{said}\nafterwards, {where.variable} is {source_of(dict(effects.objects[2])[where.variable])}"
            if where.argument is None:
                return said
            name = name_at(script[where.step].arguments, where.argument)
            return f"{said}\nafterwards, {name} is {source_of(step.after[2][where.argument])}"

        objection = self.corpus_trust.objection_to(script) if self.corpus_trust else ""
        finding = Finding(
            source,
            text(sides.expected),
            text(sides.got),
            self._repeat(shown) if row.verdict.failed else "",
            sides.source if sides.expected else None,
            first.input.label,
            to_keep=None if objection else CorpusEntry(source.encode()),
        )
        notes = [f"The corpus does not get it, since {objection}. Paste it into a test."] if objection else []
        return replace(row, finding=finding, notes=(*row.notes, *notes))

    def label(self, input: Call) -> str:
        is_a_file = input.is_users and not input.label.startswith("--")
        return (
            input.label if is_a_file else "a call of the tests" if self.may_be_secret else shorten(input.source, _BRIEF)
        )

    def name_slowest(self, row: Row, input: Call) -> Row:
        label = f"a call from {input.label}" if self.may_be_secret else shorten(input.source, _BRIEF)
        return replace(row, timing=row.timing and replace(row.timing, slowest_label=label))

    def _repeat(self, shown: Failure[Call, CallResults]) -> str:
        has_reference = self.options and {"--reference", "--against"}.intersection(self.options)
        subjects = [shown.subject] if has_reference else list(shown.rulings)
        if self.options is None or not all(each.traits.words for each in subjects):
            return ""
        names = (word for each in subjects for word in each.traits.words)
        command = "check" if has_reference else "crosscheck"
        call = _quoted(on_one_line(shown.input.source))
        return f"{shlex.join(['yutcheck', command, *names, *self.options])} --call={call}"


def _quoted(source: str) -> str:
    """Quote source for a shell. Double quotes read better around single ones, and are used where they are safe."""
    return f'"{source}"' if "'" in source and not set('"$`\\!') & set(source) else shlex.quote(source)
