from random import Random

import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import greedy_bot, random_bot
from piecepack_widgets.games.swagcon import art
from piecepack_widgets.render.camera import fit
from piecepack_widgets.render.still import picture
from piecepack_widgets.sitting.offer import Offer, perform
from tests.games.swagcon.helpers import at, play, turns


def scene_of(match, selected=None):
    return match.game.scene(match.state, pw.View(match.seat, match.names, True, selected))


def offer_of(match, selected=None):
    return Offer(match.game, match.state, pw.View(match.seat, match.names, True, selected))


def actions_at(match, places, selected=None):
    """The legal actions in the middle of a place, or between two."""
    hall, offer, (one, *other) = match.game.hall, offer_of(match, selected), places.split()
    point = art.joint(hall, (one, *other)) if other else hall.centre(one)
    return offer.legal(offer.spot_at(point).attempts)


def click(match, places, selected=None):
    (action,) = actions_at(match, places, selected)
    perform(match, action)
    return action.select


def button(match, label, selected=None):
    (action,) = [b for b in offer_of(match, selected).buttons if b.label == label]
    return action


def card(match, title, selected=None):
    (action,) = next(c.attempts for c in scene_of(match, selected).hand if c.title == title)
    perform(match, action)
    return action.select


def test_one_click_walks_to_a_booth_and_collects():
    match = at(roll=[1, 2, 1])
    (action,) = actions_at(match, "H")
    assert action.label == "Walk to booth H and collect the Magnet (3 steps)"
    assert action.preview
    assert action.piece == ("pawn", 0)
    click(match, "H")
    assert match.state.hands[0] == {"magnet": True}


def test_a_booth_can_be_entered_without_collecting():
    match = at(roll=[2, 2, 1])
    click(match, "H", button(match, "Step by step").select)
    assert (match.state.pawns[0], match.state.hands[0], match.state.pawn_steps) == ("H", {}, 1)


def test_a_route_spends_an_ability_only_when_it_must():
    match = at(pawns=["c3"], hands=["compass"], roll=[1, 1, 1])
    assert [a.label for a in actions_at(match, "d4")] == ["Walk to d4 (2 steps)"]
    assert actions_at(match, "e4")[0].label == "Walk to e4 (2 steps, with the Compass)"
    (step,) = actions_at(match, "d4", button(match, "Step by step").select)
    assert [*map(str, step.moves)] == ["pawn d4"]


@pytest.mark.parametrize("hand", ["", "coffee sneaker pizza magnet bullhorn mask balloon"])
@pytest.mark.parametrize(("pawn", "crowd"), [("d4", "e9 e10"), ("e4", "g9 h9")])
def test_the_pawn_and_the_crowd_take_a_click_each(hand, pawn, crowd):
    match = at(pawns=["c4"], crowds=["c9 d9"], hands=[hand], roll=[1, 1, 4])
    click(match, pawn)
    assert (match.state.pawns[0], match.state.phase) == (pawn, "crowd")
    (action,) = actions_at(match, crowd)
    assert action.piece == ("crowd", 0)
    assert action.preview[0].art in (art.crowd(0, True, False), art.crowd(0, False, False))
    click(match, crowd)
    assert (match.state.crowds[0], match.seat) == (tuple(crowd.split()), 1)


@pytest.mark.parametrize(
    ("steps", "places", "lie"),
    [(2, "U", ("U", "i10")), (4, "U", ("U", "U")), (4, "U j10", ("U", "j10"))],
)
def test_a_click_on_a_crowd_booth_collects(steps, places, lie):
    match = at(crowds=["h9 h10"], roll=[1, 1, steps], phase="crowd")
    click(match, places)
    assert (match.state.crowd_chits[0], match.state.crowds[0]) == (("U",), lie)


def test_a_click_waits_for_swag_that_works_only_afterwards():
    match = at(pawns=["c4", "e4"], hands=["glove clock", "key"], roll=[2, 2, 1])
    click(match, "d4")
    click(match, "e4")
    assert "key" in match.state.hands[0]
    click(match, "title c5")
    assert (match.seat, match.state.phase) == (0, "end")
    card(match, "Clock")
    assert [face for _, face in scene_of(match).dice] == [2, 2, 1]


def test_the_bullhorn_needs_no_click_on_the_crowd():
    match = at(crowds=[None, "f3 f4"], hands=["bullhorn"], roll=[1, 2, 3])
    click(match, "f4 g4", card(match, "Bullhorn"))
    assert match.state.crowds[1] == ("f4", "g4")


class Wave(pw.Move):
    pass


class Waving(pw.SwagCon):
    def candidates(self, state):
        return [*super().candidates(state), *[Wave()] * (state.pawns[state.seat] == "d4")]


class Restless(pw.SwagCon):
    def why_not(self, state, move):
        if str(move) == "stop pawn" and state.pawns[state.seat] == "d4":
            return self.rules[0].refuse("Not here.")
        return super().why_not(state, move)


@pytest.mark.parametrize("game", [Waving, Restless])
def test_a_click_leaves_room_for_a_house_rule(game):
    match = at(game(players=5), pawns=["c4"], roll=[2, 2, 1])
    chains = [[*map(str, actions_at(match, place)[0].moves)] for place in ("c3", "d4")]
    assert chains == [["pawn c3", "stop pawn"], ["pawn d4"]]


def test_the_dice_are_those_in_force():
    match = at(hands=["wand"])
    assert scene_of(match).dice == []
    play(match, "use wand, set 4, set 1, set 6")
    shown = [(die.name, face) for die, face in scene_of(match).dice]
    assert shown == [("pawn", 4), ("pawn", 1), ("crowd", 6)]


def test_a_panel_has_each_seats_swag_to_read():
    panel = scene_of(at(hands=["", "coffee"], used=["", "mask"])).panels[2]
    assert [(card.title, card.spent) for card in panel.cards] == [("Coffee", False), ("Mask", True)]
    assert all(card.text and card.art for card in panel.cards)


def test_a_booth_with_something_for_the_viewer_is_brighter_even_in_grey():
    match = at(hands=["coffee", "badge"], crowd_chits=["U"], stock={"cloak": 0})

    def lit(seat):
        scene = match.game.scene(match.state, pw.View(seat, match.names))
        image, camera = picture(scene, 620, 424).convert("L"), fit(scene.extent(), 620, 424)
        corners = {booth: match.game.hall.cells(booth)[2] for booth in "ABCUV"}
        points = {b: camera.to_pixels(x - 0.3, y + 0.3) for b, (x, y) in corners.items()}
        return "".join(booth for booth, point in points.items() if image.getpixel(point) > 200)

    assert (lit(0), lit(1), lit(None)) == ("BV", "AUV", "ABUV")


def test_a_crowd_in_a_doorway_lies_over_the_sign():
    match = at(crowds=["U i10"])
    pieces = scene_of(match).pieces
    signs = [n for n, p in enumerate(pieces) if "'Crowds'" in repr(p.art.shapes[-1:])]
    assert max(signs) < [piece.id for piece in pieces].index(("crowd", 0))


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
                        if after.seat != state.seat:
                            assert str(move) == "end turn"
                            break
                        assert game.why_not(after, move) is None
                        game.apply(after, move, pw.Referee(0))
        assert offered == set(game.moves(state))
