"""Setting up, and the four actions."""

from fractions import Fraction

import pytest

from piecepack_widgets import Match, ShambleCon
from tests.games.shamblecon.helpers import (
    LOSE,
    TIE,
    WIN,
    cited,
    legal,
    pass_turn,
    pawns,
    refused_by,
    set_up,
    standing,
)

FOUR = {"players": 4}


def test_you_begin_with_one_pawn_and_cannot_step_before_a_knock_down():
    match = Match(ShambleCon(players=4), seed=1, draws=[*"ABFCDHEKJGML", 0])
    assert [pawns(match, seat) for seat in range(4)] == ["a1", "p1", "p9", "a9"]
    assert match.names == ("Red", "Green", "Blue", "Yellow")
    assert legal(match) == {"1 knock A", "1 knock a2", "end actions"}
    assert refused_by(match, "1 move a2") == "room"
    assert [standing(match, name) for name in ("a1", "a2", "A", "F")] == [0, 2, 4, 4]


def test_two_players_use_starts_one_and_three():
    match = Match(ShambleCon, seed=1)
    assert (pawns(match, 0), pawns(match, 1), match.names) == ("a1", "p9", ("Red", "Blue"))


def test_each_player_is_dealt_one_card_of_each_type_from_fifteen():
    seen = set()
    for seed in range(20):
        match = Match(ShambleCon(players=4), seed=seed)
        hands = [list(hand) for hand in match.state.cards]
        assert all(a in "ACEGI" and b in "BDKMO" and c in "FHJLN" for a, b, c in hands)
        dealt = {card for hand in hands for card in hand}
        assert len(dealt) == 12
        seen |= dealt
    assert len(seen) == 15


def test_cards_lie_face_up():
    match = Match(ShambleCon, seed=1, draws=[*"ABFCDH"])
    assert "Blue holds Dice Inc (C), Tacos (D) and Dungeon (H)." in repr(match.log)
    assert "Dungeon (H)" in match.describe(seat=0)


def test_a_random_player_begins_and_play_goes_clockwise():
    game = ShambleCon(players=3)
    assert {Match(game, seed=seed).state.first for seed in range(20)} == {0, 1, 2}
    match, turns = Match(game, seed=0, draws=[*"ABFCDHEKJ", 1]), []
    for _ in range(5):
        turns.append((match.state.round, match.seat))
        pass_turn(match)
    assert turns == [(1, 1), (1, 2), (1, 0), (2, 1), (2, 2)]


def test_each_pawn_has_two_actions_in_any_order():
    match = set_up(pawns="d3 g3", fallen="e3 f3 c3")
    for move in ("1 move e3", "2 move f3", "1 move d3"):
        match.play(move)
    assert refused_by(match, "1 move c3") == "turn"
    assert "2 move g3" in legal(match)


def test_actions_may_be_left_unused():
    match = set_up()
    assert cited(match.play("end actions")) == ["action-order"]
    assert (match.seat, match.state.actions) == (1, [2])


def test_the_actions_option():
    match = set_up({"actions": 4})
    for _ in range(4):
        assert match.seat == 0
        match.play("1 knock A", rolls=LOSE)
    assert match.seat == 1


def test_a_lying_pawn_can_only_stand_up():
    match = set_up(pawns="d3:down g3", fallen="d3 d3 e3")
    assert {move for move in legal(match) if move.startswith("1")} == {"1 stand"}
    assert refused_by(match, "1 move e3") == "lying-pawns"
    match.play("1 stand")
    assert (pawns(match), match.state.actions) == ("d3 g3", [1, 2])
    assert refused_by(match, "1 stand") == "stand-up"


def test_a_pawn_needs_room_to_stand_up():
    assert refused_by(set_up(pawns="d3:down g3"), "1 stand") == "stand-up"


@pytest.mark.parametrize(
    ("rolls", "zombies", "after"),
    [((4, 3), 1, "d3 g3"), ((3, 3), 1, "d3:down g3"), ((3, 4), 2, "d3:down g3")],
)
def test_the_lower_roll_falls_and_a_tie_fells_both(rolls, zombies, after):
    match = set_up(pawns="d3 g3")
    match.play("1 knock e3", rolls=rolls)
    assert (standing(match, "e3"), pawns(match)) == (zombies, after)


def test_a_knock_down_reaches_your_own_space_and_those_that_share_an_edge():
    match = set_up(pawns="d3", fallen="d4 d4")
    knocks = {move.split()[-1] for move in legal(match) if "knock" in move}
    assert knocks == {"d3", "d2", "c3", "e3"}
    assert refused_by(match, "1 knock B") == refused_by(match, "1 knock d4") == "knock-down"


