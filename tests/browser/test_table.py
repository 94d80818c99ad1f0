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


def test_repairs_leave_the_same_picture_as_painting_it_all(lab):
    lab.start(f"{IMPORT}table = pw.play(pw.ShambleCon, 'human', seed=1)\ntable")
    seat_guide(lab)
    for _ in range(8):
        click_once(lab)
    lab.page.mouse.move(0, 0)
    lab.wait_until("table._field.board._settled and not table._field.board._pointer")
    read = "c.getContext('2d').getImageData(0, 0, c.width, c.height).data"
    lab.canvas().evaluate(f"c => {{ window.repaired = {read}; }}")
    lab.exec("table._field.board._repaint_all()")
    lab.page.wait_for_timeout(500)
    # Smoothing at a clip's edge can differ slightly; a stale piece differs in hundreds of pixels.
    differing = f"c => {read}.filter((value, at) => Math.abs(value - repaired[at]) > 64).length"
    assert lab.canvas().evaluate(differing) < 60


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_the_board_works_in_notebook_7_and_voila(lab, app):
    lab.start(CORRIDOR, app=app)
    lab.wait_drawn()
    box = lab.canvas().bounding_box()
    lab.page.mouse.dblclick(box["x"] + box["width"] * 0.55, box["y"] + box["height"] * 0.42)
    expect(status(lab)).to_contain_text("3 steps left")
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


def test_play_branch_download_restart_upload_and_play_on(lab, tmp_path):
    lab.start(CORRIDOR)
    lab.click_board(3, 0)
    expect(status(lab)).to_contain_text("2 steps left")
    lab.page.locator(".pw-timeline .noUi-handle").press("ArrowLeft")
    expect(status(lab)).to_contain_text("3 steps left")
    lab.click_board(2, 1)
    expect(lab.page.get_by_label("Line", exact=True)).to_have_value("Variation 1: move 3, south")
    lab.button("Save or open").click()
    with lab.page.expect_download() as download:
        lab.page.get_by_text("Download this game").click()
    download.value.save_as(tmp_path / "game.json")
    lab.screenshot("branched")
    future = lab.eval("repr(table.match.play('stop'))")

    lab.restart_kernel()
    lab.run_all()
    expect(status(lab)).to_contain_text("5 steps left")
    lab.button("Save or open").click()
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_text("Open a saved game").click()
    chooser.value.set_files(tmp_path / "game.json")
    expect(status(lab)).to_contain_text("2 steps left")
    lab.button("Stop here").click()
    expect(lab.button("Roll to move")).to_be_visible()
    assert lab.eval("repr(table.match.log[3:])") == future
    choose(lab, "Line", "First line")
    lab.wait_until(f"{HISTORY} == ['east'] * 3")


def test_autosave_survives_a_restart(lab):
    lab.start(f"{IMPORT}table = pw.play(pw.ZombiePack, autosave='auto.json')\ntable")
    lab.click_board(1, 1)
    expect(lab.button("Roll to move")).to_be_visible()
    lab.restart_kernel()
    lab.run_all()
    lab.screenshot("resume")
    lab.button("Resume the saved game").click()
    expect(lab.button("Roll to move")).to_be_visible()
    assert lab.eval(HISTORY) == ["start southeast"]


def test_the_timeline_never_winds_the_game_back_by_itself(lab):
    lab.start(f"{IMPORT}table = pw.play(pw.ShambleCon, 'human', seed=1)\ntable")
    lab.wait_drawn()
    for _ in range(4):
        before = lab.eval("len(table.match.history)")
        lab.button("Let a bot finish my turn").click()
        lab.wait_until(f"len(table.match.history) > {before}")
        lab.page.wait_for_timeout(400)
        expect(lab.button("Redo")).to_be_disabled()
    assert lab.eval("len(table.match.variations)") == 1
