import asyncio
import base64
import collections
import io
import os
import re
import time

import ipywidgets as w
import joblib
import pandas as pd
import pytest

import piecepack_widgets as pw
from piecepack_widgets.sitting import acts
from piecepack_widgets.widgets.explorer import explorer as explorer_module
from tests.lab.test_unusual_games import Marker
from tests.lab.toys import Race, Wait
from tests.widgets.hands import control, press, words


def in_a_kernel(test):
    """Widgets work in slices on the running event loop."""

    def run():
        asyncio.run(asyncio.wait_for(test(), 120))

    return run


async def settled(explorer):
    while explorer._timers:
        await asyncio.sleep(0.01)


def set_option(explorer, name, value):
    explorer._form.controls[name].value = str(value) if type(value) in (int, float) else value


def downloaded(explorer):
    files = []
    explorer._page.download = lambda name, contents: files.append(contents)
    explorer._download.click()
    return pd.read_csv(io.BytesIO(files[0]))


def has_the_rows(explorer, report):
    expected = pd.read_csv(io.StringIO(report.to_csv()))
    return downloaded(explorer)[expected.columns].equals(expected)


@in_a_kernel
async def test_it_says_which_seat_counts_as_first_where_that_changes():
    for game, is_said in ((Marker(length=2), True), (Race, False)):
        await settled(explorer := pw.explore(game, games=20))
        assert ("changes during play" in explorer._charts.value) == is_said


@in_a_kernel
async def test_it_ends_with_the_figures_that_compare_gives():
    explorer = pw.explore(Race, games=300)
    set_option(explorer, "head_start", 4)
    await settled(explorer)
    expected = pw.compare(Race, Race(head_start=4), games=300)
    pd.testing.assert_frame_equal(explorer.results.frame, expected.after.frame)
    assert has_the_rows(explorer, expected)
    assert explorer._found.findings[0].text == expected.findings[0].text
    assert "As written" in explorer._charts.value
    explorer._found._rows.children[0].children[1].click()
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
    assert not explorer._found.findings
    set_option(explorer, "laps", 2)
    assert explorer.results is None
    assert explorer._download.disabled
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
    assert "needs a &lt;rival&gt;" in explorer._form._notes["players"].value
    assert explorer._play.disabled
    assert not explorer._timers
    explorer._form.reset()
    await settled(explorer)
    assert (explorer._trouble.value, len(explorer.results)) == ("", 20)
    assert "As given" in explorer._charts.value
    assert "rival" not in explorer._form._notes["players"].value
    explorer.close()


@in_a_kernel
async def test_other_bots_play_both_variants():
    explorer = pw.explore(Race, bots=lambda game, state, rng: game.moves(state)[0], games=30)
    set_option(explorer, "players", 2)
    explorer._bot.value = "random"
    await settled(explorer)
    assert has_the_rows(explorer, pw.compare(Race, Race(players=2), "random", 30))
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


@in_a_kernel
async def test_a_download_during_a_run_has_the_games_plotted_and_says_what_they_are():
    explorer = pw.explore(Race, games=20_000)
    set_option(explorer, "laps", 30)
    for games in (1, 200):
        while len(explorer.results or ()) < games:
            await asyncio.sleep(0.01)
        rows = downloaded(explorer)
        assert rows.option_laps.value_counts().to_dict() == dict.fromkeys(
            (3, 30), len(explorer.results)
        )
    assert set(rows.bots) == {"greedy bots"}
    explorer.close()


@in_a_kernel
async def test_a_long_run_goes_to_every_core_and_gives_the_same_rows():
    def slow_pid(state):
        time.sleep(0.01)
        return os.getpid()

    explorer = pw.explore(Race, games=500, metrics={"pid": slow_pid})
    await settled(explorer)
    frame = explorer.results.frame
    assert frame.pop("pid").nunique() > 1 or joblib.cpu_count() == 1
    pd.testing.assert_frame_equal(frame, pw.simulate(Race, games=500).frame)
    explorer.close()


