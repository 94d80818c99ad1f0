"""Playing at a table called `table`, with the mouse alone."""

from pathlib import Path

GUIDE = (Path(__file__).parent.parent / "teaching" / "clicks.py").read_text(encoding="utf-8")
IMPORT = "import piecepack_widgets as pw\n"
CARD_WITH_A_MENU = """next((card.title for card in {offer}.scene.hand
    for labels in [[*map(label_of, {offer}.legal(card.attempts))]]
    if {label!r} in labels and labels[1:]), None)"""
CORRIDOR = (
    f"{IMPORT}match = pw.Match(pw.ZombiePack, 1, position=dict(town='1... ....', steps=5))\n"
    "table = pw.play(match)\ntable"
)
HISTORY = "[str(move) for move in table.match.history]"


def seat_guide(lab):
    lab.exec(GUIDE)


def click_once(lab):
    """Wait for a person's turn and make one click towards a good move. False once it is over."""
    lab.wait_until("table._field.frame.view.acting or table.match.outcome")
    if lab.eval("bool(table.match.outcome)"):
        return False
    make_click(lab, "table._field", *lab.eval("greedy_click(table)"))
    return True


def make_click(lab, field, point, label):
    """Click a point, a button, or a point and then its menu. Wait for the next frame."""
    lab.exec(f"before = {field}.offer")
    if point:
        lab.click_board(*point, field)
    elif title := lab.eval(CARD_WITH_A_MENU.format(offer=f"{field}.offer", label=label)):
        lab.page.locator(".pw-hand").get_by_role("button", name=title, exact=True).click()
    if label:
        within = lab.page.locator(".pw-menu, .pw-tray")
        within.get_by_role("button", name=label, exact=True, disabled=False).first.click()
    lab.wait_until(f"{field}.offer is not before")


def choose(lab, description, label):
    lab.page.get_by_label(description, exact=True).select_option(label=label)


def status(lab):
    return lab.page.locator(".pw-turn")
