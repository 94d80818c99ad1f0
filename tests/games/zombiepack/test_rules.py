"""ZombiePack against the designer's text and our rulings. A town is drawn a row at a time."""

from collections import Counter
from fractions import Fraction

import pytest

import piecepack_widgets as pw

STILL = [0, 0]  # zombie dice that move nobody
TWO = pw.ZombiePack(players=2)


def town(drawing, game=pw.ZombiePack, **position):
    return pw.Match(game, 0, position={"town": drawing, **position})


def zombies(match):
    return set(match.state.zombies)


def cited(events):
    return [event.rule.id for event in events]


def hunted(drawing, many, far, game=pw.ZombiePack, **position):
    match = town(drawing, game, steps=1, **position)
    match.play("stop", rolls=[many, far])
    return match


def under_attack(game=pw.ZombiePack, **position):
    match = town("1z ..", game, steps=3, **position)
    match.play("east")
    return match


# Setting up


def test_the_opening():
    state = pw.Match(TWO).state
    assert (state.health, state.arms, len(state.pool)) == ([3, 3], [3, 3], 12)
    assert (state.first_stack, state.second_stack, len(state.ground)) == (7, 9, 4)
    assert not state.zombies


def test_players_choose_start_squares_in_seat_order_and_may_share():
    match = pw.Match(TWO)
    assert (match.seat, len(match.moves())) == (0, 4)
    match.play("start southeast")
    assert match.seat == 1
    match.play("start southeast")
    assert (match.state.pawns, match.seat, match.state.round) == ([(1, 1), (1, 1)], 0, 1)


def test_three_players_need_the_treehouse_which_frees_24_zombies():
    with pytest.raises(ValueError, match=r"players.*treehouse"):
        pw.ZombiePack(players=3)
    game = pw.ZombiePack().replace(players=3, treehouse=True)
    assert len(pw.Match(game).state.pool) == 24
    assert pw.ZombiePack(treehouse=True, zombies=5).zombies == 5
    assert "pyramids" in cited(pw.Match(game).log)


# Moving


def test_a_null_does_not_move_you_but_the_zombies_still_come():
    match = town("1..z ....")
    match.play("roll", rolls=[0, 1, 2])
    assert (match.state.pawns, zombies(match), match.state.round) == ([(0, 0)], {(1, 0)}, 2)


def test_steps_are_orthogonal_and_limited_by_the_roll():
    match = town("1... ....")
    assert match.why_not("east").rule.id == "roll-to-move"
    match.play("roll", rolls=[2])
    assert match.why_not("1 south 1 east").rule.id == "step"
    assert match.why_not("3 east").text == "That is 3 steps away, and you have 2."
    match.play("east")
    match.play("west", rolls=STILL)
    assert list(map(str, match.moves())) == ["roll"]


def test_you_may_stop_early_unless_movement_is_exact():
    assert town("1. ..", steps=4).why_not("stop") is None
    exact = town("1. ..", pw.ZombiePack(exact_movement=True), steps=4)
    assert exact.why_not("stop").rule.id == "exact-movement"


# Exploring


def test_a_tile_is_laid_flush_for_one_step():
    match = town(".. 1.", steps=3)
    match.play("west", draws=["null of moons"])
    state = match.state
    assert {(-2, 0), (-1, 0), (-2, 1), (-1, 1)} < state.ground
    assert (state.pawns, state.steps, state.first_stack) == ([(-1, 1)], 2, 6)


@pytest.mark.parametrize(
    ("tile", "before", "after"),
    [
        ("null of suns", (1, 1), (2, 1)),
        ("null of arms", (1, 1), (1, 2)),
        ("5 of suns", (3, 1), (3, 1)),
        ("5 of arms", (1, 3), (1, 3)),
        ("2 of crowns", (1, 1), (1, 1)),
        ("2 of moons", (1, 1), (1, 1)),
    ],
)
def test_suns_heal_and_arms_rearm_up_to_three(tile, before, after):
    match = town("1. ..", steps=2, health=before[0], arms=before[1])
    match.play("north", draws=[tile])
    assert (*match.state.health, *match.state.arms) == after


@pytest.mark.parametrize("suit", ["suns", "moons", "crowns", "arms"])
@pytest.mark.parametrize(("rank", "many"), [("null", 0), (2, 2), (3, 3), (5, 3)])
def test_every_suit_brings_its_rank_in_zombies_up_to_three(suit, rank, many):
    match = town("1. ..", steps=2)
    match.play("north", draws=[f"{rank} of {suit}"])
    assert len(zombies(match)) == many