def test_the_player_on_the_left_rolls_for_the_zombie():
    event = set_up(FOUR, seat=3).play("1 knock K", rolls=WIN)[0]
    assert "Red rolls 1 for the zombie" in event.text
    assert [die.name for die, _ in event.rolls] == ["pawn", "zombie"]


def test_a_lone_pawn_wins_15_ties_6_and_loses_15_of_36():
    assert set_up(pawns="d3").odds("1 knock e3") == {
        "the zombie falls": Fraction(15, 36),
        "both fall, sent back": Fraction(6, 36),
        "the pawn falls, sent back": Fraction(15, 36),
    }


@pytest.mark.parametrize(
    ("placed", "wins"),
    [
        (["F F"], 21),
        (["F F F"], 26),
        (["F F F F"], 30),
        (["F F:down"], 21),
        (["F d4"], 15),
        (["F", "F"], 15),
    ],
)
def test_all_your_other_pawns_in_the_attackers_space_help(placed, wins):
    assert set_up(pawns=placed).odds("1 knock d4")["the zombie falls"] == Fraction(wins, 36)


def test_without_lying_helpers_only_standing_pawns_help():
    match = set_up({"lying_helpers": False}, pawns="F F:down F")
    assert match.odds("1 knock d4")["the zombie falls"] == Fraction(21, 36)


def test_only_the_attacker_can_fall():
    match = set_up(pawns="F F")
    assert "helpers" in cited(match.play("2 knock d4", rolls=LOSE))
    assert pawns(match) == "F F:down"


@pytest.mark.parametrize(("bonus", "wins"), [(-2, 6), (2, 26), (5, 35)])
def test_the_knock_bonus_option(bonus, wins):
    match = set_up({"knock_bonus": bonus})
    assert match.odds("1 knock A")["the zombie falls"] == Fraction(wins, 36)
    assert cited(match.play("1 knock A"))[0] == "knock-bonus"


def test_a_lone_pawn_returns_to_its_start_at_once_standing_with_its_unused_action():
    match = set_up(pawns="d3")
    events = match.play("1 knock e3", rolls=TIE)
    assert cited(events)[-2:] == ["return", "return-at-once"]
    assert (pawns(match), match.seat, match.state.actions) == ("a1", 0, [1])
    assert standing(match, "e3") == 1


def test_pawns_return_to_the_last_objective_where_zombies_fall_to_make_room():
    match = set_up(pawns="d3 g3:down j3:down", done="F B", fallen="B")
    assert cited(match.play("1 knock e3", rolls=LOSE)).count("making-room") == 2
    assert (pawns(match), standing(match, "B"), match.state.actions) == ("B B B", 1, [1, 2, 2])


def test_where_rivals_leave_no_room_the_rest_lie():
    match = set_up(pawns=["d3 g3:down", "A A A"])
    match.play("1 knock e3", rolls=LOSE)
    assert (pawns(match), pawns(match, 1)) == ("A A:down", "A A A")


def test_the_return_is_checked_again_as_your_turn_starts():
    match = set_up(pawns=["d3 g3:down", "A A A A"], fallen="b3")
    match.play("1 knock e3", rolls=LOSE)
    assert (pawns(match), legal(match)) == ("A:down A:down", {"end actions"})
    pass_turn(match)
    match.play("1 move b3")
    match.play("end actions")
    match.play("raise A")
    assert "return" in cited(pass_turn(match))
    assert (pawns(match), match.seat, standing(match, "A")) == ("A A:down", 0, 0)


def test_with_a_late_return_a_fallen_pawn_may_first_stand():
    match = set_up({"return_at_turn_end": True}, pawns="d3")
    assert "late-return" in cited(match.play("1 knock e3", rolls=LOSE))
    assert pawns(match) == "d3:down"
    match.play("1 stand")
    assert (pawns(match), match.seat) == ("d3", 1)


def test_a_late_return_comes_when_the_turn_ends():
    match = set_up({"return_at_turn_end": True}, pawns="d3", actions=1)
    match.play("1 knock e3", rolls=LOSE)
    assert pawns(match) == "d3:down"
    match.play("end turn")
    assert (pawns(match), match.seat) == ("a1", 1)


def test_one_fallen_zombie_lets_you_in_but_a_disc_needs_both_down():
    match = set_up(fallen="a2")
    assert refused_by(match, "1 disc a2") == "make-a-hole"
    assert cited(match.play("1 move a2")) == ["move"]
    assert pawns(match) == "a2"


