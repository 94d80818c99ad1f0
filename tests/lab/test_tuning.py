"""Which settings a tuning tries, and what it says of the rest."""

import pytest

import piecepack_widgets as pw
from tests.lab.toys import END, Race


class Marathon(Race):
    """Most settings are won always or never, so the way to an even game is no slope."""

    players = pw.option(1, "One runs.", 1, 1)
    goal = pw.option(11, "The distance to run.", 1, 100)

    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        if state.outcome:
            won = state.places[0] >= self.goal
            state.outcome = pw.Outcome("win" if won else "loss", (0,) * won, END)


@pytest.mark.parametrize("seed", range(3))
def test_tuning_finds_a_narrow_target_of_two_options(seed):
    target = {"win_rate": (0.35, 0.65), "rounds": 8}
    tuning = pw.tune(Marathon, ["goal", "laps"], target, games=60, seed=seed)
    assert tuning.options["laps"] == 8
    assert tuning.options["goal"] in (27, 28, 29, 30)  # eight dice make 28 on average


def test_a_tuning_of_one_option_is_plotted_along_it():
    plot = pw.tune(Marathon, {"goal": [5, 10, 15]}, {"win_rate": 0.5}, games=20).plot()
    assert plot.axes[0].get_xlabel() == "goal"
    assert sorted(plot.axes[0].lines[0].get_xdata()) == [5, 10, 15]


def test_a_tuning_begins_with_the_game_as_it_is():
    tuning = pw.tune(Marathon(goal=12), ["goal", "laps"], {"rounds": 20}, games=5, trials=1)
    assert tuning.options == {"goal": 12, "laps": 3}


def test_a_tuning_does_not_ask_for_trials_that_cannot_help():
    told = repr(pw.tune(Race, {"players": [1, 2]}, {"win_rate_turn_2": 0.05}, games=30))
    assert "1 setting could not be played" in told
    assert "Raise trials" not in told


def test_refused_settings_do_not_use_up_the_trials():
    class Capped(Marathon):
        def settle(self):
            if self.goal + self.laps > 40:
                raise ValueError("That is too much.")
            return {}

    tuning = pw.tune(Capped, ["goal", "laps"], {"win_rate": 0.5, "rounds": 25}, games=10, trials=20)
    assert len(tuning.trials) == 20


def test_every_choice_is_tried():
    class Shod(Marathon):
        shoes = pw.option("a", "The make.", choices=tuple("abcdefghijkl"))

    tuning = pw.tune(Shod, ["goal", "shoes"], {"win_rate": 0.5}, games=10)
    assert tuning.trials.shoes.nunique() == 12
