"""The mouse, a finger and the keys, in JupyterLab on a laptop's screen."""

import time
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.playing import CORRIDOR, HISTORY, IMPORT, choose, status

SCROLLED = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
COUNT_MESSAGES = """() => {
    const send = WebSocket.prototype.send;
    window.sent = 0;
    WebSocket.prototype.send = function (data) { window.sent += 1; send.call(this, data); };
}"""
HOLD_MESSAGES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) { held.push([this, data]); };
    window.releaseMessages = (last) => {
        while (held.length) {
            const [socket, data] = held.shift();
            send.call(socket, data);
            if (last && new TextDecoder().decode(data).includes(last)) return;
        }
        WebSocket.prototype.send = send;
    };
}"""
CELLS = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"


def table_of(expression):
    return f"{IMPORT}table = pw.play({expression})\ntable"


def settle(lab):
    """Long enough for a click that should do nothing to have done it."""
    lab.page.wait_for_timeout(300)
    return lab.eval(HISTORY)


def swipe(lab, start, end, pause=20):
    """Returns the tip that shows just before the finger lifts."""
    touch = lab.page.context.new_cdp_session(lab.page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        lab.page.wait_for_timeout(pause)
    lab.page.wait_for_timeout(150)  # or the page would glide on
    tip = lab.page.locator(".pw-hover").inner_text()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return tip


def drag(lab, start, end):
    mouse = lab.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=6)
    lab.screenshot("dragging")
    mouse.up()


def test_pointing_is_free_the_wheel_scrolls_and_only_the_left_button_plays(desk):
    page = desk.rerun(CORRIDOR).page
    desk.wait_until("table._field.board.layer.tips")
    far, near = desk.board_point(3, 1), desk.board_point(1, 0)
    page.wait_for_timeout(400)
    page.evaluate(COUNT_MESSAGES)
    page.mouse.move(*near)
    page.mouse.move(*far, steps=10)
    expect(page.locator(".pw-hover")).to_contain_text("Walk 1 south 3 east")
    assert page.locator(".pw-layer use").count()
    assert page.evaluate("sent") == 0
    desk.screenshot("pointing")
    page.mouse.click(*far, button="right")
    page.keyboard.press("Escape")
    page.mouse.click(*near, button="middle")
    assert settle(desk) == []
    before = page.evaluate(SCROLLED)
    page.mouse.wheel(0, 60)
    desk.wait_until(lambda: page.evaluate(SCROLLED) > before)
    desk.click_board(3, 1)
    expect(status(desk)).to_contain_text("1 step left")
    desk.click_board(0, 0)
    expect(page.locator(".pw-refusal")).to_contain_text("4 steps away, and you have 1")
    desk.screenshot("refusal")


def test_a_piece_is_dragged_by_mouse_or_finger_and_a_swipe_scrolls(desk):
    page, at = desk.rerun(CORRIDOR).page, desk.board_point
    drag(desk, at(1, 1), at(2, 1))
    assert settle(desk) == [], "no piece was there"
    drag(desk, at(0, 0), at(2, 0))
    expect(status(desk)).to_contain_text("3 steps left")
    before = page.evaluate(SCROLLED)
    swipe(desk, at(2, 0), at(2, 1))
    expect(status(desk)).to_contain_text("2 steps left")
    assert page.evaluate(SCROLLED) == before
    swipe(desk, at(0, 1), at(0, 0))
    desk.wait_until(lambda: page.evaluate(SCROLLED) > before)
    page.touchscreen.tap(*at(3, 1))
    expect(status(desk)).to_contain_text("1 step left")
    assert desk.eval(HISTORY) == ["east", "east", "south", "east"]


def test_a_click_shows_before_the_kernel_hears_it_and_a_press_alone_shows_nothing(desk):
    page, at = desk.rerun(CORRIDOR).page, desk.board_point

    def picture():
        page.wait_for_timeout(300)
        png = desk.canvas().evaluate("canvas => canvas.toDataURL()").split(",")[1]
        return np.array(Image.open(BytesIO(b64decode(png))), int)

    def is_unchanged():
        return abs(picture() - before).max() < 40  # a repair shades soft edges a little otherwise

    def undo_the_step():
        expect(status(desk)).to_contain_text("4 steps left")
        desk.press("u")
        expect(status(desk)).to_contain_text("5 steps left")
        desk.wait_until(is_unchanged)

    target, before = at(1, 0), picture()
    page.mouse.move(*target)
    page.mouse.down()
    assert is_unchanged()
    page.mouse.move(*at(3, 1), steps=3)  # thinking better of it
    page.mouse.up()
    assert is_unchanged()
    page.mouse.move(*target)
    page.mouse.down()
    page.wait_for_timeout(500)
    page.evaluate(HOLD_MESSAGES)
    page.mouse.up()
    assert not is_unchanged()
    page.evaluate("releaseMessages()")
    undo_the_step()

    page.evaluate(HOLD_MESSAGES)
    page.mouse.click(*target)  # over before the kernel has heard of the press
    assert is_unchanged()
    page.evaluate("releaseMessages('\"press\"')")
    desk.wait_until(lambda: not is_unchanged())
    page.evaluate("releaseMessages()")
    undo_the_step()


def test_a_press_is_called_off_by_a_key_or_by_the_board_moving_under_it(desk):
    page, at = desk.rerun(CORRIDOR).page, desk.board_point
    east, south = at(1, 0), at(0, 1)
    shift = f"layer => layer.style.translate = '{east[0] - south[0]}px {east[1] - south[1]}px'"
    for meanwhile in (
        lambda: page.keyboard.press("Escape"),
        lambda: page.locator(".pw-layer").evaluate(shift),
    ):
        page.mouse.move(*east)
        page.mouse.down()
        meanwhile()
        page.mouse.up()
        assert settle(desk) == []
    page.mouse.click(*east)
    desk.wait_until(f"{HISTORY} == ['south']")


def test_the_old_picture_lies_under_a_canvas_that_is_changing_size(desk):
    page = desk.rerun(CORRIDOR).page
    page.locator(".pw-layer").focus()
    expect(page.locator(".pw-afterimage")).to_have_count(0)
    page.keyboard.press("+")
    page.wait_for_function(
        """() => {
            const [under, over] = document.querySelectorAll(".pw-stage > canvas");
            const box = (canvas) => JSON.stringify(canvas.getBoundingClientRect());
            const isOpaque = under.getContext("2d").getImageData(0, 0, 1, 1).data[3] === 255;
            return over && isOpaque && under.width < over.width && box(under) === box(over);
        }"""
    )
    expect(page.locator(".pw-afterimage")).to_have_count(0)


def test_undo_straight_after_the_first_click_is_not_lost(desk):
    page = desk.rerun(CORRIDOR).page
    desk.click_board(1, 0)
    page.keyboard.press("u")
    desk.wait_until("match.tree.root.children and not match.history")


def click_twice(lab, label, is_finger):
    """The second half comes once the kernel has answered the first, as a person's does."""
    expect(lab.button(label)).to_be_visible()
    lab.wait_for_whole_frame()
    box = lab.button(label).bounding_box()
    x, y = box["x"] + 30, box["y"] + 10
    screen, began = lab.page.context.new_cdp_session(lab.page), time.time()
    for half in (1, 2):
        if is_finger:  # stamped, as a busy machine would stretch the gap
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                touch = {
                    "type": kind,
                    "touchPoints": points,
                    "timestamp": began + 0.12 * (half - 1),
                }
                screen.send("Input.dispatchTouchEvent", touch)
        else:
            lab.page.mouse.move(x, y)
            lab.page.mouse.down(click_count=half)
            lab.page.mouse.up(click_count=half)
        lab.page.wait_for_timeout(120)
    return settle(lab)


