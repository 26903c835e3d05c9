"""What the workbench's page is told about a finding."""

from dataclasses import replace

from support import LOSER, WINNER, shipped

from paigow_rules.problems import Message, Remedy
from paigow_rules.web.workbench import audit_views


def test_a_stored_finding_names_no_flag_and_cites_a_cell_by_row_and_column():
    (found,) = shipped("atlantic-city").dispute(WINNER, LOSER, 10, paid=19).findings
    remedy = Remedy("Say so", "--column")
    stored = replace(found, rule="two-pair[3,1]", message=Message("It breaks 'two-pair[3,1]'.", remedy))
    assert audit_views.finding(stored)["message"] == "It breaks 'two-pair' (row 3, column 1)."
