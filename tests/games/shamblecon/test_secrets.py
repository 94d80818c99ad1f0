"""With secret objectives, two positions that differ only in hidden cards must look the same."""

from itertools import islice
from random import Random

import pytest

from piecepack_widgets import Match, Referee, ShambleCon, View
from piecepack_widgets.match.odds import odds_of
from tests.games.shamblecon.helpers import pass_turn, play_out, set_up

SECRET = {"secret_objectives": True}


def seen_by(game, state, seat):
    names = game.seat_names
    view = View(seat, names, acting=seat == state.seat)
    seen = [game.scene(state, view), game.describe(state, view)]
    if seat is not None:
        seen.append(game.progress(state, seat))
    if view.acting and not state.outcome:
        tried = [move for action in seen[0].actions() for move in action.moves[:1]]
        move = game.greedy(state, Random(0))
        seen += [[repr(game.why_not(state, move)) for move in tried], game.moves(state), move]
        seen.append(odds_of(game, state, move, names))
    return seen


def redealt(game, state, seat, seed):
    twin = state.copy()
    game.redeal(twin, seat, Referee(seed))
    return twin


@pytest.mark.parametrize("players", [2, 3, 4])
def test_nothing_that_a_seat_sees_or_does_depends_on_hidden_cards(players):
    game, changed = ShambleCon(players=players, **SECRET), 0
    for at, (state, _) in enumerate(islice(play_out(game, players), 0, None, 13)):
        for seat in (state.seat, (state.seat + 1) % players, None):
            twin = redealt(game, state, seat, at)
            changed += twin.cards != state.cards
            assert not list(game.faults(twin))
            assert seen_by(game, twin, seat) == seen_by(game, state, seat)
            assert redealt(game, twin, seat, 99) == redealt(game, state, seat, 99)
    assert changed > 20


def test_the_deal_is_not_logged():
    game = ShambleCon(**SECRET)
    one, other = (Match(game, seed=0, draws=[*cards]) for cards in ("ABFCDH", "EKJGML"))
    assert one.log == other.log
    assert "secret-cards" in [event.rule.id for event in one.log]
    assert one._repr_png_() == other._repr_png_()


def test_you_see_your_own_cards_and_a_rivals_from_the_attempt_on():
    match = set_up(SECRET, pawns="F")
    assert "Pizza (B) at" in match.describe(0)
    assert "Sandbox (F) at" not in match.describe(1)
    match.play("attempt F", rolls=[1])
    while not match.state.done[0]:
        assert "Sandbox (F) at" in match.describe(1)
        pass_turn(match)
    assert "Sandbox (F) at" in match.describe()
    assert "Pizza (B) at" not in match.describe(1)


def test_a_hidden_card_could_be_any_that_the_seat_has_not_seen():
    match = set_up(SECRET | {"players": 3}, done=["", "", "E"])
    game = match.game
    companies = {redealt(game, match.state, 0, seed).cards[1][0] for seed in range(40)}
    assert set(companies) == set("CGI")


def test_open_cards_are_never_dealt_again():
    match = set_up()
    assert not match.game.has_secrets
    assert redealt(match.game, match.state, None, 0) == match.state
