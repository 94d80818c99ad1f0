"""Greedy bots finish their games."""

import pytest

from piecepack_widgets import ShambleCon
from tests.games.shamblecon.helpers import last_state


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3, 4])
def test_nine_games_in_ten_end_within_500_rounds(players):
    game = ShambleCon(players=players)
    assert sum(bool(last_state(game, seed, rounds=500).outcome) for seed in range(100)) >= 90
