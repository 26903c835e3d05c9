"""What Windows does differently, simulated: held files, forbidden names, and what its shells hand over."""

import errno
import os
import re
from pathlib import Path

import click
import pytest
from support import ROOT

from paigow_rules import windows
from paigow_rules.cli import app
from paigow_rules.cli.paths import as_meant, expand_wildcards, typed_path
from paigow_rules.library.workspace.drafts import Draft, DraftFiles
from paigow_rules.problems import PaigowError
from paigow_rules.saving import write_text

FOR_EVER = 1000


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.setattr(windows, "PAUSES", (0,) * len(windows.PAUSES))


@pytest.fixture
def hold(on_windows, monkeypatch):
    """Deny a method of Path some times, as Windows does while another program has the file open."""

    def call(method, times, meanwhile=lambda: None):
        real, denials = getattr(Path, method), [None] * times

        def held(path, *arguments, **options):
            if denials:
                denials.pop()
                meanwhile()
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(path, *arguments, **options)

        monkeypatch.setattr(Path, method, held)
        return denials

    return call


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("home", "download"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "download")
    return tmp_path / "home"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("method", ["replace", "open", "unlink"])
def test_a_file_that_is_held_for_a_moment_is_written_read_and_removed(hold, tmp_path, method):
    files, draft = DraftFiles(tmp_path), Draft("a.yaml", "new", "old", None)
    files.put(Draft("a.yaml", "old", "old", None))
    denials = hold(method, 3)
    files.put(draft)
    assert denials == []
    hold(method, 3)
    assert files.get("a.yaml") == draft
    files.drop("a.yaml")
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("method", ["replace", "open"])
def test_a_file_that_stays_held_is_refused_with_nothing_lost(hold, write, tmp_path, monkeypatch, method):
    path = write("rules.yaml", "old")
    hold(method, FOR_EVER)
    with pytest.raises(PaigowError, match=r"Can't write .*rules\.yaml: .*open in another program"):
        write_text(path, "new", replace=True)
    monkeypatch.undo()
    assert contents(tmp_path) == {"rules.yaml": "old"}


def test_a_held_draft_is_not_called_damaged_or_dropped(hold, tmp_path):
    files = DraftFiles(tmp_path)
    files.put(Draft("a.yaml", "new", "old", None))
    for method, step in (("open", files.get), ("unlink", files.drop)):
        hold(method, FOR_EVER)
        with pytest.raises(PaigowError, match="open in another program"):
            step("a.yaml")


def test_what_the_holder_saves_meanwhile_is_not_written_over(hold, write, tmp_path):
    path = write("rules.yaml", "old")
    hold("replace", 1, meanwhile=lambda: path.write_text("synced from the office"))
    with pytest.raises(PaigowError, match="another program changed it"):
        write_text(path, "new", replace=True)
    assert contents(tmp_path) == {"rules.yaml": "synced from the office"}


def test_a_new_file_is_reported_as_what_became_of_it(hold, tmp_path):
    hold("hardlink_to", 1)
    hold("replace", FOR_EVER)
    with pytest.raises(PaigowError, match="open in another program"):
        write_text(tmp_path / "new.yaml", "new", replace=False)
    assert contents(tmp_path) == {}
    hold("unlink", FOR_EVER)
    write_text(tmp_path / "new.yaml", "new", replace=False)
    assert (tmp_path / "new.yaml").read_text() == "new"


@pytest.mark.parametrize("name", ["con.yaml", "NUL.yaml", "Com1 .yaml", "rules 10:30.yaml", "which?.yaml"])
def test_a_name_that_windows_forbids_is_refused(on_windows, paigow, tmp_path, name):
    code, message = paigow("new", tmp_path / name, "--json").error
    assert code == "unwritable-file" and re.search("for a device|can't have", message)
    assert contents(tmp_path) == {}


def test_a_suggested_command_works_in_cmd_and_powershell(on_windows, paigow, home):
    assert '  paigow validate "my rules.yaml"' in paigow("new", "my rules.yaml").out
    assert windows.typed_in_a_shell(r"C:\Rulesets\ours.yaml") == r"C:\Rulesets\ours.yaml"


def test_a_folder_that_tab_completed_loses_its_stray_quote(on_windows):
    assert as_meant('.\\My rules"') == ".\\My rules"


def test_a_closed_pipe_is_no_error_to_report(on_windows, monkeypatch, capsys):
    def write_to_a_closed_pipe(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(app, "run", write_to_a_closed_pipe)
    assert (app.run_process(["list"], lambda: False), capsys.readouterr().err) == (2, "")


def test_a_tilde_that_the_shell_left_is_the_home_folder(paigow, home):
    (home / "hands.txt").write_text("As Jk Qs Qh Qd 7s 2s")
    assert paigow("new", "~/ours.yaml").status == 0
    assert paigow("set", "~/ours.yaml", "--batch=~/hands.txt").status == 0
    assert expand_wildcards(["validate", "~/*.yaml"]) == ["validate", str(home / "ours.yaml")]
    assert paigow("new", "~old.yaml").status == 0
    assert os.listdir() == ["~old.yaml"] and as_meant("~") == str(home)  # noqa: PTH208


def test_the_readmes_first_command_needs_nothing_of_its_shell(home):
    """PowerShell 5 has no &&, cmd has no single quotes, and neither expands ~."""
    command = re.search(r"```sh\n(.*?)\n```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert re.fullmatch(r"[\w .~/-]+", command)
    assert Path(as_meant(command.split()[-1])).parent == home


def test_every_path_of_every_command_is_expanded():
    context = click.Context(app.paigow)
    taken = [
        (name, param)
        for name in app.COMMANDS
        for param in app.paigow.get_command(context, name).params
        if re.search(r"RULESET|FILE|FOLDER|DIR|LOG|DRAFT|OLD|^[AB]$", param.make_metavar(context))
        or isinstance(param.type, click.Path)
    ]
    assert len(taken) > 40
    readers = {(name, param.name): getattr(param.type, "func", None) for name, param in taken}
    assert [where for where, reader in readers.items() if reader not in (as_meant, typed_path)] == []
