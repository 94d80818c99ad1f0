"""PieceHack against the designer's text and our rulings."""

from fractions import Fraction

import pytest

import piecepack_widgets as pw

RING = [
    [0, -1, "null of moons"],
    [1, -1, "ace of moons"],
    [1, 0, "2 of moons"],
    [1, 1, "3 of moons"],
    [0, 1, "4 of moons"],
    [-1, 1, "5 of moons"],
    [-1, 0, "null of suns"],
    [0, 0, "ace of suns"],
]


def dungeon(game=pw.PieceHack, **position):
    return pw.Match(game, 0, position=position)


def fighting(rank, game=pw.PieceHack, before=(), **position):
    return dungeon(game, rooms=[*before, f"{rank} of crowns"], fighting=True, **position)


def cited(events):
    return [event.rule.id for event in events]


def test_you_start_with_three_suns_in_one_room():
    state = pw.Match(pw.PieceHack, draws=["2 of moons"]).state
    assert (state.health, state.arms, state.crowns, len(state.bag)) == (3, 0, (), 23)


@pytest.mark.parametrize(
    ("tile", "arms", "moves"), [("4 of crowns", 0, 1), ("2 of arms", 1, 4), ("2 of moons", 0, 4)]
)
def test_the_first_room_takes_effect(tile, arms, moves):
    match = pw.Match(pw.PieceHack, draws=[tile])
    assert (match.state.arms, len(match.moves())) == (arms, moves)
    assert "first-room" in cited(match.log)


@pytest.mark.parametrize("rank", ["null", "ace", "5"])
def test_an_arms_room_gives_one_coin_whatever_its_rank(rank):
    match = dungeon()
    match.play("north", draws=[f"{rank} of arms"])
    assert match.state.arms == 1


@pytest.mark.parametrize(("most", "before", "after"), [(3, 1, 2), (3, 2, 3), (3, 3, 3), (5, 3, 4)])
def test_a_sun_room_heals_one_up_to_the_limit(most, before, after):
    match = dungeon(pw.PieceHack(health=most), health=before)
    match.play("east", draws=["5 of suns"])
    assert match.state.health == after


def test_a_moon_room_is_empty_and_a_round_is_a_room():
    match = dungeon(health=2)
    match.play("west", draws=["5 of moons"])
    state = match.state
    assert (state.health, state.arms, state.creature, state.round) == (2, 0, None, 2)


@pytest.mark.parametrize("move", ["1 north 1 east", "2 north"])
def test_only_a_place_that_shares_an_edge_is_adjacent(move):
    refusal = dungeon().why_not(move)
    assert (refusal.rule.id, refusal.rule.ruling) == ("adjacent", True)


def test_a_room_never_acts_twice():
    assert dungeon(rooms=["2 of suns", "3 of moons"]).why_not("west").rule.id == "new-rooms-only"


def test_walled_in_you_may_explore_beside_any_room():
    match = dungeon(rooms=RING)
    assert len(match.moves()) == 11
    assert match.why_not("2 north 2 east").rule.id == "walled-in"
    assert cited(match.play("2 east", draws=["2 of arms"]))[0] == "walled-in"
    assert match.state.pawn == (2, 0)


@pytest.mark.parametrize(("roll", "wins"), [(0, False), (2, False), (3, True), (5, True)])
def test_equal_wins_and_any_miss_costs_one_sun(roll, wins):
    match = fighting(3)
    match.play("fight", rolls=[roll])
    state = match.state
    assert (state.crowns, state.health) == (((3,), 3) if wins else ((), 2))
    assert (match.why_not("fight") is None) != wins


def test_a_null_with_two_arms_counts_two_and_spends_nothing():
    match = fighting(2, arms=2)
    match.play("fight", rolls=[0])
    assert (match.state.crowns, match.state.arms) == ((2,), 2)


def test_arms_have_no_cap():
    match = fighting(5, pw.PieceHack(toughness=5), arms=6)
    assert match.odds("fight")["win the fight"] == Fraction(2, 6)


def test_the_null_of_crowns_falls_to_any_roll_and_gives_a_coin():
    match = dungeon()
    assert "null-of-crowns" in cited(match.play("south", draws=["null of crowns"]))
    assert match.odds("fight") == {"win the fight": 1}
    match.play("fight", rolls=[0])
    assert len(match.state.crowns) == 1


def test_you_cannot_flee_or_fight_nothing():
    assert fighting(5).why_not("north").rule.id == "no-fleeing"
    assert dungeon().why_not("fight").rule.id == "crown-room"


def test_the_die_reads_0_to_5():
    with pytest.raises(ValueError, match="cannot show 6"):
        fighting(5).play("fight", rolls=[6])


def test_the_sixth_crown_wins_at_once():
    beaten = [f"{rank} of crowns" for rank in ("null", "ace", 2, 3, 4)]
    match = fighting(5, before=beaten)
    match.play("fight", rolls=[5])
    assert (match.outcome.result, match.outcome.winners, match.moves()) == ("win", (0,), [])


def test_losing_the_last_sun_loses():
    match = fighting(5, health=1)
    match.play("fight", rolls=[4])
    assert (match.outcome.result, match.outcome.rule.ruling) == ("loss", True)


def test_the_options_change_the_fight_and_the_goal():
    game = pw.PieceHack(arms_bonus=2, toughness=3, crowns_to_win=1)
    match = fighting(4, game, arms=2)  # 7 to beat, with 4 from arms
    assert match.odds("fight")["win the fight"] == Fraction(1, 2)
    match.play("fight", rolls=[3])
    assert match.outcome.result == "win"


def test_the_odds_of_a_room_follow_the_bag():
    assert dungeon().odds("north") == {
        "a sun": Fraction(6, 23),
        "an empty room": Fraction(5, 23),
        "a creature": Fraction(6, 23),
        "arms": Fraction(6, 23),
    }


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"rooms": ["2 of suns", "2 of suns"]}, "at most once"),
        ({"rooms": ["6 of suns"]}, "no tile"),
        ({"health": 4}, "Health is from 1 to 3"),
        ({"fighting": True}, "no creature"),
        ({"helth": 1}, "no 'helth'"),
        ({"rooms": [3]}, "3 is no tile"),
    ],
)
def test_an_impossible_position_is_refused(position, cause):
    with pytest.raises(ValueError, match=cause):
        dungeon(**position)


def test_a_rule_that_an_option_alters_is_not_passed_off_as_the_designers():
    game = pw.PieceHack(toughness=2)
    altered = game.rule("crown-room")
    assert (altered.ruling, "rank plus 2" in altered.text) == (True, True)
    assert pw.PieceHack().rule("crown-room").text in altered.why
    assert not game.rule("victory").ruling
    assert not pw.PieceHack().rule("crown-room").ruling


def test_a_house_rule_is_never_credited_to_the_designer():
    class Mine(pw.PieceHack):
        rules = (*pw.PieceHack.rules, pw.Rule("rest", "Rest."), pw.Rule("miss", "Shrug."))

    assert [Mine().rule(name).ruling for name in ("rest", "miss", "fight")] == [True, True, False]
    assert "A variant of PieceHack, which is by frater_corvus." in repr(pw.rulebook(Mine))
