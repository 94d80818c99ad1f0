import pytest

import piecepack_widgets as pw
from piecepack_widgets.games.swagcon.state import SetDie, Use, Walk
from tests.games.swagcon.helpers import at, legal, play, refused

AT_THE_END = {"roll": [1, 1, 1], "phase": "end"}


def steps(match):
    return match.state.pawn_steps, match.state.crowd_steps


def test_coffee_adds_one_after_the_roll_once_a_turn_even_past_the_top_face():
    match = at(hands=["coffee"])
    assert refused(match, "use coffee pawn") == "coffee-in-detail"
    match.play("roll", rolls=[4, 4, 6])
    assert play(match, "use coffee pawn") == ["coffee"]
    assert steps(match) == (9, 6)
    assert refused(match, "use coffee crowd") == "coffee"
    play(match, "stop pawn, stop crowd" + ", roll, stop pawn, stop crowd" * 4 + ", roll")
    assert legal(match, "use") == {"use coffee pawn", "use coffee crowd"}


def test_a_piece_with_no_steps_waits_for_the_coffee():
    match = at(pawns=["c3"], hands=["coffee"], roll=[1, 1, 1])
    play(match, "pawn d3, pawn e3")
    assert refused(match, "pawn f3") == "roll"
    play(match, "stop pawn, crowd title c5")
    assert legal(match) == {"use coffee crowd", "stop crowd"}


def test_no_bonus_restarts_a_pawn_that_has_collected():
    match = at(pawns=["e3"], hands=["coffee sneaker"], roll=[1, 1, 1])
    play(match, "pawn B, collect")
    assert legal(match, "use") == {"use coffee crowd"}


def test_the_badge_passes_both_halves_of_one_crowd():
    match = at(pawns=["c3"], crowds=["d3 e3", "g3 g4"], hands=["badge"], roll=[4, 4, 1])
    assert play(match, "pawn d3") == ["steps", "badge"]
    assert play(match, "pawn e3, pawn f3") == ["steps", "steps"]
    assert steps(match)[0] == 5
    assert refused(match, "pawn g3") == "badge"
    assert play(match, "pawn e3, pawn d3, pawn c3") == ["steps"] * 3, "it covers the whole turn"


def test_without_badge_all_turn_going_back_in_is_a_second_use():
    game = pw.SwagCon(badge_all_turn=False)
    match = at(game, pawns=["c3"], crowds=["d3 e3"], hands=["badge"], roll=[4, 4, 1])
    play(match, "pawn d3, pawn e3, pawn f3")
    assert refused(match, "pawn e3") == "badge-in-detail", "the designer does not forbid it"


def test_going_back_into_the_badges_crowd_needs_a_way_out_and_spares_the_battery():
    match = at(pawns=["c3"], crowds=["d3 d4"], hands=["badge battery compass"], roll=[3, 4, 1])
    play(match, "pawn d3, pawn e3, pawn d3, pawn e4, pawn f3, pawn e3")
    assert refused(match, "pawn d3") == "way-out"


def test_the_badge_is_needed_to_leave_a_booth_through_a_crowd_in_its_door():
    position = {"pawns": ["A"], "crowds": [None, "A c3"], "roll": [1, 1, 1]}
    assert refused(at(**position), "pawn c3") == "blocking"
    assert play(at(hands=["badge"], **position), "pawn c3") == ["steps", "badge"]


def test_inside_a_piece_only_steps_that_lead_out_are_legal():
    match = at(pawns=["c3"], crowds=[None, "d3 e3"], hands=["badge coffee mask"], roll=[1, 1, 1])
    play(match, "pawn d3")
    assert legal(match) == {"pawn c3", "pawn d4", "pawn A"}
    for move in ("pawn e3", "stop pawn", "use coffee pawn"):
        assert refused(match, move) == "way-out"


@pytest.mark.parametrize("kind", ["badge", "cloak"])
def test_you_may_not_enter_a_piece_without_a_step_to_leave(kind):
    pieces = {"crowds": [None, "e3 e4"]} if kind == "badge" else {}
    match = at(pawns=["c3", "e3" * (kind == "cloak")], hands=[kind], roll=[1, 1, 1], **pieces)
    play(match, "pawn d3")
    assert refused(match, "pawn e3") == "way-out"


