"""Small steps that the browser tests share."""

from axe_playwright_python.sync_playwright import Axe


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def axe_faults(page):
    """With the rule that a control's name holds its visible text, which axe leaves off by default."""
    rules = {"label-content-name-mismatch": {"enabled": True}}
    options = {"resultTypes": ["violations"], "iframes": False, "rules": rules}
    # Sending axe in, and its whole answer out, takes longer than its check.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    faults = "async (options) => (await axe.run(options)).violations.map((v) => [v.id, v.nodes[0].html])"
    return list(map(tuple, page.evaluate(faults, options)))


def downloaded(page, control, folder):
    with page.expect_download() as download:
        control.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def wait_until(page, condition):
    """Playwright's own wait needs `eval`, which the pages forbid."""
    for _ in range(3000):
        if page.evaluate(f"Boolean({condition})"):
            return
        page.wait_for_timeout(20)
    raise AssertionError(f"never true: {condition}")


def sign(page, reason="The pit asked for it"):
    page.get_by_label("Your name").first.fill("Ann Lee")
    page.get_by_label("Reason for the change").fill(reason)
