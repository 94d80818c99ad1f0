"""What clicks cost, and what must hold of them in every game."""

import random
import statistics

import pytest

import piecepack_widgets as pw
from piecepack_widgets.sitting.offer import Offer
from tests.benchmarks.turns import clicked_turns
from tests.teaching.clicks import _clickable
from tests.widgets.hands import buttons, press

FULLEST = [
    pw.PieceHack(),
    pw.ZombiePack(players=2),
    pw.ShambleCon(players=4),
    pw.SwagCon(players=6),
]


def test_a_swagcon_turn_that_plays_no_card_takes_three_clicks():
    turns = clicked_turns(pw.SwagCon(), 0, most=12)
    plain = sorted(turn.clicks for turn in turns if not turn.uses_swag)
    assert plain[len(plain) // 2] == 3
    assert plain[-1] <= 4, "swag for the turn's end asks for one more"


def test_a_shamblecon_action_takes_one_click():
    turns = [turn for turn in clicked_turns(pw.ShambleCon(), 0, most=24) if turn.actions]
    assert statistics.mean((t.clicks - t.endings) / t.actions for t in turns) < 1.05


def offers(match):
    """The offer under each selection that clicks can make."""
    selections = [None]
    for selected in selections:
        offer = Offer(match.game, match.state, pw.View(match.seat, match.names, True, selected))
        clicks = [action for action, *_ in _clickable(offer)]
        selections += {a.select for a in clicks if not a.moves} - {*selections}
        yield offer, clicks


@pytest.mark.parametrize("game", FULLEST, ids=lambda game: game.title)
def test_every_move_has_a_click_of_its_own_that_a_finger_can_hit(game):
    match, rng = pw.Match(game, 2), random.Random(2)
    while not match.outcome and len(match.history) < 900:
        if rng.random() < 0.06 or len(match.history) < 12:
            alone = set()
            for offer, clicks in offers(match):
                ids = {None, *(piece.id for piece in offer.scene.pieces)}
                assert {action.piece for action in clicks} <= ids
                assert all(min(spot.width, spot.height) >= 0.4 for spot in offer.targets)
                assert len(offer.scene.prompt) <= 110
                # The turn may pass before it comes to a last "end turn".
                ways = ([m for m in a.moves[1:] if str(m) != "end turn"] for a in clicks)
                alone |= {
                    a.moves[0] for a, rest in zip(clicks, ways, strict=True) if a.moves and not rest
                }
            assert alone == set(match.moves())
        match.play(
            game.greedy(match.state, rng) if rng.random() < 0.9 else rng.choice(match.moves())
        )


def test_a_move_in_words_has_the_name_of_its_own_click_and_not_of_one_that_passes_it():
    table = pw.play(pw.Match(pw.ZombiePack, position={"town": "1z z.", "steps": 3}))
    press(table, "Play in words")
    assert {"Attack the zombie east", "Attack the zombie south"} <= {*buttons(table)}
    table.close()
