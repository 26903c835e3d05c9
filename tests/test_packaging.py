"""The package as users install it, and the direction of its imports."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import ROOT, WINNER


def call(*command, **options):
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True, **options
    ).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, source):
    copy, site = tmp_path / "copy", tmp_path / "site"
    for folder in ("paigow_rules", "rulesets", "schemas"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    pip, offline = [sys.executable, "-m", "pip"], ["--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        call(*pip, "wheel", *offline, "--wheel-dir", tmp_path, copy)
        (target,) = tmp_path.glob("*.whl")
    else:
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        for step in (["init"], ["add", "."], [*identity, "commit", "-m", "copy"]):
            call("git", *step, cwd=copy)
        target = f"git+{copy.as_uri()}"
    call(*pip, "install", *offline, "--no-compile", "--target", site, target)
    shutil.rmtree(copy)

    arguments = ("set", "atlantic-city", *WINNER.split(), "--explain")
    shown = call(site / "bin" / "paigow", *arguments, cwd=tmp_path, env={"PYTHONPATH": str(site)})
    assert "Front  As Jk" in shown and "site/paigow_rules/data/rulesets/trump-plaza.yaml" in shown
    own = {
        path.relative_to(ROOT)
        for path in (ROOT / "paigow_rules").rglob("*.*")
        if "__pycache__" not in path.parts
    }
    assert [path for path in own if not (site / path).exists()] == []


@pytest.mark.parametrize(
    ("added", "status"),
    [("", 0), ("from ..cli import main", 1), ("def f():\n    import paigow_rules.cli", 1)],
)
def test_imports_point_one_way(tmp_path, added, status):
    shutil.copytree(
        ROOT / "paigow_rules", tmp_path / "paigow_rules", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "paigow_rules" / "engine" / "added.py").write_text(added)
    script = "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports(no_cache=True))"
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == status and ("engine.added" in ended.stdout) == bool(added), ended.stdout


def test_the_layout_in_the_docs_is_the_one_that_is_checked():
    (contract,) = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    layout = (ROOT / "docs" / "development.md").read_text().partition("## Layout")[2].partition("\n## ")[0]
    documented = [
        re.findall(r"\w+", row.split("|")[1]) for row in layout.splitlines() if row.startswith("| `")
    ]
    assert documented == [re.findall(r"\w+", layer) for layer in contract["layers"][1:]]
