"""Parse the layout: the lines of a spec before `where`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from yutcheck.spec import limits
from yutcheck.spec.expression import ROOT, Constant, Expr, Guard, Item, Scope, Total, Variable, applied
from yutcheck.spec.linear import is_whole
from yutcheck.spec.model import Array, Condition, Field, InputLine, Layout, Repeat
from yutcheck.spec.parse.declarations import Declarations, without_subscript
from yutcheck.spec.parse.symbols import NAME, STRING, Syntax, plain_name
from yutcheck.spec.parse.translate import Translator
from yutcheck.spec.place import SpecPlace, error_at

_REPEAT = re.compile(r"repeat\b\s*([^:]*?)\s*(?:times\s*)?(:|$)\s*")
_FIELD = re.compile(
    rf"(?P<quoted>{STRING})|(?P<number>[-−]?[0-9]+(?:\.[0-9]+)?(?![\w.]))|(?P<bar>\|)|(?P<join>~)"  # noqa: RUF001
    rf"|(?P<name>{NAME})(?:\[(?P<count>(?:[^][]|\[[^][]*\])*)\])?(?![\[\w])|\s+"
)
_JOINING = '~ joins two single values or literals, as in row~seat or a~"/"~b, on a line with no alternatives'
_RESERVED = ("repeat", "where", "blank", "and", "or", "not", "in", "if", "else")


class _RawField(NamedTuple):
    """A field as written: a literal, or a name with the count of its array."""

    text: str
    is_name: bool
    place: SpecPlace
    length: tuple[str, SpecPlace] | None = None
    is_joined: bool = False


class LayoutParser:
    """Parses the layout, and collects its variables, its scopes and the conditions that it implies."""

    def __init__(self, lines: Sequence[SpecPlace], declarations: Declarations) -> None:
        self._lines, self._declarations = list(lines), declarations
        self._all_names = [
            without_subscript(plain_name(name)) for line in lines for name in re.findall(NAME, line.text)
        ]
        self.names: dict[str, Variable] = {}
        self.variables: list[Variable] = []
        self.scopes: dict[tuple[Scope, Expr], Scope] = {}
        self.implied: list[Condition] = []
        self.ending_a_line: list[Variable] = []
        self.is_open_ended = False

    def parse(self) -> Layout:
        layout = self._block(ROOT, _indent(self._lines[0]))
        if self._lines:
            raise error_at(_start(self._lines[0]), "this is indented less than the first line")
        return layout

    def _block(self, scope: Scope, indent: int) -> Layout:
        block: list[InputLine | Repeat] = []
        while self._lines and _indent(self._lines[0]) >= indent:
            if _indent(self._lines[0]) > indent:
                raise error_at(_start(self._lines[0]), "this is indented unlike the line above it, which is no repeat")
            block.append(self._statement(_start(self._lines.pop(0)), scope, indent))
        for place, each in enumerate(block):
            if isinstance(each, Repeat) and each.until is not None:
                block[place] = self._ended(each, block[place + 1] if place + 1 < len(block) else None)
        return tuple(block)

    def _statement(self, place: SpecPlace, scope: Scope, indent: int) -> InputLine | Repeat:
        text = place.text[place.column - 1 :]
        if not (match := _REPEAT.match(text)):
            return self._line(text, place, scope)
        if not (match[1] and match[2]):
            raise error_at(place, "write it like repeat n:, with a count and a colon")
        inner, is_open = self._loop(match[1], place.at(match.start(1)), scope)
        if match.end() < len(text):
            body: Layout = (self._statement(place.at(match.end()), inner, indent),)
            if isinstance(body[0], Repeat) and body[0].until is not None:
                self._ended(body[0], None)
        elif self._lines and _indent(self._lines[0]) > indent:
            body = self._block(inner, _indent(self._lines[0]))
        else:
            raise error_at(place.at(len(text)), "nothing is repeated; put a line after the colon, or indented below")
        return Repeat(inner, body, place, () if is_open else None)

    def _loop(self, text: str, place: SpecPlace, scope: Scope) -> tuple[Scope, bool]:
        least, dots, most = text.partition("..")
        if not dots:
            return self._scope(self._count(text, place, scope), place, scope), False
        count = self._add(Variable("repeats", scope, place))
        self.names.setdefault("repeats", count)
        low, high = self._count(least, place, scope), self._count(most, place.at(len(least + dots)), scope)
        reason = f"a repeat of {text} times"
        self.implied += [Condition(applied("<=", *pair), place, reason) for pair in ((low, count), (count, high))]
        self.is_open_ended = True
        return self._scope(count, place, scope), True

    def _count(self, text: str, place: SpecPlace, scope: Scope) -> Expr:
        translator = Translator(Syntax(text, place), self.names, self._all_names)
        tree = translator.syntax.tree
        count = translator.with_index(translator.of_kind("number", tree), tree, scope)
        wholes = [each.parts[0].scope for each in count.walk() if isinstance(each, Total | Item)]
        if not count.scope.encloses(scope) or any(each.encloses(scope) for each in wholes):
            raise error_at(place, "a count is one number that has been read; this has many values, or more to come")
        return count

    def _scope(self, count: Expr, place: SpecPlace, parent: Scope) -> Scope:
        if len(parent.path) >= limits.REPEAT_DEPTH:
            raise error_at(place, f"repeats and arrays may nest {limits.REPEAT_DEPTH} deep")
        if (parent, count) not in self.scopes:
            self.scopes[parent, count] = Scope(parent, count)
            facts = [applied("<=", 0, count), *([] if is_whole(count) else [applied("==", applied("%", count, 1), 0)])]
            self.implied += [Condition(fact, place, "a count is a whole number, 0 or more") for fact in facts]
        return self.scopes[parent, count]

    def _line(self, text: str, place: SpecPlace, scope: Scope) -> InputLine:
        raw = _alternatives(text, place)
        pick = self._add(Variable("alternative", scope, place, role="pick")) if len(raw) > 1 else None
        if pick:
            ends = applied("<=", 0, pick), applied("<=", pick, len(raw) - 1)
            self.implied += [Condition(end, place, "one of these lines") for end in ends]
        shared: dict[str, Variable] = {}
        alternatives = []
        for number, fields in enumerate(raw):
            line: list[Field] = []
            for field in fields:
                if not field.is_name:
                    line += field.text.split()
                elif field.text in shared and not field.length and shared[field.text] not in line:
                    line.append(shared[field.text])
                elif field.length:
                    line.append(self._array(field, scope, Guard(pick, frozenset([number])) if pick else None))
                else:
                    having = (at for at, each in enumerate(raw) if any(other[:2] == field[:2] for other in each))
                    shared[field.text] = self._named(field, scope, Guard(pick, frozenset(having)) if pick else None)
                    line.append(shared[field.text])
            alternatives.append(tuple(line))
        for one, other in combinations(alternatives, 2):
            if not _are_distinguishable(one, other):
                advice = "give them different literals, as in 1 i x | 2 l r, or different numbers of values"
                raise error_at(place, f"two of these alternatives can be the same line; {advice}")
        joined = _joined_places(raw, alternatives[0], place)
        inside = Counter(field for line in alternatives for field in line[:-1])
        self.ending_a_line += [
            each for each in shared.values() if not inside[each] and (not pick or " " in each.letters)
        ]
        return InputLine(tuple(alternatives), pick, place, joined)

    def _array(self, field: _RawField, scope: Scope, guard: Guard | None) -> Array:
        assert field.length
        count = self._count(*field.length, scope)
        if guard:
            count = applied("if", applied("==", guard.pick, min(guard.alternatives)), count, 0)
        return Array(self._named(field, self._scope(count, field.length[1], scope), guard))

    def _named(self, field: _RawField, scope: Scope, guard: Guard | None) -> Variable:
        name, declared = field.text, self._declarations
        if name in _RESERVED:
            raise error_at(field.place, f"{name} is a word of the language, and cannot stand here")
        if name in self.names:
            raise error_at(field.place, f"{name} is already read on line {self.names[name].place.line}; use a new name")
        if len(self.names) >= limits.NAMES:
            raise error_at(field.place, f"a spec may have {limits.NAMES} names; use an array or a repeat")
        variable = Variable(name, scope, field.place, guard)
        if letters := declared.letters.get(name):
            length = self._add(replace(variable, name=f"len({name})", role="length"))
            variable = replace(variable, letters=letters, length=length)
        elif words := declared.words.get(name):
            variable = replace(variable, words=words)
        if name in declared.places and variable.kind == "word":
            raise error_at(field.place, f"{name} is a word, so it cannot have decimals")
        self.names[name] = replace(variable, places=declared.places.get(name, 0))
        return self._add(self.names[name])

    def _add(self, variable: Variable) -> Variable:
        self.variables.append(variable)
        return variable

    def _ended(self, repeat: Repeat, following: InputLine | Repeat | None) -> Repeat:
        """Give an open-ended repeat its terminating line, and require that none of its rows starts with that line."""
        if following is None and repeat.scope.parent is ROOT:
            return repeat
        fields = following.alternatives[0] if isinstance(following, InputLine) and not following.pick else None
        if not fields or not all(isinstance(field, str) for field in fields):
            advice = "it has to end the input, or have a line of literals such as 0 0 after it"
            raise error_at(repeat.place, f"nothing shows where this repeat ends: {advice}")
        until, first = tuple(map(str, fields)), repeat.body[0]
        if isinstance(first, InputLine) and not first.pick and (tests := _differences(first.alternatives[0], until)):
            self.implied.append(Condition(applied("or", *tests), repeat.place, f"{' '.join(until)} ends the repeat"))
        return repeat._replace(until=until)


def _differences(fields: Sequence[Field], literals: Sequence[str]) -> list[Expr]:
    """Return tests of which one must hold for a line to differ from the literals, or none if none are needed."""
    tests: list[Expr] = []
    for field, literal in zip(fields, literals, strict=False):
        if isinstance(field, Variable) and field.kind == "word":
            tests.append(applied("!=", field, Constant(literal)))
        elif isinstance(field, Variable) and not field.places and re.fullmatch(r"0|-?[1-9][0-9]*", literal):
            tests.append(applied("!=", field, int(literal)))
        elif field != literal:
            return []
    return tests if len(fields) == len(literals) else []


def _alternatives(text: str, place: SpecPlace) -> list[list[_RawField]]:
    alternatives: list[list[_RawField]] = [[]]
    is_joined = False
    for match in () if text == "blank" else _fields(text, place):
        here = place.at(match.start())
        if match["join"]:
            is_joined = True
        elif match["bar"]:
            alternatives.append([])
        elif match["name"]:
            count = None if match["count"] is None else (match["count"], place.at(match.start("count")))
            alternatives[-1].append(_RawField(without_subscript(plain_name(match["name"])), True, here, count))
        elif literal := match["quoted"][1:-1] if match["quoted"] else match["number"]:
            alternatives[-1].append(_RawField(literal.replace("\u2212", "-"), False, here))
        if is_joined and (match["name"] or match["quoted"] or match["number"]) and alternatives[-1]:
            alternatives[-1][-1], is_joined = alternatives[-1][-1]._replace(is_joined=True), False
    if is_joined:
        raise error_at(place, _JOINING)
    if text != "blank" and not all(alternatives):
        raise error_at(place, "a line, or one of its alternatives, is empty; an empty line is written blank")
    return alternatives


def _joined_places(raw: list[list[_RawField]], fields: Sequence[Field], place: SpecPlace) -> frozenset[int]:
    """Return the places of the fields that follow a `~`, if it is clear where the one before each ends."""
    if not any(each.is_joined for line in raw for each in line):
        return frozenset()
    places = frozenset(at for at, each in enumerate(raw[0]) if each.is_joined)
    if raw[1:] or len(raw[0]) != len(fields) or 0 in places:
        raise error_at(place, _JOINING)
    for before, after in (fields[at - 1 : at + 1] for at in places):
        if _has_any_width(before) or _has_any_width(after):
            raise error_at(place, _JOINING)
        is_signed = isinstance(after, Variable) and after.kind == "number"
        first = set(after[0]) if isinstance(after, str) else _characters(after) | set("-" * is_signed)
        if _characters(before) & first:
            raise error_at(place, "nothing shows where one of these joined values ends, since they share characters")
    return places


def _characters(field: Field) -> set[str]:
    """Return the characters with which a value may go on. A literal has a known end, so it has none."""
    if not isinstance(field, Variable):
        return set()
    return set(field.letters or "".join(field.words) or "0123456789" + "." * bool(field.places))


def _fields(text: str, place: SpecPlace) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        if not (match := _FIELD.match(text, at)):
            if re.search(r"[<>=≤≥(]", text):
                advice = "a condition goes below a line that says where"
            elif re.search(r"\]\[", text):
                advice = "a grid is written repeat h: a[w]"
            else:
                advice = 'a line has names, arrays such as a[n], numbers and "quoted" words, with spaces between'
            raise error_at(place.at(at), f"this cannot be read; {advice}")
        at = match.end()
        yield match


def _are_distinguishable(one: Sequence[Field], other: Sequence[Field]) -> bool:
    """Whether two alternatives are sure to differ: in a literal before any array, or in their number of values."""
    for a, b in zip(one, other, strict=False):
        if _has_any_width(a) or _has_any_width(b):
            return False
        if isinstance(a, str) and isinstance(b, str) and a != b:
            return True
        if any(isinstance(x, str) and isinstance(y, Variable) and not _may_be(y, x) for x, y in ((a, b), (b, a))):
            return True
    longer = max(one, other, key=len)[min(len(one), len(other)) :]
    return any(not isinstance(field, Array) for field in longer)


def _has_any_width(field: Field) -> bool:
    return isinstance(field, Array) or (isinstance(field, Variable) and " " in field.letters)


def _may_be(variable: Variable, literal: str) -> bool:
    if variable.kind == "word":
        return literal in variable.words or set(literal) <= set(variable.letters)
    return bool(re.fullmatch(r"[-0-9.]+", literal))


def _indent(line: SpecPlace) -> int:
    return len(line.text[: _start(line).column - 1].expandtabs(4))


def _start(line: SpecPlace) -> SpecPlace:
    return line.at(len(line.text) - len(line.text.lstrip()))