@pytest.mark.parametrize("is_finger", [False, True])
def test_a_double_click_does_not_roll_for_the_next_person(desk, is_finger):
    town = "position=dict(town='1... ...2', steps=5)"
    desk.rerun(table_of(f"pw.Match(pw.ZombiePack(players=2), 1, {town}), 'human'"))
    assert click_twice(desk, "Stop here", is_finger) == ["stop"]


def test_a_double_click_shows_no_cards_wipes_no_game_and_resumes_once(desk):
    desk.rerun(table_of("pw.ShambleCon(secret_objectives=True), 'human', 1"))
    desk.click(desk.page.get_by_text("show my cards"))
    click_twice(desk, "End my actions", False)
    expect(status(desk)).to_contain_text("Pass the screen")
    expect(desk.page.locator(".pw-face")).to_have_count(0)
    last = "pw.Match(pw.PieceHack(health=1, crowns_to_win=1), draws=['3 of crowns'])"
    desk.rerun(table_of(last))
    assert click_twice(desk, "Roll to fight", False) == ["fight"]
    expect(desk.button("Play again")).to_be_visible()
    desk.screenshot("ended")
    click_twice(desk, "Resume your last game", False)
    assert desk.eval("table.match.game.title") == "Shamble-Con"


SEALED_SQUARES = """import piecepack_widgets as pw
GRID = pw.kit.Grid(3, 2)
class Orders(pw.State):
    orders: list
class Order(pw.Move):
    place: str
class Raid(pw.Game):
    players, sealed = 2, pw.kit.Sealed("orders", among=[*GRID.squares])
    def setup(self, ref): return Orders(orders=[None, None])
    def candidates(self, state): return map(Order, GRID.squares)
    def apply(self, state, move, ref): self.sealed.choose(self, state, move.place)
    def scene(self, state, view): return GRID.scene(self, state, view, {})
table = pw.play(Raid, "human")
table"""