HANDICAP = collections.Counter(stride=0)  # no look at the code sees into it
RARE_BONUS = 0


class Handicapped(Race):
    def stride(self, state):
        return HANDICAP["stride"] * (state.seat == 0) + RARE_BONUS * (state.places[:2] == [12, 2])


@pytest.mark.parametrize("what", ["a dict", "a constant that seldom counts"])
def test_the_baseline_is_played_again_after_the_rules_have_changed(monkeypatch, what):
    async def run():
        explorer = pw.explore(Handicapped, games=40)
        await settled(explorer)
        old = explorer._base._batch
        set_option(explorer, "head_start", 1)
        await settled(explorer)
        assert explorer._base._batch is old
        if what == "a dict":
            monkeypatch.setitem(HANDICAP, "stride", 3)
        else:
            monkeypatch.setitem(globals(), "RARE_BONUS", 9)
        set_option(explorer, "head_start", 2)
        await settled(explorer)
        assert explorer._base._batch is not old
        assert has_the_rows(explorer, pw.compare(Handicapped, Handicapped(head_start=2), games=40))
        assert "two versions" not in explorer._charts.value
        explorer.close()

    asyncio.run(run())


def test_an_explorer_says_that_it_keeps_a_class_that_was_defined_again(monkeypatch):
    async def run():
        explorer = pw.explore(Handicapped, games=5)
        await settled(explorer)
        assert "defined again" not in explorer._charts.value
        monkeypatch.setitem(globals(), "Handicapped", type("Handicapped", (Race,), {}))
        set_option(explorer, "laps", 2)
        await settled(explorer)
        assert explorer._charts.value.count("Handicapped has been defined again") == 1
        explorer.close()

    asyncio.run(run())


def test_a_change_of_the_rules_in_mid_run_is_pointed_out(monkeypatch):
    async def run():
        explorer = pw.explore(Handicapped, games=20_000)
        while not explorer.results:
            await asyncio.sleep(0.01)
        monkeypatch.setitem(HANDICAP, "stride", 3)
        explorer._toggle.click()
        assert "may mix two versions of the rules" in explorer._charts.value
        explorer.close()

    asyncio.run(run())


def test_workers_that_lack_a_change_to_a_dict_add_no_games(monkeypatch):
    monkeypatch.setitem(HANDICAP, "stride", 3)

    async def run():
        slow = {"slow": lambda _: time.sleep(0.012)}
        explorer = pw.explore(Handicapped, games=20_000, metrics=slow)
        async with asyncio.timeout(120):  # workers may be slow to start
            while not explorer.results or explorer._base.can_be_sent:
                await asyncio.sleep(0.05)
        await asyncio.sleep(0.3)
        explorer._toggle.click()
        expected = pw.simulate(Handicapped, games=len(explorer.results)).frame
        pd.testing.assert_frame_equal(explorer.results.frame.drop(columns="slow"), expected)
        explorer.close()

    asyncio.run(run())


@in_a_kernel
async def test_a_run_from_a_position_says_so():
    match = pw.Match(pw.ZombiePack(players=2), 1)
    match.play("start northwest")
    match.play("start southeast")
    explorer = pw.explore(match, "greedy", 5)
    await settled(explorer)
    assert "5 games, from the position after 2 moves, by greedy bots" in explorer._status.value
    assert set(downloaded(explorer).start) == {"the position after 2 moves"}
    set_option(explorer, "players", 1)
    assert "Its move 2, “start southeast”, would be refused" in explorer._trouble.value
    explorer.close()


@in_a_kernel
async def test_a_name_that_is_listed_twice_is_refused():
    explorer = pw.explore(pw.SwagCon, games=1)
    set_option(explorer, "chits", explorer._form.controls["chits"].value + "\nCoffee: 2")
    assert "“coffee” is listed twice" in explorer._trouble.value
    explorer.close()


