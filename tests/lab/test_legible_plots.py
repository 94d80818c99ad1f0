"""Plots of awkward runs say what they show, and keep their labels apart."""

from itertools import combinations

import pytest

import piecepack_widgets as pw
from tests.lab.toys import Race


class Dialled(Race):
    dial = pw.option(1.0, "It does nothing.")


def test_a_plot_says_when_its_shares_are_of_the_finished_games():
    cut, whole = (pw.simulate(pw.PieceHack, games=20, max_rounds=n).plot() for n in (18, 500))
    assert "finished games" in cut.axes[0].get_xlabel()
    assert "finished" not in whole.axes[0].get_xlabel()
    swept = pw.sweep(pw.PieceHack, {"health": [2, 3]}, games=20, max_rounds=18).plot()
    assert "of the finished games" in swept.description


@pytest.mark.parametrize(
    "values",
    [[0, 0.0002, 0.0004, 0.0006, 0.0008, 0.001], [1, 2, 5, 10, 100, 1000], [1.0000001, 1.0000002]],
)
def test_a_sweeps_ticks_differ_and_do_not_touch(values):
    plot = pw.sweep(Dialled, {"dial": values}, games=3).plot("rounds", "moves", "win_rate")
    plot.png()
    axes = plot.axes[0]
    low, high = axes.get_xlim()
    ticks = [each for each in axes.get_xticklabels() if low <= each.get_position()[0] <= high]
    assert len({each.get_text() for each in ticks}) == len(ticks) > 1
    boxes = [each.get_window_extent() for each in ticks]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert axes.get_xscale() == ("log" if 1000 in values else "linear")


def test_a_wide_intervals_figure_keeps_off_the_names_of_the_rows():
    plot = pw.simulate(Race(players=2), games=2).plot()
    plot.png()
    axes = plot.axes[0]
    names = [each.get_window_extent() for each in axes.get_yticklabels()]
    assert axes.texts
    assert not any(each.get_window_extent().count_overlaps(names) for each in axes.texts)
