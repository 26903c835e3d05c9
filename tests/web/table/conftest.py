import pytest
from fastapi.testclient import TestClient
from rigging import House
from serving import in_a_thread

from paigow_rules.web.server import create_app


@pytest.fixture
def house(tmp_path):
    return House(tmp_path / "data")


@pytest.fixture
def client(house):
    return TestClient(
        create_app(house.database, 8753, house.now, house.draw), base_url="http://127.0.0.1:8753"
    )


@pytest.fixture
def address(house):
    with in_a_thread(lambda port: create_app(house.database, port, house.now, house.draw)) as address:
        yield address


@pytest.fixture
def visit(browse):
    def call(**options):
        page = browse("", **options)
        page.wait_for_selector("main:not([data-phase=loading])")
        return page

    return call


@pytest.fixture
def page(visit):
    return visit()