def test_the_cursor_does_not_show_a_sealed_choice_to_the_next_person(desk):
    page = desk.rerun(SEALED_SQUARES).page
    desk.click(page.get_by_text("show my cards"))
    expect(status(desk)).to_contain_text("Choose a move")
    page.locator(".pw-layer").focus()
    desk.press("n")
    outline, spoken = page.locator(".pw-layer > svg > rect"), page.locator(".pw-spoken")
    expect(spoken).to_contain_text("Order a1")
    desk.press("Enter")
    expect(status(desk)).to_contain_text("Pass the screen")
    expect(outline).to_have_css("display", "none")
    expect(spoken).to_be_empty()
    expect(page.locator(".pw-hover")).to_be_empty()


def test_the_keys_play_and_stay_in_the_table(desk):
    page = desk.rerun(CORRIDOR).page
    cells, keys = page.evaluate(CELLS), page.keyboard
    page.locator(".pw-layer").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        keys.press(key)
    expect(status(desk)).to_contain_text("3 steps left")
    desk.screenshot("cursor")
    desk.press("u")
    expect(status(desk)).to_contain_text("5 steps left")
    desk.press("r")
    expect(status(desk)).to_contain_text("3 steps left")
    expect(desk.button("Redo")).to_be_disabled()
    desk.press("Enter", desk.button("Undo"))
    expect(desk.button("Undo")).to_be_disabled()
    expect(page.locator(".pw-layer")).to_be_focused()
    desk.press("h")
    expect(page.locator(".pw-notice")).to_contain_text("Hint:")
    desk.press("2")
    expect(desk.button("Roll to move")).to_be_visible()
    for control in (page.get_by_label("Speed"), page.locator(".pw-timeline .noUi-handle")):
        for key in "rmabxdd":
            control.press(key)
    assert (page.evaluate(CELLS), desk.eval(HISTORY)) == (cells, ["stop"])
    desk.press("u")
    desk.button("Play in words").press("Enter")
    page.get_by_label("Type a move").focus()
    keys.type("South\n")
    expect(status(desk)).to_contain_text("4 steps left")
    desk.screenshot("in-words")
    keys.press("Escape")
    expect(page.get_by_label("Type a move")).to_have_count(0)
    expect(page.locator(".pw-layer")).to_be_focused()


