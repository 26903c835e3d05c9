"""How well the reader does on manuals whose right answers are known.

    python benchmarks/manuals.py [--lines] FOLDER...

Each manual is named STYLE.WAY.txt, for the shipped way that it words. A line is a paragraph, a row or an
item, however the page breaks it. A manual is wrong if it sets any hand otherwise than its way, and exact if
it is not wrong and leaves no question. `--lines` lists the lines that were unread, passed over or wrong.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from paigow_rules.cards import written
from paigow_rules.engine.classes import hand_classes
from paigow_rules.importing.nearest import shipped_ways
from paigow_rules.importing.ruleset import import_text
from paigow_rules.ruleset.loading import load_one
from paigow_rules.ruleset.lookup import shipped


def measure(path, show_lines):
    name = path.suffixes[0][1:]
    way = shipped_ways().get(name) or load_one(shipped()[name])
    imported = import_text(path.read_text("utf-8"), path.name, way, {})
    game, lines = imported.ruleset.game, [line for line in imported.lines if not line.continues]
    wrong = (game.by_class.split >= 0) & (game.by_class.right & way.game.by_class.right == 0)
    counts = Counter(line.status for line in lines)
    print(
        f"{path.name:44} {counts['read']:3} read {counts['unread']:3} unread {counts['passed over']:3} "
        f"passed over {len(imported.questions):3} questions {hand_classes().weight @ wrong:10,} hands wrong",
        flush=True,
    )
    if show_lines:
        for line in lines:
            if line.status != "read" or line.caution:
                print(f"  {line.line:3} {line.status}: {line.text}\n      {line.reading}")
        for rule in np.unique(game.by_class.rule[wrong]):
            hand = hand_classes().typical(wrong & (game.by_class.rule == rule))
            print(f"      wrong, as for {written(hand)}: {game.way.rules[rule].clause.text}")
    return counts + Counter(
        manuals=1, wrong=int(wrong.any()), exact=int(not (wrong.any() or imported.questions))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--lines", action="store_true")
    options = parser.parse_args()
    for folder in options.folders:
        total = sum((measure(path, options.lines) for path in sorted(folder.glob("*.*.*"))), Counter())
        read, lines = total["read"], total["read"] + total["unread"]
        print(
            f"{folder}: {read} of {lines} lines read ({read / lines:.1%}), and {total['passed over']} passed "
            f"over. Of {total['manuals']} manuals, {total['wrong']} wrong and {total['exact']} exact."
        )


if __name__ == "__main__":
    main()
