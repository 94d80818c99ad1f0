from random import Random

import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import greedy_bot, random_bot
from piecepack_widgets.engine.scene import as_action
from piecepack_widgets.games.swagcon import art
from tests.games.swagcon.helpers import at, play, turns


def scene_of(match, selected=None):
    return match.game.scene(match.state, pw.View(match.seat, match.names, True, selected))


def lit(match, scene):
    """The legal actions at each place."""
    found = {}
    for spot in scene.spots:
        place = match.game.hall.place_at[int(spot.x), int(spot.y)]
        for action in map(as_action, spot.attempts):
            if not action.moves or match.why_not(action.moves[0]) is None:
                found.setdefault(place, []).append(action)
    return found


def click(match, place, selected=None):
    (action,) = lit(match, scene_of(match, selected))[place]
    for move in action.moves:
        match.play(move)
    return action.select


def test_one_click_walks_to_a_booth_and_collects():
    match = at(roll=[1, 2, 1])
    (action,) = lit(match, scene_of(match))["H"]
    assert action.label == "Walk to booth H and collect the Magnet (3 steps)"
    assert action.preview
    click(match, "H")
    assert match.state.hands[0] == {"magnet": True}


def test_a_booth_can_be_entered_without_collecting():
    match = at(roll=[2, 2, 1])
    (button,) = [b for b in scene_of(match).buttons if b.label == "Enter without collecting"]
    click(match, "H", button.select)
    assert (match.state.pawns[0], match.state.hands[0], match.state.pawn_steps) == ("H", {}, 1)


def test_a_route_spends_an_ability_only_when_it_must():
    match = at(pawns=["c3"], hands=["compass"], roll=[1, 1, 1])
    places = lit(match, scene_of(match))
    assert places["d4"][0].label == "Walk to d4 (2 steps)"
    assert places["e4"][0].label == "Walk to e4 (2 steps, with the Compass)"


def test_a_crowd_is_placed_a_half_at_a_time():
    match = at(crowds=["c9 d9"], roll=[1, 1, 6], phase="crowd")
    half = click(match, "f9")
    others = lit(match, scene_of(match, half))
    assert set(others) == {"e9", "g9", "f10", "M"}
    assert all(action.preview for (action,) in others.values())
    click(match, "f10", half)
    assert match.state.crowds[0] == ("f9", "f10")


def test_a_click_on_a_crowd_booth_goes_for_the_chit():
    match = at(crowds=["h9 h10"], roll=[1, 1, 4], phase="crowd")
    click(match, "j10", click(match, "U"))
    assert match.state.crowd_chits[0] == ("U",)


def test_cards_say_why_they_cannot_be_used():
    match = at(hands=["rocket clock trophy magnet"], used=["mask"])
    cards = {card.title: card for card in scene_of(match).hand}
    assert match.why_not(cards["Rocket"].attempts[0]).text == "Your pawn is not in a booth."
    assert "end of your turn" in match.why_not(cards["Clock"].attempts[0]).text
    assert (cards["Trophy"].note, cards["Mask"].spent) == ("Never played.", True)
    assert cards["Rocket"].note == "", "a note would hide the refusal"
    assert cards["Magnet"].attempts[0].select


def test_pieces_keep_their_ids_and_a_pivot_turns_the_crowd():
    match = at(crowds=["i4 j4"], roll=[1, 1, 3], phase="crowd")
    before = {piece.id: piece for piece in scene_of(match).pieces if piece.id}
    play(match, "crowd i4 i5")
    after = {piece.id: piece for piece in scene_of(match).pieces if piece.id}
    assert before.keys() == after.keys()
    assert {(piece, seat) for piece in ("pawn", "crowd") for seat in range(5)} <= before.keys()
    assert (before["crowd", 0].angle, after["crowd", 0].angle) == (0, 90)


def test_seats_and_kinds_differ_without_colour():
    def outline(picture):
        return tuple(shape.points for shape in picture.shapes)

    assert len({outline(art.pawn(seat)) for seat in range(6)}) == 6
    assert len({outline(art.emblem(kind)) for kind in pw.SwagCon.kinds}) == 20


def test_a_booth_is_labelled_and_described():
    match = at(pawns=["A"], hands=["coffee"])
    labels = {spot.label for spot in scene_of(match).spots}
    assert (
        "Booth A: Coffee, 3 left (reusable). Add 1 to one of your dice. Here: Star's pawn."
        in labels
    )
    assert "Star: pawn at booth A, crowd at the title area, 0 of 4" in match.describe()
    assert match._repr_png_()[0].startswith(b"\x89PNG")


@pytest.mark.parametrize("seed", range(2))
def test_clicks_reach_every_legal_move_and_every_route_can_be_played(seed):
    def mixed(game, state, rng):
        return (greedy_bot if rng.random() < 0.8 else random_bot)(game, state, rng)

    game, rng = pw.SwagCon(players=6), Random(seed)
    for state, _ in turns(game, mixed, seed, max_rounds=14):
        if state.outcome or not (state.inside or state.on_offer or rng.random() < 0.04):
            continue
        if state.on_offer and rng.random() < 0.9:
            continue
        selections, offered = [None], set()
        for selected in selections:
            view = pw.View(state.seat, game.seat_names, True, selected)
            for action in game.scene(state, view).actions():
                if action.select and action.select not in selections:
                    selections.append(action.select)
                if action.moves and game.why_not(state, action.moves[0]) is None:
                    assert action.label
                    offered.add(action.moves[0])
                    after = state.copy()
                    for move in action.moves:
                        assert after.seat == state.seat
                        assert game.why_not(after, move) is None
                        game.apply(after, move, pw.Referee(0))
        assert offered == set(game.moves(state))
