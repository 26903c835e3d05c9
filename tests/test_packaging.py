"""The package as users install it, and the direction of its imports."""

import ast
import shutil
import subprocess
import sys

import pytest
from support import ROOT, WINNER

LAYERS = [
    {"cards", "money", "problems", "files", "times"},
    {"dsl"},
    {"engine"},
    {"ruleset", "logs"},
    {"analysis"},
    {"reports", "library"},
    {"table"},
    {"cli"},
    {"__init__", "__main__"},
]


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
    call(*pip, "install", *offline, "--target", site, target)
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


def test_imports_point_one_way():
    level = {name: at for at, layer in enumerate(LAYERS) for name in layer}
    upward = []
    for path in (ROOT / "paigow_rules").rglob("*.py"):
        parts = path.relative_to(ROOT / "paigow_rules").with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                imported = (node.module or node.names[0].name).partition(".")[0]
                if level[imported] > level[parts[0]]:
                    upward.append((parts, imported))
    assert upward == []
