"""All that a program can see of the product: signatures, flags, exit statuses, JSON, exports and routes.

`python tests/contract/surface.py NAME` records it as `releases/NAME.json`, once, at a release.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import openpyxl
from fastapi.testclient import TestClient

import paigow_rules
from paigow_rules.cards import parse_cards
from paigow_rules.cli.app import COMMANDS as NAMES
from paigow_rules.cli.app import paigow, run
from paigow_rules.web.server import create_app, open_table

RELEASES = Path(__file__).with_name("releases")
ROOT = Path(__file__).parents[2]

WINNER, LOSER, JACKS = "As Jk Qs Qh Qd 7s 2s", "Kc Jd 9h 8c 5d 4s 2h", "Jh Jd 4c 4s Ah 9c 2d"
HEAD = "format: 1\nid: child\nversion: 1.0.0\nextends: atlantic-city\n"
FILES = {
    "broken.yaml": HEAD + "house_way: [{id: a, when: pears = 2, play: any}]",
    "gap.yaml": HEAD + "house_way: {remove: [no-pair]}",
    "cheaper.yaml": HEAD + "wagers: {main: {commission: {rate: 4%}}}\nhouse_way: {remove: [five-aces-kings]}",
    "bare.yaml": HEAD + "house_way: [{id: a, when: any, play: any}]",
    "approved.yaml": HEAD + "effective: 2026-01-01\napproval: {authority: A, reference: R, date: 2026-01-01, "
    "fingerprint: 'sha256-v1:555ff649f863282ab61bc1eb7ece315c36b683629101772491be0a616c38a974'}",
    "hands.txt": f"{WINNER}\nAs Ks\n",
}
ROUND = f"--player '{WINNER}' --dealer '{LOSER}' --bet"
DISPUTE = f"--player 'Ks Qd Qh Qc 8c 5s 3h' --front 'Ks Qd' --dealer '{JACKS}' --bet 25"
COMMANDS = [
    "list",
    "new mine.yaml --from claridge",
    "new mine.yaml",
    f"set atlantic-city {WINNER}",
    f"set versions {JACKS} --explain --at 2026-04-01",
    "set foxwoods --batch hands.txt --explain",
    "set foxwoods As As Qs Js Ts 9s 8s",
    f"set broken.yaml {WINNER}",
    f"settle atlantic-city {ROUND} 11",
    f"settle foxwoods {ROUND} 1000 --front 'Qh Qd' --minimum 10 --maximum 2000 --step 5",
    f"settle atlantic-city {ROUND} 4",
    f"settle atlantic-city {DISPUTE} --dealer-front '4c 4s' --paid 20",
    "validate ruleset.yaml",
    "validate versions --quiet",
    "validate gap.yaml broken.yaml",
    "validate bare.yaml",
    "validate bare.yaml --strict",
    "diff trump-plaza claridge",
    "diff atlantic-city approved.yaml --strict",
    "diff atlantic-city cheaper.yaml --odds --bet 6 --html diff.html",
    "show ruleset.yaml",
    "show approved.yaml --html manual.html",
    "show ruleset.yaml --flat",
    "odds atlantic-city --player foxwoods",
    f"advise foxwoods {WINNER}",
    "audit versions simulated-rounds.csv --html audit.html --date-order day-first",
    "audit ruleset.yaml rounds.csv --strict",
    "audit foxwoods hands.txt",
    "deal",
    f"settle fortune {ROUND} 10 --side fortune=5 --side progressive=5 --meter mega=600000",
    "settle fortune --round round.yaml",
    "diff fortune emperors-challenge",
    "odds fortune --bet 6",
    f"advise face-up {WINNER} --dealer '{LOSER}'",
    "compare foxwoods fortune",
    "quiz foxwoods --hands 3 --seed 1",
]
# These count the whole deck, and take a minute together.
LONG_COMMANDS = [
    "odds foxwoods --player best",
    "odds foxwoods --player best --banking",
    "odds foxwoods --banking --bet 6",
    f"advise foxwoods {JACKS} --banking",
    "improve foxwoods --changes 3 --simplify",
    "forecast fortune --bet 25@60% --bet 10 --side fortune=5@50% --seats 4",
]
SERVERS = [
    "play foxwoods --port 0 --no-browser --data data --json",
    "workbench versions --port 0 --no-browser --json",
]
REQUESTS = [
    ("GET", "state", None),
    ("POST", "rounds/1/deal", {"bet": "10", "ruleset": "atlantic-city"}),
    ("POST", "rounds/2/deal", {"bet": "10"}),
    ("GET", "rounds/1/hint", None),
    ("POST", "rounds/1/split", {"front": ["Qh", "Qd"], "accept_foul": False}),
    ("POST", "rounds/2/deal", {"bet": "4"}),
    ("POST", "rounds/2/deal", {"bet": "5"}),
    ("POST", "rounds/2/split", {"house_way": True}),
    ("GET", "rounds/9/hint", None),
    ("POST", "bankroll", {}),
    ("POST", "limit", {"maximum": "50", "pin": "1234"}),
    ("GET", "history", None),
    ("POST", "table", {"ruleset": "foxwoods"}),
    ("POST", "rulesets?name=mine.yaml", FILES["approved.yaml"]),
    ("POST", "rulesets?name=broken.yaml", FILES["broken.yaml"]),
    ("GET", "rulesets", None),
    ("GET", "rulesets/foxwoods/manual", None),
    ("GET", "rulesets/foxwoods/yaml", None),
    ("GET", "rulesets/atlantic-city/log", None),
    ("POST", "check", {"cards": JACKS.split()}),
    ("POST", "check", {"hand": []}),
    ("GET", "rulesets/foxwoods/drill?rule=two-pair", None),
    ("POST", "rulesets/foxwoods/drill", {"cards": JACKS.split(), "front": ["4c", "4s"]}),
    ("POST", "table", {"ruleset": "fortune"}),
    ("POST", "rounds/3/deal", {"bet": "10", "side_bets": {"fortune": "5"}, "other_seats": 2, "bank": "bank"}),
    ("POST", "rounds/3/split", {"house_way": True}),
    ("GET", "history", None),
    ("GET", "rulesets/fortune/log", None),
    ("POST", "limit/preview", {"maximum": "$1,000"}),
    ("POST", "rulesets/saved-2/remove", {}),
    ("GET", "rulesets/fortune/exercises", None),
]


def parameters(function):
    return [
        [name, found.kind.name, "required" if found.default is found.empty else repr(found.default)]
        for name, found in inspect.signature(function).parameters.items()
    ]


def library():
    """Each public function's parameters, and each public class's bases, methods and attributes."""

    def describe(thing):
        if not inspect.isclass(thing):
            return {"parameters": parameters(thing)}
        members = {name: value for name, value in vars(thing).items() if not name.startswith("_")}
        fields = (
            [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        )
        return {
            "bases": {base.__name__: True for base in thing.__mro__},
            "methods": {
                name: describe(value) for name, value in members.items() if inspect.isfunction(value)
            },
            "attributes": dict.fromkeys([*fields, *members], True),
        }

    return {name: describe(getattr(paigow_rules, name)) for name in paigow_rules.__all__}


def results():
    """The attributes of what the library returns, down to those of classes that have no public name."""

    def shape(value):
        if dataclasses.is_dataclass(value):
            return {field.name: shape(getattr(value, field.name)) for field in dataclasses.fields(value)}
        return {"tuple of": shape(value[0])} if isinstance(value, tuple) and value else type(value).__name__

    rules, examples = paigow_rules.load("atlantic-city"), ROOT / "examples"
    return {
        "set_hands": shape(rules.set_hands([list(range(7))])),
        "explain": shape(rules.explain(JACKS)),
        "settle_round": shape(paigow_rules.load("fortune").settle_round(examples / "round.yaml")),
        "dispute": shape(rules.dispute(WINNER, LOSER, 10, paid=19)),
        "advise": shape(rules.advise(JACKS)),
        "odds": shape(rules.odds(bet=6)),
        "validate": shape(paigow_rules.validate(ROOT / "tests/formats/1/ruleset.yaml")),
        "diff": shape(paigow_rules.diff(rules, "foxwoods")),
        "audit": shape(paigow_rules.audit(examples / "versions", examples / "simulated-rounds.csv")),
    }


def flags():
    return {
        name: {
            flag: {
                "takes_a_value": not option.is_flag,
                "required": option.required,
                "repeats": option.multiple,
                "default": option.to_info_dict()["default"],
                "choices": dict.fromkeys(getattr(option.type, "choices", ()), True),
            }
            for option in paigow.get_command(None, name).params
            for flag in option.opts
            if flag.startswith("-")
        }
        for name in NAMES
    }


@contextlib.contextmanager
def among_samples():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for source in ("examples", "tests/formats/1"):
            shutil.copytree(ROOT / source, folder, dirs_exist_ok=True)
        for name, text in FILES.items():
            Path(name).write_text(text)
        yield


def answer_to(line, read_float=float):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = run([*shlex.split(line), "--json"])
    texts = out.getvalue().splitlines() if "--batch" in line else [out.getvalue()]
    return {"status": status, "json": [json.loads(text, parse_float=read_float) for text in texts]}


def commands():
    with among_samples():
        found = {line: answer_to(line) for line in COMMANDS}
        for line in SERVERS:
            command = [sys.executable, "-m", "paigow_rules", *line.split()]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
                found[line] = {"json": [json.loads(server.stdout.readline())]}
                server.kill()
    return found


def long_commands():
    """A forecast's last digits depend on the processor, so numbers are kept to ten places."""
    return {line: answer_to(line, lambda text: round(float(text), 10)) for line in LONG_COMMANDS}