def test_the_cloak_passes_one_pawn_and_no_crowd():
    match = at(pawns=["c3", "d3", "e3"], crowds=["c4 c5"], hands=["cloak"], roll=[4, 4, 1])
    assert refused(match, "pawn c4") == "who-blocks"
    assert play(match, "pawn d3") == ["steps", "cloak"]
    assert refused(match, "pawn e3") == "cloak-in-detail"
    play(match, "pawn A, collect")
    assert "coffee" in match.state.hands[0]


def test_going_back_onto_the_cloaks_pawn_is_refused_by_our_ruling_and_not_the_designers_rule():
    match = at(pawns=["c3", "d3"], hands=["cloak"], roll=[4, 4, 1])
    play(match, "pawn d3, pawn e3")
    rule = match.game.rule(match.why_not("pawn d3").rule)
    assert rule.ruling
    assert "even the same one" in rule.text


def test_the_compass_gives_one_diagonal_and_may_squeeze_between_pieces():
    match = at(pawns=["c3", "d3", "c4"], hands=["compass"], roll=[2, 2, 1])
    assert play(match, "pawn d4") == ["steps", "compass"]
    assert steps(match)[0] == 3
    assert refused(match, "pawn e3") == "compass"


@pytest.mark.parametrize(("here", "there"), [("d5", "e4"), ("d4", "H"), ("H", "d4"), ("e3", "A")])
def test_the_compass_cuts_no_corner(here, there):
    match = at(pawns=[here], hands=["compass"], roll=[2, 2, 1])
    assert refused(match, Walk(there)) == "compass-in-detail"


def test_passes_and_the_diagonal_join_in_one_walk():
    match = at(
        pawns=["c3", "d4"], crowds=[None, "e4 f4"], hands=["badge cloak compass"], roll=[2, 2, 1]
    )
    cited = play(match, "pawn d4, pawn e4, pawn f4, pawn g4")
    assert [rule for rule in cited if rule != "steps"] == ["compass", "cloak", "badge"]


def test_passes_and_the_diagonal_do_nothing_for_a_crowd():
    position = {"pawns": [None, "e3"], "crowds": ["c3 d3", "c4 d4"], "roll": [1, 1, 3]}
    plain, helped = (at(hands=[h], phase="crowd", **position) for h in ("", "badge cloak compass"))
    assert legal(plain) == legal(helped)


def test_the_whistle_replaces_the_crowds_die():
    match = at(crowds=["o9 o10"], hands=["whistle coffee pizza battery"])
    play(match, "use whistle")
    assert match.state.crowds[0] == ("title", "title")
    assert refused(match, "use whistle") == "whistle-in-detail"
    (event,) = match.play("roll")
    assert [die.name for die, _ in event.rolls] == ["pawn", "pawn"]
    assert legal(match, "use") == {"use coffee pawn"}
    play(match, "stop pawn")
    assert match.seat == 1


def test_the_whistle_comes_before_the_roll():
    match = at(crowds=["o9 o10"], hands=["whistle"], roll=[1, 1, 1])
    assert refused(match, "use whistle") == "whistle-in-detail"


def test_the_key_jumps_next_door_to_no_swag_at_the_turns_end():
    position = {"pawns": ["T"], "hands": ["key"]}
    assert refused(at(roll=[1, 1, 1], **position), "use key U") == "key-in-detail"
    assert legal(at(**position, **AT_THE_END), "use") == {"use key U"}
    match = at(stock={"sneaker": 0, "coffee": 0}, **position, **AT_THE_END)
    assert legal(match, "use") == {"use key S", "use key U"}
    play(match, "use key S")
    assert (match.state.pawns[0], match.seat) == ("S", 1)


def test_the_yo_yo_is_the_whole_turn():
    match = at(pawns=["p10"], hands=["yo-yo clock magnet battery"], booths={"M": "yo-yo"})
    play(match, "use yo-yo")
    assert (match.state.pawns[0], match.seat, match.state.hands[0]["clock"]) == ("M", 1, True)
    match.undo()
    play(match, "use magnet star p9")
    assert refused(match, "use yo-yo") == "yo-yo-in-detail"


