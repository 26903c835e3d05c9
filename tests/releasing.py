"""Small steps that the tests of releases share."""

from datetime import datetime

from paigow_rules.library.releases.recording import Author
from paigow_rules.library.releases.releasing import NewVersion, carry_out, plan_release
from paigow_rules.ruleset.shelf import Shelf

SIGNED = ("--by", "Ann Lee", "--reason", "The pit asked for it")
COLUMNS = "time,dealer_id,player_back,player_front,dealer_back,dealer_front,bet,returned\n"
# The fronts are copies. The banker takes them, so this is a push; where the player does, it is a win.
A_COPY = "Bo,As Ah 9s 7d 3h,Kd Qc,8s 8h 9h 6d 2h,Kc Qd,10,10\n"
BASE = """format: 1
id: base
version: 1
extends: atlantic-city
house_way:
  - id: only
    text: Ours is short.
    when: any
    play: any
    examples: [{hand: 8s 8h Kc Qd 9h 6d 2h, front: K Q}]
"""
DEALT_BY_THE_BASE = f"{COLUMNS}2026-03-10 20:00,{A_COPY}"


def on(day):
    return Author("Ann Lee", "The pit asked for it", datetime.fromisoformat(f"{day}T12:00Z"))


def draft(root, version, body, id="north"):
    (path := root / "draft.yaml").write_text(f"format: 1\nid: {id}\nversion: {version}\n{body}\n")
    return path


def release(source, folder, new, author):
    carry_out(plan := plan_release(source, Shelf(folder), new, author))
    return plan


def let_out(root, version, effective, body, now="2026-07-01", id="north", **new):
    return release(
        draft(root, version, body, id), root / "north", NewVersion(None, effective, **new), on(now)
    )


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()} if folder.exists() else {}


def change(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def short_way(id="base"):
    """A ruleset with a grid and little else. It is read, proved and put into words in a moment."""
    return f"""format: 1
id: {id}
version: 1
extends: atlantic-city
terms: {{keep: back is two pair, split: front is pair of low pair}}
house_way:
  - id: two-pair
    text: Two pair goes by the higher pair.
    when: pairs = 2 and trips = 0
    table:
      columns: [top single = A, otherwise]
      rows:
        high pair in 3..6: [keep, split]
        high pair in 7..A: [split, split]
    examples: [{{hand: As Ah Kc Kd 9h 6d 2h, front: K K}}]
  - id: rest
    text: Ours is short.
    when: any
    play: any
    examples: [{{hand: 8s 8h Kc Qd 9h 6d 2h, front: K Q}}]
"""
