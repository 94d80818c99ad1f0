"""Which moves are shown with odds."""

import piecepack_widgets as pw
from piecepack_widgets.sitting.offer import Offer


def test_a_roll_that_was_due_anyway_lends_a_move_no_odds():
    match = pw.Match(pw.SwagCon, position={"hands": ["mask"], "pawns": ["f4", "g4"]})
    offer = Offer(match.game, match.state, pw.View(0, match.names, acting=True))
    odds = {str(move): offer.odds(pw.Action([move])) for move in match.moves()}
    assert odds["roll"]
    assert odds["use mask heart"] is None
