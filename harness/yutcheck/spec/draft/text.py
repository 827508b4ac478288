"""Write a guess as the text of a spec, with a name for each value and a `?` for each limit."""

import string
from decimal import Decimal
from itertools import chain, count

from yutcheck.spec.draft.guess import (
    INTEGER,
    Context,
    Guess,
    GuessedCount,
    GuessedLine,
    Place,
    Sample,
    SampleReader,
    Tokens,
    alternatives,
    columns,
    is_number,
)

# With this many of its characters in the samples, a word is taken to have the whole range.
_RANGES = {"a-z": (string.ascii_lowercase, 3), "A-Z": (string.ascii_uppercase, 5), "0-9": (string.digits, 3)}
_SPARE_NAMES = "pcdfghjrlbaxyz"


def spec_text(guess: Guess, samples: list[Sample]) -> str:
    """Return the text of a spec. The guess has to fit all the samples, or the start of a single one."""
    reader = SampleReader(guess)
    for sample in samples:
        reader.reads_all(sample)
    writer, layout = _DraftWriter(guess), []
    for number, (line, seen) in enumerate(zip(guess.lines, reader.seen, strict=True)):
        if number == guess.case_start:
            layout.append(f"repeat {writer.count(guess.cases) if guess.cases else '1..?'}:")
        indent = "    " if guess.case_start is not None and number >= guess.case_start else ""
        repeat = f"repeat {writer.count(line.times)}: " if line.times else ""
        layout.append(indent + repeat + (writer.choice(number, seen) if line.varies else writer.line(number, seen)))
    if guess.last:
        layout.append(" ".join(map(_literal, guess.last)))
    return "\n".join([*layout, "where", *writer.conditions, ""])


class _DraftWriter:
    """Names the values in the order that they are read, and collects a condition or two for each."""

    def __init__(self, guess: Guess) -> None:
        self.guess, self.taken, self.conditions = guess, set[str](), list[str]()
        self.integers: dict[Place, str] = {}
        self.counts = guess.counted()

    def count(self, count: GuessedCount) -> str:
        scale = [count.scale] if count.scale != 1 or not count.places else []
        factors = [*scale, *map(self.integers.get, count.places)]
        return " * ".join(map(str, factors)) + {-1: " - 1", 0: "", 1: " + 1"}[count.offset]

    def choice(self, number: int, seen: list[Context]) -> str:
        texts = []
        for key, rows in alternatives([context[number] for context in seen]).items():
            literal = [_literal(key)] if isinstance(key, str) else []
            values = columns(GuessedLine(len(rows[0])), rows)[len(literal) :]
            texts.append(" ".join(literal + [self._value(tokens, "x y z l r c d") for tokens in values]))
        return " | ".join(texts)

    def line(self, number: int, seen: list[Context]) -> str:
        line, rows, texts = self.guess.lines[number], [context[number] for context in seen], []
        if line.is_text:
            name = self._name("s t")
            self.conditions += [_alphabet(name, {" ", *"".join(chain(*rows))}), f"? <= len({name}) <= ?"]
            return name
        for column, tokens in enumerate(columns(line, rows)):
            place = number, column
            if line.array and column == line.singles:
                texts.append(f"{self._value(tokens, 'a b c d')}[{self.count(line.array)}]")
            elif place not in self.counts and (length := self._length(line, tokens, seen)):
                texts.append(self._word(tokens, "row s" if line.times and line.singles == 1 else "s t", length))
            else:
                texts.append(self._value(tokens, self._usual_names(place, rows, seen)))
                if place in self.counts or (not line.times and all(map(INTEGER.fullmatch, tokens))):
                    self.integers[place] = texts[-1]
        return " ".join(texts) or "blank"

    def _usual_names(self, place: Place, rows: list[Tokens], seen: list[Context]) -> str:
        line = self.guess.lines[place[0]]
        if self.guess.cases and place in self.guess.cases.places:
            return "t" if place[0] == 0 and line.singles == 1 else "n m q k"
        if not line.times:
            return "n m q k" if place in self.counts and place[1] == 0 else "n m k x y z"
        if place in self.counts:
            return "k"
        return "u v w" if line.singles in (2, 3) and self._are_edges(rows, seen) else "x y z w"

    def _are_edges(self, rows: list[Tokens], seen: list[Context]) -> bool:
        nodes = next((GuessedCount((place,)) for place, name in self.integers.items() if name == "n"), None)
        return nodes is not None and all(
            u != v and all(INTEGER.fullmatch(end) and 1 <= int(end) <= nodes.value(context) for end in (u, v))
            for (u, v, *_), context in zip(rows, seen, strict=True)
        )

    def _length(self, line: GuessedLine, tokens: list[str], seen: list[Context]) -> str | None:
        """Return the name whose value is each word's length, if any. Digits need more evidence to count as words."""
        if all(map(is_number, tokens)):
            least = 3 if line.times and len(tokens) > 2 else 5
            if line.singles > 1 or not "".join(tokens).isdigit() or max(map(len, tokens)) < least:
                return None
        height = line.times.places if line.times else ()
        after_height = [(number, column + 1) for number, column in height]
        likely = [*after_height, *height, *sorted({*self.integers} - self.counts)]
        for number, column in [place for place in (*likely, *self.integers) if place in self.integers]:
            if all(context[number][column] == str(len(token)) for token, context in zip(tokens, seen, strict=True)):
                return self.integers[number, column] if max(map(len, tokens)) > 1 else None
        return None

    def _value(self, tokens: list[str], usual: str) -> str:
        if not all(map(is_number, tokens)):
            return self._word(tokens, "s t")
        places = max((len(token.partition(".")[2]) for token in tokens), default=0)
        name = self._name("x y z" if places and usual[0] == "n" else usual)
        if places:
            self.conditions.append(f"decimals({name}, {places})")
        self.conditions.append(_limits(name, tokens))
        return name

    def _word(self, tokens: list[str], usual: str, length: str | None = None) -> str:
        name = self._name(usual)
        self.conditions.append(_alphabet(name, {*"".join(tokens)}))
        lengths = [str(len(token)) for token in tokens]
        self.conditions.append(f"len({name}) == {length}" if length else _limits(f"len({name})", lengths))
        return name

    def _name(self, usual: str) -> str:
        names = chain(usual.split(), _SPARE_NAMES, (f"x{number}" for number in count(2)))
        name = next(each for each in names if each not in self.taken)
        self.taken.add(name)
        return name


def _limits(what: str, tokens: list[str]) -> str:
    ends = dict.fromkeys(end(tokens, key=Decimal) for end in (min, max) if tokens)
    return f"? <= {what} <= ?  # the samples have {' to '.join(ends) or 'none'}"


def _alphabet(name: str, found: set[str]) -> str:
    return f"letters({name}, {_quoted(_letters(found))})  # a guess from the samples"


def _letters(found: set[str]) -> str:
    """Return the argument of `letters()` for these characters. A hyphen comes last, so that it forms no range."""
    whole = {name: letters for name, (letters, enough) in _RANGES.items() if len(found & {*letters}) >= enough}
    return "".join([*whole, *sorted(found.difference("-", *whole.values())), *found & {"-"}])


def _literal(token: str) -> str:
    return token if INTEGER.fullmatch(token) else _quoted(token)


def _quoted(text: str) -> str:
    """Quote a text. A spec has no escapes, so use quotes that the text does not contain."""
    return f'"{text}"' if '"' not in text else f"'{text}'" if "'" not in text else f"\u201c{text}\u201d"
