import csv
import re

import piecepack_widgets as pw

OPEN = "import piecepack_widgets as pw\nexplorer = pw.explore({})\nexplorer"


def press_slider(lab, option, key):
    lab.page.locator(f".pw-option-{option} .noUi-handle").press(key)


def test_a_slider_changes_the_plot_and_a_game_opens_from_it(lab):
    page = lab.start(OPEN.format("pw.PieceHack, games=400")).page
    wins = page.locator('.pw-charts [data-metric="win_rate"]')
    page.get_by_text("400 games, by the greedy bot.").wait_for()
    assert wins.locator("circle").count() == 1

    press_slider(lab, "toughness", "ArrowRight")
    page.get_by_text("400 games of each").wait_for()
    expected = pw.compare(pw.PieceHack, pw.PieceHack(toughness=1), games=400)
    drawn = [dot.get_attribute("cx") for dot in wins.locator("circle").all()]
    rates = expected.summary.loc["win_rate"]
    assert drawn == [f"{100 * rates.before:.1f}%", f"{100 * rates.after:.1f}%"]
    assert "falls from" in page.locator(".pw-finding").first.inner_text()
    lab.screenshot("explorer-light")

    with page.expect_download() as download:
        page.get_by_text("Download the rows").click()
    with open(download.value.path(), newline="", encoding="utf-8") as file:
        assert [row["result"] for row in csv.DictReader(file)] == list(expected.frame.result)

    lab.click("Watch the longest")
    lab.wait_drawn()
    lab.wait_until("explorer.table.match.history")
    assert lab.eval("explorer.table.match.seed") == expected.after.frame.moves.idxmax()
    lab.screenshot("explorer-watching")

    lab.click("Play this variant")
    lab.wait_until("explorer.table.seats == ('human',)")
    assert lab.eval("explorer.table.match.game.toughness") == 1
    assert not lab.errors


def test_the_controls_stay_live_a_refusal_is_explained_and_it_all_fits(lab):
    page = lab.start(OPEN.format("pw.ZombiePack(players=2), games=20_000")).page
    lab.dark()
    page.get_by_text("Sharpening").wait_for()
    press_slider(lab, "players", "ArrowRight")
    assert "treehouse" in page.locator(".pw-answers .pw-refusal").inner_text().lower()
    assert page.locator(".pw-option-players .pw-fault").is_visible()
    assert lab.eval("explorer.results") is None
    lab.screenshot("explorer-impossible")

    page.locator(".pw-option-treehouse input").click()
    lab.wait_until("len(explorer.results or ()) > 50")
    assert lab.eval("explorer.results.game.players") == 3
    assert page.locator(".pw-answers .pw-refusal").count() == 0
    lab.click("Stop")
    page.get_by_text("Stopped.").wait_for()
    lab.screenshot("explorer-dark")

    page.set_viewport_size({"width": 700, "height": 1500})
    overflow = "root => root.scrollWidth - root.clientWidth"
    lab.wait_until(lambda: page.locator(".pw-root").first.evaluate(overflow) <= 0)
    lab.screenshot("explorer-narrow")
    check_that_it_fits_a_laptop_and_nothing_jumps(lab)
    assert not lab.errors


def check_that_it_fits_a_laptop_and_nothing_jumps(lab):
    """In a notebook that is already open, because opening one takes longer than the check."""
    page = lab.page
    page.set_viewport_size({"width": 1366, "height": 768})
    lab.run_instead(OPEN.format("pw.SwagCon(players=6), games=4"))
    page.evaluate("jupyterapp.shell.expandLeft()")
    page.get_by_text(re.compile("^4 games, by")).wait_for()

    def places():
        parts = ".pw-root, .pw-settings, .pw-option-pawn_dice, .pw-outcomes, .pw-lengths"
        return page.locator(parts).evaluate_all(
            """parts => parts.map(part => part.getBoundingClientRect()).map(
                (box, _, [root]) => [box.top, box.bottom].map(y => Math.round(y - root.top)))"""
        )

    before = places()
    assert all(bottom <= before[0][1] <= 620 for _, bottom in before)
    dice = page.locator(".pw-option-pawn_dice input")
    for typed, answer in (("99", "This cannot be played."), ("6, 6", "^4 games of each")):
        dice.fill(typed)
        dice.press("Enter")
        page.get_by_text(re.compile(answer)).wait_for()
        assert places() == before

    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": 420, "height": 768})
    spills = "parts => parts.some(part => part.scrollWidth > part.clientWidth + 1)"
    lab.wait_until(lambda: not page.locator(".pw-root, .pw-scrolling").evaluate_all(spills))
    lab.screenshot("explorer-phone")


AWKWARD = """import piecepack_widgets as pw
class Awkward(pw.PieceHack):
    most_cards_in_the_hand_at_the_end_of_each_turn = pw.option(5, "Cards.", 0, 10)
    chance = pw.option(0.0005, "A meteor.", 0.0, 0.002)
    def measure(self, state):
        return {"money": 1234567.0 * state.round}
older, explorer = globals().get("explorer"), pw.explore(Awkward, games=20_000)
explorer"""


def test_long_names_and_numbers_fit_typing_counts_and_a_rerun_stops_the_old_run(lab):
    page = lab.start(AWKWARD.replace("1234567.0", "__import__('time').sleep(0.01) or 1e7")).page
    page.get_by_text("Sharpening").wait_for()
    lab.run_instead(AWKWARD.replace("20_000", "40"))
    page.get_by_text(re.compile("^40 games, by")).wait_for()
    assert "its cell was run again" in lab.eval("str(older._status.value)")

    page.locator(".pw-option-chance input").fill("1.234e-5")
    page.locator(".pw-explorer-title").click()
    page.get_by_text(re.compile("^40 games of each")).wait_for()
    assert lab.eval("explorer.game.chance") == 1.234e-5
    spills = "parts => parts.some(part => part.scrollWidth > part.clientWidth + 1)"
    assert not page.locator(".pw-field, .pw-ranged input, .pw-charts td").evaluate_all(spills)
    assert all(each.bounding_box()["width"] > 40 for each in page.locator(".noUi-base").all())
    assert not lab.errors
