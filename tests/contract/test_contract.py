"""Whatever a release showed to programs is still there, and still says the same."""

import json
import re

import pytest
from surface import PARTS, RELEASES

# These may be reworded, or depend on the machine. They must stay, and stay text.
FREE_TEXT = {"message", "words", "because", "assumed", "reading", "yaml", "file", "url", "database", "folder"}
# These lists may gain entries.
GROWING = {"rulesets", "splits", "topics", "warnings"}
# Wrong results that have been corrected. A dealer's findings used to include faults of the log, and the
# third dealer's round with an unreadable bet used to count as checked.
CORRECTED = re.compile(r".*simulated-rounds.csv.*/by_dealer/(\d/findings|2/(checked|error_rate|interval/\d))")
# Sentences that now come from the writer, because an author's text could say the opposite of its rule. The
# author's own text stays pinned wherever it stood alone: in `show`, and for a plain rule in `explain`.
REWRITTEN = re.compile(
    r".*/(rule_text|a_text|b_text|push_reason|push_when)|/(long_)?commands: (quiz|improve) .*/text"
)


def breaks(released, now, path=""):
    """Each way in which `now` breaks what was released."""
    key = path.rpartition("/")[2]
    if type(released) is not type(now):
        return [f"{path} was {released!r}, and is {now!r}"]
    if isinstance(released, dict):
        gone = [f"{path}/{name} is gone" for name in released if name not in now]
        kept = [name for name in released if name in now]
        return gone + [
            fault for name in kept for fault in breaks(released[name], now[name], f"{path}/{name}")
        ]
    if CORRECTED.fullmatch(path) or (key == "required" and not now):
        return []
    if isinstance(released, str) and REWRITTEN.fullmatch(path):
        return []
    if isinstance(released, str) and key == "text" and now and released.startswith(f"{now} Here "):
        # A cell's text was its grid's, with the cell in words after it. Those are now under `words`.
        return []
    if key == "parameters":
        return [] if accepts_every_call(released, now) else [f"{path} was {released}, and is {now}"]
    if isinstance(released, list) and key in GROWING and len(now) > len(released):
        lost = [item for item in released if all(breaks(item, other) for other in now)]
        return [f"{path} has lost {item}" for item in lost]
    if isinstance(released, list) and len(now) == len(released):
        return [fault for at, item in enumerate(released) for fault in breaks(item, now[at], f"{path}/{at}")]
    return [] if released == now or key in FREE_TEXT else [f"{path} was {released!r}, and is {now!r}"]


def accepts_every_call(released, now):
    positional = [parameter for parameter in released if parameter[1] != "KEYWORD_ONLY"]
    added = [parameter for parameter in now if parameter not in released]
    return (
        now[: len(positional)] == positional
        and all(parameter in now for parameter in released)
        and all(default != "required" for _, _, default in added)
    )


@pytest.mark.parametrize(
    "part",
    [pytest.param(part, marks=pytest.mark.whole_deck) if part == "long_commands" else part for part in PARTS],
)
def test_every_release_still_holds(part):
    now = {f"{part}: {name}": value for name, value in PARTS[part]().items()}
    records = [json.loads(path.read_text()) for path in RELEASES.glob("*.json")]
    pinned = [{name: value for name, value in record.items() if name.startswith(part)} for record in records]
    assert now.keys() & {name for released in pinned for name in released}
    assert [fault for released in pinned for fault in breaks(released, now)] == []


A, B = ["a", "POSITIONAL_OR_KEYWORD", "required"], ["b", "KEYWORD_ONLY", "None"]


@pytest.mark.parametrize(
    ("released", "now", "holds"),
    [
        ({"a": 1}, {"a": 1, "b": 2}, True),
        ({"a": 1}, {"b": 1}, False),
        ({"a": [{"b": "1.00"}]}, {"a": [{"b": "1.01"}]}, False),
        ({"a": 1}, {"a": True}, False),
        ({"a": [1]}, {"a": [1, 2]}, False),
        ({"message": "x"}, {"message": "y"}, True),
        ({"message": "x"}, {"message": None}, False),
        ({"required": True}, {"required": False}, True),
        ({"required": False}, {"required": True}, False),
        ({"rulesets": [1]}, {"rulesets": [2, 1]}, True),
        ({"rulesets": [1]}, {"rulesets": [2, 3]}, False),
        ({"parameters": [A]}, {"parameters": [A, B]}, True),
        ({"parameters": [A, B]}, {"parameters": [A]}, False),
        ({"parameters": [B]}, {"parameters": [A, B]}, False),
    ],
)
def test_what_counts_as_a_break(released, now, holds):
    assert (not breaks(released, now)) == holds
