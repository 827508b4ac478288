"""The operations that conditions may use. Arithmetic is exact: a number is an `int` or a `Fraction`."""

import math
from fractions import Fraction
from functools import lru_cache

from yutcheck.spec import limits

Number = int | Fraction

# Miller and Rabin's test with these bases is exact below 3.3 * 10^24 (Sorenson and Webster, 2015).
_BASES, LARGEST_PRIME_TEST = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41), 10**24


def int_if_whole(number: Number) -> Number:
    """Convert a whole `Fraction` to an `int`, which is many times quicker."""
    return number.numerator if number.denominator == 1 else number


def divide(a: Number, b: Number) -> Number:
    """Divide without rounding."""
    return a // b if a % b == 0 else Fraction(a, b)


def power(base: Number, exponent: Number) -> Number:
    """Compute an exact power. Raise `OverflowError` at once for a root, or for a result far past the limit."""
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if exponent.denominator != 1 or bits * abs(exponent.numerator) > limits.LARGEST_NUMBER.bit_length():
        raise OverflowError
    raised: Number = base ** abs(exponent.numerator)
    return raised if exponent >= 0 else divide(1, raised)


@lru_cache(4096)
def is_prime(number: Number) -> bool:
    """Test primality exactly. Raise `OverflowError` above `LARGEST_PRIME_TEST`."""
    if number > LARGEST_PRIME_TEST:
        raise OverflowError
    if number < 2 or number.denominator != 1 or any(number % base == 0 for base in _BASES):
        return number in _BASES
    n = int(number)
    twos = ((n - 1) & -(n - 1)).bit_length() - 1
    for base in _BASES:
        x = pow(base, (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << round, n) != n - 1 for round in range(twos)):
            return False
    return True


def gcd(*numbers: Number) -> int:
    """Return the greatest common divisor. Raise `ArithmeticError` for a fraction."""
    if any(number.denominator != 1 for number in numbers):
        raise ArithmeticError
    return math.gcd(*map(int, numbers))


def letter(word: str, place: Number) -> str:
    """Return the letter at a position counted from 1, or "" past either end."""
    return word[int(place) - 1] if 1 <= place <= len(word) else ""


class PastTheEnd(Exception):
    """An expression needed an item `a[position]` that is out of range."""


def require_item(item: object) -> object:
    """Return the item, or raise `PastTheEnd` if it is absent."""
    if item is None:
        raise PastTheEnd
    return item


# These names are all that a compiled expression can reach.
FUNCTIONS = {
    "abs": abs,
    "min": min,
    "max": max,
    "len": len,
    "gcd": gcd,
    "prime": is_prime,
    "letter": letter,
    "require_item": require_item,
    "occurrences": str.count,
    "divide": divide,
    "power": power,
}
INFIX = ("+", "-", "*", "//", "%", "<", "<=", "==", "!=", "and", "or")
BOOLEAN_OPERATIONS = ("<", "<=", "==", "!=", "and", "or", "not", "among", "within", "prime")


def source_of(operation: str, arguments: list[str]) -> str:
    """Return the Python source of an operation, given the source of its arguments."""
    if operation in INFIX:
        return "(" + f" {operation} ".join(arguments) + ")"
    first, *rest = arguments
    match operation:
        case "not":
            return f"(not {first})"
        case "among":
            return f"({first} in ({', '.join(rest)},))"
        case "within":
            return f"({first} in {rest[0]})"
        case "if":
            return f"({rest[0]} if {first} else {rest[1]})"
    assert operation in FUNCTIONS
    return f"{operation}({', '.join(arguments)})"
