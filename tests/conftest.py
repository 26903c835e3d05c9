import gc
import json
import os
import shutil
import tempfile
from dataclasses import dataclass

import pytest
from hypothesis import settings
from support import HEAD

from paigow_rules.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# As the command does. With Numba loaded, each full collection is slow.
gc.set_threshold(500_000)
# So too for the workers, which inherit this. The idle threads of BLAS would keep a core busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The first has no windows to open and close, which take most of a second in each test.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# Chromium would otherwise spend more on its own toolbar, and on a pretended graphics card, than on the page.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=SpareRendererForSitePerProcess,InitialWebUI,WebUIReloadButton,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,OptimizationHints,AutofillServerCommunication",
]


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def error(self):
        """The code and message of a refusal."""
        assert self.status == 2
        return self.json["error"]["code"], self.json["error"]["message"]


def pytest_configure(config):
    """Each run keeps its counts in a new folder, which its workers and the processes of its tests inherit."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="paigow-cache-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["PAIGOW_CACHE"] = folder.name


@pytest.fixture
def nothing_kept(tmp_path, monkeypatch):
    """An empty folder for kept counts, in place of the run's."""
    monkeypatch.setenv("PAIGOW_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def no_causes(monkeypatch):
    """For tests of many spoilt logs, in which the search for a common cause would take most of the time."""
    monkeypatch.setattr("paigow_rules.auditing.causes.judging.Judge.causes", lambda *_: [])


@pytest.fixture
def paigow(capsys):
    """Run a command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Answer(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call


@pytest.fixture
def child(write):
    """Write a ruleset that extends another. `body` starts on line 5."""

    def call(body="", parent="atlantic-city", name="child.yaml"):
        return write(name, f"{HEAD}extends: {parent}\n{body}\n")

    return call


@pytest.fixture(scope="session")
def browser():
    found = os.environ.get("PAIGOW_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if found is None:
        message = "no Chromium on PATH or in PAIGOW_BROWSER, so the browser tests did not run"
        pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        expect.set_options(timeout=60_000)
        yield playwright.chromium.launch(executable_path=found, args=QUIET + LEAN)


@pytest.fixture
def browse(browser, address):
    """Open a page of the server. A script error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def call(path, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", "locale": "en-US"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda sent: sent.url.removeprefix("blob:").startswith(address) or faults.append(sent.url),
        )
        page.goto(address + path)
        return page

    yield call
    for context in contexts:
        context.close()
    assert faults == []
