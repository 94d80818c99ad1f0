"""Playing at a table called `table`, with the mouse alone."""

from pathlib import Path

GUIDE = (Path(__file__).parent.parent / "teaching" / "clicks.py").read_text(encoding="utf-8")
IMPORT = "import piecepack_widgets as pw\n"


def seat_guide(lab):
    lab.exec(GUIDE)


def click_once(lab):
    """Wait for a person's turn and make one click towards a good move. False once it is over."""
    lab.wait_until("table._field.frame.view.acting or table.match.outcome")
    if lab.eval("bool(table.match.outcome)"):
        return False
    lab.exec("before = table._field.offer")
    point, label = lab.eval("greedy_click(table)")
    if point:
        lab.click_board(*point)
    if label:
        within = ".pw-menu" if point else ".pw-actions, .pw-hand"
        lab.page.locator(within).get_by_role(
            "button", name=label, exact=True, disabled=False
        ).first.click()
    lab.wait_until("table._field.offer is not before")
    return True


def choose(lab, description, label):
    lab.page.get_by_label(description, exact=True).select_option(label=label)


def status(lab):
    return lab.page.locator(".pw-turn")
