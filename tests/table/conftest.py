import os
import shutil
import socket
import threading

import pytest
import uvicorn
from fastapi.testclient import TestClient
from rigging import House

from paigow_rules.web.server import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@pytest.fixture
def house(tmp_path):
    return House(tmp_path / "data")


@pytest.fixture
def client(house):
    return TestClient(
        create_app(house.database, 8753, house.now, house.draw), base_url="http://127.0.0.1:8753"
    )


@pytest.fixture(scope="session")
def browser():
    found = os.environ.get("PAIGOW_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if found is None:
        message = "no Chromium on PATH or in PAIGOW_BROWSER, so the browser tests did not run"
        pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def address(house):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        app = create_app(house.database, port, house.now, house.draw)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{port}/"
        server.should_exit = True
        thread.join()


@pytest.fixture
def visit(browser, address):
    """Open the table. A script error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def call(**options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", "locale": "en-US"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        page.wait_for_selector("main:not([data-phase=loading])")
        return page

    yield call
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit()
