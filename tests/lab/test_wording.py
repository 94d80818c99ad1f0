"""One of a thing is singular."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets.lab.statistics import Estimate
from piecepack_widgets.lab.wording import value_text
from tests.lab.toys import Race


@pytest.mark.parametrize(
    ("value", "reach", "told"),
    [
        (0.012, 0.04, "+1 point"),
        (-0.01, 0.04, "-1 point"),
        (0.01, 0.004, "+1.0 points"),
        (0.11, 0.04, "+11 points"),
        (0, 0.04, "0 points"),
    ],
)
def test_a_change_of_one_point(value, reach, told):
    estimate = Estimate(value, value - reach, value + reach, 100)
    assert value_text(estimate, "rate", change=True) == told


def test_a_limit_of_one_round():
    told = repr(pw.simulate(Race, games=50, max_rounds=1))
    assert "did not finish in 1 round." in told
    assert "1 rounds" not in told


def test_one_bot_is_named_once_though_the_number_of_players_differs():
    told = repr(pw.compare(pw.ZombiePack(players=2), pw.ZombiePack(), "random", games=2))
    assert "the random bot" in told
    assert "bots before" not in told
