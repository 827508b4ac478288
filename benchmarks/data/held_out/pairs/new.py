"""Ten held-out functions after a refactoring: seven differ and three are equal."""

from bisect import bisect
from dataclasses import dataclass
from enum import Enum
from operator import attrgetter
from typing import Literal

_WEIGHT_LIMITS = (500, 2000)
_BASE_CENTS = (395, 695, 1295)


class Role(Enum):
    GUEST = "guest"
    MEMBER = "member"
    ADMIN = "admin"


@dataclass
class Document:
    owner_id: int
    locked: bool


@dataclass
class Ticket:
    title: str
    priority: int


def _normalise(tag: str) -> str:
    return tag.strip().lower()


def triage_order(tickets: list[Ticket]) -> list[str]:
    """Differs: reversing an ascending sort also reverses tickets of equal priority."""
    ordered = sorted(tickets, key=attrgetter("priority"))
    return [ticket.title for ticket in reversed(ordered)]


def shipping_cents(grams: int, zone: Literal["local", "national", "abroad"]) -> int:
    """Differs: bisect puts a parcel of exactly 500 or 2000 grams in the next band."""
    if grams <= 0:
        raise ValueError("weight must be positive")
    base = _BASE_CENTS[bisect(_WEIGHT_LIMITS, grams)]
    return {"local": base, "national": base + 200, "abroad": base * 3}[zone]


def can_edit(role: Role, user_id: int, document: Document) -> bool:
    """Differs: a guest who owns an unlocked document may now edit it."""
    is_owner = document.owner_id == user_id
    return role is Role.ADMIN or (is_owner and not document.locked)


def parse_settings(lines: list[str]) -> dict[str, str]:
    """Differs: a setting with a second equals sign now raises ValueError."""
    pairs = (line.split("=") for line in lines if "=" in line and not line.startswith("#"))
    return {key.strip(): value.strip() for key, value in pairs}


def apply_overrides(defaults: dict[str, int], overrides: dict[str, int | None]) -> dict[str, int]:
    """Differs: the in-place union writes the overrides into the caller's defaults."""
    defaults |= {name: value for name, value in overrides.items() if value is not None}
    return defaults


def split_readings(readings: list[float], low: float, high: float) -> tuple[list[float], int]:
    """Differs: the inverted test drops readings that were kept when a reading or bound is nan."""
    kept = [reading for reading in readings if low <= reading <= high]
    return kept, len(readings) - len(kept)


def format_offset(minutes: int) -> str:
    """Differs: divmod rounds down, so negative offsets that are not whole hours are wrong."""
    if not -720 <= minutes <= 840:
        raise ValueError("offset out of range")
    hours, rest = divmod(minutes, 60)
    return f"UTC{hours:+03d}:{rest:02d}"


def unique_tags(tags: list[str], blocked: set[str]) -> list[str]:
    """Equal: a dict keeps first occurrences in order, and the same names are filtered out."""
    names = dict.fromkeys(map(_normalise, tags))
    return [name for name in names if name and name not in blocked]


def reserve_stock(stock: dict[str, int], order: list[tuple[str, int]]) -> list[str]:
    """Equal: quantities are positive, so a missing item read as zero is still unfilled."""
    unfilled = []
    for sku, quantity in order:
        if quantity < 1:
            raise ValueError("quantity must be positive")
        left = stock.get(sku, 0) - quantity
        if left < 0:
            unfilled.append(sku)
        elif left:
            stock[sku] = left
        else:
            del stock[sku]
    return unfilled


def merge_bookings(bookings: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Equal: the integer test is inverted exactly, and max picks the same end as the branch."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(bookings):
        if not merged or start > merged[-1][1]:
            merged.append((start, end))
            continue
        first, last = merged.pop()
        merged.append((first, max(last, end)))
    return merged
