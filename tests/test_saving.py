"""Output is written whole or not at all, and never over anything but a page."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

SHOW = ("show", "foxwoods", "--json", "--html")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("other.tsv", "round\tbet\n"),
        ("t.sqlite", b"SQLite format 3\0"),
        ("notes.html", "Not a page, whatever it is called"),
        ("log", b"\xff\xfe\x00"),
        ("export.xls", "<html><table>"),
    ],
)
def test_only_a_page_is_replaced(paigow, write, name, content):
    path = write(name, content)
    before = path.read_bytes()
    assert paigow(*SHOW, path).error[0] == "file-exists" and path.read_bytes() == before


@pytest.mark.parametrize("content", ["", "\ufeff <!DOCTYPE html>old", "<html>old"])
def test_a_page_is_replaced_through_its_link_and_keeps_its_mode(paigow, write, tmp_path, content):
    page, link = write("page.html", content), tmp_path / "link.html"
    page.chmod(0o640)
    link.symlink_to(page)
    assert paigow(*SHOW, link).status == 0
    assert link.is_symlink() and "Foxwoods" in page.read_text() and page.stat().st_mode & 0o777 == 0o640
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("arguments", [("new", "mine.yaml"), ("show", "foxwoods", "--html", "old.html")])
def test_a_write_that_fails_leaves_things_as_they_were(write, tmp_path, arguments):
    resource = pytest.importorskip("resource")
    page = write("old.html", "<html>old")
    ended = subprocess.run(
        [sys.executable, "-B", "-m", "paigow_rules", *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert ended.returncode == 2 and ended.stderr.startswith(f"error: Can't write {arguments[-1]}")
    assert list(tmp_path.iterdir()) == [page] and page.read_text() == "<html>old"


def test_new_on_a_disk_with_no_hard_links(paigow, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert [paigow("new", tmp_path / "a.yaml").status for _ in range(2)] == [0, 2]
    assert os.listdir(tmp_path) == ["a.yaml"] and paigow("validate", tmp_path / "a.yaml").status == 0  # noqa: PTH208


def test_a_new_file_names_no_path_of_this_machine(paigow, write, tmp_path):
    paigow("new", tmp_path / "plain.yaml")
    assert "$schema" not in (tmp_path / "plain.yaml").read_text()
    paigow("new", tmp_path / "linked.yaml", "--schema")
    link = (tmp_path / "linked.yaml").read_text().splitlines()[0].partition("$schema=")[2]
    assert link == "ruleset.schema.json"
    assert (tmp_path / link).read_text() == (ROOT / "schemas" / link).read_text()
    write(link, "{}")
    assert paigow("new", tmp_path / "third.yaml", "--schema", "--json").error[0] == "file-exists"
