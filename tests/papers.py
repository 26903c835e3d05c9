"""What the tests of the change report and of the dealer's test share."""

import re

ONE_CELL = "low pair in 7..T: [keep, split, split]", "low pair in 7..T: [keep, keep, split]"
"""An edit of trump-plaza: two medium pairs now stay together behind a king."""

ENGLISH_WORDS = re.compile(
    r"\b(?:the|and|of|is|are|with|for|hands?|rules?|pair|front|back|before|after|split|keep|bet|push|"
    r"flush|straight|kind|house|envy|loses|change|none)\b",
    re.IGNORECASE,
)


def english_in(shown, *rulesets):
    """Common English words in a paper, outside its quotations and the ids of rules."""
    ids = {clause.id for ruleset in rulesets for clause in ruleset.game.way.clauses}
    for name in sorted(ids, key=len, reverse=True):
        shown = shown.replace(name, "")
    return set(ENGLISH_WORDS.findall(re.sub("“[^”]{25,}”|「[^」]{25,}」", "", shown)))
