import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import greedy_bot
from tests.games.swagcon.helpers import last_position


@pytest.mark.long
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_greedy_games_end_within_100_rounds(players):
    game = pw.SwagCon(players=players)
    assert sum(bool(last_position(game, greedy_bot, seed).outcome) for seed in range(100)) >= 97
