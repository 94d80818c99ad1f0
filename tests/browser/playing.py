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
    click = lab.wait_for(
        "'over' if table.match.outcome else table._field.frame.view.acting and greedy_click(table)"
    )
    if click != "over":
        make_click(lab, "table._field", *click)
    return click != "over"


def make_click(lab, field, point, label):
    """Click a point, a button, or a point and then its menu. Wait for the next frame."""
    card = "None" if point else CARD_WITH_A_MENU.format(offer="before", label=label)
    title = lab.exec(f"before = {field}.offer", card)
    if point:
        lab.click_board(*point, field)
    elif title:
        lab.click(lab.page.locator(".pw-hand").get_by_role("button", name=title, exact=True))
    if label:
        within = lab.page.locator(".pw-menu, .pw-tray")
        named = within.get_by_role("button", name=label, exact=True, disabled=False)
        lab.click(named.or_(within.get_by_title(label, exact=True)).first)
    lab.wait_until(f"{field}.offer is not before")


def choose(lab, description, label):
    lab.page.get_by_label(description, exact=True).select_option(label=label)


def status(lab):
    return lab.page.locator(".pw-turn")