def test_a_stolen_yo_yo_leads_to_the_same_booth():
    match = at(pawns=["c3", "d3"], hands=["glove clock", "yo-yo"], roll=[1, 1, 1])
    play(match, "use glove heart yo-yo, stop crowd, use clock, use yo-yo")
    assert match.state.pawns[0] == "G"


def test_the_magnet_moves_any_pawn_one_legal_step_for_nothing():
    match = at(pawns=["c3", "d3"], hands=["magnet cloak compass"], roll=[1, 1, 1])
    assert legal(match, "use magnet star") == {"use magnet star A", "use magnet star c4"}
    assert refused(match, "use magnet heart c3") == "magnet-in-detail"
    play(match, "use magnet heart A")
    assert (match.state.pawns[1], steps(match)) == ("A", (2, 1))
    assert "collect" not in legal(match)
    assert not legal(match, "use")


def test_collecting_before_the_roll_forfeits_the_pawns_steps_but_not_its_abilities():
    match = at(pw.SwagCon(one_chit_a_turn=False), pawns=["c3"], hands=["magnet rocket"])
    play(match, "use magnet star A, collect")
    match.play("roll", rolls=[4, 4, 3])
    assert (match.state.phase, steps(match)) == ("crowd", (0, 3))
    play(match, "use rocket B, collect")
    assert {"coffee", "badge"} <= match.state.hands[0].keys()


def test_a_pawn_collects_one_chit_a_turn_and_the_clock_gives_another_turn():
    match = at(pawns=["c3"], hands=["magnet rocket clock"], roll=[1, 1, 1])
    play(match, "pawn A, collect, use rocket B")
    assert "already collected" in match.why_not("collect").text
    play(match, "stop crowd, use clock, roll, pawn e3, pawn B, collect")
    assert {"coffee", "badge"} <= match.state.hands[0].keys()


def test_the_bullhorn_moves_any_crowd_and_only_your_own_collects():
    match = at(crowds=["i9 i10", "k9 k10"], hands=["bullhorn battery"])
    play(match, "use bullhorn heart V k10")
    assert "collect" not in legal(match)
    play(match, "use bullhorn star U i10, collect, roll")
    assert (match.state.crowd_chits[:2], steps(match)[1]) == ([("U",), ()], 0)


def test_the_battery_doubles_one_kind_a_turn():
    match = at(pawns=["c3"], hands=["battery coffee compass"], roll=[2, 2, 1])
    assert play(match, "use coffee pawn, use coffee crowd") == ["coffee", "battery", "coffee"]
    assert steps(match) == (5, 2)
    assert refused(match, "use coffee pawn") == "coffee"
    play(match, "pawn d4")
    assert refused(match, "pawn e3") == "compass"


@pytest.mark.parametrize(
    ("kind", "position", "moves"),
    [
        ("badge", {"crowds": ["d3 d4", "e3 e4"]}, "pawn d3, pawn e3, pawn f3"),
        ("cloak", {"pawns": ["c3", "d3", "e3"]}, "pawn d3, pawn e3, pawn f3"),
        ("compass", {}, "pawn d4, pawn e3"),
        ("magnet", {}, "use magnet star d3, use magnet heart c5"),
        ("key", {"pawns": ["T"], "phase": "end"}, "use key U, use key V"),
    ],
)
def test_the_battery_with_each_kind(kind, position, moves):
    position = {"pawns": ["c3"], "roll": [2, 2, 1]} | position
    assert play(at(hands=[f"{kind} battery"], **position), moves).count(kind) == 2
    with pytest.raises(pw.IllegalMove):
        play(at(hands=[kind], **position), moves)


def test_the_battery_does_not_double_single_use_swag():
    match = at(pawns=["A"], hands=["rocket battery"])
    play(match, "use rocket B")
    assert refused(match, "use rocket C") == "abilities"


def test_the_rocket_flies_from_a_booth_to_any_other():
    assert refused(at(hands=["rocket"]), "use rocket") == "rocket-in-detail"
    match = at(pawns=["A"], hands=["rocket"], roll=[2, 2, 1])
    assert len(legal(match, "use rocket")) == 23
    assert refused(match, Use("rocket", "title")) == "rocket-in-detail"
    play(match, "use rocket X, pawn o10")
    assert (match.state.hands[0], steps(match)[0]) == ({"rocket": False}, 3)


