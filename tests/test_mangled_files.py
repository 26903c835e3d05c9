"""However a file is mangled, the answer is a result or a clear error."""

import random

import pytest
from support import ROOT, WINNER

RULESET = (ROOT / "tests/formats/1/ruleset.yaml").read_text()
CHILD = (ROOT / "rulesets/ballys.yaml").read_text()
LOG = (ROOT / "tests/formats/1/rounds.csv").read_text()
SCRAPS = [
    *"\"'[]{}(),:;-#&!|>\n\t 0A",
    "\n  ",
    ": ",
    "- ",
    "..",
    "not ",
    " in ",
    "1e9",
    "٣",
    "²",
    "null",
    "n/a",
    "“",
]


def mangled(text, chance):
    for _ in range(chance.randint(1, 3)):
        lines, at = text.splitlines(keepends=True), chance.randrange(len(text))
        row = chance.randrange(len(lines))
        key, colon, _ = lines[row].partition(":")
        text = chance.choice(
            [
                text[:at] + chance.choice(SCRAPS) + text[at + chance.randint(0, 6) :],
                "".join(lines[:row] + lines[row + 1 :]),
                "".join([*lines[:row], chance.choice(lines), *lines[row:]]),
                "".join(
                    [
                        *lines[:row],
                        f"{key}{colon} {chance.choice([*SCRAPS, '[]', '{}'])}\n",
                        *lines[row + 1 :],
                    ]
                ),
            ]
        )
    return text


@pytest.mark.parametrize("text", [RULESET, CHILD], ids=["whole", "child"])
def test_a_mangled_ruleset(paigow, write, text):
    chance, statuses = random.Random(1), set()
    for _ in range(80):
        answer = paigow("set", write("a.yaml", mangled(text, chance)), WINNER, "--explain", "--json")
        statuses.add(answer.status)
        assert all(problem["line"] and problem["column"] for problem in answer.json.get("problems", []))
    assert statuses == {0, 2}


def test_a_mangled_log(paigow, write):
    """The log is clean, so each finding comes of the mangling, and no line goes missing in silence."""

    def answer(text):
        return paigow("audit", ROOT / "tests/formats/1/ruleset.yaml", write("a.csv", text), "--json")

    assert (answer(LOG).status, answer(LOG).json["warnings"]) == (0, [])
    chance, statuses, original = random.Random(1), set(), LOG.splitlines()
    for _ in range(60):
        text = mangled(LOG, chance)
        found, lines = answer(text), text.splitlines()
        statuses.add(found.status)
        if found.status == 2:
            assert found.error[0] == "bad-log" and lines[0] != original[0]
        elif lines[0] == original[0]:
            remarks = [rows for rows in found.json["passed_over"] if rows["reason"] != "header"]
            rounds = [line for line in lines if line.strip(", \t") and line != original[0]]
            assert found.json["hands"] + sum(len(rows["lines"]) for rows in remarks) == len(rounds)
            faults = [finding for finding in found.json["findings"] if finding["code"] != "repeated-round"]
            assert all(lines[finding["line"] - 1] not in original for finding in faults)
    assert statuses == {0, 1, 2}
