"""A sync tool's conflict copy is named as such, and a file that only has a like name is not."""

import pytest
from support import HEAD, WINNER

from paigow_rules.ruleset.folders import ruleset_files

WAY = f"{HEAD}effective: 2026-01-01\nextends: atlantic-city\n"


@pytest.mark.parametrize(
    ("name", "maker"),
    [
        ("way-1.0 (Ann's conflicted copy 2026-03-01)", "Dropbox"),
        ("way-1.0 (conflicted copy 2026-03-01 093612)", "Nextcloud"),
        ("way-1.0 (Ann 衝突的複本 2026-03-01)", "Dropbox"),
        ("way-1.0_conflict-20260301-093612", "Nextcloud"),
        ("way-1.0.sync-conflict-20260301-093612-ABCDEFG", "Syncthing"),
        ("way-1.0-DESKTOP-7QK2M1P", "OneDrive"),
        ("way-1.0-PITBOSS-2", "OneDrive"),
        ("way-1.0 (1)", "Google Drive"),
        ("Copy of way-1.0", "Google Drive"),
        ("way-1.0 2", "iCloud"),
        ("way-1.0 - Copy", "Windows"),
        ("way-1.0 - Copy (2)", "Windows"),
    ],
)
def test_a_copy_is_named(write, tmp_path, name, maker):
    write("way-1.0.yaml", WAY)
    copy = write(f"{name}.yaml", f"{WAY}foul: loses\n")
    (warning,) = ruleset_files(tmp_path)[1]
    assert (warning.code, warning.file) == ("conflict-copy", str(copy))
    assert maker in warning.message and "of way-1.0.yaml." in warning.message


@pytest.mark.parametrize("name", ["way - Copy", "way 2", "way-EAST", "way (1)"])
def test_another_version_under_such_a_name_is_no_copy(write, tmp_path, name):
    write("way.yaml", WAY)
    write(f"{name}.yaml", WAY.replace("1.0.0", "1.1.0"))
    assert ruleset_files(tmp_path)[1] == []


def test_commands_name_the_copy_that_keeps_them_from_choosing(paigow, write, tmp_path):
    write("way.yaml", WAY)
    write("way (conflicted copy 2026-03-01).yaml", WAY)
    assert "is a conflict copy" in paigow("set", tmp_path, WINNER, "--json").error[1]
    for command in ("validate", "verify"):
        assert "is a conflict copy" in " ".join(paigow(command, tmp_path).out.split())