@pytest.mark.parametrize("speed", ["Fast", "Instant"])
def test_pause_stops_at_the_move_on_the_screen_of_a_slow_browser(desk, speed):
    page = desk.rerun(table_of("pw.ShambleCon(players=4), 'random', 1")).page
    choose(desk, "Speed", speed)
    desk.wait_until("len(table.match.history) > 12")
    shown = desk.button("Pause").evaluate(
        """button => {
            const until = performance.now() + 1500;
            while (performance.now() < until);
            button.click();
            return parseInt(document.querySelector('.pw-position').textContent);
        }"""
    )
    expect(desk.button("Watch")).to_be_visible()
    assert len(settle(desk)) == shown
    if speed == "Fast":
        assert desk.eval("len(table.match.variations[0])") <= shown + 1
    desk.click("Take over", 2)
    desk.wait_until("table.seats.count('human') == 1")
    assert len(settle(desk)) == shown
    expect(page.locator(".pw-position")).to_contain_text(f"{shown} of")


def test_a_file_past_the_connections_limit_opens_and_one_past_ours_is_refused(desk, tmp_path):
    page, file = desk.rerun(CORRIDOR).page, tmp_path / "long.json"
    desk.exec(f"pw.Match(pw.PieceHack, 77).save({str(file)!r})")
    saved = file.read_bytes()
    desk.click("Save or open")
    chooser = page.locator(".pw-upload input")
    expect(chooser).to_have_attribute("accept", ".json")
    chooser.set_input_files({"name": "<b>.png", "mimeType": "image/png", "buffer": saved})
    expect(page.locator(".pw-refusal")).to_contain_text("<b>.png was not opened")
    file.write_bytes(saved.ljust(40_000_001))
    chooser.set_input_files(file)
    expect(page.locator(".pw-refusal")).to_contain_text("at most 40 MB")
    file.write_bytes(saved.ljust(12_000_000))
    chooser.set_input_files(file)
    desk.wait_until("table.match.seed == 77")


def test_the_board_grows_in_full_screen_and_zooms_and_pans(desk):
    page, canvas = desk.rerun(CORRIDOR).page, desk.canvas()
    usual = canvas.bounding_box()
    desk.click("Full screen")
    desk.wait_until(lambda: canvas.evaluate("c => c.height") > usual["height"] + 100)
    desk.screenshot("full-screen")
    desk.click("Full screen")
    desk.wait_until(lambda: canvas.bounding_box()["height"] == usual["height"])
    desk.click("Zoom in")
    desk.wait_until(lambda: canvas.evaluate("c => c.width") > 1.4 * usual["width"])
    before = desk.board_point(1, 1)
    drag(desk, before, (before[0] - 40, before[1]))
    assert desk.board_point(1, 1)[0] == pytest.approx(before[0] - 40, abs=1)
    desk.click_board(1, 0)
    expect(status(desk)).to_contain_text("4 steps left")
    page.keyboard.press("-")
    desk.wait_until(lambda: canvas.bounding_box()["width"] == usual["width"])
    assert desk.eval(HISTORY) == ["east"]


def test_a_whole_card_is_clickable_and_a_rivals_swag_can_be_read(desk):
    position = "dict(hands=['coffee', 'rocket'])"
    page = desk.rerun(table_of(f"pw.Match(pw.SwagCon, 1, position={position}), 'human'")).page
    page.locator(".pw-held").last.hover()
    expect(page.locator(".pw-hover")).to_contain_text("Fly your pawn")
    desk.click("Roll")
    expect(page.locator(".pw-die")).to_have_count(3)
    card = page.locator(".pw-card.pw-usable").bounding_box()
    corner = card["x"] + card["width"] - 4, card["y"] + card["height"] - 4
    desk.press("Space")  # Roll has become Stop the pawn, which is not the blue button
    assert "Coffee" in swipe(desk, corner, corner, pause=90)
    assert settle(desk) == ["roll"]
    page.mouse.click(*corner)
    desk.wait_until(f"{HISTORY}[-1].startswith('use coffee')")


