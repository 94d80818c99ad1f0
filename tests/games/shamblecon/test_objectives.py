"""Objectives, the stand-ups and the end. The first seat holds A, B and F unless it is told."""

from fractions import Fraction

import pytest

from piecepack_widgets import ShambleCon
from tests.games.shamblecon.helpers import (
    LOSE,
    cited,
    legal,
    pass_turn,
    pawns,
    refused_by,
    set_up,
    standing,
)


def test_an_attempt_needs_all_your_pawns_in_one_of_your_own_objectives():
    assert refused_by(set_up(pawns="B d1"), "attempt B") == "objective"
    assert refused_by(set_up(pawns="B F"), "attempt B") == "objective"
    assert refused_by(set_up(pawns="C"), "attempt C") == "objective"
    assert "attempt B" in legal(set_up(pawns="B B:down"))


def test_an_attempt_is_the_whole_turn():
    match = set_up(fallen="A")
    match.play("1 move A")
    assert refused_by(match, "attempt A") == "whole-turn"
    match = set_up(pawns="B B")
    match.play("attempt B")
    assert match.seat == 1  # the area is full, so no zombie could rise


def test_objectives_go_in_any_order_and_once_each():
    assert all(f"attempt {area}" in legal(set_up(pawns=area)) for area in "ABF")
    assert refused_by(set_up(pawns="F F", done="F"), "attempt F") == "any-order"


@pytest.mark.parametrize(
    ("placed", "fallen", "roll", "wait"),
    [
        (["F"], "", 1, 3),  # 3 zombies, 1 pawn
        (["F"], "", 6, 6),
        (["F F F"], "F F F F", 2, 1),
        (["F F F"], "F F F F", 6, 3),
        (["F F:down"], "F F", 3, 4),  # 2 zombies, 1 standing pawn
        (["F", "F F"], "", 4, 4),  # 1 zombie, and rivals do not count
    ],
)
def test_the_wait_is_die_plus_zombies_minus_your_pawns_held_to_the_die(placed, fallen, roll, wait):
    match = set_up(pawns=placed, fallen=fallen)
    assert cited(match.play("attempt F", rolls=[roll]))[0] == "wait"
    assert match.state.wait[0] == wait


def test_an_attempt_cannot_fail():
    sixth = Fraction(1, 6)
    assert set_up(pawns="F").odds("attempt F") == {
        "miss 3 turns": sixth,
        "miss 4 turns": sixth,
        "miss 5 turns": sixth,
        "miss 6 turns": 3 * sixth,
    }


def test_you_miss_that_many_turns_and_the_rewards_come_only_after_the_last():
    match = set_up(pawns="F", fallen="j3 j3")
    match.play("attempt F", rolls=[1])
    assert "raise j3" in legal(match)  # on the turn of the roll
    match.play("end turn")
    for _ in range(3):
        assert (match.seat, pawns(match), match.state.done[0]) == (1, "F", ())
        assert match.state.done[0] == ()
        events = pass_turn(match)
        assert "missed-turns" in cited(events)
    assert cited(events)[-3:] == ["completion", "new-pawn", "making-room"]
    assert (match.seat, pawns(match), standing(match, "F")) == (1, "F F", 2)
    assert match.state.done[0] == ("F",)
    assert standing(match, "j3") == 0
    pass_turn(match)
    assert (match.seat, match.state.round, match.state.actions) == (0, 5, [2, 2])


def test_when_everyone_waits_the_rounds_pass_by_themselves():
    match = set_up(pawns=["F", "H"], wait=[0, 6])
    match.play("attempt F", rolls=[2])
    assert (match.seat, match.state.round, match.state.wait) == (0, 6, [0, 1])


def test_large_discs_are_numbered_in_order():
    match = set_up(pawns="A A", done="F", wait=[1, 0], seat=1)
    assert "large disc 2" in repr(pass_turn(match))
    assert match.state.done[0] == ("F", "A")


def test_the_new_pawn_lies_if_other_pawns_fill_the_area():
    match = set_up(pawns=["F", "F F F"], wait=[1, 0], seat=1)
    pass_turn(match)
    assert pawns(match) == "F F:down"


def test_the_new_pawn_at_start_option():
    match = set_up({"new_pawn_at_start": True}, pawns="F", wait=[1, 0], seat=1)
    assert "new-pawn-at-start" in cited(pass_turn(match))
    assert (pawns(match), standing(match, "F")) == ("F a1", 3)


