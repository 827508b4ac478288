"""Functions before a refactoring; new.py holds the same functions after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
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
    if per_page <= 0:
        raise ValueError("per_page must be positive")
    pages = total // per_page
    if total % per_page:
        pages += 1
    return pages


def clamp(value: int, low: int, high: int) -> int:
    if low > high:
        raise ValueError("empty range")
    if value < low:
        return low
    if value > high:
        return high
    return value


def upload_mode(size: int, header_size: int) -> str:
    if size < 0 or not 0 <= header_size <= 1024:
        raise ValueError("invalid size")
    padded = (size + 15) // 16 * 16
    if padded + header_size > 37 * 4096 + 212:
        return "multipart"
    return "single"


def median_latency(samples: list[int]) -> int | None:
    if not samples:
        return None
    ordered = sorted(samples)
    return ordered[len(ordered) // 2]


def required_setting(settings: dict[str, str], name: str) -> str:
    if name not in settings:
        raise ValueError(f"missing setting: {name}")
    value = settings[name]
    return value.strip()


def unique_tags(tags: list[str]) -> list[str]:
    seen: set[str] = set()
    result = []
    for tag in tags:
        if tag not in seen:
            seen.add(tag)
            result.append(tag)
    return result


def format_tags(tags: list[str], separator: str = ", ") -> str:
    labels = []
    for tag in tags:
        labels.append("#" + tag)
    return separator.join(labels)


def column_width(cells: list[str], padding: int) -> int:
    widest = 0
    for cell in cells:
        if len(cell) > widest:
            widest = len(cell)
    return widest + 2 * padding


def split_offset(minutes: int) -> tuple[int, int]:
    sign = -1 if minutes < 0 else 1
    magnitude = abs(minutes)
    return sign * (magnitude // 60), sign * (magnitude % 60)


def effective_timeout(requested: int | None, fallback: int) -> int:
    if requested is None:
        return min(fallback, 3600)
    return min(requested, 3600)


def can_cancel(status: Status, role: Literal["customer", "support", "admin"]) -> bool:
    if status is Status.DRAFT:
        return True
    if status is Status.PAID:
        return role in ("support", "admin")
    if status is Status.SHIPPED:
        return role == "admin"
    return False


def run_order(jobs: list[Job]) -> list[str]:
    ordered = sorted(jobs, key=lambda job: -job.priority)
    return [job.name for job in ordered]


def username_key(name: str) -> str:
    trimmed = name.strip()
    lowered = trimmed.lower()
    return lowered.replace(" ", "_")


def search_terms(query: str) -> list[str]:
    terms = []
    for part in query.split(" "):
        if part:
            terms.append(part)
    return terms


def merge_limits(defaults: dict[str, int], overrides: dict[str, int]) -> dict[str, int]:
    merged = dict(defaults)
    for key, value in overrides.items():
        merged[key] = value
    return merged


def total_backoff(retries: int, step_ms: int) -> int:
    total = 0
    for attempt in range(1, retries + 1):
        total += attempt * step_ms
    return total


def shipping_cents(parcel: Parcel) -> int:
    girth = parcel.length_mm + 2 * parcel.width_mm
    if parcel.grams <= 2000:
        return 450
    if parcel.fragile:
        if girth > 2740:
            return 3900
        return 1400
    return 900


def reschedule(job: Job, urgent: bool) -> Job:
    if urgent:
        return Job(job.name, 0, job.priority + 1)
    return Job(job.name, job.attempts + 1, job.priority)


def refund_route(status: Status, method: Literal["card", "transfer", "voucher"]) -> str:
    if status in (Status.DRAFT, Status.CANCELLED):
        return "none"
    if status is Status.SHIPPED:
        return "await_return"
    return "credit" if method == "voucher" else "original"


def batches(ids: list[int], size: int) -> Iterator[list[int]]:
    if size < 1:
        raise ValueError("size must be positive")
    for start in range(0, len(ids), size):
        yield ids[start : start + size]


def withdraw(account: Account, amount: int) -> int:
    if amount <= 0:
        raise ValueError("amount must be positive")
    if amount > account.balance + account.overdraft:
        raise InsufficientFundsError
    account.balance -= amount
    return account.balance


def circuit_open(status_codes: list[int]) -> bool:
    streak = 0
    for code in status_codes:
        if 500 <= code <= 599:
            streak += 1
            if streak == 4:
                return True
        else:
            streak = 0
    return False


def token_valid(issued_at: int, lifetime: int, now: int) -> bool:
    grace = 317 if lifetime > 86400 else 0
    expires_at = issued_at + lifetime + grace
    return issued_at <= now < expires_at


def split_header(line: str) -> tuple[str, str]:
    index = line.find(":")
    if index == -1:
        raise ValueError("missing colon")
    return line[:index].strip(), line[index + 1 :].strip()


def bearer_token(header: str) -> str | None:
    prefix = "Bearer "
    if header[: len(prefix)] == prefix:
        return header[len(prefix) :]
    return None


def merge_bookings(bookings: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(bookings):
        if end <= start:
            continue
        if merged and start <= merged[-1][1]:
            if end > merged[-1][1]:
                merged[-1] = (merged[-1][0], end)
        else:
            merged.append((start, end))
    return merged


def reading_ok(value: float, low: float, high: float) -> bool:
    out_of_range = value < low or value > high
    return not out_of_range


def running_balances(opening: int, changes: list[int]) -> Iterator[int]:
    balance = opening
    yield balance
    for change in changes:
        balance += change
        yield balance


def card_fee(cents: int, international: bool) -> int:
    rate = 39 if international else 29
    fee = cents * rate // 1000 + 30
    if international and fee > 12519:
        return 12519
    return fee


def reserve_stock(stock: dict[str, int], order: list[tuple[str, int]]) -> bool:
    remaining = dict(stock)
    for sku, quantity in order:
        if sku not in remaining or not 0 < quantity <= remaining[sku]:
            return False
        remaining[sku] -= quantity
    stock.update(remaining)
    return True