def test_a_run_says_why_it_stopped_and_other_cells_do_not_use_up_its_time(monkeypatch):
    monkeypatch.setattr(explorer_module, "_LONGEST_RUN", 0.35)

    async def run():
        explorer = pw.explore(Race(laps=30), games=20_000)
        await asyncio.sleep(0.09)
        time.sleep(0.5)  # another cell
        played = explorer._played
        await settled(explorer)
        assert len(explorer.results) > played
        assert "Paused after a minute of play." in explorer._status.value
        explorer.close()

    asyncio.run(run())


@pytest.mark.parametrize("default", [1.0, 0.004, 1 / 3])
def test_a_slider_leaves_a_value_that_nobody_touched(default):
    class Weighted(Race):
        weight = pw.option(default, "How much.", 0, 3)

    explorer = pw.explore(Weighted)
    slider = control(explorer, "Weight")
    set_option(explorer, "laps", 4)
    assert explorer.game.weight == default
    slider.value = 70  # stops
    assert explorer.game.weight == 0.7
    explorer.close()


@in_a_kernel
async def test_a_fraction_in_a_whole_numbers_box_is_refused_and_not_rounded():
    class Staked(Race):
        stake = pw.option(2, "How much.")

    explorer = pw.explore(Staked, games=1)
    set_option(explorer, "stake", 2.5)
    assert "Stake must be a whole number, not \u201c2.5\u201d." in explorer._trouble.value
    set_option(explorer, "stake", 3)
    assert repr(explorer.game) == "Staked(stake=3)"
    explorer.close()


def test_a_deleted_count_is_none_of_that_kind():
    explorer = pw.explore(pw.SwagCon)
    lines = explorer._form.controls["chits"].value.splitlines()
    set_option(explorer, "chits", "\n".join(each for each in lines if "rocket" not in each).title())
    assert explorer.game == pw.SwagCon(chits={"rocket": 0})
    explorer.close()


def test_the_variant_is_played_against_the_chosen_bot_and_the_caption_follows_the_table():
    explorer = pw.explore(Race(players=2), bots="random")
    set_option(explorer, "laps", 5)
    explorer._play.click()
    assert explorer.table.seats == ("human", "random")
    assert "Laps 5" in explorer._side._caption.value
    explorer.table._act(acts.Open(pw.Match(Race(laps=9)), "human"))
    assert "Laps 9" in explorer._side._caption.value
    explorer.close()


@in_a_kernel
async def test_it_explores_from_a_position():
    match = pw.Match(Race(players=2), seed=1)
    match.play("run", rolls=[6])
    explorer = pw.explore(match, games=100)
    set_option(explorer, "laps", 1)
    await settled(explorer)
    assert set(explorer.results.frame.distance) == {6}
    explorer._play.click()
    assert explorer.table.seats == ("greedy", "human")
    assert explorer.table.match.history == match.history
    explorer.close()


@in_a_kernel
async def test_every_finding_is_counted_and_can_be_shown_with_the_changes_first():
    explorer = pw.explore(Race(players=2, head_start=4), games=300, metrics={"far": sum_of_places})
    set_option(explorer, "laps", 9)
    await settled(explorer)
    told = [finding.text for finding in explorer._found.findings]
    is_about_variant = [text.startswith("In the variant: ") for text in told]
    assert is_about_variant == sorted(is_about_variant)
    assert {*is_about_variant} == {False, True}
    assert f"{len(told)} findings below" in explorer._status.value
    assert told[-1] not in words(explorer)
    press(explorer, f"Show {len(told) - 3} more")
    assert all(text in words(explorer) for text in told)
    explorer.close()


def sum_of_places(state):
    return sum(state.places)