def test_a_table_opened_from_a_lesson_has_the_keys_and_shows_the_way_back(desk):
    page = desk.rerun(f"{IMPORT}pw.learn(pw.SwagCon)").page
    desk.click("Play on from here")
    expect(page.locator(".pw-root .pw-root .pw-layer")).to_be_focused()
    expect(desk.button("Back to the lesson")).to_be_in_viewport(ratio=1)
    expect(page.locator(".pw-root .pw-root .pw-desk")).to_be_in_viewport(ratio=0.99)
    desk.press("Space")
    expect(page.locator(".pw-root .pw-root .pw-die")).to_have_count(3)
    desk.screenshot("from-a-lesson")


def test_the_keys_choose_from_a_menu(desk):
    position = "dict(hands=['wrench'], used=['rocket clock'])"
    page = desk.rerun(table_of(f"pw.Match(pw.SwagCon, 1, position={position})")).page
    desk.click(page.locator(".pw-usable"))
    items = page.locator(".pw-menu button")
    expect(items.first).to_be_focused()
    page.keyboard.press("ArrowDown")
    desk.screenshot("menu")
    kind = items.nth(1).inner_text()
    page.keyboard.press("Enter")
    desk.wait_until("table.match.history")
    assert desk.eval(HISTORY)[0].split()[-1] in kind.lower()
    expect(page.locator(".pw-layer")).to_be_focused()


def test_a_menu_of_fifteen_shows_them_all(desk):
    heart = "rocket key coffee badge cloak compass whistle magnet battery clock"
    hands = ["glove", heart, "rocket coffee badge pizza"]
    position = {"pawns": ["j5", "J", "J"], "hands": hands, "roll": [1, 2, 3]}
    page = desk.rerun(table_of(f"pw.Match(pw.SwagCon, 1, position={position})")).page
    desk.click_board(10, 4)
    items = page.locator(".pw-menu button:visible")
    expect(items).to_have_count(15)
    for item in items.all():
        expect(item).to_be_in_viewport(ratio=0.99)
    expect(items.first).to_be_focused()
    for key, at in [("PageDown", 10), ("PageDown", 14), ("ArrowDown", 0), ("End", 14), ("Home", 0)]:
        desk.press(key)
        expect(items.nth(at)).to_be_focused()
    desk.press("3")
    desk.wait_until("table.match.history")
    assert desk.eval(HISTORY)[0] == "use glove heart key"


def test_a_slow_double_click_leaves_the_keys_with_its_menu(desk):
    position = {"pawns": ["i4", "j4"], "hands": ["glove", "rocket key"], "roll": [1, 2, 3]}
    page = desk.rerun(table_of(f"pw.Match(pw.SwagCon, 1, position={position})")).page
    page.mouse.dblclick(*desk.board_point(9, 3), delay=120)
    expect(page.locator(".pw-menu button").first).to_be_focused()
    desk.press("ArrowDown")
    desk.press("Enter")
    desk.wait_until("table.match.history")
    assert desk.eval(HISTORY)[0] == "use glove heart key"


def test_a_name_with_two_dollar_signs_stays_text(desk):
    page = desk.rerun(table_of("pw.ZombiePack(players=2), names=['A$AP $5', 'K$ $x^2$']")).page
    desk.click("New game")
    page.wait_for_timeout(500)
    expect(status(desk)).to_contain_text("$")
    expect(page.locator("mjx-container")).to_have_count(0)


def test_a_click_on_a_maps_name_plays_its_point(desk):
    code = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})\n"
    desk.rerun(f"{code}from tests.kit.test_maps import *\ntable = pw.play(Towns, 'human')\ntable")
    desk.click_board(*desk.eval("name_plate('Wells')"))
    assert desk.wait_for(HISTORY) == ["put Wells"]