@pytest.mark.parametrize("move", ["use rocket X", "use mask heart"])
def test_jumps_come_before_or_after_the_rolled_move(move):
    match = at(pawns=["c3", "X"], hands=["rocket mask"], roll=[2, 2, 1])
    play(match, "pawn A")
    assert refused(match, move).endswith("-in-detail")
    play(match, f"stop pawn, {move}")
    assert match.state.pawns[0] == "X"


def test_the_clock_repeats_the_faces_before_bonuses_and_renews_reusable_swag():
    match = at(hands=["clock coffee sneaker"])
    assert refused(match, "use clock") == "clock-in-detail"
    match.play("roll", rolls=[1, 2, 5])
    play(match, "use coffee crowd, use sneaker, stop pawn, stop crowd")
    assert not any(event.rolls for event in match.play("use clock"))
    assert (match.seat, match.state.round, steps(match)) == (0, 1, (3, 5))
    assert legal(match, "use") == {"use coffee pawn", "use coffee crowd"}


def test_the_clocks_turn_has_no_roll_to_set_and_repeats_no_unrolled_die():
    match = at(crowds=["c3 d3"], hands=["clock wand whistle magnet"])
    play(match, "use whistle")
    match.play("roll", rolls=[1, 2])
    play(match, "stop pawn, use clock")
    assert refused(match, "use wand") == "wand-in-detail"
    play(match, "roll")
    assert steps(match) == (3, 0)


def test_the_wand_sets_real_faces_one_die_at_a_time():
    match = at(hands=["wand clock"])
    play(match, "use wand")
    assert legal(match) == {"set 1", "set 2", "set 3", "set 4"}
    assert refused(match, SetDie(5)) == "wand-in-detail"
    play(match, "set 4, set 1, set 6")
    assert steps(match) == (5, 6)
    play(match, "stop pawn, stop crowd, use clock")
    assert steps(match) == (5, 6)


def test_the_wand_with_six_big_dice_and_with_the_whistle():
    game = pw.SwagCon(pawn_dice=(12,) * 3, crowd_dice=(12,) * 3)
    match = at(game, crowds=["c3 d3"], hands=["wand whistle"])
    play(match, "use whistle, use wand")
    assert len(match.moves()) == 12
    play(match, "set 12, set 12, set 1")
    assert (match.state.phase, steps(match)) == ("pawn", (25, 0))


def test_the_wrench_turns_another_used_chit_face_up():
    assert refused(at(hands=["wrench mask"]), "use wrench") == "wrench-in-detail"
    match = at(hands=["wrench"], used=["mask wand"])
    assert legal(match, "use") == {"use wrench mask", "use wrench wand"}
    play(match, "use wrench wand")
    assert match.state.hands[0] == {"wrench": False, "mask": False, "wand": True}


def test_the_glove_takes_a_kind_that_you_lack_and_ends_the_move():
    match = at(
        pawns=["c3", "d3"], hands=["glove key", "key coffee"], used=[None, "mask"], roll=[4, 4, 1]
    )
    assert legal(match, "use") == {"use glove heart coffee", "use glove heart mask"}
    assert refused(match, "use glove heart key") == "one-of-each"
    play(match, "use glove heart mask")
    state = match.state
    assert (state.pawns[:2], state.phase) == (["c3", "d3"], "crowd")
    assert state.hands[0] == {"glove": False, "key": True, "mask": False}
    assert "mask" not in state.hands[1]
    assert match.game.holders(state)["mask"] == (0, 1)


@pytest.mark.parametrize(
    ("pawns", "possible"),
    [
        (["A", "c3"], True),
        (["c3", "A"], True),
        (["c5", "title"], True),
        (["A", "A"], False),
        (["A", "B"], False),
        (["c3", "d4"], False),
    ],
)
def test_the_glove_needs_a_pawn_on_an_adjacent_space(pawns, possible):
    match = at(pawns=pawns, hands=["glove compass", "key"], roll=[1, 1, 1])
    assert bool(legal(match, "use glove")) == possible