@pytest.mark.parametrize(
    ("drawing", "way", "places"),
    [
        (".1 ..", "east", [(3, 0), (2, 1), (3, 1)]),
        (".1 ..", "north", [(1, -2), (0, -1), (0, -2)]),
        (".. 1.", "west", [(-2, 1), (-1, 0), (-2, 0)]),
        (".. 1.", "south", [(0, 3), (1, 2), (1, 3)]),
    ],
)
@pytest.mark.parametrize("most", [1, 2, 3])
def test_new_zombies_stand_ahead_then_beside_then_diagonally(drawing, way, places, most):
    match = town(drawing, pw.ZombiePack(max_spawn=most), steps=2)
    match.play(way, draws=["4 of moons"])
    assert zombies(match) == set(places[:most])


def test_only_as_many_appear_as_the_pool_holds():
    match = town("1z ..", pw.ZombiePack(zombies=2), steps=2)
    assert "zombie-pool" in cited(match.play("north", draws=["3 of moons"]))
    assert zombies(match) == {(1, 0), (0, -2)}


@pytest.mark.parametrize(("recycle", "pool"), [(True, 12), (False, 11)])
def test_a_beaten_zombie_returns_to_the_pool(recycle, pool):
    match = under_attack(pw.ZombiePack(recycle_zombies=recycle))
    match.play("fight", rolls=[5])
    assert len(match.state.pool) == pool


def test_zombies_that_just_appeared_can_move():
    match = town("1. ..", steps=1)
    match.play("north", draws=["ace of moons"], rolls=[1, 1])
    assert zombies(match) == {(0, -1)}


def test_with_both_stacks_used_up_the_edges_are_walls():
    match = town("1..... ......", pw.ZombiePack(stack_size=1), exit=[4, 0], steps=2)
    assert match.why_not("north").rule.id == "walls"
    assert list(map(str, match.moves())) == ["east", "south", "stop"]


def test_the_exit_is_equally_likely_to_be_the_8th_to_the_16th_tile():
    match = town(".1 ..", pw.ZombiePack(max_spawn=0), steps=5)
    spare = (tile for tile in pw.piecepack.TILES if str(tile) != "ace of arms")
    not_yet, chances = Fraction(1), []
    while not_yet:
        if not match.state.steps:
            match.play("roll", rolls=[5])
        if match.state.pawns[0][0] % 2 == 0:
            match.play("east")
            continue
        here = sum(p for told, p in match.odds("east").items() if "the exit" in told)
        chances.append(not_yet * here)
        not_yet *= 1 - here
        if not_yet:
            match.play("east", draws=[next(spare)])
    assert chances == [0] * 7 + [Fraction(1, 9)] * 9


# Fighting


def test_a_fight_needs_a_shared_square_and_does_not_end_the_move():
    assert town("1z ..", steps=3).why_not("fight") is not None
    match = under_attack()
    assert match.why_not("west").rule.id == "fight"
    match.play("fight", rolls=[3])
    assert (zombies(match), match.state.steps, match.why_not("south")) == (set(), 2, None)


@pytest.mark.parametrize(("target", "chance"), [(3, Fraction(1, 2)), (5, Fraction(1, 6))])
def test_meeting_the_target_wins(target, chance):
    assert under_attack(pw.ZombiePack(target=target)).odds("fight")["beat it"] == chance


@pytest.mark.parametrize(("roll", "arms_left"), [(2, 2), (1, 1), (0, 0)])
def test_arms_pay_exactly_the_shortfall_and_no_sun(roll, arms_left):
    match = under_attack()
    match.play("fight", rolls=[roll])
    match.play("spend arms")
    assert (match.state.arms, match.state.health, zombies(match)) == ([arms_left], [3], set())


def test_or_you_lose_a_sun_keep_your_arms_and_roll_again():
    match = under_attack()
    match.play("fight", rolls=[2])
    assert match.why_not("fight").rule.id == "miss"
    match.play("lose sun")
    assert (match.state.arms, match.state.health) == ([3], [2])
    assert list(map(str, match.moves())) == ["fight"]
    match.play("fight", rolls=[1])
    assert match.why_not("spend arms") is None


def test_too_few_arms_cost_the_sun():
    match = under_attack(arms=1)
    match.play("fight", rolls=[1])
    assert (match.state.arms, match.state.health) == ([1], [2])


def test_arms_also_work_when_the_zombie_attacks():
    match = hunted("1z ..", 1, 1)
    match.play("fight", rolls=[2])
    match.play("spend arms")
    assert (zombies(match), match.state.round) == (set(), 2)


