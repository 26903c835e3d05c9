import shutil

import pytest
from releasing import BASE, DEALT_BY_THE_BASE, let_out


@pytest.fixture(scope="session")
def released_once(tmp_path_factory):
    root = tmp_path_factory.mktemp("released")
    (root / "base.yaml").write_text(BASE)
    (root / "log.csv").write_text(DEALT_BY_THE_BASE)
    approval = {"authority": "The Board", "reference": "A-17", "date": "2025-12-01"}
    let_out(root, "1.0.0", "2026-01-01", "extends: base.yaml", now="2025-12-20", approval=approval)
    let_out(root, "2.0.0", "2026-04-01", "extends: base.yaml\ncopies: player", now="2026-03-20")
    return root


@pytest.fixture
def casino(released_once, tmp_path, monkeypatch):
    """`north` has 1.0.0, which is approved, from January and 2.0.0 from April. The log is of March."""
    monkeypatch.chdir(shutil.copytree(released_once, tmp_path / "casino"))
    return tmp_path / "casino"
