"""Time paigow-rules beside its peers, and print a table. Exits 1 if a target is missed.

docs/performance.md gives the method. It needs Linux or macOS, `pip install '.[bench]'`, and for pokersolver's
rows `npm install --prefix benchmarks`. See --help for how to run only some rows.
"""

import argparse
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
MOST_MEGABYTES = 1200
# A run of this many seconds evens out the machine's hiccups by itself, so it is not repeated.
LONG = 5
HAND = "As Jk Qs Qh Qd 7s 2s"


@dataclass
class Case:
    """A case that `reports` its own seconds leaves out its start-up and the making of its input.

    Each run begins with no counts kept. A `cold` one begins with nothing compiled, too.
    `needs` names the input that is made for it beforehand.
    """

    name: str
    command: Sequence[str | Path]
    units: float | None = None
    megabytes: int = MOST_MEGABYTES
    reports: bool = False
    status: int = 0
    cold: bool = False
    needs: Path | None = None
    is_long: bool = False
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
            self.is_long = elapsed > LONG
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
    logs = {count: folder / f"log-{count}.csv" for count in (100_000, 1_000_000)}
    overpaid = folder / "overpaid-600000.csv"
    peer: list[str | Path] = ["node", HERE / "pokersolver.js"]
    versions = HERE.parent / "examples" / "versions"
    manual = HERE.parent / "examples" / "manual.txt"
    best = ("odds", "foxwoods", "--player", "best")
    return [
        Case("phevaluator: the 21 backs of 100,000 hands", inside("unit"), reports=True),
        Case("`set`, one hand", paigow("set", "atlantic-city", HAND), 0.25, 1000),
        Case("pokersolver: one hand", [*peer, one], needs=one),
        Case("`set --batch`, 100,000 hands", paigow("set", "atlantic-city", "--batch", many), needs=many),
        Case("pokersolver: 100,000 hands", [*peer, many], needs=many, reports=True),
        Case("`set_hands`, 5,000,000 hands", inside("array"), 1, reports=True),
        Case("`validate`", paigow("validate", "flamingo"), 0.5, 1000),
        Case("`diff`", paigow("diff", "atlantic-city", "online-variant"), 0.5, 1000, status=1),
        Case("`import`, a one-page manual read and proved", paigow("import", manual, "--assume"), 1.5),
        Case("`odds`, first run (compiles)", paigow("odds", "foxwoods"), cold=True),
        Case("`odds`", paigow("odds", "foxwoods"), 1),
        Case("`odds fortune`", paigow("odds", "fortune"), 3),
        Case("`odds face-up`", paigow("odds", "face-up"), 3),
        Case("`odds --player best`, first run (compiles)", paigow(*best), 25, cold=True),
        Case("`odds --player best`", paigow(*best), 4),
        Case("`improve`, first run (compiles)", paigow("improve", "foxwoods"), 15, cold=True),
        Case("`improve`", paigow("improve", "foxwoods"), 15),
        Case("`forecast`, with a side bet", paigow("forecast", "fortune", "--side", "fortune=5"), 4),
        Case("A side bet's edge alone", inside("side_bet_edge"), 1, reports=True),
        Case("`design`", paigow("design", "fortune", "--side", "fortune", "--edge", "6%"), 1),
        Case("`validate face-up`", paigow("validate", "face-up"), 1),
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
            bench("audit", logs[1_000_000]),
            needs=logs[1_000_000],
            reports=True,
        ),
        Case("`advise`", paigow("advise", "foxwoods", HAND), 2),
        Case("`advise`, each further hand", inside("further_advice"), 0.03, reports=True),
        Case("`audit`, 100,000 CSV rounds", paigow("audit", versions, logs[100_000]), needs=logs[100_000]),
        Case(
            "`audit`, 1,000,000 CSV rounds",
            paigow("audit", versions, logs[1_000_000]),
            4,
            needs=logs[1_000_000],
        ),
        Case(
            "`audit --json`, 600,000 findings",
            paigow("audit", versions, overpaid, "--json"),
            needs=overpaid,
            megabytes=500,
            status=1,
        ),
    ]


def prepare(chosen: Sequence[Case], folder: str) -> None:
    """Make the inputs that these cases read, and leave all code compiled."""
    # An editable install has no bytecode yet, and may be told to write none.
    compileall.compile_dir(HERE.parent / "paigow_rules", quiet=1)
    inputs = {case.needs for case in chosen if case.needs}
    environment = os.environ | {"PAIGOW_CACHE": folder}
    subprocess.run(inside("prepare", *inputs), check=True, stdout=subprocess.DEVNULL, env=environment)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time paigow-rules beside its peers.")
    parser.add_argument("patterns", nargs="*", help="run only the rows whose names match one of these")
    parser.add_argument("--rounds", type=int, default=3, help="how often to time each short row (default: 3)")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        peer, *others = cases(Path(folder))
        chosen = [case for case in others if re.search("|".join(asked.patterns), case.name)]
        if not chosen:
            sys.exit("No row matches. The rows are:\n" + "\n".join(case.name for case in others))
        has_node = shutil.which("node") and (HERE / "node_modules" / "pokersolver").is_dir()
        if not has_node and any(case.command[0] == "node" for case in chosen):
            sys.exit("pokersolver is missing. Install Node.js, then run: npm install --prefix benchmarks")
        prepare(chosen, folder)
        for _ in range(asked.rounds):
            for case in (peer, *chosen):
                if case is peer or not case.is_long:
                    case.measure()
    unit, missed = statistics.median(peer.times), False
    print("| Work | Seconds | Units | Target | Peak MB |\n|---|--:|--:|--:|--:|")
    for case in (peer, *chosen):
        seconds = statistics.median(case.times)
        misses = seconds / unit > (case.units or float("inf")) or case.peak > case.megabytes
        missed |= misses
        target = f"{case.units or ''}{' MISSED' * misses}"
        print(f"| {case.name} | {seconds:.3g} | {seconds / unit:.2g} | {target} | {case.peak:.0f} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
