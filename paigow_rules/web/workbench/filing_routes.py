"""The route that makes a filing. The browser fetches it as it does any job's file."""

from functools import partial
from pathlib import Path

from fastapi import APIRouter, Response

from ...counting.pairs.deals import Progress
from ...language import language_of
from ...library.filings.basis import Basis, basis_of
from ...problems import PaigowError
from ...reports.builders.filing import filing_warnings
from ...reports.filing import write_filing
from ...ruleset.loading import LoadedRuleset
from ...ruleset.versions import load_ruleset
from ..guard import Body
from .job_routes import started
from .jobs import Finished
from .state import WorkbenchState


class _Filed(Body):
    key: str
    since: str = ""
    language: str = "en"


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


def filing_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(prefix="/filings"), workbench.drafts

    def saved(reference: str) -> LoadedRuleset:
        if not reference.startswith(("file:", "shipped:")):
            raise PaigowError("usage", "A filing is of saved rulesets.")
        return load_ruleset(drafts.find(reference))

    @router.post("")
    def make(body: _Filed) -> Response:
        ruleset, since = saved(f"file:{body.key}"), saved(body.since) if body.since else None
        basis = basis_of(ruleset, since, language=language_of(body.language).code, root=drafts.folder.root)
        return started(workbench.jobs, partial(make_filing, basis, workbench.scratch.new_file(".zip")))

    return router
