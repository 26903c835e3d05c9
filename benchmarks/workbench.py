"""The measurements of a running workbench, by the requests that its page makes. Each prints its seconds."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

VERSIONS = Path(__file__).parent.parent / "examples" / "versions"


class Page:
    def __init__(self, url: str, folder: Path) -> None:
        self.folder = folder
        self.api = url.replace("/workbench", "/api/workbench")

    def ask(self, route: str, body: dict | bytes | None = None) -> dict:
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = Request(f"{self.api}/{route}", data, {"Content-Type": kind})
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)

    def run(self, kind: str, **body: object) -> dict:
        job = self.ask(f"jobs/{kind}", body)
        while job["state"] in ("waiting", "running"):
            time.sleep(0.05)
            job = self.ask(f"jobs/{job['id']}")
        return job["answer"]

    def begin(self, ruleset: str) -> list[list[str | int]]:
        """Returns the path of each cell of the two-pair grid that says split."""
        self.draft = self.ask("drafts", {"title": "Ours", "ruleset": f"shipped:{ruleset}"})
        rules = self.draft["values"]["house_way"]
        at = [rule["id"] for rule in rules].index("two-pair")
        return [
            ["house_way", at, "table", "rows", row, column]
            for row, cells in rules[at]["table"]["rows"].items()
            for column, cell in enumerate(cells)
            if cell == "split"
        ]

    def keep(self, cell: list[str | int]) -> dict:
        self.draft = self.ask(
            "draft/set", {"key": "ours", "revision": self.draft["revision"], "path": cell, "value": "keep"}
        )
        return self.ask("draft/review?key=ours")


def first_price(page: Page) -> float:
    first, *_ = page.begin("foxwoods")
    start = time.perf_counter()
    page.keep(first)
    page.run("price", key="ours")
    assert page.ask("draft/review?key=ours")["price"]
    return time.perf_counter() - start


def kept_price(page: Page) -> float:
    """The first price, after another workbench has counted it and stopped."""
    with workbench() as earlier:
        first_price(earlier)
    return first_price(page)


def cell(page: Page, ruleset: str) -> float:
    """The median over the grid's other cells. Each makes a draft that has not been seen before."""
    first, *others = page.begin(ruleset)
    page.keep(first)
    page.run("price", key="ours")
    times = []
    for other in others:
        start = time.perf_counter()
        review = page.keep(other)
        times.append(time.perf_counter() - start)
        assert review["diff"]["differing"] and review["price"]
    return statistics.median(times)


def crowded(page: Page) -> float:
    """The median edit of the latest of 300 versions, which are all in the folder's history."""
    for old in page.folder.glob("*.yaml"):
        old.unlink()
    for at in range(300):
        (page.folder / f"{at}.yaml").write_text(
            f"format: 1\nid: ours\nversion: 1.{at}\neffective: {date(2020, 1, 1) + timedelta(at)}\n"
            f"extends: foxwoods\nwagers: {{main: {{maximum: {1000 + at}}}}}\n"
        )
    key, times = "299.yaml", []
    draft = page.ask(f"draft?key={key}")
    draft = page.ask(
        "draft/adopt", {"key": key, "revision": draft["revision"], "by": "Ann", "reason": "Ours"}
    )
    for maximum in range(500, 507):
        start = time.perf_counter()
        change = {"path": ["wagers", "main", "maximum"], "value": str(maximum)}
        draft = page.ask("draft/set", {"key": key, "revision": draft["revision"]} | change)
        review = page.ask(f"draft/review?key={key}")
        times.append(time.perf_counter() - start)
        assert draft["protected"] and review["proved"]
    return statistics.median(times)


def audit(page: Page, log: str) -> float:
    start = time.perf_counter()
    sent = page.ask("logs?name=log.csv", Path(log).read_bytes())
    assert page.run("audit", log=sent["log"], rules="versions:.", columns={})["rounds"] == 1_000_000
    return time.perf_counter() - start


@contextmanager
def workbench() -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(VERSIONS, folder, dirs_exist_ok=True)
        flags = ["--port", "0", "--no-browser", "--json"]
        command = [sys.executable, "-m", "paigow_rules", "workbench", folder, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                yield Page(json.loads(server.stdout.readline())["url"], Path(folder))
            finally:
                server.terminate()


if __name__ == "__main__":
    task = {task.__name__: task for task in (first_price, kept_price, cell, crowded, audit)}[sys.argv[1]]
    with workbench() as page:
        print(task(page, *sys.argv[2:]))
