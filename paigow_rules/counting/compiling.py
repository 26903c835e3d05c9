"""Compile the inner loops with Numba, whatever state its cache on disk is in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import NullCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

int64 = cast(Callable[[int], int], np.int64)
"""Widens a truth or a narrow integer. It also keeps Numba from compiling a callee again for a literal."""


def compiled(function: _Function) -> _Function:
    """A decorator that compiles a function, and keeps the result on disk where it can."""
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:
        # There is no folder to keep compiled code in, so each run compiles it afresh.
        dispatcher = numba.njit(**_OPTIONS)(function)
    return cast(_Function, dispatcher)


def inner(function: _Function) -> _Function:
    """A decorator for a function that only compiled code calls. It is compiled and kept with its caller."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(_Function, numba.njit(**options)(function))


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
            function.recompile()
            function.compile(signature)
        except Exception:
            function._cache = NullCache()
            function.compile(signature)
