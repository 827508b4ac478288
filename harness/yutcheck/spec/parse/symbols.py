"""Parse an expression, as people type or paste it, into a Python syntax tree."""

import ast
import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from yutcheck.spec import limits
from yutcheck.spec.operations import Number, int_if_whole
from yutcheck.spec.place import SpecPlace, error_at

_SUBSCRIPTS = "₀-₉ᵢⱼₖₙ"
_SUPERSCRIPTS = "".join(
    char for char in map(chr, range(0x2080)) if unicodedata.decomposition(char).startswith("<super>")
)
NAME = rf"[^\W\d{_SUPERSCRIPTS}](?:[^\W{_SUPERSCRIPTS}]|(?<=_)\{{[ij, ]+\}}|(?<=_)\{{\w+\}})*"
STRING = r""""[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’"""  # noqa: RUF001
_GROUPED = r"[0-9]{1,3}(?:(?:[,'\s]|\\,|\{,\})[0-9]{3})+(?![0-9])"
_TAIL = r"(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_SIGNS = {
    "<=": ("≤", "≦", "⩽", r"\leqslant", r"\leq", r"\le"),
    ">=": ("≥", "≧", "⩾", r"\geqslant", r"\geq", r"\ge"),
    "!=": ("≠", r"\neq", r"\ne"),
    "**": ("^",),
    "==": ("=",),
    "<": (r"\lt",),
    ">": (r"\gt",),
    "*": ("·", "⋅", "×", "∙", "∗", r"\cdot", r"\times"),  # noqa: RUF001
    "-": ("−", "–"),  # noqa: RUF001
    "in": ("∈", r"\in"),
    "and": ("&&",),
    "(": ("{",),
    ")": ("}",),
    "": ("$", r"\,", "\u200b"),
    **dict.fromkeys(("//", "/", "%", "+", ",", "[", "]", "|"), ()),
}
_MEANING = {spelling: sign for sign, others in _SIGNS.items() for spelling in (sign, *others) if spelling}
_KEYWORDS = ("and", "or", "not", "in", "if", "else")
_TOKEN = re.compile(
    rf"(?P<string>{STRING})|(?P<number>(?:{_GROUPED}|[0-9]+(?:_[0-9]+)*){_TAIL})|(?P<raised>[{_SUPERSCRIPTS}]+)"
    rf"|(?P<name>{NAME})|(?P<sign>{'|'.join(map(re.escape, sorted(_MEANING, key=len, reverse=True)))})|\s+"
)
_PLAIN_NUMBER = re.compile(rf"(?P<number>[0-9]+(?:,0[0-9][0-9](?![0-9]))*{_TAIL})")
_ORDER = ("<", "<=", ">", ">=")
_AN_ORDER = re.compile(rf"\s*(?:{'|'.join(re.escape(each) for each, sign in _MEANING.items() if sign in _ORDER)})")
# Every function has a longer name, so `n(n - 1)` is a product.
_SHORT_NAME = 2


class Token(NamedTuple):
    """A token of an expression. The `value` of a name or a sign is its spelling."""

    kind: Literal["name", "number", "string", "sign"]
    value: Number | str
    place: SpecPlace


class Syntax:
    """An expression's syntax tree. Each leaf is a placeholder `Name` for a token, so Python parses no user text."""

    def __init__(self, text: str, place: SpecPlace) -> None:
        self._tokens: dict[int, Token] = {}
        source = ""
        for token in _with_products(_with_bars(_tokens(text, place))):
            self._tokens[len(source)] = token
            source += f"{token.value} " if token.kind == "sign" else "x "
        try:
            self.tree = ast.parse(source, mode="eval").body
        except SyntaxError as error:
            at = max((start for start in self._tokens if start < (error.offset or len(source))), default=None)
            cause = "a bracket has no partner" if re.search("closed|match", error.msg) else "this cannot be read"
            culprit = place if at is None else self._tokens[at].place
            raise error_at(culprit, f"{cause}; write it like 1 <= n <= 2*10^5") from None
        except (RecursionError, MemoryError):
            raise error_at(place, f"an expression may nest {limits.EXPRESSION_DEPTH} deep") from None

    def token(self, node: ast.expr) -> Token:
        """Return the first token of a node."""
        return self._tokens[node.col_offset]


def plain_name(name: str) -> str:
    """Normalise a name, writing any kind of subscript as `_i`."""
    name = re.sub(rf"(?<![_{_SUBSCRIPTS}])(?=[{_SUBSCRIPTS}])", "_", name)
    return re.sub(r"[{}, ]", "", unicodedata.normalize("NFKC", name))