def test_the_last_sun_is_death():
    match = under_attack(health=1, arms=0)
    match.play("fight", rolls=[2])
    assert (match.outcome.result, match.outcome.winners) == ("loss", ())


def test_after_a_death_the_zombie_stays_and_the_other_must_still_escape():
    match = town("1z.. ...2", TWO, steps=3, health=[1, 3], arms=0)
    match.play("east")
    match.play("fight", rolls=[0, 1, 1])
    assert (match.state.pawns[0], zombies(match), match.outcome) == (None, {(2, 0)}, None)
    match.play("roll", rolls=[0, *STILL])
    assert (match.seat, match.state.round) == (1, 2)


def test_pawns_on_one_square_fight_in_turn_order_from_the_active_player():
    match = hunted(".z ..", 1, 1, TWO, pawns=[[0, 0], [0, 0]], seat=1, health=[3, 1], arms=0)
    assert (match.seat, cited(match.log)[-1]) == (1, "sharing-a-square")
    match.play("fight", rolls=[0])
    assert match.seat == 0
    match.play("fight", rolls=[4])
    assert (zombies(match), match.state.health) == (set(), [3, 0])


# The zombies' move


@pytest.mark.parametrize("dice", [(0, 5), (5, 0)])
def test_a_null_on_either_die_moves_nobody(dice):
    assert zombies(hunted("1..z ....", *dice)) == {(3, 0)}


def test_the_first_die_is_how_many_and_the_second_how_far_nearest_first():
    assert zombies(hunted("1...z..z ........", 1, 2)) == {(2, 0), (7, 0)}
    assert zombies(hunted("1...z..z ........", 2, 1)) == {(3, 0), (6, 0)}


def test_each_zombie_moves_only_once():
    assert zombies(hunted("1....z ......", 5, 1)) == {(4, 0)}


def test_distance_is_counted_over_laid_squares():
    horseshoe = "1.##.z ..##.. ...... ......"
    assert zombies(hunted(horseshoe, 1, 4)) == {(3, 2)}


def test_one_steps_onto_the_pawn_and_the_rest_surround_it():
    assert zombies(hunted("1.z. .z.z", 5, 5)) == {(0, 0), (1, 0), (0, 1)}


def test_zombies_walk_round_each_other_unless_surround_is_off():
    assert zombies(hunted("1zzz ....", 3, 5)) == {(0, 0), (1, 0), (0, 1)}
    queueing = pw.ZombiePack(surround=False)
    assert zombies(hunted("1zzz ....", 3, 5, queueing)) == {(0, 0), (1, 0), (2, 0)}


def test_a_zombie_takes_the_route_that_ends_nearest():
    # Northmost first would leave the last zombie stuck at (2, 0), so it goes by the south.
    assert zombies(hunted("1zz. ...z", 3, 5)) == {(0, 0), (1, 0), (0, 1)}


def test_a_zombie_that_cannot_step_is_skipped_and_not_counted():
    assert zombies(hunted("1z.. z..z", 2, 1)) == {(0, 0), (0, 1), (3, 0)}


def test_ties_go_to_the_active_pawn_then_north_then_west():
    assert zombies(hunted("1.z.2. ......", 1, 1, TWO, seat=1)) == {(3, 0)}
    assert zombies(hunted("1.z.2. ......", 1, 1, TWO, seat=0)) == {(1, 0)}
    assert zombies(hunted("1.z... ...z.2", 1, 1, TWO, seat=1)) == {(2, 0), (4, 1)}
    assert zombies(hunted("z.1.z. ......", 1, 1)) == {(1, 0), (4, 0)}
    assert zombies(hunted("...z z.1.", 1, 1)) == {(2, 0), (0, 1)}


def test_fights_start_when_all_have_moved_the_active_players_first():
    match = hunted("1z.. ..z2", 2, 1, TWO, seat=1)
    assert (zombies(match), match.seat) == ({(0, 0), (3, 1)}, 1)
    match.play("fight", rolls=[3])
    assert (match.seat, list(map(str, match.moves()))) == (0, ["fight"])
    match.play("fight", rolls=[3])
    assert (match.seat, list(map(str, match.moves()))) == (0, ["roll"])


# Escaping


def finding_the_exit(drawing=".1 ..", **options):
    match = town(drawing, pw.ZombiePack(stack_size=1, **options), steps=3, arms=1)
    match.play("east", draws=["ace of arms"])
    return match


def test_the_exit_gives_arms_and_a_zombie_and_fills_the_tile_behind():
    match = finding_the_exit()
    assert zombies(match) == {(3, 0), (0, 0), (1, 0), (0, 1), (1, 1)}
    assert (match.state.arms, match.state.steps, match.state.pawns) == ([2], 2, [(2, 0)])


