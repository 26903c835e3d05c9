import json
from dataclasses import dataclass

import pytest
from hypothesis import settings
from support import HEAD

from paigow_rules.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def error(self):
        """The code and message of a refusal."""
        assert self.status == 2
        return self.json["error"]["code"], self.json["error"]["message"]


@pytest.fixture
def paigow(capsys):
    """Run a command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Answer(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call


@pytest.fixture
def child(write):
    """Write a ruleset that extends another. `body` starts on line 5."""

    def call(body="", parent="atlantic-city", name="child.yaml"):
        return write(name, f"{HEAD}extends: {parent}\n{body}\n")

    return call