def _tokens(text: str, place: SpecPlace) -> Iterator[Token]:
    at, last, brackets = 0, "", [""]
    while at < len(text):
        here = place.at(at)
        # In `x in (100,200)`, a comma parts two values.
        match = (brackets[-1] == "in" and _PLAIN_NUMBER.match(text, at)) or _TOKEN.match(text, at)
        if not match:
            if text[at] == "?":
                raise error_at(here, "this limit is still to fill in: put the statement's number in place of the ?")
            raise error_at(here, "a quote is not closed" if text[at] in "\"'“" else f"{text[at]} is no known sign")
        at, spelt = match.end(), match[0]
        if match.lastgroup == "name" and spelt.endswith("_") and text.startswith("{", at):
            yield from (Token("name", plain_name(spelt[:-1]), here), Token("sign", "[", here))
            end = text.find("}", at) if "}" in text[at:] else len(text)
            yield from (*_tokens(text[at + 1 : end], place.at(at + 1)), Token("sign", "]", place.at(end)))
            at = end + 1
        elif match.lastgroup == "sign" or spelt in _KEYWORDS:
            if sign := _MEANING.get(spelt, spelt):
                brackets = [*brackets, last] if sign in "([" else brackets[:-1] or [""] if sign in ")]" else brackets
                last = sign
                yield Token("sign", sign, here)
        elif match.lastgroup == "raised":
            yield from (Token("sign", "**", here), Token("sign", "(", here))
            yield from _tokens(unicodedata.normalize("NFKC", spelt), here)
            yield Token("sign", ")", here)
        elif match.lastgroup:
            before, last = last, "call" if match.lastgroup == "name" and len(spelt) > _SHORT_NAME else ""
            if match.lastgroup == "number":
                is_inside_a_chain = before in _ORDER and bool(_AN_ORDER.match(text, at))
                among_others = brackets[-1] == "call" or before in ("(", "**") or is_inside_a_chain
                _require_unambiguous(spelt, here, among_others=among_others)
                yield Token("number", _number(re.sub(r"[^-+.0-9eE]", "", spelt), here), here)
            else:
                yield Token("name", plain_name(spelt), here) if match["name"] else Token("string", spelt[1:-1], here)


def _require_unambiguous(spelt: str, place: SpecPlace, *, among_others: bool) -> None:
    """Reject an ambiguous number: `min(n - 1,100)` may have one or two, and `100.000` may be 100 or 100,000."""
    if among_others and re.search(r",[1-9]", spelt):
        raise error_at(place, f"{spelt} may be one number or two; take its comma out, or put a space after it")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", spelt):
        raise error_at(place, f"write {spelt} as {spelt[:-4]} or as {spelt.replace('.', ',')}")


def _number(digits: str, place: SpecPlace) -> Number:
    match = re.fullmatch(r"(-?[0-9.]+)(?:[eE]([-+]?[0-9]+))?", digits)
    if not match or abs(int(match[2] or 0)) > limits.DIGITS or abs(number := Fraction(digits)) > limits.LARGEST_NUMBER:
        raise error_at(place, f"a number may be up to 10^{limits.DIGITS}; make a longer one a word of digits")
    return int_if_whole(number)


def _ends_a_value(token: Token | None) -> bool:
    return token is not None and (token.kind != "sign" or token.value in (")", "]"))


def _with_bars(tokens: Iterator[Token]) -> Iterator[Token]:
    """Rewrite `|x|` as `abs(x)`."""
    last = None
    for token in tokens:
        if token[:2] == ("sign", "|"):
            if not _ends_a_value(last):
                yield token._replace(kind="name", value="abs")
            token = token._replace(value=")" if _ends_a_value(last) else "(")
        yield (last := token)


def _with_products(tokens: Iterator[Token]) -> Iterator[Token]:
    """Insert the `*` of `2n` and `n(n - 1)`. A space between the factors means that no product was meant."""
    last = before = None
    for token in tokens:
        if last and _ends_a_value(last) and (token.kind == "name" or token[:2] == ("sign", "(")):
            is_call = last.kind == "name" and len(str(last.value)) > _SHORT_NAME
            if not is_call and not token.place.text[token.place.column - 2].isspace():
                if before and before.kind == "sign" and before.value in ("**", "/", "//", "%"):
                    advice = "put brackets round it, or write *"
                    raise error_at(token.place, f"this product can be read in two ways; {advice}")
                yield token._replace(kind="sign", value="*")
            elif not is_call and token.kind == "sign":
                advice = "a condition holds for each value, so it needs no range of i"
                raise error_at(token.place, f"a sign is missing here; {advice}")
        before, last = last, token
        yield token
