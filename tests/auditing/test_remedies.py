"""A message's remedy reaches an audit's findings and warnings as data."""

import io

from simulation import Simulation, as_csv
from support import ROOT

from paigow_rules import audit
from paigow_rules.auditing.audit import AuditOptions
from paigow_rules.library.workspace.findings import FindingsFile
from paigow_rules.ruleset.versions import load_ruleset


def test_a_findings_remedy_survives_merging_and_storage(tmp_path):
    simulation = Simulation(1)
    rows = [simulation.clean() | ({"returned": "-1.23"} if at < 6 else {}) for at in range(30)]
    store, log = FindingsFile(tmp_path / "findings"), io.StringIO(as_csv(rows))
    (found,) = store.fill(load_ruleset("atlantic-city"), log, AuditOptions(), lambda _: None).findings
    (stored,) = store.some({}).values()
    assert stored == found and stored.message.remedy == found.message.remedy
    assert stored.message.remedy.option == "--column"
    assert stored.message.cause.endswith("is negative. 5 more rows have the same fault.")


def test_warnings_keep_their_remedies():
    def options(rules, time):
        row = Simulation(1).clean() | {"time": time, "fingerprint": ""}
        warnings = audit(rules, io.StringIO(as_csv([row]))).warnings
        return [warning.remedy.option for warning in warnings if hasattr(warning, "remedy")]

    assert options(ROOT / "examples/versions", "") == ["--at"]
    assert options("atlantic-city", "03/04/2026 10:00") == ["--date-order"]
