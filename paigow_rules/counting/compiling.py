"""Compile the inner loops with Numba, whatever state its cache on disk is in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

_COMPILED: list[Any] = []


def compiled(function: _Function) -> _Function:
    """A decorator that compiles a function, and keeps the result on disk where it can."""
    try:
        dispatcher = numba.njit(nogil=True, cache=True, error_model="numpy")(function)
    except RuntimeError:
        # There is no folder to keep compiled code in, so each run compiles it afresh.
        dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    _COMPILED.append(dispatcher)
    return cast(_Function, dispatcher)


def prepare(function: Any, *arguments: object) -> None:
    """Load or compile a function for arguments like these, before any thread calls it.

    A cache file that is empty or cut short raises whatever its reader does. The cache is then emptied
    and made again; if even that fails, as on a full disk, this run does without it.
    """
    signature = tuple(map(numba.typeof, arguments))
    try:
        function.compile(signature)
    except Exception:
        try:
            for dispatcher in _COMPILED:
                dispatcher.recompile()
            function.compile(signature)
        except Exception:
            for dispatcher in _COMPILED:
                dispatcher._cache = NullCache()
            function.compile(signature)
