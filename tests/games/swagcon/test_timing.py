"""When a turn waits for an ability, when it is too late for one, and which rule says so."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets.games.swagcon.state import Shift, Use, Walk
from tests.games.swagcon.helpers import at, legal, play, refused

ONES = {"roll": [1, 1, 1]}
AT_THE_END = {**ONES, "phase": "end"}


def test_a_pawn_with_no_steps_waits_for_the_wrench_to_restore_the_sneaker():
    match = at(pawns=["c3"], hands=["wrench"], used=["sneaker"], **ONES)
    play(match, "pawn d3, pawn e3, use wrench sneaker, use sneaker")
    assert (match.state.phase, match.state.pawn_steps) == ("pawn", 2)


def test_a_crowd_with_no_steps_waits_for_the_wrench_to_restore_the_pizza():
    match = at(hands=["wrench"], used=["pizza"], phase="crowd", **ONES)
    play(match, "crowd title c5, use wrench pizza, use pizza")
    assert (match.seat, match.state.phase, match.state.crowd_steps) == (0, "crowd", 1)


@pytest.mark.parametrize("used", ["mask", "pizza"])
def test_a_pawn_does_not_wait_for_a_wrench_that_would_do_as_well_later(used):
    match = at(pawns=["c3"], hands=["wrench"], used=[used], **ONES)
    play(match, "pawn d3, pawn e3")
    assert match.state.phase == "crowd"


def test_a_pawn_does_not_wait_for_the_wrench_once_its_roll_is_doubled():
    match = at(pawns=["c3"], hands=["wrench sneaker"], **ONES)
    play(match, "use sneaker, pawn d3, pawn e3, pawn f3, pawn g3")
    assert match.state.phase == "crowd"


@pytest.mark.parametrize(
    ("kind", "pawns", "target"),
    [("rocket", ["H"], "T"), ("magnet", ["g10"], "star T"), ("mask", ["c3", "T"], "heart")],
)
def test_a_crowd_with_no_steps_waits_for_a_jump_that_fetches_the_pizza(kind, pawns, target):
    position = {"pawns": pawns, "hands": [kind], "phase": "crowd", **ONES}
    match = at(**position)
    play(match, f"crowd title c5, use {kind} {target}, collect, use pizza")
    assert match.state.crowd_steps == 1
    sold_out = at(stock={"pizza": 0, "coffee": 0}, **position)
    play(sold_out, "crowd title c5")
    assert sold_out.state.phase == "end"


def test_a_pawn_with_no_steps_waits_for_an_added_kind_that_picks_its_own_moment():
    class Skates(pw.Swag):
        text = "Your pawn takes 3 more steps."

        def why_not(self, game, state, target):
            return None if state.phase == "pawn" else self.refuse("Not now.")

        def use(self, game, state, target, ref):
            state.pawn_steps += 3

    class SkateCon(pw.SwagCon):
        kinds = (*pw.SwagCon.kinds[1:], Skates())

    match = at(SkateCon(), pawns=["c3"], hands=["skates"], **ONES)
    play(match, "pawn d3, pawn e3, use skates")
    assert match.state.pawn_steps == 3


def test_the_whistle_is_of_no_use_once_the_clock_has_shown_the_roll():
    match = at(crowds=["o9 o10"], hands=["clock whistle mask"], pawns=["c3"], **AT_THE_END)
    play(match, "use clock")
    assert match.state.phase == "roll"
    assert refused(match, "use whistle") == "whistle-in-detail"
    assert "Clock" in match.game.rule("whistle-in-detail").text


def test_other_swag_may_follow_the_key():
    match = at(pawns=["T"], hands=["key rocket"], **AT_THE_END)
    play(match, "use key U, use rocket A, collect")
    assert "coffee" in match.state.hands[0]
    assert "Other swag may still be used" in match.game.rule("key-in-detail").text
    assert "End your turn" not in match.game.swag["key"].text


@pytest.mark.parametrize(
    ("here", "there", "words"),
    [
        ("i10", "U", "not in a booth"),
        ("title", "U", "not in a booth"),
        ("T", "V", "next to yours"),
        ("T", "title", "next to yours"),
        ("T", "S", "still has swag"),
    ],
)
def test_the_key_leads_only_from_a_booth_to_an_empty_one_next_door(here, there, words):
    refusal = at(pawns=[here], hands=["key clock"], **AT_THE_END).why_not(Use("key", there))
    assert (refusal.rule.id, words in refusal.text) == ("key-in-detail", True)


def test_ending_the_turn_keeps_your_swag_and_is_only_for_the_turns_end():
    match = at(hands=["clock"], **ONES)
    assert refused(match, "end turn") == "turn-order"
    play(match, "stop pawn, stop crowd")
    assert legal(match) == {"use clock", "end turn"}
    assert play(match, "end turn") == ["turn-order"]
    assert (match.seat, match.state.phase, match.state.hands[0]) == (1, "roll", {"clock": True})


def test_the_yo_yo_needs_the_pawn_to_be_somewhere_else():
    assert refused(at(pawns=["G"], hands=["yo-yo"]), "use yo-yo") == "yo-yo-in-detail"
    assert "use yo-yo" in legal(at(pawns=["F"], hands=["yo-yo"]))


@pytest.mark.parametrize(("kind", "move"), [("coffee", "use coffee crowd"), ("pizza", "use pizza")])
def test_no_bonus_restarts_a_crowd_that_has_collected(kind, move):
    position = {"crowds": ["i9 i10"], "hands": [f"{kind} bullhorn clock"], "roll": [1, 1, 4]}
    for moves in ("stop pawn, crowd U i10, collect", "use bullhorn star U i10, collect"):
        match = at(**position)
        assert move in legal(match)
        play(match, moves)
        assert refused(match, move) == f"{kind}-in-detail"
        assert refused(match, Shift(("U", "U"))) == "crowd-collects"


def test_play_goes_on_after_finish_round_has_called_the_end():
    match = at(
        pw.SwagCon(finish_round=True),
        pawns=["c3", "d3"],
        crowds=[None, "o9 o10"],
        hands=["badge", "glove bullhorn"],
        crowd_chits=[4, 3],
        stock={"coffee": 1, "others": 0},
        **ONES,
    )
    assert "finish-round" in play(match, "pawn A, collect, stop crowd")
    assert play(match, "use bullhorn heart X o10, collect") == ["bullhorn", "crowd-collects"]
    play(match, "roll, stop pawn")
    assert (match.outcome, match.seat) == (None, 2)
    play(match, "roll, stop pawn, stop crowd")
    assert match.outcome.winners == (0, 1)


def test_swag_collected_after_a_full_bag_has_called_the_end_still_counts():
    match = at(
        pw.SwagCon(players=5, finish_round=True),
        pawns=[None, "c3"],
        crowds=["o9 o10"],
        hands=["all"],
        crowd_chits=[3],
        **AT_THE_END,
    )
    assert "full-bag" in play(match, "use bullhorn star X o10, collect")
    play(match, "use balloon, end turn, roll, pawn A, collect, stop crowd")
    assert (match.outcome, match.state.hands[1]) == (None, {"coffee": True})
    play(match, ", ".join(["roll, stop pawn, stop crowd"] * 3))
    assert (match.outcome.winners, len(match.state.hands[0])) == ((0,), 19)


@pytest.mark.parametrize(
    ("position", "moves", "attempt", "rule"),
    [
        ({"hands": ["glove", "key"], **ONES}, "use glove heart key", Walk("c4"), "glove-in-detail"),
        ({"hands": ["magnet"]}, "use magnet star A, collect", Walk("c3"), "when-to-collect"),
        ({"hands": ["magnet"]}, "use magnet star A, collect, roll", Walk("c3"), "when-to-collect"),
        (ONES, "pawn A, collect", Walk("c3"), "collect"),
        (
            {"hands": ["whistle"], "crowds": ["o9 o10"]},
            "use whistle",
            Shift(("title", "c5")),
            "whistle",
        ),
        ({"hands": ["magnet"]}, "use magnet star c4", "use magnet star c5", "when-to-use"),
    ],
)
def test_a_refusal_cites_the_rule_that_ended_the_move(position, moves, attempt, rule):
    match = at(pawns=["c3", "d3"], **position)
    play(match, moves)
    assert refused(match, attempt) == rule


@pytest.mark.parametrize(
    ("helper", "to", "plain_rule"),
    [("compass", "d4", "no-diagonals"), ("cloak", "d3", "blocking"), ("badge", "c4", "blocking")],
)
def test_no_other_swag_changes_the_magnets_step(helper, to, plain_rule):
    position, move = {"pawns": ["c3", "d3"], "crowds": [None, "c4 c5"]}, Use("magnet", f"star {to}")
    assert refused(at(hands=["magnet"], **position), move) == plain_rule
    assert refused(at(hands=[f"magnet {helper}"], **position), move) == "magnet-in-detail"