def exports():
    """The columns of each export, in order, and the names of a workbook's sheets."""
    with among_samples():
        for name in ("findings.csv", "findings.xlsx"):
            answer_to(f"audit versions simulated-rounds.csv --export {name}")
        book = openpyxl.load_workbook("findings.xlsx")
        table = create_app(open_table(Path("data"), None)[0], 8753)
        client = TestClient(table, base_url="http://127.0.0.1:8753")
        headings = {
            "findings.csv": Path("findings.csv").read_text(encoding="utf-8-sig"),
            "findings.xlsx": ",".join(cell.value for cell in book["Findings"][1]),
            "drill.csv": client.get("/api/rulesets/foxwoods/exercises/sheet").raise_for_status().text,
        }
    found = {name: text.lstrip("\ufeff").splitlines()[0].split(",") for name, text in headings.items()}
    found["sheets"] = book.sheetnames
    return {name: {item: at for at, item in enumerate(items)} for name, items in found.items()}


def routes():
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        now, cards = datetime.fromisoformat("2026-07-01T12:00Z"), parse_cards(f"{WINNER} {LOSER}")
        cards = [*cards, *(card for card in range(53) if card not in cards)]
        table = create_app(open_table(Path(folder), None)[0], 8753, lambda: now, lambda: cards)
        client = TestClient(table, base_url="http://127.0.0.1:8753")
        for number, (method, path, body) in enumerate(REQUESTS, 1):
            upload = {"content": body, "headers": {"Content-Type": "application/yaml"}}
            response = client.request(
                method, f"/api/{path}", **upload if isinstance(body, str) else {"json": body}
            )
            kind = response.headers["content-type"].partition(";")[0]
            answer = response.json() if kind == "application/json" else {}
            if kind == "text/csv":
                heading, *rows = (line.split(",") for line in response.text.splitlines())
                answer = [dict(zip(heading, row, strict=True)) for row in rows]
            if path.endswith("rule=two-pair"):
                answer["cards"] = len(answer["cards"])
            found[f"{number} {method} {path}"] = {
                "status": response.status_code,
                "type": kind,
                "json": answer,
            }
    return found


PARTS = {part.__name__: part for part in (library, results, flags, commands, long_commands, exports, routes)}

if __name__ == "__main__":
    lines = [
        f"{json.dumps(f'{part}: {name}')}: {json.dumps(value).replace(str(ROOT), '.')}"
        for part, observe in PARTS.items()
        for name, value in observe().items()
    ]
    with (RELEASES / f"{sys.argv[1]}.json").open("x") as record:
        record.write("{\n" + ",\n".join(lines) + "\n}\n")
