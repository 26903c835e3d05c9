"""The full-deck figures that are too slow for CI: best play, and both searches of `improve`.

    python benchmarks/whole_deck.py [RULESET...]

With no names, it does every shipped ruleset. It exits with 1 if a count differs from the reference, or a
proposal breaks a promise.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

GAMES = json.loads((Path(__file__).parent.parent / "tests" / "reference" / "games.json").read_text())
LEAST_SHARE = {("foxwoods", "full"): 0.7, ("foxwoods", "simple"): 0.55}
FLAGS = {"full": [], "simple": ["--simple"]}


def paigow(*arguments):
    command = [sys.executable, "-m", "paigow_rules", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def check_best_play():
    for expected in GAMES["best_play"]:
        found = paigow("odds", expected["way"], "--player", "best", *["--banking"] * expected["banking"])
        right = all(found[key] == expected[key] for key in ("win", "push", "lose"))
        print(f"Best play, banking {expected['banking']}: {found['house_edge']:.4%}", flush=True)
        if not right:
            yield f"best play differs from {expected}"


def check_proposal(name, search, folder):
    file = Path(folder) / f"{name}-{search}.yaml"
    found = paigow("improve", name, *FLAGS[search], "--out", file)
    print(f"| `{name}` | {search} | {found['gap']} | {found['gained']} | {found['share']:.0%} |", flush=True)
    counted = paigow("odds", file, *(["--player", name] if found["opponent"] else []))
    edge, expected = counted["house_edge"], found["new_house_edge"]
    if counted["fees_at"]:
        # `odds` counts the fee and `improve` does not, so both must find the same gain.
        edge = round(edge - paigow("odds", name)["house_edge"], 12)
        expected = round(expected - found["house_edge"], 12)
    checks = {
        "validate --strict fails": paigow("validate", file, "--strict")["ok"],
        "odds gives another edge": edge == expected,
        "too little of the gap is closed": found["share"] >= LEAST_SHARE.get((name, search), 0),
        "the written rules gain what the search did not": found["share"] == found["shares"][search],
        "the ceiling differs": all(
            round(found["ceiling"], 9) == row["house_edge"]
            for row in GAMES["ceiling"]
            if row["player"] == name
        ),
    }
    return [f"{name}, {search}: {fault}" for fault, holds in checks.items() if not holds]


def main(*names):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAIGOW_CACHE"] = folder
        faults = [] if names else list(check_best_play())
        for name in names or [ruleset["id"] for ruleset in paigow("list")["rulesets"]]:
            for search in FLAGS:
                faults += check_proposal(name, search, folder)
    print("\n".join(faults) or "All hold.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
