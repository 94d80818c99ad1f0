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
def test_a_piecepack_game_by_clicks_alone_with_a_reload(lab, name, seed):
    lab.start(f"{IMPORT}table = pw.play(pw.{name}, seed={seed})\ntable")
    seat_guide(lab)
    for _ in range(14):
        assert click_once(lab)
    lab.wait_until("table._field.board._settled")
    lab.reload()
    lab.wait_drawn()
    lab.screenshot(f"{name}-reloaded")
    while click_once(lab):
        pass
    check_end_screen(lab, name)
    lab.button("Undo").click()
    expect(lab.page.locator(".pw-ended")).to_have_count(0)
    assert click_once(lab)


@pytest.mark.parametrize(
    ("name", "options"), [("ShambleCon", "players=4, objectives=1"), ("SwagCon", "players=6")]
)
def test_some_turns_of_a_convention_game_by_clicks_and_then_the_bots_finish(lab, name, options):
    lab.start(f"{IMPORT}table = pw.play(pw.{name}({options}), seed=1)\ntable")
    seat_guide(lab)
    choose(lab, "Speed", "Instant")
    while lab.eval("table.match.state.round") < 5:
        assert click_once(lab)
    lab.screenshot(f"{name}-playing")
    lab.button("New game").click()
    lab.page.locator(".pw-seat select").first.select_option(label="the greedy bot")
    lab.button("Use these seats in this game").click()
    lab.wait_until("table.match.outcome")
    lab.page.locator(".pw-status").scroll_into_view_if_needed()
    check_end_screen(lab, name)
