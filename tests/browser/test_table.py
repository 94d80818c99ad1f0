"""What only a real browser can show about the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CORRIDOR, HISTORY, IMPORT, choose, click_once, seat_guide, status

FINGERPRINT = """c => { const all = c.getContext('2d').getImageData(0, 0, c.width, c.height);
    return new Uint32Array(all.data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) | 0, 0); }"""


def test_two_tables_code_and_run_all_twice(lab):
    lab.page.set_viewport_size({"width": 1300, "height": 2200})
    lab.start(CORRIDOR, "other = pw.play(pw.PieceHack, seed=1)\nother", "table.match.play('east')")
    lab.run_all()
    lab.wait_drawn(0)
    lab.wait_drawn(1)
    lab.wait_until("table._field.board._settled")
    untouched = lab.canvas(1).evaluate(FINGERPRINT)
    lab.click_board(1, 1)
    expect(status(lab).first).to_contain_text("3 steps left")
    assert (lab.eval("other.match.history"), lab.canvas(1).evaluate(FINGERPRINT)) == ((), untouched)
    assert not lab.errors


def test_repairs_leave_the_same_picture_as_painting_it_all(desk):
    desk.rerun(f"{IMPORT}table = pw.play(pw.ShambleCon, 'human', seed=1)\ntable")
    seat_guide(desk)
    for _ in range(8):
        click_once(desk)
    desk.page.mouse.move(0, 0)
    desk.wait_until("table._field.board._settled and not table._field.board._pointer")
    read = "c.getContext('2d').getImageData(0, 0, c.width, c.height).data"
    desk.canvas().evaluate(f"c => {{ window.repaired = {read}; }}")
    desk.exec("table._field.board._repaint_all()")
    desk.page.wait_for_timeout(500)
    # Smoothing at a clip's edge can differ slightly; a stale piece differs in hundreds of pixels.
    differing = f"c => {read}.filter((value, at) => Math.abs(value - repaired[at]) > 64).length"
    assert desk.canvas().evaluate(differing) < 60


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_the_board_works_in_notebook_7_and_voila(lab, app):
    lab.start(CORRIDOR, app=app)
    lab.wait_drawn()
    box = lab.canvas().bounding_box()
    lab.page.mouse.dblclick(box["x"] + box["width"] * 0.55, box["y"] + box["height"] * 0.42)
    expect(status(lab)).to_contain_text("3 steps left")
    expect(lab.button("Undo")).to_be_enabled()  # Voilà's kernel is out of a test's reach
    lab.page.keyboard.press("u")
    expect(status(lab)).to_contain_text("5 steps left")
    lab.page.locator(".pw-root").evaluate("root => root.scrollIntoView()")
    expect(lab.page.locator(".pw-desk")).to_be_in_viewport(ratio=0.99)
    lab.screenshot(app)


def test_a_saved_notebook_shows_a_picture_once_its_kernel_is_gone(lab):
    lab.start(CORRIDOR)
    lab.wait_drawn()
    picture = lab.page.locator("[class^=pw-still] > div")
    expect(picture).to_be_hidden()
    lab.restart_kernel()
    lab.reload()
    expect(picture).to_be_visible()
    assert picture.bounding_box()["height"] > 300
    lab.screenshot("no-kernel")


def test_play_branch_download_restart_upload_and_play_on(desk, tmp_path):
    desk.rerun(CORRIDOR)
    desk.click_board(3, 0)
    expect(status(desk)).to_contain_text("2 steps left")
    desk.press("ArrowLeft", desk.page.locator(".pw-timeline .noUi-handle"))
    expect(status(desk)).to_contain_text("3 steps left")
    desk.click_board(2, 1)
    expect(desk.page.get_by_label("Line", exact=True)).to_have_value("Variation 1: move 3, south")
    desk.click("Save or open")
    with desk.page.expect_download() as download:
        desk.page.get_by_text("Download this game").click()
    download.value.save_as(tmp_path / "game.json")
    with desk.page.expect_download() as film:
        desk.click("Game as GIF")
    assert film.value.path().read_bytes().startswith(b"GIF89a")
    desk.screenshot("branched")
    future = desk.eval("repr(table.match.play('stop'))")

    desk.restart_kernel()
    desk.run_all()
    expect(status(desk)).to_contain_text("5 steps left")
    desk.click("Save or open")
    with desk.page.expect_file_chooser() as chooser:
        desk.page.get_by_text("Open a saved game").click()
    chooser.value.set_files(tmp_path / "game.json")
    expect(status(desk)).to_contain_text("2 steps left")
    desk.click("Stop here")
    expect(desk.button("Roll to move")).to_be_visible()
    assert desk.eval("repr(table.match.log[3:])") == future
    choose(desk, "Line", "First line")
    desk.wait_until(f"{HISTORY} == ['east'] * 3")


def test_autosave_survives_a_restart(desk):
    desk.rerun(f"{IMPORT}table = pw.play(pw.ZombiePack, autosave='auto.json')\ntable")
    desk.click_board(1, 1)
    expect(desk.button("Roll to move")).to_be_visible()
    before = desk.canvas().bounding_box()
    desk.restart_kernel()
    told = "root => getComputedStyle(root, '::before').content"
    desk.wait_until(lambda: "Run the cells again" in desk.page.locator(".pw-root").evaluate(told))
    desk.screenshot("restarted")
    assert desk.canvas().bounding_box()["width"] == before["width"]
    desk.run_all()
    desk.screenshot("resume")
    desk.click("Resume the saved game")
    expect(desk.button("Roll to move")).to_be_visible()
    assert desk.eval(HISTORY) == ["start southeast"]


def test_the_timeline_never_winds_the_game_back_by_itself(desk):
    desk.rerun(f"{IMPORT}table = pw.play(pw.ShambleCon, 'human', seed=1)\ntable")
    desk.wait_drawn()
    for _ in range(4):
        before = desk.eval("len(table.match.history)")
        desk.click("Let a bot finish my turn")
        desk.wait_until(f"len(table.match.history) > {before}")
        desk.page.wait_for_timeout(400)
        expect(desk.button("Redo")).to_be_disabled()
    assert desk.eval("len(table.match.variations)") == 1
