import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import greedy_bot, random_bot
from tests.games.swagcon.helpers import at, last_position, turns
from tests.kit.examples import example


def finish_turn(match):
    seat, moves = match.seat, []
    while match.seat == seat and not match.outcome:
        moves.append(match.game.greedy(match.state, None))
        match.play(moves[-1])
    return list(map(str, moves))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_greedy_games_end(players):
    game = pw.SwagCon(players=players)
    assert all(last_position(game, greedy_bot, seed).outcome for seed in range(4))


def test_greedy_uses_every_kind_that_can_be_played():
    game, used = pw.SwagCon(players=6), set()
    for seed in range(25):
        for state, move in turns(game, greedy_bot, seed):
            used |= {*state.played, getattr(move, "kind", "trophy")}
    assert used >= set(game.swag)


def test_greedy_beats_random():
    def one_greedy(game, state, rng):
        return (random_bot if state.seat else greedy_bot)(game, state, rng)

    game = pw.SwagCon(chits=dict.fromkeys(pw.SwagCon.swag, 2))
    assert all(last_position(game, one_greedy, seed).outcome.winners == (0,) for seed in range(3))


def test_the_pawn_goes_round_pieces():
    match = at(pawns=["c3", "d3"], stock={"badge": 2, "others": 0}, roll=[3, 2, 1])
    assert finish_turn(match)[:6] == [
        "pawn c4",
        "pawn d4",
        "pawn e4",
        "pawn e3",
        "pawn B",
        "collect",
    ]


def test_a_pawn_whose_way_is_shut_waits_in_a_booth():
    match = at(
        pawns=["f4"], crowds=[None, "c3 d3"], stock={"coffee": 2, "others": 0}, roll=[3, 3, 1]
    )
    finish_turn(match)
    assert match.state.pawns[0] in match.game.hall.booths


def test_a_crowd_that_is_done_clears_the_aisle():
    match = at(crowds=["c3 d3"], crowd_chits=[4], roll=[1, 1, 3], phase="crowd")
    finish_turn(match)
    assert match.state.crowds[0] == ("A", "A")


def test_a_crowd_does_not_park_across_a_door():
    position = {"pawns": [None, "e9"], "booths": {"R": "crowd"}, "crowd_chits": ["V W X"]}
    match = at(crowds=["f10 g10"], roll=[1, 1, 1], phase="crowd", **position)
    assert "crowd e10 f10" in map(str, match.moves())
    finish_turn(match)
    assert match.state.crowds[0] != ("e10", "f10")


def test_a_jam_is_cleared_with_the_bullhorn():
    position = {"stock": {"coffee": 2, "others": 0}, "roll": [1, 1, 1], "phase": "end"}
    match = at(crowds=[None, "c3 d3"], hands=["bullhorn"], **position)
    finish_turn(match)
    assert match.state.crowds[1] != ("c3", "d3")


@pytest.mark.parametrize(("chits", "takes"), [(3, False), (4, True)])
def test_the_leader_leaves_the_last_chit_until_its_crowd_is_done(chits, takes):
    match = at(pawns=["c3"], crowd_chits=[chits], stock={"coffee": 1, "others": 0}, roll=[1, 1, 1])
    finish_turn(match)
    assert bool(match.outcome) == takes


def test_a_crowd_draws_in_before_collecting_rather_than_shut_the_last_door():
    match = at(crowds=["i9 i10", "U j10"], roll=[1, 1, 2], phase="crowd")
    assert finish_turn(match) == ["crowd U i10", "crowd U", "collect"]


@pytest.mark.parametrize(("left", "holds_up"), [(2, True), (1, False)])
def test_a_rival_crowd_is_held_up_only_until_the_last_chit(left, holds_up):
    position = {"stock": {"coffee": left, "others": 0}, "roll": [1, 1, 1], "phase": "end"}
    match = at(crowds=[None, "i9 i10"], crowd_chits=[4], hands=["bullhorn", "badge"], **position)
    assert any("bullhorn" in move for move in finish_turn(match)) == holds_up


def test_games_with_a_slow_crowd_end():
    results = pw.simulate(pw.SwagCon(crowd_dice=[2]), games=20, max_rounds=60)
    assert "unfinished" not in set(results.frame.result)


def progress_at(**position):
    match = pw.Match(pw.SwagCon, position=position)
    return match.game.progress(match.state, 0)


def test_progress_sees_what_wins_games():
    assert progress_at(pawns=["c3"]) > progress_at()  # a step from the Coffee
    assert progress_at(hands=["glove"]) > progress_at(used=["glove"]) > progress_at()
    bag = "coffee badge cloak compass"
    assert progress_at(hands=[bag], crowds=["i9 i10"]) > progress_at(hands=[bag])
    # While the hall is full, a crowd has time to catch up. As it sells out, it has not.
    for stock, prefers_swag in (({}, True), ({"others": 0, "pizza": 1}, False)):
        swag = progress_at(hands=[f"{bag} key"], crowd_chits=[2], stock=stock)
        chit = progress_at(hands=[bag], crowd_chits=[4], stock=stock)
        assert (swag > chit) == prefers_swag


