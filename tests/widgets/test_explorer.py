import asyncio
import base64
import re

import ipywidgets as w
import pandas as pd
import pytest

import piecepack_widgets as pw
from tests.lab.toys import Race, Wait


def in_a_kernel(test):
    """Widgets work in slices on the running event loop."""

    def run():
        asyncio.run(asyncio.wait_for(test(), 120))

    return run


async def settled(explorer):
    while explorer._timers:
        await asyncio.sleep(0.01)


def set_option(explorer, name, value):
    explorer._form.controls[name].value = value


def downloaded(explorer):
    return base64.b64decode(re.search('base64,([^"]*)', explorer._download.value)[1]).decode()


@in_a_kernel
async def test_it_ends_with_the_figures_that_compare_gives():
    explorer = pw.explore(Race, games=300)
    set_option(explorer, "head_start", 4)
    await settled(explorer)
    expected = pw.compare(Race, Race(head_start=4), games=300)
    pd.testing.assert_frame_equal(explorer.results.frame, expected.after.frame)
    assert downloaded(explorer) == expected.to_csv()
    assert explorer._findings[0].text == expected.findings[0].text
    assert "As written" in explorer._charts.value
    explorer._finding_rows[0].children[1].click()
    await settled(explorer)
    assert explorer.table.match.variations == [expected.findings[0].match().history]
    assert explorer._failure.value == ""
    explorer.close()


@in_a_kernel
async def test_a_new_setting_cancels_the_old_run():
    explorer = pw.explore(Race, games=20_000)
    set_option(explorer, "laps", 30)
    while not explorer.results:
        await asyncio.sleep(0.01)
    old, played = explorer._variant, len(explorer._variant)
    assert explorer.results.partial
    assert explorer._findings == []
    set_option(explorer, "laps", 2)
    assert explorer.results is None
    assert "href" not in explorer._download.value
    while not explorer.results:
        await asyncio.sleep(0.01)
    assert len(old) == played
    assert set(explorer.results.frame.rounds) == {2}
    explorer._toggle.click()
    assert not explorer._timers
    assert "Stopped" in explorer._status.value
    explorer.close()


@in_a_kernel
async def test_an_impossible_setting_is_explained_and_can_be_undone():
    explorer = pw.explore(Race(head_start=1), games=20)
    set_option(explorer, "players", 1)
    assert "Head start needs a &lt;rival&gt;." in explorer._trouble.value
    assert explorer._play.disabled
    assert not explorer._timers
    explorer._form.reset()
    await settled(explorer)
    assert (explorer._trouble.value, len(explorer.results)) == ("", 20)
    assert "As given" in explorer._charts.value
    explorer.close()


@in_a_kernel
async def test_other_bots_play_both_variants():
    explorer = pw.explore(Race, bots=lambda game, state, rng: game.moves(state)[0], games=30)
    set_option(explorer, "players", 2)
    explorer._bot.value = "random"
    await settled(explorer)
    assert downloaded(explorer) == pw.compare(Race, Race(players=2), "random", 30).to_csv()
    explorer.close()


@in_a_kernel
async def test_a_fault_in_the_rules_is_shown_each_time():
    class Broken(Wait):
        def apply(self, state, move, ref):
            raise KeyError("no such tile")

    explorer = pw.explore(Broken)
    for _ in range(2):
        await settled(explorer)
        assert "no such tile" in explorer._failure.value
        explorer._toggle.click()
    explorer.close()


@in_a_kernel
async def test_games_that_never_finish_and_odd_names_are_drawn_safely():
    explorer = pw.explore(Race, games=5, max_rounds=1, metrics={"<b>": lambda state: -1})
    set_option(explorer, "laps", 4)
    await settled(explorer)
    assert "5 games did not finish" in explorer._charts.value
    assert not re.search("nan|<b>", explorer._charts.value + explorer._details.value)
    assert explorer._failure.value == ""
    explorer.close()


@in_a_kernel
async def test_closing_frees_every_widget_and_table():
    before = set(w.widgets.widget._instances)
    explorer = pw.explore(pw.PieceHack, games=10)
    await settled(explorer)
    for button in (*explorer._watches, explorer._play):
        button.click()
        await settled(explorer)
        assert explorer.table is not None
    explorer.close()
    assert set(w.widgets.widget._instances) <= before


def test_with_no_kernel_it_is_a_picture_and_a_line_of_text():
    explorer = pw.explore(pw.PieceHack(health=2))
    data, _ = explorer._repr_mimebundle_()
    assert data["text/plain"].startswith("The explorer for PieceHack (health=2). Options: health,")
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    explorer.close()


@pytest.mark.parametrize("arguments", [{"games": 10**6}, {"bots": ["greedy"] * 4}, {"bots": "x"}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))[:3]):
        pw.explore(Race, **arguments)
