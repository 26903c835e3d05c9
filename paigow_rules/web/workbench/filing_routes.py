"""The route that makes a filing. The browser fetches it as it does any job's file."""

from functools import partial
from pathlib import Path

from ...counting.pairs.deals import Progress
from ...language import ENGLISH
from ...library.filings.basis import Basis, basis_of
from ...problems import PaigowError
from ...reports.builders.filing import filing_warnings
from ...reports.filing import write_filing
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...ruleset.versions import load_ruleset
from .jobs import Finished
from .parameters import InLanguage
from .routing import Routes


def make_filing(basis: Basis, path: Path, progress: Progress) -> Finished:
    filing, _, digest = write_filing(basis, path, progress)
    identity = filing.ruleset.identity
    answer = {
        "name": f"{identity.id}-{identity.version}-filing.zip",
        "digest": digest,
        "since": filing.change and filing.change.a.label,
        "test_hands": len(filing.hands),
        "warnings": filing_warnings(filing),
    }
    return Finished(answer, kept=path)


def filing_routes(routes: Routes) -> None:
    workbench, drafts = routes.workbench, routes.drafts

    def saved(reference: str) -> LoadedRuleset:
        if not reference.startswith(("file:", "shipped:")):
            raise PaigowError("usage", "A filing is of saved rulesets.")
        return load_ruleset(drafts.find(reference))

    @routes.post("/filings")
    def make(key: str, since: str = "", language: InLanguage = ENGLISH) -> Json:
        ruleset, earlier = saved(f"file:{key}"), saved(since) if since else None
        basis = basis_of(ruleset, earlier, language=language.code, root=drafts.folder.root)
        return routes.start(partial(make_filing, basis, workbench.scratch.new_file(".zip")))
