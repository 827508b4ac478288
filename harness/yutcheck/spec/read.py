"""The validator: parse an input's text into values, or say why it is illegal.

Line breaks matter. The spacing within a line does not, nor do a BOM, CRLF and trailing empty lines.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NoReturn

from yutcheck.base.text import counted, shorten, spelt_out
from yutcheck.spec import limits
from yutcheck.spec.expression import ROOT, Apply, Constant, Expr, Index, Item, Scope, Total, Variable
from yutcheck.spec.model import Array, Condition, Field, InputLine, Layout, Repeat, Spec
from yutcheck.spec.values import Values, row_at, total_of
from yutcheck.spec.write import format_value, write_input

_INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,%d}" % limits.DIGITS)
_REAL = re.compile(rb"(-?(?:0|[1-9][0-9]{0,%d}))(?:\.([0-9]+))?" % limits.DIGITS)


class IllegalInput(Exception):
    """An input violates the spec. The message begins with the line number."""


def read_input(spec: Spec, text: bytes) -> Values:
    """Parse and validate an input. Raise `IllegalInput` if it violates the spec."""
    return Reader(spec, text).values


def is_legal(spec: Spec, values: Values) -> bool:
    """Whether generated values form a legal input."""
    return not values.first_violation(spec.conditions) and reads_back(spec, values)


def reads_back(spec: Spec, values: Values) -> bool:
    """Whether the values' text parses to the same rows. A random line may equal an open-ended repeat's terminator."""
    try:
        return not spec.is_open_ended or read_input(spec, write_input(spec, values)).starts == values.starts
    except IllegalInput:
        return False


class Reader:
    """Parses one input. `first_lines` has the line, counted from 1, on which each row of a scope begins."""

    def __init__(self, spec: Spec, text: bytes) -> None:
        self.values = Values({each: [] for each in spec.variables}, {each: [0] for each in spec.scopes})
        self.first_lines: dict[Scope, list[int]] = defaultdict(list)
        self._spec, self._lines = spec, text.removeprefix(codecs.BOM_UTF8).rstrip().splitlines()
        self._done, self._row = 0, {ROOT: 0}
        self._line_of: dict[Variable, list[int]] = defaultdict(list)
        self._block(spec.layout, ROOT)
        if self._done < len(self._lines):
            self._done += 1
            self._reject("the input should have ended before this line")
        if broken := self.values.first_violation(spec.conditions):
            raise IllegalInput(self._described(*broken))

    def _block(self, layout: Layout, scope: Scope) -> None:
        for each in layout:
            if isinstance(each, InputLine):
                self._line(each)
            elif each.until is None:
                for row in self._rows(each.scope):
                    self._begin_row(each.scope, row)
                    self._block(each.body, each.scope)
            else:
                self._open_ended(each)

    def _open_ended(self, repeat: Repeat) -> None:
        scope, until = repeat.scope, [literal.encode() for literal in repeat.until or ()]
        starts, count = self.values.starts[scope], scope.count
        starts.append(starts[-1])
        while self._done < len(self._lines) and not (until and self._lines[self._done].split() == until):
            before = self._done
            self._begin_row(scope, starts[-1])
            starts[-1] += 1
            self._block(repeat.body, scope)
            if self._done == before:
                self._reject("nothing is read here, so the repeat would never end")
        assert isinstance(count, Variable)
        self._keep(count, [starts[-1] - starts[-2]])

    def _begin_row(self, scope: Scope, row: int) -> None:
        self._row[scope] = row
        if len(self.first_lines[scope]) == row:
            self.first_lines[scope].append(self._done + 1)

    def _rows(self, scope: Scope) -> range:
        """Return a scope's rows under the current parent row. They exist already if the scope occurred earlier."""
        starts, parent = self.values.starts[scope], self._row[scope.parent]
        if len(starts) == parent + 1:
            starts.append(starts[-1] + max(int(self._value(scope.count, self._row) or 0), 0))
            if starts[-1] > 16 * limits.VALUES:
                self._reject(f"a count of {shorten(str(starts[-1] - starts[-2]), 30)} is more than an input can hold")
        return range(starts[parent], starts[parent + 1])

    def _line(self, line: InputLine) -> None:
        text = self._lines[self._done] if self._done < len(self._lines) else b""
        tokens, self._done, pick = text.split(), self._done + 1, 0
        if self._done > len(self._lines) + limits.VALUES:
            self._reject("the input ends too soon")
        if line.pick:
            fitting = (number for number, fields in enumerate(line.alternatives) if _may_be(fields, tokens))
            if (pick := next(fitting, -1)) < 0:
                self._mismatch(line, tokens, "it is none of the alternatives")
            self._keep(line.pick, [pick])
            self._leave_out(line, pick)
        at = 0
        for place, field in enumerate(line.alternatives[pick]):
            if place + 1 in line.joined and at < len(tokens):
                if not (start := re.match(_pattern_of(field), tokens[at])):
                    self._mismatch(line, tokens, "its joined values cannot be told apart")
                if not (rest := tokens[at][start.end() :]) and tokens[at + 1 :]:
                    self._mismatch(line, tokens, "a space parts two values that are joined")
                tokens[at : at + 1] = filter(None, (start[0], rest))
            if isinstance(field, Array):
                variable, count = field.variable, len(self._rows(field.variable.scope))
            elif isinstance(field, Variable):
                variable, count = field, 1
                if " " in field.letters and at < len(tokens):
                    tokens[at:] = [text.split(None, at)[at].rstrip()]
                if field.length and at == len(tokens) and self._spec.ranges[field.length][0] == 0:
                    tokens.append(b"")
            elif tokens[at : at + 1] == [field.encode()]:
                at += 1
                continue
            else:
                self._mismatch(line, tokens, f"{field} is missing")
            if len(tokens) < at + count:
                some = f"{variable.name} has {counted(len(tokens) - at, 'value')} of {count:,}"
                self._mismatch(line, tokens, some if isinstance(field, Array) else f"{variable.name} is missing")
            self._keep(variable, self._converted(variable, tokens[at : at + count]))
            at += count
        if at < len(tokens):
            self._mismatch(line, tokens, f"it has {counted(len(tokens), 'value')}, and should have {at:,}")

    def _leave_out(self, line: InputLine, pick: int) -> None:
        """Record the names of the other alternatives as absent."""
        for field in dict.fromkeys(field for fields in line.alternatives for field in fields):
            if isinstance(field, Variable) and field not in line.alternatives[pick]:
                self._keep(field, [None])
            elif isinstance(field, Array) and field not in line.alternatives[pick]:
                starts = self.values.starts[field.variable.scope]
                if len(starts) == self._row[field.variable.scope.parent] + 1:
                    starts.append(starts[-1])

    def _keep(self, variable: Variable, column: list[Any]) -> None:
        self.values.columns[variable] += column
        self._line_of[variable] += [self._done] * len(column)
        if variable.length:
            self._keep(variable.length, [None if word is None else len(word) for word in column])

    def _converted(self, variable: Variable, tokens: list[bytes]) -> list[Any]:
        if variable.kind == "number" and not variable.places and all(map(_INTEGER.fullmatch, tokens)):
            return list(map(int, tokens))
        return [self._one(variable, token) for token in tokens]

    def _one(self, variable: Variable, token: bytes) -> Any:
        word = token.decode(errors="surrogateescape")
        if variable.kind == "word":
            if not variable.words and (stray := word.strip(variable.letters)):
                self._reject(f"{variable.name} has the character {spelt_out(stray[0])}, which is not among its letters")
            return word
        number = _REAL.fullmatch(token)
        if not number or len(number[2] or b"") > variable.places or token == b"-0":
            wanted = f"have up to {counted(variable.places, 'decimal')}" if variable.places else "be a plain integer"
            self._reject(f"{variable.name} is {spelt_out(shorten(word, 40))}, and has to {wanted}")
        return int(number[1] + (number[2] or b"").ljust(variable.places, b"0"))

    def _value(self, expr: Expr, rows: dict[Scope, int]) -> Any:
        """Evaluate an expression in one row. Counts are needed while the columns are still incomplete."""
        if isinstance(expr, Variable):
            return self.values.columns[expr][rows[expr.scope]]
        if isinstance(expr, Constant):
            return expr.value
        if isinstance(expr, Apply):
            return expr.value(*[self._value(term, rows) for term in expr.terms])
        if isinstance(expr, Index):
            return rows[expr.scope] - self._group(expr.scope, rows).start + 1
        if isinstance(expr, Item):
            row = row_at(self._group(expr.variable.scope, rows), self._value(expr.position, rows))
            return None if row is None else self.values.columns[expr.variable][row]
        assert isinstance(expr, Total)
        inner = [rows]
        for scope in expr.over.path[len(expr.scope.path) :]:
            inner = [outer | {scope: row} for outer in inner for row in self._group(scope, outer)]
        return total_of(expr, [[self._value(argument, each) for each in inner] for argument in expr.arguments])

    def _group(self, scope: Scope, rows: dict[Scope, int]) -> range:
        return range(*self.values.starts[scope][rows[scope.parent] : rows[scope.parent] + 2])

    def _mismatch(self, line: InputLine, tokens: Sequence[bytes], cause: str) -> NoReturn:
        if not tokens:
            cause = "the input ends too soon" if self._done > len(self._lines) else "it is empty"
        self._reject(f"{cause}; the spec has {line.place.quoted}")

    def _reject(self, cause: str) -> NoReturn:
        """Raise `IllegalInput`, first for a top-level value that breaks a condition: a bad count is likelier."""
        read = {each for each, column in self.values.columns.items() if column and each.scope is ROOT}
        if broken := self.values.first_violation(each for each in self._spec.conditions if {*each.expr.terms} <= read):
            raise IllegalInput(self._described(*broken))
        raise IllegalInput(f"line {self._done:,}: {cause}")

    def _described(self, condition: Condition, row: int) -> str:
        """Describe a violation, such as "line 2: a[3] = 0 breaks 1 <= a <= 100 (spec.txt:5)"."""
        scope, shown, lines = condition.expr.scope, [], []
        for term in condition.expr.terms:
            own = self.values.broadcast(list(range(self.values.rows(term.scope))), term.scope, scope)[row]
            if isinstance(term, Variable):
                place = "" if term.scope is ROOT else f"[{self.values.of(Index(term.scope))[own]}]"
                value = format_value(term, self.values.columns[term][own])
                shown.append(f"{term.name}{place} = {spelt_out(shorten(value, 40))}")
                lines.append(self._line_of[term][own])
            elif inner := next((each for each in term.walk() if isinstance(each, Variable)), None):
                rows = self.values.groups(inner.scope, term.scope)[own] if term.scope.encloses(inner.scope) else None
                if rows:
                    lines.append(self._line_of[inner][rows.start])
                    if isinstance(term, Total) and term.kind == "number":
                        shown.append(_in_words(term, self.values.of(term)[own]))
        what = f"{' with '.join(shown)} breaks" if shown else "it breaks"
        return f"line {max(lines, default=1):,}: {what} {condition.quoted}"