def test_progress_is_not_below_0_when_a_house_rule_makes_a_score_negative():
    class Taxed(pw.SwagCon):
        @pw.kit.changes(pw.swagcon.score)
        def less_tax(self, usual, state, seat):
            return usual(state, seat) - 5

    assert Taxed().progress(pw.Match(Taxed).state, 0) == 0


@pytest.mark.parametrize("booths", ["A", "AB"])
def test_the_last_chit_waits_for_the_crowd_however_many_booths_offer_it(booths):
    match = at(stock={"coffee": 1, "others": 0}, roll=[1, 1, 1])
    state = match.state.copy()
    state.booths = {**state.booths, **dict.fromkeys(booths, "coffee")}
    assert str(match.game.greedy(state, None)) == "stop pawn"


def test_a_pawn_that_a_house_rule_has_put_on_another_walks_on():
    match = at(pawns=["c4", "k9"], stock={"coffee": 2, "others": 0}, roll=[1, 1, 1])
    state = match.state
    state.pawns[:2] = "h9", "h9"
    assert str(match.game.greedy(state, None)).startswith("pawn ")


def test_the_bot_copes_with_booths_that_a_house_rule_has_taken_away():
    class Smaller(pw.SwagCon):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            if str(move) == "roll":
                state.booths = {at: kind for at, kind in state.booths.items() if state.stock[kind]}
                state.crowd_booths = state.crowd_booths[:3]

    assert set(pw.simulate(Smaller, games=10, max_rounds=40).frame.result) == {"no_winner"}
    with pytest.raises(ValueError, match="No booth is the yo-yo's"):
        pw.simulate(Smaller, "random", games=10)


def test_a_full_bag_drops_its_least_promising_chit_and_collects():
    game = example("house-rules").LightBags(limit=2)
    match = at(game, pawns=["c3"], hands=["glove trophy"], roll=[1, 1, 1])
    match.play("pawn A")
    assert finish_turn(match)[:2] == ["drop trophy", "collect"]


def test_no_move_is_left_to_luck_under_a_hand_limit():
    results = pw.simulate(example("house-rules").LightBags(limit=4), games=5)
    assert "illegal" not in str(results)
    assert "unfinished" not in set(results.frame.result)


class NoCoffee(pw.SwagCon):
    @pw.kit.changes(pw.swagcon.why_not_take)
    def decaffeinated(self, usual, state, kind):
        refusal = pw.Rule("decaf", "Nobody takes the Coffee.").refuse("No Coffee.")
        return refusal if kind == "coffee" else usual(state, kind)


@pytest.mark.parametrize("roll", [[1, 1, 1], [4, 4, 1]])
def test_the_pawn_passes_a_forbidden_kind_for_one_that_it_may_take(roll):
    match = at(NoCoffee, pawns=["c3"], stock={"coffee": 2, "cloak": 2, "others": 0}, roll=roll)
    assert finish_turn(match)[:2] == ["pawn d3", "pawn e3"]


def test_the_glove_makes_no_detour_for_a_forbidden_kind():
    position = {"pawns": ["f3", "i3"], "hands": ["glove", "coffee"], "roll": [2, 2, 1]}
    match = at(NoCoffee, stock={"badge": 2, "coffee": 1, "others": 0}, **position)
    assert finish_turn(match)[:2] == ["pawn B", "collect"]


def test_a_kind_that_may_only_not_be_stolen_is_still_collected():
    class NoTheft(pw.SwagCon):
        @pw.kit.changes(pw.swagcon.why_not_take)
        def honest(self, usual, state, kind):
            is_theft = kind == "coffee" and not state.on_offer
            return pw.Rule("honest", "No theft.").refuse("No.") if is_theft else usual(state, kind)

    match = at(NoTheft, pawns=["c3"], stock={"coffee": 2, "cloak": 2, "others": 0}, roll=[1, 1, 1])
    assert finish_turn(match)[:2] == ["pawn A", "collect"]


def test_the_lab_warns_when_the_bot_cannot_tell_which_added_move_makes_room():
    class Gambling(example("house-rules").LightBags):
        def apply(self, state, move, ref):
            if not hasattr(move, "kind") or hasattr(move, "target") or ref.pick([0, 1]):
                super().apply(state, move, ref)

    results = pw.simulate(Gambling(limit=4), games=3)
    assert "chose an illegal move" in str(results)
    assert "unfinished" not in set(results.frame.result)


def test_a_limit_on_swag_may_read_the_roll():
    class Unlucky(pw.SwagCon):
        @pw.kit.changes(pw.swagcon.why_not_take)
        def not_on_a_1(self, usual, state, kind):
            return pw.Rule("one", "No.").refuse("No.") if state.pawn_faces[0] == 1 else None

    assert "unfinished" not in set(pw.simulate(Unlucky, games=3).frame.result)
