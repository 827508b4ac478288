"""Collect the types that the conditions give to names. The layout's parser needs them first."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from yutcheck.spec.parse.symbols import Syntax
from yutcheck.spec.place import SpecPlace, error_at

_MOST_PLACES, _MOST_LETTERS = 100, 70_000


@dataclass
class Declarations:
    """The declared types, by name: a word's letters, the words that it may be, and a real's decimal places."""

    letters: dict[str, str] = field(default_factory=dict)
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)

    def take(self, syntax: Syntax) -> None:
        """Record the declarations of one line. A second set of letters narrows the first."""
        for node in _conjuncts(syntax.tree):
            if is_declaration(syntax, node):
                assert isinstance(node, ast.Call)
                self._take_call(syntax, node)
            elif isinstance(node, ast.Compare) and [type(each) for each in node.ops] in ([ast.In], [ast.Eq]):
                tokens = [syntax.token(each) for each in getattr(node.comparators[-1], "elts", node.comparators[-1:])]
                if tokens and all(token.kind == "string" for token in tokens):
                    for name in _names_before(syntax, node):
                        self.words.setdefault(name, tuple(dict.fromkeys(str(token.value) for token in tokens)))

    def _take_call(self, syntax: Syntax, call: ast.Call) -> None:
        tokens = [syntax.token(each) for each in call.args if isinstance(each, ast.Name)]
        function, is_whole = syntax.token(call), len(tokens) == len(call.args) > 1
        if not is_whole or any(token.kind != "name" for token in tokens[:-1]):
            example = 'letters(s, "a-z")' if function.value == "letters" else "decimals(x, 2)"
            raise error_at(function.place, f"write it like {example}")
        last = tokens[-1]
        for name in (without_subscript(str(token.value)) for token in tokens[:-1]):
            if function.value == "letters":
                if last.kind != "string":
                    raise error_at(last.place, 'the letters go in quotes, as in letters(s, "a-z")')
                letters = expanded_letters(str(last.value), last.place)
                self.letters[name] = "".join(filter(set(letters).__contains__, self.letters.get(name, letters)))
                if not self.letters[name].strip():
                    raise error_at(last.place, f"this leaves {name} no letter")
            elif not last.place.line:
                raise error_at(function.place, "a --where can only narrow the spec, so decimals belongs in its file")
            elif not isinstance(last.value, int) or not 1 <= last.value <= _MOST_PLACES:
                raise error_at(last.place, f"give 1 to {_MOST_PLACES} places, as in decimals(x, 2)")
            elif self.places.setdefault(name, last.value) != last.value:
                raise error_at(last.place, f"{name} already has {self.places[name]} places")


def is_declaration(syntax: Syntax, node: ast.expr) -> bool:
    """Whether the node is `letters(...)` or `decimals(...)`."""
    return isinstance(node, ast.Call) and syntax.token(node)[:2] in (("name", "letters"), ("name", "decimals"))


def without_subscript(name: str) -> str:
    """Strip a subscript i or j: `a_i` and `a_ij` become `a`."""
    return re.sub(r"(?<=.)_(?:i|j|ij)$", "", name)


def _conjuncts(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.Tuple) or (isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)):
        for part in node.elts if isinstance(node, ast.Tuple) else node.values:
            yield from _conjuncts(part)
    else:
        yield node


def _names_before(syntax: Syntax, node: ast.Compare) -> Iterator[str]:
    """Yield the names on the left of a comparison: `op` in `op in (...)`, and both in `a, b in (...)`."""
    line = list(_conjuncts(syntax.tree))
    for each in (node.left, *reversed(line[: line.index(node)])):
        if not isinstance(each, ast.Name) or syntax.token(each).kind != "name":
            return
        yield without_subscript(str(syntax.token(each).value))


def expanded_letters(text: str, place: SpecPlace) -> str:
    """Expand ranges such as `a-z`. A `-` that is not between two letters or digits is itself, as in `+-*/`."""

    def spelt_out(match: re.Match[str]) -> str:
        first, last = match[1], match[2]
        if not (first + last).isalnum() and (first, last) not in ((" ", "~"), ("!", "~")):
            return match[0]
        if first > last or ord(last) - ord(first) > _MOST_LETTERS:
            raise error_at(place, f"{match[0]} is no range of letters; to mean the sign -, put it last")
        return "".join(map(chr, range(ord(first), ord(last) + 1)))

    text = re.sub(r"(?<=[^\W_])[\u2013\u2212](?=[^\W_])", "-", text)
    if re.search(r"^\[.*\w-\w.*\]$|\w(\.\.+|~)\w|\w-\w, ?\w-\w", text):
        raise error_at(place, 'write ranges side by side, as in "a-zA-Z0-9", and any other signs after them')
    letters = "".join(dict.fromkeys(re.sub(r"([^-])-([^-])", spelt_out, text)))
    if not letters.isprintable():
        raise error_at(place, "a word's letters must be ones that can be seen, or the space")
    return letters