def test_the_tile_behind_fills_north_then_west_round_pawns_while_coins_last():
    assert zombies(finding_the_exit(zombies=4)) == {(3, 0), (0, 0), (1, 0), (0, 1)}
    assert zombies(finding_the_exit("21 z.", players=2, max_spawn=0)) == {(1, 0), (0, 1), (1, 1)}


def test_the_first_stack_never_holds_the_exit():
    with pytest.raises(ValueError, match="cannot be drawn"):
        town(".1 ..", steps=2).play("east", draws=["ace of arms"])


def test_reaching_or_clearing_the_exit_wins_only_when_your_next_turn_starts():
    match = town(".1z. ....", exit=[2, 0], steps=2)
    match.play("east")
    match.play("fight", rolls=[5])
    assert match.outcome is None
    match.play("stop", rolls=STILL)
    assert (match.outcome.result, match.outcome.rule.id) == ("win", "escape")


def test_a_zombie_anywhere_on_the_exit_means_an_ordinary_turn():
    match = hunted("z..1 ....", 1, 2, exit=[2, 0])
    assert (match.outcome, cited(match.log)[-1]) == (None, "empty-exit")
    match.play("roll", rolls=[2])
    assert match.why_not("east") is None


def test_two_players_race():
    match = town("..12 ....", TWO, exit=[2, 0], steps=1)
    match.play("stop", rolls=STILL)
    assert (match.outcome.result, match.outcome.winners) == ("win", (1,))


def test_together_an_escaped_pawn_leaves_and_all_share_the_win():
    match = town(".12. ....", TWO.replace(cooperative=True), exit=[2, 0], steps=1)
    match.play("stop", rolls=STILL)
    assert (match.outcome, match.state.pawns[1], match.seat) == (None, None, 0)
    match.play("roll", rolls=[1])
    match.play("east", rolls=STILL)
    assert (match.outcome.result, match.outcome.winners) == ("shared", (0, 1))


def test_together_one_death_loses():
    match = town("1z 2.", TWO.replace(cooperative=True), steps=1, health=1, arms=0)
    match.play("east")
    match.play("fight", rolls=[0])
    assert match.outcome.result == "loss"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"town": "1.. ..."}, "2 x 2"),
        ({"town": "1.##.. ..##.."}, "not all joined"),
        ({"town": ".. .."}, "Pawn 1 is missing"),
        ({"town": "1x .."}, "'x' in row 1"),
        ({"steps": 6}, "No roll gives 6"),
        ({"arms": 4}, "Arms are from 0 to 3"),
        ({"exit": [6, 6]}, "on a laid tile"),
        ({"town": "1z z.", "numbers": [4, 4]}, "do not add up"),
        ({"town": "1z z.", "numbers": [4, 12]}, "do not add up"),
        ({"town": "1z z.", "numbers": [4]}, "a list of 2"),
        ({"pawns": 3}, "cannot use pawns = 3"),
        ({"pawns": [None]}, "Pawn 1 is missing"),
        ({"town": "z. ..", "pawns": [[0, 0]], "after_turn_of": 1}, "a seat's number, not 1"),
    ],
)
def test_an_impossible_position_is_refused(position, cause):
    with pytest.raises(ValueError, match=cause):
        pw.Match(pw.ZombiePack, position=position)


def test_greedy_wins_at_least_65_percent_of_solo_games():
    results = Counter(pw.simulate(pw.ZombiePack, "greedy", games=500, seed=0).frame["result"])
    assert results["win"] >= 0.65 * 500


def test_the_town_can_still_grow_once_the_exit_is_found():
    match = finding_the_exit()
    match.play("north", draws=["null of moons"])
    assert (len(match.state.tiles), match.state.second_stack) == (3, 0)


def test_a_leap_into_empty_space_cites_how_tiles_are_laid():
    assert town("1. ..", steps=5).why_not("2 north").rule.id == "laying-tiles"


def test_the_cooperative_rulebook_promises_no_lone_win():
    game = TWO.replace(cooperative=True)
    assert "win" not in game.rule("escape").text
    assert game.rule("death").text.endswith("The game is then lost.")
    assert "must still escape" in TWO.rule("death").text


def test_a_position_takes_its_zombies_from_the_pool_as_a_house_rule_has_ordered_it():
    class Backwards(pw.ZombiePack):
        def setup(self, ref):
            (state := super().setup(ref)).pool.reverse()
            return state

    state = pw.Match(Backwards, position={"town": "1z z."}).state
    assert ([*state.zombies.values()], state.pool[0]) == ([11, 10], 9)