def test_a_move_is_not_diagonal():
    assert refused_by(set_up(pawns="d3", fallen="B"), "1 move B") == "move"


def test_a_large_area_is_one_space():
    match = set_up(pawns="b3", fallen="F c7")
    match.play("1 move F")
    match.play("1 move c7")
    assert pawns(match) == "c7"


@pytest.mark.parametrize(
    ("rival", "fallen", "discs", "target", "fits"),
    [
        ("a3", "a3", "", "a3", False),
        ("a3:down p9", "a3", "", "a3", True),
        ("a3", "a3 a3", "", "a3", True),
        ("a3 a3", "a3 a3", "a3", "a3", True),
        ("a3 a3 a3", "a3 a3", "a3", "a3", False),
        ("A A A", "A A A A", "", "A", True),
        ("A A A", "A A A", "", "A", False),
    ],
)
def test_only_standing_figures_take_room_whatever_their_colour(rival, fallen, discs, target, fits):
    match = set_up(pawns=["a2", rival], fallen=fallen, discs=discs)
    assert (f"1 move {target}" in legal(match)) == fits


def test_a_start_holds_four_and_only_its_owner_may_enter():
    assert "4 move a1" in legal(set_up(pawns="a1 a1 a1 a2"))
    assert refused_by(set_up(pawns="p8"), "1 move p9") == "own-start"
    assert refused_by(set_up(pawns="a8"), "1 move a9") == "own-start"  # nobody's, with two playing


def test_a_disc_goes_in_your_own_small_square_or_an_adjacent_one():
    match = set_up(pawns="a2", fallen="a2 a2 a3 a3 b3 b3 A A A A")
    assert {move for move in legal(match) if "disc" in move} == {"1 disc a2", "1 disc a3"}
    assert refused_by(match, "1 disc b3") == "disc-reach"
    assert refused_by(match, "1 disc A") == refused_by(match, "1 disc a1") == "make-a-hole"


def test_a_disc_stays_and_keeps_room_for_one_when_the_zombies_rise():
    match = set_up({"stand_ups": 2}, fallen="a2 a2")
    for move in ("1 disc a2", "end actions", "raise a2", "raise a2", "end actions"):
        match.play(move)
    assert (standing(match, "a2"), match.state.discs[0]) == (2, {"a2"})
    assert "1 move a2" in legal(match)


@pytest.mark.parametrize("discs", [["a2"], ["", "a2"]])
def test_a_square_takes_one_disc_of_any_colour(discs):
    assert refused_by(set_up(fallen="a2 a2", discs=discs), "1 disc a2") == "make-a-hole"


def test_you_have_fifteen_discs_unless_the_option_says_otherwise():
    row = [f"{column}7" for column in "abcdefghijklmno"]
    assert "1 disc a2" in legal(set_up(fallen="a2 a2", discs=" ".join(row[1:])))
    for match, words in (
        (set_up(fallen="a2 a2", discs=" ".join(row)), "You have no discs left."),
        (set_up({"discs": 0}, fallen="a2 a2"), "This game has no small discs."),
    ):
        assert match.why_not("1 disc a2").text == words


def test_a_disc_raises_the_limit_for_everyone():
    assert cited(set_up(discs=["", "a2"]).play("1 move a2")) == ["shared-holes"]


def test_one_action_travels_a_line_that_bends_and_crosses_full_squares():
    match = set_up(pawns=["a1", "b3"], discs="a2 a3 b3 c3", fallen="d3 F a4 e3")
    targets = {move.split()[-1] for move in legal(match) if "move" in move}
    assert targets == {"a2", "a3", "c3", "d3", "F", "a4"}
    assert refused_by(match, "1 move b3") == refused_by(match, "1 move A") == "room"
    assert refused_by(match, "1 move e3") == "along-a-line"
    assert cited(match.play("1 move d3")) == ["disc-lines"]
    assert match.state.actions == [1]


@pytest.mark.parametrize(
    ("discs", "target"),
    [(["a2 a3 c3", "b3"], "c3"), (["a2 d1 d2"], "d2"), (["", "a2 a3"], "a3"), (["a3 b3"], "b3")],
    ids=["a rival's disc", "an area", "a rival's line", "not beside it"],
)
def test_what_is_no_line_to_travel(discs, target):
    match = set_up(discs=discs, fallen="A")
    assert f"1 move {target}" not in legal(match)
    assert refused_by(match, f"1 move {target}") in ("along-a-line", "move")
