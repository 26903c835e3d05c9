"""A release that is killed at any step, or whose disk fails, leaves the old state or the new."""

import errno
import os
import shutil
import signal
import sys
import threading
from itertools import count

import pytest
from releasing import draft, files, on
from support import ROOT

from paigow_rules import PaigowError
from paigow_rules.library.releases import recording
from paigow_rules.library.releases.releasing import NewVersion, carry_out, plan_release
from paigow_rules.ruleset.folders import files_in
from paigow_rules.ruleset.history import HISTORY, RECEIPTS, read_history
from paigow_rules.ruleset.shelf import Shelf
from paigow_rules.ruleset.tampering import Inspection

APPROVAL = {"authority": "The Board", "reference": "A-18", "date": "2026-06-01"}
CHANGES_THE_DISK = {"mkdir", "open", "write", "flush", "truncate", "link", "rename", "unlink", "fsync"}


def planned(casino, folder, version="3.0.0", effective="2099-01-01"):
    new = NewVersion(None, effective, APPROVAL)
    return plan_release(draft(casino, version, "extends: base.yaml"), Shelf(folder), new, on("2026-07-01"))


def state(folder):
    inspection = Inspection(folder, files_in(folder))
    assert inspection.faults == () and not inspection.lost_history()
    versions = {name: data for name, data in files(folder).items() if name not in (HISTORY, RECEIPTS)}
    return inspection.history.entries, versions


def is_killed(step, work):
    """Do the work in a process that is killed just before a numbered call that may change the disk."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    calls = count()

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in CHANGES_THE_DISK and next(calls) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(watch)
        work()
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a hidden file stays until the next entry")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("start", ["a history", "no history", "no folder"])
def test_a_kill_at_every_step(casino, start):
    original = {"a history": casino / "north", "no history": ROOT / "examples" / "versions"}.get(start)
    folder = casino / "pit"

    def afresh():
        shutil.rmtree(folder, ignore_errors=True)
        if original:
            shutil.copytree(original, folder)

    afresh()
    old, plan = state(folder), planned(casino, folder)
    carry_out(plan)
    new, following = state(folder), planned(casino, folder, "4.0.0", "2099-06-01")
    carry_out(following)
    finished, outcomes = files(folder), []
    for step in count():
        afresh()
        if not is_killed(step, lambda: carry_out(plan)):
            break
        outcomes.append([old, new].index(state(folder)))
        if state(folder) == old:
            carry_out(plan)
        carry_out(following)
        assert files(folder) == finished
    assert outcomes == sorted(outcomes) and min(outcomes.count(0), outcomes.count(1)) > 5


def test_a_write_that_is_torn_at_any_place_changes_nothing(casino):
    folder = casino / "north"
    old, before, plan = state(folder), files(folder), planned(casino, folder)
    carry_out(plan)
    added = files(folder)[HISTORY].removeprefix(before[HISTORY]).replace(b"entry", b"begun", 1)
    (folder / "north-3.0.0.yaml").unlink()
    (folder / RECEIPTS).write_bytes(before[RECEIPTS])
    for size in range(len(b"\nbegun: "), len(added), 37):
        (folder / HISTORY).write_bytes(before[HISTORY] + added[:size])
        assert state(folder) == old


def test_a_disk_that_fails_and_one_with_no_nameless_files(casino, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = casino / "north"
    before, plan = files(folder), planned(casino, folder)
    monkeypatch.setattr(recording, "_write_nameless", full)
    with monkeypatch.context() as patch, pytest.raises(PaigowError, match="no space left"):
        patch.setattr("pathlib.Path.rename", full)
        carry_out(plan)
    assert files(folder) == before
    carry_out(plan)
    assert state(folder)[1].keys() - before.keys() == {"north-3.0.0.yaml"}


def test_of_two_releases_at_once_one_is_refused(casino):
    folder, codes = casino / "north", []
    plans = [planned(casino, folder, f"3.{at}", f"2099-01-0{at}") for at in (1, 2)]

    def attempt(plan):
        try:
            carry_out(plan)
        except PaigowError as error:
            codes.append(error.code)

    threads = [threading.Thread(target=attempt, args=[plan]) for plan in plans]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, threads))
    assert codes == ["out-of-step"] and len(state(folder)[1]) == len(read_history(folder).versions) == 3
