"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from core.errors import InputError

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME_OF_DAY = re.compile(r"[T ]\s*\d\d?:\d\d.*")
_SLASHED = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b")


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """How a column writes 03/04/2024, going by its other dates. None where they do not tell."""
    pairs = [(int(m[1]), int(m[2])) for text in dates if (m := _SLASHED.match(text))]
    day_first, month_first = (any(pair[i] > 12 for pair in pairs) for i in (0, 1))
    return None if day_first == month_first else day_first


def iso_date(text: str, day_first: bool | None = None) -> str:
    """A date in any usual spelling as ISO 8601. One that is ambiguous or to come is refused."""
    day = _parsed(text, day_first)
    if day > date.today() + timedelta(days=1):  # it is tomorrow already in some time zones
        raise InputError(f"the date “{text}” lies in the future.")
    return day.isoformat()


def _parsed(text: str, day_first: bool | None) -> date:
    plain = _TIME_OF_DAY.sub("", text)
    numbers = re.findall(r"\d+", plain)
    months = [i + 1 for i, name in enumerate(_MONTHS) if name in plain.lower()]
    try:
        if plain.isdecimal() and len(plain) == 5:  # a spreadsheet's count of days
            return date(1899, 12, 30) + timedelta(days=int(plain))
        if plain.isdecimal():
            return date.fromisoformat(plain)
        if months:
            day, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
            month = str(months[0])
        elif len(numbers) == 3 and len(numbers[0]) == 4:
            year, month, day = numbers
        else:
            day, month, year = numbers
            if _month_comes_first(plain, int(day), int(month), day_first):
                day, month = month, day
        century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900
        return date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        raise InputError(f"“{text}” is not a date. Write it as in 2024-03-31.") from None


def _month_comes_first(text: str, first: int, second: int, day_first: bool | None) -> bool:
    if "." in text or first == second or first > 12:
        return False
    if second <= 12 and day_first is None:
        raise InputError(
            f"the date “{text}” could be either of two days. Write it as in 2024-03-31."
        )
    return second > 12 or not day_first