def test_a_bump_takes_a_step():
    match = at(pawns=["c3", "f3"], hands=["glove coffee", "key"], roll=[1, 1, 1])
    play(match, "pawn d3, pawn e3")
    assert refused(match, "use glove heart key") == "glove-in-detail"
    play(match, "use coffee pawn, use glove heart key")
    assert "key" in match.state.hands[0]


def test_a_stolen_kind_may_be_collected_again():
    match = at(pawns=["c3", "d3"], hands=["glove", "coffee"], roll=[1, 1, 1])
    play(match, "use glove heart coffee, stop crowd, roll, pawn A, collect")
    assert match.state.hands[1] == {"coffee": True}


def test_the_trophy_is_never_played():
    assert refused(at(hands=["trophy"]), Use("trophy")) == "trophy-in-detail"


def test_the_balloon_removes_its_kind_and_the_target_stays():
    match = at(hands=["all", "balloon key"], crowds=["o9 o10"], crowd_chits=[3])
    play(match, "use balloon, use bullhorn star X o10, collect")
    state = match.state
    assert (state.stock["balloon"], len(state.hands[0]), state.hands[1]) == (0, 19, {"key": True})
    assert match.outcome is None


def test_the_mask_swaps_at_any_distance_and_only_you_collect():
    match = at(pawns=["A", "T", "A"], hands=["mask"])
    assert refused(match, "use mask diamond") == "mask-in-detail"
    play(match, "use mask heart, collect")
    assert match.state.pawns[:2] == ["T", "A"]
    assert match.state.hands[:2] == [{"mask": False, "pizza": True}, {}]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("use coffee pawn, use sneaker", (11, 4)),
        ("pawn c5, use sneaker", (9, 4)),
        ("use coffee crowd, use pizza", (5, 9)),
        ("stop pawn, crowd title c5, use pizza", (0, 7)),
    ],
)
def test_doubling_applies_to_the_roll_before_any_bonus(moves, expected):
    match = at(hands=["coffee sneaker pizza"], roll=[2, 3, 4])
    play(match, moves)
    assert steps(match) == expected


@pytest.mark.parametrize("kind", ["sneaker", "pizza"])
def test_a_roll_is_doubled_after_it_is_made_and_only_once(kind):
    match = at(hands=[f"{kind} wrench"])
    assert refused(match, f"use {kind}") == f"{kind}-in-detail"
    play(match, f"roll, use {kind}, use wrench {kind}")
    assert refused(match, f"use {kind}") == f"{kind}-in-detail"


@pytest.mark.parametrize("kind", [kind for kind in pw.SwagCon.swag if kind != "trophy"])
def test_switching_a_kind_off_takes_away_moves_but_not_the_deal(kind):
    game = pw.SwagCon(players=5)
    off = game.without(kind)
    assert pw.Match(off, seed=3).state == pw.Match(game, seed=3).state

    def offered(game):
        position = {
            "pawns": ["e3", "d3"],
            "crowds": ["d4 e4"],
            "hands": [[key for key in game.swag if key != "trophy"], "trophy"],
        }
        rolled, ended = at(game, roll=[2, 2, 1], **position), position | {"pawns": ["T"]}
        spent = at(game, hands=["wrench"], used=["mask"])
        twice = at(game, hands=["battery compass"], pawns=["c3"], roll=[2, 2, 1])
        if "pawn d4" in legal(twice):
            play(twice, "pawn d4")
        matches = at(game, **position), rolled, at(game, **ended, **AT_THE_END), spent, twice
        return {(n, move) for n, match in enumerate(matches) for move in legal(match)}

    assert offered(game) - offered(off)


def test_a_switched_off_chit_still_scores_but_the_trophy_breaks_no_tie():
    game = pw.SwagCon().without("trophy").without("mask")
    position = {"stock": {"coffee": 1, "others": 0}, "crowd_chits": [4, 4], "roll": [1, 1, 1]}
    match = at(game, pawns=["c3"], hands=["mask", "key trophy"], **position)
    assert refused(match, "use mask heart") == "switched-off"
    play(match, "pawn A, collect")
    assert match.outcome.winners == (0, 1)
