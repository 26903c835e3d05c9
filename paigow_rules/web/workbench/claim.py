"""One workbench to a folder. The system frees its lock when the process ends, however that ends."""

from __future__ import annotations

import getpass
import json
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from ...files import cause_of, reading
from ...problems import Message, PaigowError, Remedy, quote
from ...ruleset.lookup import real
from ...saving import remove_file, write_text

OWN_FOLDER = ".paigow"
"""In a folder of rulesets. It has the lock wherever the drafts are kept, so that every start finds it."""

_LOCK, _NOTE = "workbench.lock", "workbench.json"
# Long enough for a workbench that has just taken the lock to write its note.
_WAIT = 0.5


@dataclass(frozen=True)
class Holder:
    """Who has a workbench open, on what, and at which address. It is noted beside each lock."""

    computer: str
    user: str
    folder: str
    data: str
    url: str

    @staticmethod
    def here(folder: Path, data: Path, url: str) -> Holder:
        user = "someone"
        with suppress(OSError, LookupError, ImportError):
            user = getpass.getuser()
        return Holder(socket.gethostname(), user, str(real(folder)), str(real(data)), url)

    def __str__(self) -> str:
        return f"{quote(self.user)} on the computer {quote(self.computer)}"


class AlreadyOpen(Exception):
    """This user has the very workbench that was asked for open already, at `url`."""

    def __init__(self, url: str) -> None:
        self.url = url


@contextmanager
def claiming(folder: Path, data: Path, url: str) -> Iterator[list[str]]:
    """Hold the locks on a folder of rulesets, and on the place of its drafts. Gives any doubts."""
    us, doubts = Holder.here(folder, data, url), []
    with ExitStack() as held:
        for place in dict.fromkeys(map(real, (folder / OWN_FOLDER, data))):
            try:
                held.enter_context(_lock_in(place))
            except Timeout:
                raise _refusal(_holder_of(place), us) from None
            except OSError as error:
                doubts.append(
                    f"Can't lock {place}: {cause_of(error)}. A second workbench here would not be noticed."
                )
                continue
            # A sync tool copies the note to other computers, but not the lock.
            if (last := _holder_of(place)) and last.computer != us.computer:
                doubts.append(
                    f"This folder was opened by {last}, and not closed. If a sync tool shares it and it is "
                    "still open there, close one of the two, or an edit may be lost."
                )
            held.callback(_remove_note, place)
            with suppress(PaigowError):
                write_text(place / _NOTE, json.dumps(asdict(us)), replace=True)
        yield doubts


def refuse_if_open(folder: Path, data: Path) -> None:
    """Raise what `claiming` would if the folder is taken, but make nothing."""
    place = folder / OWN_FOLDER
    try:
        if (place / _LOCK).exists():
            with _lock_in(place):
                return
    except Timeout:
        raise _refusal(_holder_of(place), Holder.here(folder, data, "")) from None
    except OSError:
        return


def _lock_in(place: Path) -> FileLock:
    """Everyone who shares the folder may take it. A mere marker file would outlive a killed process."""
    return FileLock(place / _LOCK, timeout=_WAIT, mode=0o666, thread_local=False, fallback_to_soft=False)


def _holder_of(place: Path) -> Holder | None:
    with suppress(PaigowError, OSError, ValueError, TypeError), reading(place / _NOTE) as note:
        holder = Holder(**json.load(note))
        if all(isinstance(value, str) for value in asdict(holder).values()):
            return holder
    return None


def _remove_note(place: Path) -> None:
    with suppress(PaigowError):
        remove_file(place / _NOTE)


def _refusal(holder: Holder | None, us: Holder) -> AlreadyOpen | PaigowError:
    def in_use(message: str) -> PaigowError:
        return PaigowError("folder-in-use", message)

    if holder is None:
        return in_use(f"Another workbench has {us.folder} or its drafts open. Close that one first.")
    if (holder.computer, holder.user) != (us.computer, us.user):
        return in_use(f"{us.folder} or its drafts are open in the workbench of {holder}, who must close it.")
    if replace(holder, url=us.url) == us and holder.url.startswith("http://127.0.0.1:"):
        return AlreadyOpen(holder.url)
    if holder.folder == us.folder:
        cause = f"{us.folder} is open at {holder.url}, with its drafts in {holder.data}."
        return in_use(f"{cause} Use that workbench, or close it first.")
    cause = f"The workbench at {holder.url} has {holder.folder} open, with its drafts in {holder.data}."
    return in_use(Message(cause, Remedy("Close it, or keep these drafts in another folder", "--data")))
