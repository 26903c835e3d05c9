import html
import re

import pytest


@pytest.fixture
def page(paigow, tmp_path):
    """The words of a command's page."""

    def call(*arguments):
        assert paigow(*arguments, "--html", tmp_path / "page.html").status in (0, 1)
        body = (tmp_path / "page.html").read_text().partition("<main>")[2]
        assert "<script" not in body
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())

    return call
