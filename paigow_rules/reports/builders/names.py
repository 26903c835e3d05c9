"""What a paper calls two rulesets that it sets side by side."""

from __future__ import annotations

from pathlib import PurePath

from ...language import Language
from ...ruleset.loading import LoadedRuleset

Names = tuple[str, str]


def distinct_names(a: LoadedRuleset, b: LoadedRuleset, language: Language) -> Names:
    """What to call the two: by title and version; if those read the same, by id, by file or by order."""
    first, second = (" ".join(f"{ruleset.title} {ruleset.identity.version}".split()) for ruleset in (a, b))
    if first.casefold() != second.casefold():
        return first, second
    marks = (
        (a.identity.id, b.identity.id),
        (PurePath(a.file).name, PurePath(b.file).name),
        (language.say("change.before").lower(), language.say("change.after").lower()),
    )
    before, after = next(pair for pair in marks if pair[0].casefold() != pair[1].casefold())
    return (
        language.say("common.noted", words=first, note=before),
        language.say("common.noted", words=second, note=after),
    )