def test_you_may_stand_up_a_zombie_for_each_pawn_lying_ones_too_anywhere():
    match = set_up(pawns="a1 a1:down", fallen="p3 p3 N")
    assert refused_by(match, "end turn") == "stand-ups"
    match.play("end actions")
    assert legal(match) == {"raise p3", "raise N", "end turn"}
    assert refused_by(match, "raise a2") == "any-zombie"
    assert refused_by(match, "end actions") == "stand-ups"
    match.play("raise N")
    match.play("raise p3")
    assert (match.seat, standing(match, "N"), standing(match, "p3")) == (1, 4, 1)


def test_standing_zombies_up_is_a_choice():
    match = set_up(fallen="p3", stand_ups=1)
    assert cited(match.play("end turn")) == ["any-zombie"]
    assert (match.seat, standing(match, "p3")) == (1, 1)


def test_a_zombie_needs_room_to_rise():
    assert refused_by(set_up(pawns="d3", fallen="p3", stand_ups=1), "raise d3") == "stand-ups"


def test_a_zombie_can_keep_a_rivals_pawn_down():
    match = set_up(pawns=["a1", "p3:down p9"], fallen="p3", stand_ups=1)
    match.play("raise p3")
    assert refused_by(match, "1 stand") == "stand-up"


@pytest.mark.parametrize(("each", "allowed"), [(0, 0), (1, 2), (3, 6)])
def test_the_stand_ups_option(each, allowed):
    match = set_up({"stand_ups": each}, pawns="a1 a1", fallen="G G G G H H H H")
    match.play("end actions")
    raised = 0
    while match.seat == 0:
        match.play(match.moves()[0])
        raised += 1
    assert raised == allowed


def test_the_win_is_immediate_with_all_four_pawns_home():
    match = set_up(pawns="a1 a1 a2 A")
    match.play("3 move a1")
    assert match.outcome is None
    match.play("4 move a1")
    outcome = match.outcome
    assert (outcome.result, outcome.winners, outcome.rule.id) == ("win", (0,), "victory")
    assert match.moves() == []


def test_getting_home_early_wins_nothing():
    match = set_up(pawns="a1 a1 a2")
    match.play("3 move a1")
    assert match.outcome is None


def test_pawns_need_not_stand_to_win():
    match = set_up(pawns="a1 a1 a1 a2")
    match.play("1 knock A", rolls=LOSE)
    assert cited(match.play("4 move a1"))[-2:] == ["lying-winners", "victory"]


def test_with_fewer_objectives_you_need_and_may_attempt_no_more():
    assert refused_by(set_up({"objectives": 1}, pawns="B B"), "attempt B") == "fewer-objectives"
    match = set_up({"objectives": 1}, pawns="a1 A")
    match.play("2 move a1")
    assert match.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("options", "added", "dropped"),
    [
        ({"secret_objectives": True}, {"secret-cards"}, {"open-cards"}),
        ({"return_at_turn_end": True}, {"late-return"}, {"return-at-once"}),
        ({"new_pawn_at_start": True}, {"new-pawn-at-start"}, {"new-pawn"}),
        ({"knock_bonus": -1}, {"knock-bonus"}, set()),
        ({"objectives": 2}, {"fewer-objectives"}, set()),
    ],
)
def test_an_option_brings_its_own_ruling_into_force(options, added, dropped):
    game = ShambleCon(**options)
    usual, now = ({rule.id for rule in g.rules_in_force} for g in (ShambleCon(), game))
    assert (now - usual, usual - now) == (added, dropped)
    assert all(game.rule(name).ruling for name in added)


def test_the_rulebook_follows_the_options_and_gives_reasons():
    game = ShambleCon(actions=5, discs=1, objectives=2, stand_ups=3)
    assert "5 actions" in game.rule("turn").text
    assert "1 small disc in hand" in game.rule("setup").text
    assert "2 objectives and all 3 of" in game.rule("victory").text
    assert "3 zombies" in game.rule("stand-ups").text
    assert all(bool(rule.why) == rule.ruling for rule in game.rules)
    texts = [game.rule(rule).text for rule in game.rules] + list(map(game.word, game.summary))
    assert not any("{" in text for text in texts)


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("players", 2, 4),
        ("objectives", 1, 3),
        ("actions", 2, 6),
        ("discs", 0, 70),
        ("stand_ups", 0, 3),
        ("knock_bonus", -2, 5),
    ],
)
def test_the_range_of_each_option(name, low, high):
    for value in (low, high):
        assert getattr(ShambleCon(**{name: value}), name) == value
    for value in (low - 1, high + 1):
        with pytest.raises(ValueError, match=name):
            ShambleCon(**{name: value})
