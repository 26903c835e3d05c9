import pytest

from paigow_rules.auditing.causes.judging import Judge


@pytest.fixture
def no_causes(monkeypatch):
    """For tests of many spoilt logs, in which the search for a common cause would take most of the time."""
    monkeypatch.setattr(Judge, "causes", lambda *_: [])
