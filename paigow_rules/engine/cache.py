"""Keep the latest few of some costly results, by a key that says what each depends on."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

_Kept = TypeVar("_Kept")


class Latest(Generic[_Kept]):
    """Threads may share it. At worst, two of them do the same work."""

    def __init__(self, most: int) -> None:
        self._most, self._kept = most, dict[Hashable, _Kept]()

    def get(self, key: Hashable, work: Callable[[], _Kept]) -> _Kept:
        found = self._kept.pop(key, None)
        self._kept[key] = found = work() if found is None else found
        for old in list(self._kept)[: -self._most]:
            self._kept.pop(old, None)
        return found
