"""What only a real page and kernel can show about keeping a game."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.playing import IMPORT, choose, status

CORRIDOR = (
    "table = pw.play(pw.Match(pw.ZombiePack, position=dict(town='1... ....', steps={})))\ntable"
)
BOTS = f"{IMPORT}table = pw.play(pw.ShambleCon(players=4), 'random')\ntable"
RESUME = "Resume your last game"


def moves(lab, table="table"):
    return lab.eval(f"len({table}.match.history)")


def wait_until_stopped(lab, table):
    """At Fast, the bots would make several moves in this time."""

    def is_still():
        before = moves(lab, table)
        lab.page.wait_for_timeout(1200)
        return moves(lab, table) == before

    lab.wait_until(is_still)
    assert not lab.eval(f"bool({table}.match.outcome)")


def watch_bots(lab):
    lab.start(BOTS)
    choose(lab, "Speed", "Fast")
    lab.wait_until("len(table.match.history) > 3")


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_each_cell_offers_its_own_game_back_after_its_kernel_is_killed(lab):
    lab.page.set_viewport_size({"width": 1300, "height": 2200})
    lab.start(IMPORT + CORRIDOR.format(5), CORRIDOR.format(3).replace("table", "other"))
    lab.click_board(1, 0)
    lab.click_board(2, 0, "other._field", 1)
    expect(status(lab).nth(1)).to_contain_text("1 step left")
    lab.wait_until(lambda: len(list(lab.server.data.glob("*.json"))) == 2)
    os.kill(lab.eval("__import__('os').getpid()"), signal.SIGKILL)
    lab.page.get_by_text("appears to have died").wait_for()
    lab.page.keyboard.press("Escape")
    lab.wait_ready()
    lab.run_all()
    lab.screenshot("last-game")
    lab.click(RESUME, 1)
    expect(status(lab).nth(1)).to_contain_text("1 step left")
    lab.click(RESUME)
    expect(status(lab).first).to_contain_text("4 steps left")
    assert not lab.errors


def test_recent_is_a_list_to_resume_and_a_lesson_keeps_its_place(lab):
    lab.start(IMPORT + CORRIDOR.format(5), "pw.learn(pw.PieceHack)")
    lab.click_board(1, 0)
    expect(status(lab).first).to_contain_text("4 steps left")
    lab.click("Next")
    expect(lab.page.locator(".pw-progress")).to_contain_text("Step 2 of")
    lab.start(IMPORT + "pw.recent()", "pw.learn(pw.PieceHack)")
    expect(lab.page.locator(".pw-progress")).to_contain_text("Step 2 of")
    lab.click("Resume")
    expect(status(lab).first).to_contain_text("4 steps left")
    lab.click("Back to the list")
    expect(lab.page.locator(".pw-games")).to_contain_text("ZombiePack Red · 1 move")
    lab.screenshot("recent")


def test_bots_go_on_through_a_reload_and_stop_when_the_output_goes(lab):
    watch_bots(lab)
    lab.reload()
    lab.wait_drawn()
    lab.wait_until(f"len(table.match.history) > {moves(lab) + 40}")
    lab.exec("old = table")
    lab.run_all()
    wait_until_stopped(lab, "old")
    choose(lab, "Speed", "Fast")
    lab.wait_until("len(table.match.history) > 3")
    lab.command("notebook:hide-all-cell-outputs")
    wait_until_stopped(lab, "table")
    lab.command("notebook:show-all-cell-outputs")
    lab.wait_until(f"len(table.match.history) > {moves(lab)}")
    lab.command("notebook:clear-all-cell-outputs")
    wait_until_stopped(lab, "table")
    assert not lab.errors


def test_bots_stop_when_the_page_goes_without_a_word(lab):
    watch_bots(lab)
    lab.page.reload()  # the notebook was not saved, so it comes back without the table
    lab.wait_ready()
    wait_until_stopped(lab, "table")


def test_the_way_back_is_on_a_laptops_screen_after_a_new_game(new_lab):
    lab = new_lab(viewport={"width": 1366, "height": 768}).start(IMPORT + CORRIDOR.format(5))
    lab.click_board(1, 0)
    lab.click("New game")
    lab.click("Start new game")
    expect(lab.button(RESUME)).to_be_in_viewport()
    expect(lab.page.locator(".pw-desk")).to_be_in_viewport(ratio=0.99)
    lab.screenshot("after-new-game")


def test_300_moves_from_a_cell_end_on_the_right_frame(lab):
    lab.start(f"{IMPORT}table = pw.play(pw.ShambleCon, 'human', 1)\ntable")
    lab.wait_drawn()
    lab.exec("for _ in range(300): table.match.play(table.match.moves()[0])")
    expect(lab.page.locator(".pw-position")).to_have_text("300 of 300")
    assert "rate exceeded" not in lab.server.log.read_text(encoding="utf-8")
    assert moves(lab) == 300
