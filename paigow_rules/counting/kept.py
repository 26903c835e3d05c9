"""Counted results, kept on disk so that no later run counts them again.

A result is a few arrays. Its *key* is a digest of all that decides it, and of the code that counts. Whatever
goes wrong with the folder or a file costs only time: the result is then counted afresh.
"""

from __future__ import annotations

import hashlib
import io
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..engine.hands import Array
from ..problems import PaigowError
from ..saving import whole_file

MOST_BYTES = 500_000_000
MOST_FILES = 2000

# A run that is killed as it writes leaves a draft behind.
_OUR_FILES = re.compile(r"[0-9a-f]{64}\.counts|\.paigow-[0-9a-f]+\.part")
_SEAL_BYTES = hashlib.sha256().digest_size


def _digest_of_the_code() -> bytes:
    package = Path(__file__).parent.parent
    files = [path for part in ("counting", "dsl", "engine") for path in (package / part).rglob("*.py")]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted([*files, package / "cards.py"])))).digest()


# It is read at import, since an upgrade may replace the files under a workbench that is running.
_CODE = _digest_of_the_code()


def key_of(*deciding: object) -> str:
    """The key of a result. Each thing that decides it is an array, or a value with a full `repr`."""
    digest = hashlib.sha256(_CODE)
    for part in deciding:
        if isinstance(part, np.ndarray):
            digest.update(repr((part.dtype, part.shape)).encode())
            digest.update(np.ascontiguousarray(part).data)
        else:
            digest.update(f"{part!r}\n".encode())
    return digest.hexdigest()


def recall_or_count(key: str, count: Callable[[], Sequence[Array]]) -> Sequence[Array]:
    arrays: Sequence[Array] | None = recall(key)
    if arrays is None:
        arrays = count()
        keep(key, arrays)
    return arrays


def recall(key: str) -> list[Array] | None:
    """The arrays that are kept under a key. None if there are none, or if their file is damaged."""
    path = _path_of(key)
    try:
        with path.open("rb") as file:
            seal, body = file.read(_SEAL_BYTES), file.read()
    except OSError:
        return None
    if seal != _seal(key, body):
        return None
    with suppress(OSError):
        os.utime(path)
    stream, arrays = io.BytesIO(body), []
    while stream.tell() < len(body):
        arrays.append(np.load(stream))
    return arrays


def keep(key: str, arrays: Sequence[Array]) -> None:
    """Keep arrays under a key, if the folder allows it. Other processes see the file whole or not at all."""
    path, stream = _path_of(key), io.BytesIO()
    for array in arrays:
        np.save(stream, array)
    body = stream.getvalue()
    with suppress(OSError, PaigowError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path, replace=True) as draft, draft.open("wb") as file:
            file.writelines([_seal(key, body), body])
        _trim(path.parent)


def _path_of(key: str) -> Path:
    folder = os.environ.get("PAIGOW_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("paigow-rules", appauthor=False)
    return Path(folder, "counts", f"{key}.counts")


def _seal(key: str, body: bytes) -> bytes:
    """What a file begins with. It covers the key too, so a file under the wrong name counts as damaged."""
    digest = hashlib.sha256(key.encode())
    digest.update(body)
    return digest.digest()


def _trim(folder: Path) -> None:
    """Delete the files that have gone longest unused, until the rest are within the bounds."""
    files = []
    for entry in os.scandir(folder):
        # Another process may have deleted it already.
        with suppress(OSError):
            if _OUR_FILES.fullmatch(entry.name):
                files.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.name))
    total = 0
    for number, (_, size, name) in enumerate(sorted(files, reverse=True), 1):
        total += size
        if total > MOST_BYTES or number > MOST_FILES:
            # Windows deletes no file that is being read.
            with suppress(OSError):
                (folder / name).unlink()
