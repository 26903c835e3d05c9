"""The change report and the dealer's test, printed."""

import pytest
from browsing import axe_faults
from papers import ONE_CELL
from support import edited


@pytest.mark.parametrize("code", ["en", "zh", "vi"])
def test_the_number_of_pages(paigow, browser, write, tmp_path, code):
    new, path = write("new.yaml", edited("trump-plaza", *ONE_CELL)), tmp_path / "page.html"
    tab = browser.new_page()
    for command, pages in ((("diff", "trump-plaza", new), 2), (("quiz", "foxwoods", "--seed", 7), 4)):
        paigow(*command, "--language", code, "--html", path)
        tab.goto(path.as_uri())
        assert [tab.pdf(format=size).count(b"/Type /Page\n") for size in ("Letter", "A4")] == [pages, pages]
        if code == "en":
            assert axe_faults(tab) == []
    tab.close()