@pytest.mark.parametrize(("before", "after"), [(2, 4), (4, 2)])
def test_every_place_has_a_row_and_its_fair_share_whichever_side_has_more_players(before, after):
    async def run():
        explorer = pw.explore(Race(players=before), games=40)
        set_option(explorer, "players", after)
        await settled(explorer)
        assert "Fourth player wins" in words(explorer)
        assert len(re.findall(r"\d+% is fair", words(explorer))) == before + after
        explorer.close()

    asyncio.run(run())
    plot = pw.compare(Race(players=before), Race(players=after), games=40).plot()
    assert "Fourth player wins" in [label.get_text() for label in plot.axes[0].get_yticklabels()]


class Prized(Race):
    prize = pw.option(1000, "What a round pays.", 0, 100_000)
    is_faulty = pw.option(False, "Whether a late game raises.")

    def setup(self, ref):
        if ref.pick(range(20)) == 7 and self.is_faulty:
            raise KeyError("a late game")
        return super().setup(ref)

    def measure(self, state):
        return {"pay": self.prize * state.round}


@in_a_kernel
async def test_a_change_that_shows_or_raises_is_not_said_never_to_have_come_into_play():
    explorer = pw.explore(Prized, "random", games=200)
    set_option(explorer, "prize", 2000)
    await settled(explorer)
    assert "The change shows in 'pay'" in words(explorer)
    explorer._form.reset()
    set_option(explorer, "is_faulty", True)
    await settled(explorer)
    assert explorer.results.partial
    assert "Caution" not in words(explorer)
    explorer.close()


def test_slow_bots_are_called_slow(monkeypatch):
    monkeypatch.setattr(explorer_module, "_SLOW_START", 0.05)

    def dawdling(game, state, rng):
        time.sleep(0.02)
        return game.moves(state)[0]

    async def run():
        explorer = pw.explore(Race(laps=30), dawdling, games=1)
        while "These bots are slow" not in explorer._status.value:
            assert explorer._timers
            await asyncio.sleep(0.01)
        explorer.close()

    asyncio.run(run())


def test_a_typed_number_is_played_as_it_is_or_refused_and_the_slider_follows():
    class Weighted(Race):
        weight = pw.option(1234.5, "How much.", 0.0, 1e6)

    explorer = pw.explore(Weighted)
    assert explorer._form.controls["weight"].value == "1234.5"
    for typed in (0.004, 250_001.0):
        set_option(explorer, "weight", typed)
        assert explorer.game.weight == typed
    assert control(explorer, "Weight").value == 25  # of a hundred stops
    set_option(explorer, "weight", "0,5")
    assert "Weight must be a number, not “0,5”." in explorer._trouble.value
    set_option(explorer, "weight", "1e-3")
    set_option(explorer, "laps", 99)
    assert "Laps must be at most 30." in explorer._trouble.value
    control(explorer, "Laps").value = 29
    assert (explorer.game.laps, explorer._trouble.value) == (29, "")
    explorer.close()


class Unlosable(Race):
    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        if state.outcome:
            state.outcome = pw.kit.highest(state.places, state.outcome.rule)


@in_a_kernel
async def test_a_lone_players_wins_have_a_row_beside_a_game_for_two():
    explorer = pw.explore(Unlosable(players=2), games=40)
    set_option(explorer, "players", 1)
    await settled(explorer)
    assert 'data-metric="win_rate"' in explorer._charts.value
    explorer.close()


def test_an_option_that_is_not_set_has_an_empty_box():
    class Capped(Race):
        cap = pw.option(None, "The most.", 1, 9)

    explorer = pw.explore(Capped)
    assert explorer._form.controls["cap"].value == ""
    for typed, played in (("1", 1), ("", None)):
        set_option(explorer, "cap", typed)
        assert explorer.game.cap == played
    explorer.close()


@pytest.mark.parametrize("high", [10**400, float("inf")], ids=["huge", "infinite"])
def test_a_range_that_no_slider_can_span_gets_a_box(high):
    class Vast(Race):
        stake = pw.option(2, "How much.", 0, high)

    explorer = pw.explore(Vast)
    set_option(explorer, "stake", 10**20)
    assert explorer.game.stake == 10**20
    explorer.close()
