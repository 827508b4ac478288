"""The functions of old.py after a refactoring; each docstring says whether behaviour changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import accumulate
from typing import Literal


class Status(Enum):
    DRAFT = "draft"
    PAID = "paid"
    SHIPPED = "shipped"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Parcel:
    grams: int
    length_mm: int
    width_mm: int
    fragile: bool


@dataclass(frozen=True)
class Job:
    name: str
    attempts: int
    priority: int


@dataclass
class Account:
    balance: int
    overdraft: int


class InsufficientFundsError(Exception):
    pass


def page_count(total: int, per_page: int) -> int:
    """Differs: counts an extra page when total is an exact multiple of per_page."""
    if per_page <= 0:
        raise ValueError("per_page must be positive")
    return total // per_page + 1


def clamp(value: int, low: int, high: int) -> int:
    """Equal: min and max replace the branches, and the guard rules out low > high."""
    if high < low:
        raise ValueError("empty range")
    return max(low, min(value, high))


def upload_mode(size: int, header_size: int) -> str:
    """Differs: when the padded size plus the header is exactly 37 blocks of 4096 bytes plus 212."""
    if size < 0 or not 0 <= header_size <= 1024:
        raise ValueError("invalid size")
    blocks, rest = divmod(size + -size % 16 + header_size, 4096)
    return "single" if (blocks, rest) < (37, 212) else "multipart"


def median_latency(samples: list[int]) -> int | None:
    """Differs: sorts the caller's list in place."""
    samples.sort()
    return samples[len(samples) // 2] if samples else None


def required_setting(settings: dict[str, str], name: str) -> str:
    """Differs: a missing name raises KeyError instead of ValueError."""
    return settings[name].strip()


def unique_tags(tags: list[str]) -> list[str]:
    """Equal: dict.fromkeys keeps first occurrences in order."""
    return list(dict.fromkeys(tags))


def format_tags(tags: list[str], separator: str = ",") -> str:
    """Differs: the default separator lost its space."""
    return separator.join(f"#{tag}" for tag in tags)


def column_width(cells: list[str], padding: int) -> int:
    """Differs: an empty list of cells raises ValueError."""
    return max(len(cell) for cell in cells) + 2 * padding


def split_offset(minutes: int) -> tuple[int, int]:
    """Differs: a negative offset that is not a whole hour rounds down instead of towards zero."""
    return divmod(minutes, 60)


def effective_timeout(requested: int | None, fallback: int) -> int:
    """Differs: a requested timeout of 0 is treated like None."""
    return min(requested or fallback, 3600)


def can_cancel(status: Status, role: Literal["customer", "support", "admin"]) -> bool:
    """Equal: the same decision for all twelve combinations of status and role."""
    rank = {"customer": 0, "support": 1, "admin": 2}
    needed = {Status.DRAFT: 0, Status.PAID: 1, Status.SHIPPED: 2}
    return status in needed and rank[role] >= needed[status]


def run_order(jobs: list[Job]) -> list[str]:
    """Differs: jobs of equal priority come out in reverse order."""
    ordered = sorted(jobs, key=lambda job: job.priority)
    return [job.name for job in reversed(ordered)]


def username_key(name: str) -> str:
    """Differs: casefold and lower disagree on some non-ASCII letters, such as the German sharp s."""
    return name.strip().casefold().replace(" ", "_")


def search_terms(query: str) -> list[str]:
    """Differs: tabs, newlines and other whitespace now separate terms, as spaces do."""
    return query.split()


def merge_limits(defaults: dict[str, int], overrides: dict[str, int]) -> dict[str, int]:
    """Differs: keys that appear only in overrides are dropped."""
    return {key: overrides.get(key, value) for key, value in defaults.items()}


def total_backoff(retries: int, step_ms: int) -> int:
    """Equal: the closed form of the arithmetic series replaces the loop."""
    if retries <= 0:
        return 0
    return retries * (retries + 1) // 2 * step_ms


def shipping_cents(parcel: Parcel) -> int:
    """Differs: a fragile parcel of over 2 kg with a girth of exactly 2740 mm pays the oversize fee."""
    if parcel.grams <= 2000:
        return 450
    if not parcel.fragile:
        return 900
    spare = 2740 - parcel.length_mm - 2 * parcel.width_mm
    return 1400 if spare > 0 else 3900


def reschedule(job: Job, urgent: bool) -> Job:
    """Differs: an urgent job keeps its attempts instead of starting again from zero."""
    if urgent:
        return replace(job, priority=job.priority + 1)
    return replace(job, attempts=job.attempts + 1)


def refund_route(status: Status, method: Literal["card", "transfer", "voucher"]) -> str:
    """Differs: a shipped order paid by voucher gets credit without waiting for the return."""
    match status, method:
        case (Status.DRAFT | Status.CANCELLED, _):
            return "none"
        case (_, "voucher"):
            return "credit"
        case (Status.SHIPPED, _):
            return "await_return"
        case _:
            return "original"


def batches(ids: list[int], size: int) -> Iterator[list[int]]:
    """Differs: the last batch is not yielded when it is short."""
    if size < 1:
        raise ValueError("size must be positive")
    batch = []
    for item in ids:
        batch.append(item)
        if len(batch) == size:
            yield batch
            batch = []


def withdraw(account: Account, amount: int) -> int:
    """Equal: the same guards, rearranged, and the same update to the account."""
    if amount < 1:
        raise ValueError("amount must be positive")
    remaining = account.balance - amount
    if remaining < -account.overdraft:
        raise InsufficientFundsError
    account.balance = remaining
    return remaining


def circuit_open(status_codes: list[int]) -> bool:
    """Differs: four server errors open the circuit even when another response comes between them."""
    return sum(500 <= code <= 599 for code in status_codes) >= 4


def token_valid(issued_at: int, lifetime: int, now: int) -> bool:
    """Differs: a token that lives over a day is still valid at exactly issued_at + lifetime + 317."""
    age = now - issued_at
    if lifetime > 86400:
        return 0 <= age <= lifetime + 317
    return 0 <= age < lifetime


def split_header(line: str) -> tuple[str, str]:
    """Equal: partition splits at the first colon, as find and slicing do."""
    name, colon, value = line.partition(":")
    if not colon:
        raise ValueError("missing colon")
    return name.strip(), value.strip()


def bearer_token(header: str) -> str | None:
    """Differs: a second "Bearer " inside the token is removed too."""
    if not header.startswith("Bearer "):
        return None
    return header.replace("Bearer ", "")


def merge_bookings(bookings: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Differs: a booking that lies inside an earlier one cuts the merged booking short."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(span for span in bookings if span[0] < span[1]):
        if merged and start <= merged[-1][1]:
            start = merged.pop()[0]
        merged.append((start, end))
    return merged


def reading_ok(value: float, low: float, high: float) -> bool:
    """Differs: a nan reading or limit is now rejected."""
    return low <= value <= high


def running_balances(opening: int, changes: list[int]) -> Iterator[int]:
    """Equal: accumulate with an initial value yields the same sequence."""
    yield from accumulate(changes, initial=opening)


def card_fee(cents: int, international: bool) -> int:
    """Differs: an international fee of one cent under the cap is raised to the cap (320206 to 320230 cents)."""
    if not international:
        return cents * 29 // 1000 + 30
    variable = cents * 39 // 1000
    return 12519 if variable >= 12488 else variable + 30


def reserve_stock(stock: dict[str, int], order: list[tuple[str, int]]) -> bool:
    """Differs: a refused order leaves its earlier lines deducted from stock."""
    for sku, quantity in order:
        if not 0 < quantity <= stock.get(sku, 0):
            return False
        stock[sku] -= quantity
    return True
