"""Each game, by clicks, to its end screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import IMPORT, choose, click_once, seat_guide


def check_end_screen(lab, name):
    headline = lab.eval("table.match.describe().splitlines()[0].split('. ', 1)[1][:-1]")
    ending = lab.page.locator(".pw-ended")
    expect(ending).to_contain_text(lab.eval("table.match.log[-1].text"))
    assert ending.inner_text().count(headline) <= 1
    expect(ending.locator(".pw-icon")).to_have_count(lab.eval("len(table.match.outcome.winners)"))
    expect(lab.button("Play again")).to_be_visible()
    lab.screenshot(f"{name}-end")
    assert not lab.errors


@pytest.mark.parametrize(("name", "seed"), [("PieceHack", 3), ("ZombiePack", 4)])
def test_a_piecepack_game_by_clicks_alone_with_a_reload(desk, name, seed):
    desk.rerun(f"{IMPORT}table = pw.play(pw.{name}, seed={seed})\ntable")
    seat_guide(desk)
    for _ in range(14):
        assert click_once(desk)
    desk.wait_until("table._field.board._settled")
    desk.reload()
    desk.wait_drawn()
    desk.screenshot(f"{name}-reloaded")
    while click_once(desk):
        pass
    check_end_screen(desk, name)
    desk.click("Undo")
    expect(desk.page.locator(".pw-ended")).to_have_count(0)
    assert click_once(desk)


@pytest.mark.parametrize(
    ("name", "options"), [("ShambleCon", "players=4, objectives=1"), ("SwagCon", "players=6")]
)
def test_some_turns_of_a_convention_game_by_clicks_and_then_the_bots_finish(desk, name, options):
    desk.rerun(f"{IMPORT}table = pw.play(pw.{name}({options}), seed=1)\ntable")
    seat_guide(desk)
    choose(desk, "Speed", "Instant")
    while desk.eval("table.match.state.round") < 5:
        assert click_once(desk)
    desk.screenshot(f"{name}-playing")
    desk.click("New game")
    desk.page.locator(".pw-seat select").first.select_option(label="the greedy bot")
    desk.click("Use these seats in this game")
    desk.wait_until("table.match.outcome")
    desk.page.locator(".pw-status").scroll_into_view_if_needed()
    check_end_screen(desk, name)


@pytest.mark.long
@pytest.mark.parametrize("game", ["ShambleCon(objectives=1, actions=4)", "SwagCon()"])
def test_a_convention_game_by_clicks_alone(desk, game):
    desk.rerun(f"{IMPORT}table = pw.play(pw.{game}, seed=1)\ntable")
    seat_guide(desk)
    choose(desk, "Speed", "Instant")
    while click_once(desk):
        pass
    check_end_screen(desk, f"{game.partition('(')[0]}-whole")
