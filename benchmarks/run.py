"""Time paigow-rules beside its peers, and print a table. Exits 1 if a target is missed.

docs/performance.md gives the method. It needs Linux or macOS, `pip install '.[bench]'`, and
`npm install --prefix benchmarks`. An argument runs only the cases whose names match it, as a pattern.
"""

import compileall
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3
HAND = "As Jk Qs Qh Qd 7s 2s"


@dataclass
class Case:
    """A case that `reports` its own seconds leaves out its start-up and the making of its input.

    Each run begins with no counts kept. A `cold` one begins with nothing compiled, too.
    """

    name: str
    command: Sequence[str | Path]
    units: float | None = None
    megabytes: int | None = None
    reports: bool = False
    status: int = 0
    cold: bool = False
    times: list[float] = field(default_factory=list)
    peak: float = 0

    def measure(self) -> None:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryDirectory() as empty:
            environment = os.environ | {"PAIGOW_CACHE": empty}
            if self.cold:
                environment["NUMBA_CACHE_DIR"] = empty
            start = time.perf_counter()
            process = subprocess.Popen(self.command, stdout=output, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
            if os.waitstatus_to_exitcode(status) != self.status:
                sys.exit(f"{self.name} failed")
            output.seek(0)
            self.times.append(float(output.read()) if self.reports else elapsed)
        self.peak = max(self.peak, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def inside(*task: str | Path) -> list[str | Path]:
    return [sys.executable, HERE / "in_process.py", *task]


def bench(*task: str | Path) -> list[str | Path]:
    return [sys.executable, HERE / "workbench.py", *task]


def paigow(*arguments: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", "paigow_rules", *arguments]


def cases(folder: Path) -> list[Case]:
    one, many = folder / "hands-1.txt", folder / "hands-100000.txt"
    peer: list[str | Path] = ["node", HERE / "pokersolver.js"]
    versions = HERE.parent / "examples" / "versions"
    manual = HERE.parent / "examples" / "manual.txt"
    best = ("odds", "foxwoods", "--player", "best")
    return [
        Case("phevaluator: the 21 backs of 100,000 hands", inside("unit"), reports=True),
        Case("`set`, one hand", paigow("set", "atlantic-city", HAND), 0.25, 1000),
        Case("pokersolver: one hand", [*peer, one]),
        Case("`set --batch`, 100,000 hands", paigow("set", "atlantic-city", "--batch", many)),
        Case("pokersolver: 100,000 hands", [*peer, many], reports=True),
        Case("`set_hands`, 5,000,000 hands", inside("array"), 1, reports=True),
        Case("`validate`", paigow("validate", "flamingo"), 0.5, 1000),
        Case("`diff`", paigow("diff", "atlantic-city", "online-variant"), 0.5, 1000, status=1),
        Case("`import`, a one-page manual read and proved", paigow("import", manual, "--assume"), 1.5),
        Case("`odds`, first run (compiles)", paigow("odds", "foxwoods"), cold=True),
        Case("`odds`", paigow("odds", "foxwoods"), 6, 1500),
        Case("`odds fortune`", paigow("odds", "fortune"), 3, 1500),
        Case("`odds face-up`", paigow("odds", "face-up"), 8, 1500),
        Case("`odds --player best`, first run (compiles)", paigow(*best), 25, 1500, cold=True),
        Case("`odds --player best`", paigow(*best), 25, 1500),
        Case("`improve`, first run (compiles)", paigow("improve", "foxwoods"), 15, 1500, cold=True),
        Case("`improve`", paigow("improve", "foxwoods"), 15, 1500),
        Case("`forecast`, with a side bet", paigow("forecast", "fortune", "--side", "fortune=5"), 4, 1500),
        Case("A side bet's edge alone", inside("side_bet_edge"), 1, reports=True),
        Case("`design`", paigow("design", "fortune", "--side", "fortune", "--edge", "6%"), 1, 1200),
        Case("`validate face-up`", paigow("validate", "face-up"), 1, 1500),
        Case("Workbench: the first price of an edit", bench("first_price"), reports=True),
        Case("Workbench: the same, for a ruleset priced before", bench("kept_price"), 0.5, reports=True),
        Case(
            "Workbench: each further cell, proved, diffed and priced",
            bench("cell", "foxwoods"),
            0.5,
            reports=True,
        ),
        Case("Workbench: the same, with two side bets", bench("cell", "fortune"), 0.5, reports=True),
        Case("Workbench: the same, face up", bench("cell", "face-up"), 0.5, reports=True),
        Case("Workbench: an edit in a folder of 300 versions", bench("crowded"), 0.5, reports=True),
        Case(
            "Workbench: 1,000,000 CSV rounds, sent and audited",
            bench("audit", folder / "log-1000000.csv"),
            reports=True,
        ),
        Case("`advise`", paigow("advise", "foxwoods", HAND), 2),
        Case("`advise`, each further hand", inside("further_advice"), 0.03, reports=True),
        Case("`audit`, 100,000 CSV rounds", paigow("audit", versions, folder / "log-100000.csv")),
        Case("`audit`, 1,000,000 CSV rounds", paigow("audit", versions, folder / "log-1000000.csv"), 4),
        Case(
            "`audit --json`, 600,000 findings",
            paigow("audit", versions, folder / "overpaid.csv", "--json"),
            megabytes=500,
            status=1,
        ),
    ]


def main(wanted: str = "") -> int:
    if not (shutil.which("node") and (HERE / "node_modules" / "pokersolver").is_dir()):
        sys.exit("pokersolver is missing. Install Node.js, then run: npm install --prefix benchmarks")
    with tempfile.TemporaryDirectory() as folder:
        # An editable install has no bytecode yet, and may be told to write none.
        compileall.compile_dir(HERE.parent / "paigow_rules", quiet=1)
        for warm_up in (
            inside("prepare", folder),
            paigow("odds", "foxwoods"),
            paigow("odds", "foxwoods", "--player", "best"),
        ):
            environment = os.environ | {"PAIGOW_CACHE": folder}
            subprocess.run(warm_up, check=True, stdout=subprocess.DEVNULL, env=environment)
        peer, *others = cases(Path(folder))
        everything = [peer, *(case for case in others if re.search(wanted, case.name))]
        for case in everything * ROUNDS:
            case.measure()
    unit, missed = statistics.median(everything[0].times), False
    print("| Work | Seconds | Units | Target | Peak MB |\n|---|--:|--:|--:|--:|")
    for case in everything:
        seconds = statistics.median(case.times)
        misses = seconds / unit > (case.units or float("inf")) or case.peak > (case.megabytes or float("inf"))
        missed |= misses
        target = f"{case.units or ''}{' MISSED' * misses}"
        print(f"| {case.name} | {seconds:.3g} | {seconds / unit:.2g} | {target} | {case.peak:.0f} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
