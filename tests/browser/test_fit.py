"""Everything needed to play is on a laptop's screen at once, and stays where it is."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP
from tests.browser.playing import IMPORT

FULLEST = {
    "PieceHack": "",
    "ZombiePack": "players=3, treehouse=True",
    "ShambleCon": "players=4, objectives=2",
    "SwagCon": "players=6",
}
WHOLE_GAME = """
from piecepack_widgets.bots.roster import move_of
match = pw.Match(pw.{}({}), 1)
while not match.outcome:
    match.play(move_of("greedy", match))
last = len(match.history)
table = pw.play(match, "human")
table"""
MEASURE = """root => {
    const all = selector => [...root.querySelectorAll(selector)].filter(n => n.checkVisibility());
    const top = root.getBoundingClientRect().top;
    const place = node => { const box = node.getBoundingClientRect();
        return [box.left, box.top - top, box.width, box.height].map(Math.round); };
    const spills = node => node.scrollHeight > node.clientHeight + 1
        || node.scrollWidth > node.clientWidth + 1;
    return {
        places: all('.pw-desk, .pw-stage, .pw-status, .pw-tray, .pw-runners, .pw-next').map(place),
        spilled: all('.pw-desk, .pw-turn > div, .pw-status, .pw-tray, .pw-instruction')
            .filter(spills).map(node => `${node.className}: ${node.innerText.slice(0, 200)}`),
    };
}"""


def check_each(lab, steps, widget):
    """Run each step in the kernel. Nothing may be cut off, and nothing may move."""
    root, seen = lab.page.locator(".pw-root").first, []
    for step in steps:
        lab.exec(step)
        lab.wait_until(f"{widget}._page._painted == {widget}._page.serial")
        measured = root.evaluate(MEASURE)
        assert not measured["spilled"], step
        seen.append(measured["places"])
        assert seen[-1] == seen[0], step


def positions(count):
    return [f"match.goto(last * {at} // {count}); table._draw()" for at in range(count + 1)]


@pytest.mark.parametrize("name", FULLEST)
def test_a_table_fits_from_the_first_move_to_the_last(desk, name):
    desk.rerun(IMPORT + WHOLE_GAME.format(name, FULLEST[name]))
    expect(desk.page.locator("#filebrowser")).to_be_visible()
    expect(desk.page.locator(".pw-desk")).to_be_in_viewport(ratio=1)
    assert desk.canvas().bounding_box()["height"] > 390
    check_each(desk, positions(13), "table")
    desk.screenshot(f"{name}-fits")


@pytest.mark.parametrize("name", FULLEST)
def test_a_lesson_fits_at_its_longest_instructions_and_its_tasks(desk, name):
    desk.rerun(f"{IMPORT}stepper = pw.learn(pw.{name}); stepper")
    expect(desk.page.locator(".pw-desk")).to_be_in_viewport(ratio=1)
    text = "stepper._course._page_at(mark).step.text"
    longest = desk.eval(f"sorted(stepper._course.bookmarks, key=lambda mark: -len({text}))[:3]")
    marks = longest + desk.eval("list(stepper._course.tasks)[-3:]")
    check_each(desk, [f"stepper._open({mark})" for mark in marks], "stepper")
    desk.screenshot(f"{name}-lesson-fits")


def test_a_narrow_dark_table_cuts_nothing_off(desk):
    desk.dark()
    desk.page.evaluate("jupyterapp.shell.collapseLeft()")
    try:
        desk.rerun(IMPORT + WHOLE_GAME.format("SwagCon", FULLEST["SwagCon"]))
        for width in (700, 420):
            desk.page.set_viewport_size({"width": width, "height": 768})
            desk.page.wait_for_timeout(400)
            check_each(desk, positions(5), "table")
            desk.page.locator(".pw-status").evaluate("status => status.scrollIntoView()")
            expect(desk.page.locator(".pw-main")).to_be_in_viewport(ratio=0.99)
            desk.screenshot(f"narrow-{width}")
    finally:
        desk.page.set_viewport_size(LAPTOP)
        desk.page.evaluate("jupyterapp.shell.expandLeft()")
        desk.light()


CROWDED = """
class Bid(pw.Move):
    amount: int
class Bidding(pw.Game):
    def setup(self, ref): return pw.State()
    def candidates(self, state): return [*map(Bid, range({bids} if state.round == 1 else 1))]
    def apply(self, state, move, ref): state.round += 1
    def scene(self, state, view):
        hand = [pw.Card(f"Queen of diamonds {{n}}") for n in range({cards})]
        return pw.Scene([pw.Piece(pw.kit.token(0), 0, 0)], hand=hand)
table = pw.play(Bidding); table"""


@pytest.mark.parametrize(("bids", "cards"), [(1, 13), (25, 5)])
def test_the_board_makes_room_for_many_buttons_and_cards_and_then_stays_put(desk, bids, cards):
    desk.rerun(IMPORT + CROWDED.format(bids=bids, cards=cards))
    expect(desk.page.locator(".pw-card")).to_have_count(cards)
    expect(desk.page.locator(".pw-tray")).not_to_have_css("min-height", "0px")
    check_each(desk, ["table._draw()", "table.match.play('bid 0')"], "table")
