"""Ten held-out functions, as they were before a refactoring."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal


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


def triage_order(tickets: list[Ticket]) -> list[str]:
    """List the titles, highest priority first."""
    ordered = sorted(tickets, key=lambda ticket: ticket.priority, reverse=True)
    titles = []
    for ticket in ordered:
        titles.append(ticket.title)
    return titles


def shipping_cents(grams: int, zone: Literal["local", "national", "abroad"]) -> int:
    """Price a parcel by its weight and destination."""
    if grams <= 0:
        raise ValueError("weight must be positive")
    if grams <= 500:
        base = 395
    elif grams <= 2000:
        base = 695
    else:
        base = 1295
    if zone == "abroad":
        return base * 3
    if zone == "national":
        return base + 200
    return base


def can_edit(role: Role, user_id: int, document: Document) -> bool:
    """Say whether the user may edit the document."""
    if role is Role.ADMIN:
        return True
    if role is Role.GUEST:
        return False
    if document.locked:
        return False
    return document.owner_id == user_id


def parse_settings(lines: list[str]) -> dict[str, str]:
    """Read key=value lines, skipping comments and anything else."""
    settings = {}
    for line in lines:
        if line.startswith("#") or "=" not in line:
            continue
        position = line.index("=")
        settings[line[:position].strip()] = line[position + 1 :].strip()
    return settings


def apply_overrides(defaults: dict[str, int], overrides: dict[str, int | None]) -> dict[str, int]:
    """Combine the default limits with the overrides that are set."""
    limits = dict(defaults)
    for name, value in overrides.items():
        if value is not None:
            limits[name] = value
    return limits


def split_readings(readings: list[float], low: float, high: float) -> tuple[list[float], int]:
    """Return the readings within the range and how many were dropped."""
    kept = []
    dropped = 0
    for reading in readings:
        if reading < low or reading > high:
            dropped += 1
        else:
            kept.append(reading)
    return kept, dropped


def format_offset(minutes: int) -> str:
    """Write a time zone offset such as UTC+05:30."""
    if minutes < -720 or minutes > 840:
        raise ValueError("offset out of range")
    sign = "+"
    if minutes < 0:
        sign = "-"
        minutes = -minutes
    return f"UTC{sign}{minutes // 60:02d}:{minutes % 60:02d}"


def unique_tags(tags: list[str], blocked: set[str]) -> list[str]:
    """Normalise the tags and drop blank, blocked and repeated ones."""
    result = []
    for tag in tags:
        name = tag.strip().lower()
        if name == "" or name in blocked:
            continue
        if name not in result:
            result.append(name)
    return result


def reserve_stock(stock: dict[str, int], order: list[tuple[str, int]]) -> list[str]:
    """Take the ordered items out of stock and list those that cannot be filled."""
    unfilled = []
    for sku, quantity in order:
        if quantity <= 0:
            raise ValueError("quantity must be positive")
        if sku in stock and stock[sku] >= quantity:
            stock[sku] = stock[sku] - quantity
            if stock[sku] == 0:
                del stock[sku]
        else:
            unfilled.append(sku)
    return unfilled


def merge_bookings(bookings: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Join the time slots that overlap or touch."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(bookings):
        if merged and start <= merged[-1][1]:
            if end > merged[-1][1]:
                merged[-1] = (merged[-1][0], end)
        else:
            merged.append((start, end))
    return merged
