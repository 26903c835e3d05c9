import shutil
from datetime import datetime

import pytest
from fastapi.testclient import TestClient
from serving import in_a_thread
from support import ROOT

from paigow_rules.web.server import create_app, open_table
from paigow_rules.web.workbench.state import WorkbenchState


def now():
    return datetime.fromisoformat("2026-07-01T12:00:00Z")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "casino").mkdir()
    return tmp_path / "casino"


@pytest.fixture
def versions(folder):
    """2026-01.yaml is past, and 2026-03.yaml is in force."""
    return shutil.copytree(ROOT / "examples" / "versions", folder, dirs_exist_ok=True)


@pytest.fixture
def make_app(folder):
    data = folder / ".paigow"
    return lambda port: create_app(
        open_table(data, None)[0], port, now, workbench=WorkbenchState(folder, data, now)
    )


@pytest.fixture
def client(make_app):
    with TestClient(make_app(8754), base_url="http://127.0.0.1:8754") as client:
        yield client


@pytest.fixture
def address(make_app):
    with in_a_thread(make_app) as address:
        yield address


@pytest.fixture
def visit(browse):
    """Edits are priced only when a test asks, since the first price is a long count."""

    def call(place="", **options):
        page = browse(f"workbench#/{place}", **options)
        page.evaluate("localStorage.price = 'false'")
        return page

    return call
