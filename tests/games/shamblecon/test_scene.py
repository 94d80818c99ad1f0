"""What the table is given to draw and to click."""

from piecepack_widgets import View
from piecepack_widgets.games.shamblecon import art
from piecepack_widgets.kit.dice import die_art
from tests.games.shamblecon.helpers import TIE, set_up


def scene_of(match, selected=None):
    return match.game.scene(match.state, View(match.seat, match.names, True, selected))


def piece(scene, *name):
    return next(piece for piece in scene.pieces if piece.id == name)


def click(match, x, y, selected=None):
    """The topmost spot there, and its legal actions."""
    spot = next(
        spot
        for spot in reversed(scene_of(match, selected).spots)
        if abs(spot.x - x) <= spot.width / 2 and abs(spot.y - y) <= spot.height / 2
    )
    return spot, [a for a in spot.attempts if not a.moves or match.why_not(a.moves[0]) is None]


def notation(actions):
    return [", ".join(map(str, action.moves)) for action in actions]


def zombies(match):
    pieces = scene_of(match).pieces
    return {p.id: p.angle for p in pieces if isinstance(p.id, tuple) and p.id[0] == "zombie"}


def test_there_are_always_200_zombies_and_a_fallen_one_lies():
    match = set_up()
    before = zombies(match)
    match.play("1 knock A", rolls=TIE)
    after = zombies(match)
    assert len(before) == 200
    assert before.keys() == after.keys()
    assert [after[name] for name in after if after[name] != before[name]] == [-90]


def test_the_zombie_the_floor_and_the_disc_mark_are_a_click_each():
    match = set_up(pawns="d3", fallen="e3 c3 c3")
    zombie = piece(scene_of(match), "zombie", "e3", 0)
    spot, actions = click(match, zombie.x, zombie.y)
    assert (notation(actions), actions[0].piece) == (["1 knock e3"], ("pawn", 0, 0))
    marks = {art.STEP_MARK: [], art.disc_mark(1): []}
    for mark in (each for each in scene_of(match).pieces if each.art in marks):
        marks[mark.art] += notation(click(match, mark.x, mark.y)[1])
    assert list(marks.values()) == [["1 move c3", "1 move e3"], ["1 disc c3"]]
    spot, actions = click(match, 3, 3)
    assert (spot.tone, [a.label for a in actions]) == (
        "risk",
        ["Pawn 1: knock a zombie down at d4"],
    )


def test_one_click_walks_as_far_as_the_actions_go():
    match = set_up(pawns="d3", fallen="e3 f3 g3")
    assert notation(click(match, 5, 2)[1]) == ["1 move e3, 1 move f3"]
    spot, actions = click(match, 6, 2)
    assert not actions
    assert match.why_not(spot.attempts[0].moves[0]).rule.id == "move"


def test_the_nearest_pawn_acts_and_a_menu_asks_between_equals():
    match = set_up(pawns="d3 f3", fallen="g3")
    assert notation(click(match, 2, 2)[1]) == ["1 knock c3"]
    assert notation(click(match, 6.3, 2)[1]) == ["2 move g3"]
    assert notation(click(match, 4, 2)[1]) == ["1 knock e3", "2 knock e3"]


def test_a_chosen_pawn_acts_wherever_it_can():
    match = set_up(pawns="d3 f3")
    second = piece(scene_of(match), "pawn", 0, 1)
    _, (action,) = click(match, second.x, second.y)
    assert (action.moves, action.select, action.piece) == ((), 2, second.id)
    assert notation(click(match, 4, 2, selected=2)[1]) == ["2 knock e3"]
    assert notation(click(match, 2, 2, selected=2)[1]) == ["1 knock c3"]


def test_of_pawns_in_one_space_the_freshest_knocks_and_the_other_moves():
    match = set_up(pawns="d3 d3", fallen="e3", actions=[1, 2])
    assert notation(click(match, 3.7, 2)[1]) == ["2 knock e3"]
    assert notation(click(match, 4.3, 2)[1]) == ["1 move e3"]


def test_a_spent_pawn_hands_the_selection_on_and_each_shows_its_actions():
    scene = scene_of(set_up(pawns="d3 j3", actions=[0, 1]), selected=1)
    assert scene.prompt.startswith("Pawn 2 has 1 action.")
    assert [piece(scene, "actions", at).art for at in (0, 1)] == [art.pips(0, 2), art.pips(1, 2)]


def test_a_click_stands_a_lying_pawn_up():
    match = set_up(pawns="d3 j3:down", fallen="j3")
    lying = piece(scene_of(match), "pawn", 0, 1)
    assert lying.angle == -90
    assert notation(click(match, lying.x, lying.y)[1]) == ["2 stand"]


def test_the_board_shows_cards_the_wait_and_numbered_discs():
    match = set_up(pawns="B B", done="F", wait=[5, 0], seat=1)
    scene = scene_of(match)
    assert piece(scene, "card", "F").art == art.large_disc(1, 1)
    assert piece(scene, "card", "B").art == die_art(art.die("wait", 1), 5)
    assert piece(scene, "card", "A").art == art.card(1)
    assert [card.title for card in scene.hand] == ["Dice Inc (C)", "Tacos (D)", "Dungeon (H)"]


def test_a_bot_can_finish_the_turn_or_choose_the_stand_ups():
    match = set_up(fallen="p8")
    assert [b.label for b in scene_of(match).buttons if b.autoplay] == ["Let a bot finish my turn"]
    match.play("end actions")
    assert [b.label for b in scene_of(match).buttons if b.autoplay] == [
        "Let a bot choose my stand-ups"
    ]
    assert notation(click(match, 15, 7)[1]) == ["raise p8"]


def test_pawns_differ_in_shape_as_well_as_colour():
    outlines = {tuple(getattr(s, "points", ()) for s in art.pawn(n).shapes) for n in (1, 2, 3, 4)}
    assert len(outlines) == 4


def test_the_description_says_what_is_around_each_pawn():
    words = set_up(pawns="a2", fallen="a3", discs=["", "p8"]).describe()
    assert "pawn 1 stands at a2" in words
    assert "a3 (1 zombie standing, room for 1)" in words
    assert "Discs: at p8, and 14 in hand." in words


def test_a_click_on_a_pawn_that_is_home_can_bring_another_home():
    match = set_up(pawns="start a2")
    at_home = next(spot for spot in scene_of(match, 2).spots if spot.label == "Pawn 1")
    _, actions = click(match, at_home.x, at_home.y, selected=2)
    assert [action.select for action in actions] == [1, 2]
    match.play(actions[1].moves[0])
    assert len(set(match.state.pawns[0])) == 1
