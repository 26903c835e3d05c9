"""The workbench as a process: a second start, a closed terminal, the shortcut, and what it serves."""

import json
import mimetypes
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import httpx2
import pytest
from fastapi.testclient import TestClient
from support import ROOT

from paigow_rules import windows
from paigow_rules.library.workspace.launcher import write_launcher
from paigow_rules.problems import PaigowError
from paigow_rules.web.closing import console_handler
from paigow_rules.web.server import MEDIA_TYPES, Server
from paigow_rules.web.workbench.scratch import Scratch, discard_abandoned

LOG = b"a log with the names of dealers"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell script and signals")


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """A profile and a temporary folder of the test's own."""
    for name in ("HOME", "LOCALAPPDATA", "TMPDIR"):
        (tmp_path / name).mkdir()
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "TMPDIR"))
    monkeypatch.setattr("paigow_rules.web.workbench.claim._WAIT", 0)
    return tmp_path / "TMPDIR"


def copies_of_the_log(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.read_bytes() == LOG]


def open_on(folder, data=None):
    return Server(None, 0, data or folder / ".paigow", folder)


def rewrite_note(folder, **changes):
    note = folder / ".paigow" / "workbench.json"
    note.write_text(text := json.dumps(json.loads(note.read_text()) | changes))
    return note, text