def _in_words(total: Total, value: Any) -> str:
    if total.function == "different":
        return counted(value, "different value")
    (each,) = total.arguments
    text = (
        format_value(each, value) if isinstance(each, Variable) else f"{Decimal(value.numerator) / value.denominator}"
    )
    return f"a {total.function} of {shorten(text, 40)}"


def _may_be(fields: Sequence[Field], tokens: Sequence[bytes]) -> bool:
    """Whether the tokens can match this alternative, as far as can be told without parsing them."""
    for at, field in enumerate(fields):
        if isinstance(field, Array) or (isinstance(field, Variable) and " " in field.letters and at < len(tokens)):
            return True
        if at >= len(tokens):
            return False
        if isinstance(field, str) and tokens[at] != field.encode():
            return False
        if isinstance(field, Variable) and not _is_of_its_kind(field, tokens[at]):
            return False
    return len(fields) == len(tokens)


def _is_of_its_kind(variable: Variable, token: bytes) -> bool:
    if variable.kind == "number":
        return not token.strip(b"-.0123456789")
    word = token.decode(errors="replace")
    return word in variable.words if variable.words else not word.strip(variable.letters)


def _pattern_of(field: Field) -> bytes:
    """Return the pattern of a value or a literal that another is joined to."""
    if not isinstance(field, Variable):
        return re.escape(str(field).encode())
    if letters := field.letters or "".join(field.words):
        return b"(?:%s)+" % b"|".join(re.escape(each.encode()) for each in set(letters))
    return rb"-?[0-9.]+" if field.places else rb"-?[0-9]+"
