"""The chart editor and a grid's arrows, in a browser."""

from playwright.sync_api import expect
from support import HEAD


def test_cells_are_chosen_by_mouse_and_keys_and_changed(visit, folder):
    (folder / "ours.yaml").write_text(f"{HEAD}extends: foxwoods\n")
    page = visit("ruleset/ours.yaml/charts")

    def cell(name):
        return page.get_by_role("button", name=f"{name}:")

    cell("9s and 2s").drag_to(cell("8s and 3s"))
    cell("Qs and 5s").click()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(page.get_by_text("7 cells chosen.")).to_be_visible()
    page.get_by_role("button", name="A king").first.click()
    for name in ("9s and 2s", "8s and 3s", "Qs and 7s"):
        expect(cell(name)).to_have_text("K+")
    expect(cell("9s and 4s")).to_have_text("A")


def test_a_grid_s_rows_and_columns_move_and_a_new_column_goes_before_otherwise(visit, folder):
    (folder / "ours.yaml").write_text(f"{HEAD}extends: foxwoods\n")
    page = visit("ruleset/ours.yaml/way")
    page.get_by_role("button", name="Change rule 4", exact=True).click()

    def box(name):
        return page.get_by_label(name, exact=True)

    box("Move row 2 up").click()
    expect(box("Row 1")).to_have_value("quad rank in 7..T")
    page.get_by_role("button", name="Add a column").click()
    expect(box("Column 3")).to_have_value("otherwise")
    expect(box("Row 1, column 2")).to_have_value("n/a")
    box("Move column 1 right").click()
    expect(box("Column 2")).to_have_value("top single >= K")
    expect(box("Row 1, column 2")).to_have_value("keep quads")
