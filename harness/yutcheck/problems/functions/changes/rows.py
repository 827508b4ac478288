"""The rows of `diff`: from what the searches saw to the evidence for each callable's verdict."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from yutcheck.base.concern import Concern, Weight, bound, void
from yutcheck.base.errors import CompileError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence, Judgement, decide
from yutcheck.problems.functions.changes.findings import Found
from yutcheck.problems.functions.changes.loader import shown
from yutcheck.problems.functions.changes.options import DiffOptions
from yutcheck.problems.functions.changes.pinning_test import as_a_test
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.target_search import TargetSearch
from yutcheck.problems.functions.changes.targets import CONSTRUCTOR, ChangedCallable
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.oracle import part_for
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.line_coverage import concern_of_lines
from yutcheck.problems.functions.view import CHANGE
from yutcheck.report.model import Finding, Group, MarkedLine, ProblemFacts, Row

_NEVER_RETURNED = void(
    "never-returned", "no call of it was found on which the old version returns", note="Add a test that calls it."
)


@dataclass
class RowMaker:
    """Makes rows. A changed line is `reached` once any search has run it, or only `with_new_names`."""

    plan: DiffPlan
    options: DiffOptions
    reached: set[ChangedLine] = field(default_factory=set)
    with_new_names: set[ChangedLine] = field(default_factory=set)

    def unreached(self, member: ChangedCallable) -> list[ChangedLine]:
        """Return the lines that a member still has to run."""
        return [
            each for each in dict.fromkeys(member.lines) if each not in self.reached and each not in self.with_new_names
        ]

    def searched(self, search: TargetSearch, name: str, member: ChangedCallable, troubles: Sequence[Concern]) -> Row:
        """Return the row of a member that was searched, though some `troubles` may have cut that short."""
        found = [each for each in search.found if each.member == name or (name == CONSTRUCTOR and not each.member)]
        total, is_scripted = search.history.judged.distinct.total(), name in search.scripted
        count = search.counts[name] if name and is_scripted else total
        own = [
            each
            for each in search.history.concerns.standing(total)
            if not name or not each.part.startswith(".") or each.part == part_for(name)
        ]
        concerns = [
            *troubles,
            *(
                each._replace(weight=Weight.VOIDS) if each.weight is Weight.REFUSES else each
                for each in own
                if not name or each.code not in ("mostly-raised", "always-raised")
            ),
        ]
        if found:  # A call that only raises, or never agrees, has been compared all the same.
            concerns = [each for each in concerns if each.code != "always-raised"]
        elif name and not member.lines and (name not in search.returned if is_scripted else member.is_direct):
            concerns.append(_NEVER_RETURNED)
        concerns += [*member.concerns, *self._of_lines(member, search.is_unreachable)]
        if member.is_direct and search.target.members.keys() <= {name}:
            concerns += search.exploration.coverage[0].concern_of_removed_lines()
        tests = [each.intended_by for each in found if each.intended_by]
        if test := search.unreplayed.get(name):
            tests.append(test)
            concerns.append(
                bound("pin-not-replayed", note=f"{test} expects a difference in a call that cannot be replayed.")
            )
        row = self.row(
            member.name,
            Evidence(concerns=tuple(concerns), compared=count, intended_by=tuple(dict.fromkeys(tests))),
            found,
        )
        return replace(row, changed_lines=self._marks(member, row))

    def through_others(self, row: Row, member: ChangedCallable, users: Sequence[Row]) -> Row:
        """Return the row of a member that cannot be compared itself, as a decorator, from those of its `users`."""
        excuses = {
            "cannot-judge",
            "not-comparable",
            "nothing-compared",
            "never-returned",
            "line-unreached",
            "always-raised",
        }
        is_excused = all(each.code in excuses for each in row.concerns if each.weight is Weight.VOIDS)
        users = [each for each in users if each.verdict is not Verdict.UNKNOWN]
        if (
            not (is_excused and member.lines and users and all(each.passed for each in users))
            or row.groups
            or self.unreached(member)
        ):
            return row
        through = bound(
            "through-others", f"compared only through {users[0].name}" + f" and {len(users) - 1} more" * bool(users[1:])
        )
        tests = tuple(dict.fromkeys(group.intended_by for each in users for group in each.groups if group.intended_by))
        concerns = through, *self._of_lines(member, False)
        row = self.row(
            member.name, Evidence(concerns=concerns, compared=sum(each.inputs for each in users), intended_by=tests)
        )
        return replace(row, changed_lines=self._marks(member, row))

    def unjudged(self, member: ChangedCallable, concern: Concern) -> Row:
        """Return the row of a member that could not be searched."""
        row = self.row(member.name, Evidence(concerns=(concern,)))
        return replace(row, changed_lines=self._marks(member, row))

    def broken(self, name: SymbolName, error: CompileError) -> Row:
        """Return the row of what no longer imports."""
        message, output, line = error.args
        row = self.row(
            name,
            Evidence(Judgement(Verdict.CE, f"{message}: {output.splitlines()[-1].strip()}" if output else message)),
        )
        return replace(row, output=output, line=line or row.line)

    def gone(self, name: SymbolName, test: str | None) -> Row:
        """Return the row of a public name that is gone. A `test` may expect that."""
        old, new = self.plan.old, self.plan.new
        module, (owner, _, last) = (old if name.file in old.files else new).dotted(name.file), name.name.rpartition(".")
        if name.name:
            holder = ".".join(filter(None, (module, owner)))
            lines = [f"import {module}"], [f"assert not hasattr({holder}, {last!r})"]
        else:
            lines = (
                ["import importlib", "import pytest"],
                ["with pytest.raises(ImportError):", f"    importlib.import_module({module!r})"],
            )
        source = as_a_test(f"{last or module}_is_gone".lower(), *lines)
        text, what = ".".join(filter(None, (module, name.name))), "name" if name.name else "module"
        verdict, paste = (Verdict.INTENDED, None) if test else (Verdict.WA, source)
        found = Found("", verdict, text, text, f"the public {what} {text} is gone", "there", "gone", (), test, paste)
        return self.row(name, Evidence(intended_by=(test,) if test else ()), [found])

    def row(self, name: SymbolName, evidence: Evidence, found: Sequence[Found] = ()) -> Row:
        """Decide a verdict. With `--strict`, an intended difference fails too."""
        if self.options.is_strict:
            found = [replace(each, verdict=Verdict.WA) if each.verdict.passed else each for each in found]
        found = sorted(
            found,
            key=lambda each: (
                each.verdict.passed,
                bool(each.intended_by),
                each.was.startswith("raises "),
                len(each.source),
            ),
        )
        failed, inputs = [each for each in found if each.verdict.failed], evidence.compared
        if failed:
            more = f"; and {counted(len(failed) - 1, 'more difference')}" * bool(failed[1:])
            evidence = Evidence(Judgement(failed[0].verdict, failed[0].message + more))
        elif self.options.is_strict and evidence.intended_by:
            evidence = Evidence(Judgement(Verdict.WA, f"it differs, as {evidence.intended_by[0]} shows"))
        verdict, message, concerns = decide(evidence)
        symbol, place = self.plan.new.symbol(name), shown(self.plan, name)
        if name.name.endswith(f".{CONSTRUCTOR}") and not symbol:
            symbol = self.plan.new.symbol(name := name._replace(name=name.name.rpartition(".")[0]))
            place = shown(self.plan, name)
        return Row(
            str(place),
            verdict,
            inputs,
            ProblemFacts(CHANGE),
            Finding(failed[0].source, failed[0].was, failed[0].now) if failed else None,
            message.removesuffix(". Narrow the arguments with --where"),
            notes=tuple(dict.fromkeys(_for_diff(line) for concern in concerns for line in concern.note.splitlines())),
            file=place.file,
            concerns=concerns,
            groups=tuple(map(_group, found)),
            line=symbol.nodes[0].lineno if symbol else None,
        )

    def _of_lines(self, member: ChangedCallable, is_unreachable: bool) -> Iterator[Concern]:
        if lines := set(member.lines):
            new = len(lines & self.with_new_names - self.reached)
            yield concern_of_lines(len(lines), self.unreached(member), self.options.allows_unreached, is_unreachable)
            if new:
                yield bound("new-arguments", f"{new} of them only in calls that the old version does not take")

    def _marks(self, member: ChangedCallable, row: Row) -> tuple[MarkedLine, ...]:
        states = {(each.file, each.line): each.state for group in reversed(row.groups) for each in group.lines}
        marks, unreached = {}, set(self.unreached(member))
        for line in member.lines:
            file = os.path.relpath(line.file)
            spanned = (states.get((file, each)) for each in range(line.first, line.last + 1))
            marks[file, line.number] = next(filter(None, spanned), "unreached" if line in unreached else "reached")
        return tuple(MarkedLine(*place, state) for place, state in sorted(marks.items()))


def _for_diff(note: str) -> str:
    """Return a note without advice to give an option that only `check` has."""
    return "Add a test that calls it." if re.search("--(like|where|generator)", note) else note


def _group(found: Found) -> Group:
    state = "intended" if found.verdict.passed else "differs"
    lines = tuple(MarkedLine(os.path.relpath(file), line, state) for file, line in found.lines)
    return Group(found.verdict, found.shown, found.message, found.was, found.now, lines, found.intended_by, found.test)