def test_a_second_start_opens_the_first(paigow, folder, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with open_on(folder) as first:
        port = httpx2.URL(first.url).port
        second = paigow("workbench", folder / ".." / folder.name, "--port", port)
        assert (second.status, opened) == (0, [first.url]) and "is open already" in second.out
        assert paigow("workbench", folder, "--no-browser", "--json").json["url"] == first.url
        assert len(opened) == 1
    with open_on(folder) as later:
        assert later.notices == []


def test_a_second_start_that_is_not_the_same_is_refused(paigow, folder, tmp_path):
    def refusal(*arguments):
        code, message = paigow("workbench", *arguments, "--port", "0", "--no-browser", "--json").error
        assert code == "folder-in-use"
        return message

    with open_on(folder, tmp_path / "drafts") as first:
        assert f"is open at {first.url}, with its drafts in {tmp_path / 'drafts'}" in refusal(folder)
        assert "--data" in refusal(tmp_path / "other", "--data", tmp_path / "drafts")
        with open_on(tmp_path / "other"):
            rewrite_note(folder, computer="PIT-2", user="mei")
        assert "'mei' on the computer 'PIT-2'" in refusal(folder, "--data", tmp_path / "drafts")
        (folder / ".paigow" / "workbench.json").write_text("[]")
        assert "Another workbench has" in refusal(folder)


def test_where_no_lock_can_tell_there_is_a_warning(folder, tmp_path, write):
    with open_on(folder):
        note, synced = rewrite_note(folder, computer="PIT-2")
    note.write_text(synced)
    with open_on(folder) as server:
        assert "'PIT-2', and not closed" in server.notices[0]
    unlockable = write("archive/.paigow", "").parent
    with open_on(unlockable, tmp_path / "drafts") as server:
        assert "would not be noticed" in server.notices[0]


@posix_only
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGKILL"])
def test_the_shortcut_of_a_moved_folder_and_the_end_of_its_terminal(folder, tmp_path, temporary, ending):
    launcher = write_launcher(folder)
    assert sys.executable not in launcher.read_text() and str(tmp_path) not in launcher.read_text()
    moved = folder.rename(tmp_path / "Ana's 牌九 rules")
    with subprocess.Popen(
        [moved / launcher.name],
        cwd="/",
        env=os.environ | {"BROWSER": "true"},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            url = process.stdout.readline().split()[4]
            assert str(moved) in process.stdout.readline()
            upload = url.replace("/workbench", "/api/workbench/logs?name=march.csv")
            headers = {"Content-Type": "application/octet-stream"}
            httpx2.post(upload, content=LOG, headers=headers, trust_env=False, timeout=60).raise_for_status()
            with open_on(tmp_path / "another"):
                assert copies_of_the_log(moved) == [] and len(copies_of_the_log(temporary)) == 1
            process.send_signal(getattr(signal, ending))
            process.wait(60)
        finally:
            process.kill()
    assert len(copies_of_the_log(tmp_path)) == {"SIGHUP": 0, "SIGKILL": 1}[ending]
    with open_on(moved) as again:
        assert again.notices == [] and list(temporary.iterdir()) == []


def test_no_start_removes_what_is_in_use_or_not_its_own(tmp_path, write):
    running = Scratch()
    kept = running.new_file(".csv")
    kept.write_bytes(LOG)
    users_own, earlier_releases = write("work-notes/log", LOG), write("work-0123456789ab/log", LOG)
    for path in (kept.parent, kept.parent.parent, users_own.parent, earlier_releases.parent):
        os.utime(path, (0, 0))
    discard_abandoned(tmp_path)
    assert sorted(copies_of_the_log(tmp_path)) == sorted([kept, users_own])
    running.close()
    assert copies_of_the_log(tmp_path) == [users_own]


def test_windows_close_event_waits_for_the_cleaning_up():
    steps, ended = [], threading.Event()

    def clean_up():
        steps.append("cleaned")
        ended.set()

    handle = console_handler(threading.Timer(0.05, clean_up).start, ended)
    ctrl_c, close = 0, 2
    assert (handle(ctrl_c), steps) == (False, [])
    assert (handle(close), steps) == (True, ["cleaned"])


@posix_only
def test_a_colleague_is_told_how_to_make_the_shortcut_work(folder, tmp_path, monkeypatch):
    launcher = write_launcher(folder)
    monkeypatch.setenv("HOME", str(tmp_path / "colleague"))
    ended = subprocess.run([launcher], env=os.environ | {"PATH": os.defpath}, capture_output=True, text=True)
    assert ended.returncode == 1 and "Open this folder once" in ended.stderr
    with open_on(folder):
        assert [note.read_text() for note in Path.home().rglob("python.txt")] == [sys.executable]


@pytest.mark.parametrize("on_windows", [False, True])
def test_a_shortcut_replaces_only_an_earlier_one(folder, monkeypatch, on_windows):
    monkeypatch.setattr(windows, "IS_WINDOWS", on_windows)
    launcher = write_launcher(folder)
    made = launcher.read_bytes()
    assert made.isascii() and made.count(b"\r\n") == (made.count(b"\n") if on_windows else 0)
    launcher.write_text('"C:\\Users\\ana\\python.exe" -P -m paigow_rules workbench . --port 0')
    launcher.chmod(0o644)
    assert write_launcher(folder).read_bytes() == made and os.access(launcher, os.X_OK)
    launcher.write_text("my own script")
    with pytest.raises(PaigowError, match="exists already"):
        write_launcher(folder)


@pytest.mark.whole_deck
def test_the_shortcut_is_made_again_and_the_table_leads_back(visit, folder):
    page = visit()
    page.get_by_role("button", name="Make a shortcut").click()
    again = page.get_by_role("button", name="Make the shortcut again")
    again.wait_for()
    (launcher,) = folder.glob("Open workbench.*")
    launcher.write_text("-m paigow_rules workbench")
    with page.expect_response("**/launcher"):
        again.click()
    assert "python.txt" in launcher.read_text()
    for link in ("Audit", "Table", "Workbench"):
        page.get_by_role("link", name=link, exact=True).click()
    page.wait_for_url("**/workbench#/audit")


def test_no_media_type_comes_from_the_registry(make_app):
    served = [
        *(ROOT / "paigow_rules" / "web").glob("*/static/**/*.*"),
        *ROOT.glob("paigow_rules/web/shared/*"),
    ]
    assert {path.suffix for path in served} <= MEDIA_TYPES.keys()
    for suffix in MEDIA_TYPES:
        mimetypes.add_type("text/plain", suffix)
    client = TestClient(make_app(8754), base_url="http://127.0.0.1:8754")
    expected = {
        "/": "text/html",
        "/workbench": "text/html",
        "/static/table.css": "text/css",
        "/static/lang/vi.json": "application/json",
        "/shared/suits.svg": "image/svg+xml",
        "/shared/courts.svg": "image/svg+xml",
        "/workbench/static/main.js": "text/javascript",
    }
    assert {path: client.get(path).headers["content-type"].split(";")[0] for path in expected} == expected
