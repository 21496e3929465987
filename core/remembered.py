"""A cache for one object's method."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakMethod

Result = TypeVar("Result")


def remembered(method: Callable[..., Result], most: int | None) -> Callable[..., Result]:
    """Holds the object weakly. In a cycle, a superseded gallery would stay in memory for long."""
    reference: Any = WeakMethod(method)
    return lru_cache(most)(lambda *arguments: reference()(*arguments))
