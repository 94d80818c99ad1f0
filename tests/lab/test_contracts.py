"""A bot, a metric or a rule that breaks its contract must not yield a confident figure."""

import random
from collections import defaultdict
from decimal import Decimal
from functools import partial, wraps

import numpy as np
import pytest

import piecepack_widgets as pw
from tests.lab.toys import END, RUN, Race, Rest, Run, Track, Wait

SOLO = Race(players=1)
UNARMED = pw.Rule("unarmed", "Arms cannot be spent.")


class Unarmed(pw.ZombiePack):
    rules = (*pw.ZombiePack.rules, UNARMED)

    def why_not(self, state, move):
        if str(move) == "spend arms":
            return UNARMED.refuse("Nobody spends arms.")
        return super().why_not(state, move)


def test_a_greedy_bot_is_held_to_a_house_rule():
    results = pw.simulate(Unarmed, games=300)
    wins = results.summary.loc["win_rate"]
    assert wins.low < 0.31 < wins.high
    [caution] = results.cautions
    assert "spend arms" in caution
    assert "Nobody spends arms." in caution
    assert "CAUTION: The greedy bot chose an illegal move" in repr(results)


def test_each_fallback_is_counted():
    class Lazy(Race):
        def greedy(self, state, rng):
            return Rest()

    [caution] = (c for c in pw.simulate(Lazy, games=10).cautions if "illegal" in c)
    assert "40 times, in 10 of 10 games" in caution  # four seats, in the first round


def test_a_move_that_is_no_longer_a_candidate_is_not_played():
    class NoRunning(Race):
        def candidates(self, state):
            return (Run(),) if state.round == 1 else (Rest(),)

    assert pw.simulate(NoRunning, games=50).frame.distance.max() == 6


@pytest.mark.parametrize("mark", [lambda method: method, wraps(pw.SwagCon.candidates)])
def test_a_house_rule_that_drops_a_candidate_is_not_passed_by_a_narrowed_list(mark):
    class EmptyHanded(pw.SwagCon):
        @mark
        def candidates(self, state):
            return [move for move in super().candidates(state) if str(move) != "collect"]

    assert pw.simulate(EmptyHanded, games=1, max_rounds=5).frame.most_swag[0] == 0


def test_swagcons_bot_is_counted_too_and_is_still_legal_when_called_directly():
    class Rooted(pw.SwagCon):
        def why_not(self, state, move):
            is_collecting = str(move) == "collect"
            return RUN.refuse("No taking.") if is_collecting else super().why_not(state, move)

    assert "No taking." in pw.simulate(Rooted, games=1, max_rounds=5).cautions[0]
    own = pw.simulate(Rooted, lambda game, state, rng: game.greedy(state, rng), 1, max_rounds=5)
    assert own.frame.most_swag[0] == 0


def test_a_table_plays_the_game_that_the_lab_did():
    from piecepack_widgets.bots.roster import move_of

    match = pw.Match(Unarmed, seed=4)
    while not match.outcome:
        match.play(move_of("greedy", match))
    assert match.history == pw.simulate(Unarmed, games=[4]).match(4).history


@pytest.mark.parametrize("game", [pw.PieceHack(), pw.ZombiePack()])
def test_a_bot_that_changes_the_position_is_named(game):
    def healer(game, state, rng):
        state.health = 3
        return game.greedy(state, rng)

    with pytest.raises(ValueError, match=r"The healer bot changed the position \(its health\)"):
        pw.simulate(game, healer, games=50)


def test_a_bot_that_cheats_in_one_game_of_many_is_caught():
    def rare(game, state, rng):
        if state.places[0] == 12:
            state.places[0] = 99
        return Run()

    with pytest.raises(ValueError, match="The rare bot changed"):
        pw.simulate(SOLO, rare, games=300)


@pytest.mark.parametrize("method", ["greedy", "progress", "footprint", "holders"])
def test_a_method_that_only_reads_must_not_write(method):
    def meddle(self, state, *rest):
        state.places[0] += 1
        return getattr(Race, method)(self, state, *rest)

    with pytest.raises(ValueError, match=f"{method}.* changed the position"):
        pw.simulate(type("Meddling", (Race,), {method: meddle}), games=20)


def test_a_bot_may_keep_notes_on_the_state_and_read_a_defaultdict():
    class Tallied(Track):
        tally: dict

    class Counting(Race):
        def setup(self, ref):
            return Tallied(places=[0] * 4, rosettes=set(), tally=defaultdict(int))

    def planner(game, state, rng):
        state.plan = state.tally[state.round]
        return rng.choice(game.moves(state))

    assert pw.simulate(Counting, planner, games=20).cautions == []


def test_an_opening_that_games_share_is_refused():
    places = [0]

    class Shared(Race):
        def setup(self, ref):
            return Track(places=places, rosettes=set())

    with pytest.raises(ValueError, match="changed the opening of the next: its places"):
        pw.simulate(Shared(players=1), games=20)


def test_chance_from_elsewhere_is_pointed_out():
    class Loose(Race):
        def stride(self, state):
            return random.randrange(100)

    class Remembering(Race):
        strides = iter(range(10**6))

        def stride(self, state):
            return next(self.strides)

    def dicey(game, state, rng):
        return random.choice(game.moves(state))

    assert "apply takes chance from the random module" in repr(pw.simulate(Loose, games=3))
    assert "The dicey bot takes chance" in pw.simulate(Race, dicey, games=3).cautions[0]
    assert "keep nothing outside the state" in pw.simulate(Remembering, games=3).cautions[0]


def test_a_move_listed_twice_is_pointed_out():
    class Echo(Race):
        def candidates(self, state):
            return (Run(), Run(), Rest())

    assert "lists a move twice" in pw.simulate(Echo, "random", games=30).cautions[0]


def ending_with(outcome):
    class Ending(Race):
        def apply(self, state, move, ref):
            state.outcome = outcome

    return Ending


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        (pw.Outcome("win", (-1,), END), "from 0 to 3"),
        (pw.Outcome("win", (4,), END), "from 0 to 3"),
        (pw.Outcome("win", 1, END), "a tuple of seats"),
        (pw.Outcome("win", (), END), "both must"),
        (pw.Outcome("loss", (0,), END), "Only 'win' and 'shared'"),
        ("win", "must be a pw.Outcome"),
    ],
)
def test_an_ending_that_makes_no_sense_is_refused(outcome, message):
    with pytest.raises(ValueError, match=message):
        pw.simulate(ending_with(outcome), games=3)


def test_an_odd_ending_is_pointed_out():
    assert "'draw'" in pw.simulate(ending_with(pw.Outcome("draw", (), END)), games=3).cautions[0]
    both = ending_with(pw.Outcome("win", (0, 1), END))
    assert "That is 'shared'" in pw.simulate(both, games=3).cautions[0]


def test_a_turn_for_no_seat_is_refused():
    class Backwards(Race):
        def apply(self, state, move, ref):
            state.seat -= 1

    with pytest.raises(ValueError, match="seat -1"):
        pw.simulate(Backwards, games=1)


def test_one_metric_cannot_spoil_another():
    metrics = {"popped": lambda state: state.places.pop(), "left": lambda state: len(state.places)}
    assert set(pw.simulate(Race, games=5, metrics=metrics).frame.left) == {4}


def test_a_small_metric_keeps_its_digits():
    metrics = {"tiny": lambda state: 0.004, "tinier": lambda state: state.round * 1e-5}
    told = repr(pw.simulate(Wait, games=200, metrics=metrics))
    assert " 0.004 " in told
    assert " 0.00006" in told or " 0.00005" in told


def test_a_metric_too_large_for_a_float_counts_as_infinite():
    results = pw.simulate(Wait, games=60, metrics={"pot": lambda s: 10 ** (400 * (s.round == 1))})
    assert "'pot' is infinite in" in results.cautions[0]
    assert results.frame["pot"].max() == 10**400


@pytest.mark.parametrize("odd", [float("inf"), -float("inf"), "none"])
def test_a_metric_with_no_mean_says_why(odd):
    results = pw.simulate(Wait, games=60, metrics={"odd": lambda s: odd if s.round == 1 else 1})
    [caution] = results.cautions
    assert ("'none' in another" if odd == "none" else "is infinite in") in caution
    assert not any("too few" in line for line in repr(results).splitlines() if "Odd" in line)
    assert results.summary.estimate.get("odd", odd) == odd


@pytest.mark.parametrize(("games", "is_known"), [(5, False), (40, True)])
def test_a_few_games_that_agree_are_not_taken_for_certainty(games, is_known):
    settings = {"games": games, "metrics": {"steady": lambda state: 7}}
    alone = pw.simulate(SOLO, **settings).summary.loc["steady"]
    change = pw.compare(SOLO, Race(players=1), **settings).summary.loc["steady"]
    assert (alone.low == alone.high == 7) == (change.low == change.high == 0) == is_known


class Sprint(pw.Move):
    pass


SPRINT = pw.Rule("sprint", "Run ten.")


class Sprinting(Race):
    rules = (*Race.rules, SPRINT)

    def candidates(self, state):
        return (Run(), Rest(), Sprint())

    def apply(self, state, move, ref):
        if move == Sprint():
            state.places[state.seat] += 10
            ref.say(SPRINT, "You sprint.")
        super().apply(state, move, ref)


def test_a_move_that_the_bot_does_not_know_is_not_called_harmless():
    comparison = pw.compare(Race, Sprinting, games=100)
    told = " ".join(comparison.cautions)
    assert "Sprint were on offer but never played" in told
    assert "'sprint' never fired" in told
    assert 'bots="search"' in told
    assert repr(comparison).splitlines()[1].startswith("CAUTION")
    assert pw.compare(Race, Sprinting, "random", games=100).cautions == []


def test_a_search_that_leaves_a_move_unplayed_is_not_advised_to_search():
    class Plodding(pw.Search):
        def __call__(self, game, state, rng):
            return Run()

    told = " ".join(pw.simulate(Sprinting, Plodding(), games=10).cautions)
    assert 'bots="random"' in told
    assert 'bots="search"' not in told


def test_a_rule_that_only_refuses_is_not_called_idle():
    assert "never fired" not in repr(pw.compare(pw.ZombiePack, Unarmed, games=100))


def test_a_change_that_never_comes_into_play_is_pointed_out():
    comparison = pw.compare(pw.ZombiePack(zombies=47), pw.ZombiePack(zombies=48), games=20)
    assert "never have come into play" in comparison.cautions[0]


@pytest.mark.parametrize("name", ["PieceHack", "ZombiePack", "ShambleCon", "SwagCon"])
def test_our_own_games_need_no_caution(name):
    heir = type("Heir", (getattr(pw, name),), {})  # a user's class is checked more often
    assert pw.simulate(heir, games=4).cautions == []


def test_a_bot_with_a_memory_is_pointed_out():
    class Counting:
        calls = 0

        def __call__(self, game, state, rng):
            self.calls += 1
            return game.moves(state)[-(self.calls % 2)]

    [caution] = pw.simulate(Race(players=3), Counting(), games=20).cautions
    assert "The Counting bot keeps something from game to game: calls" in caution


def test_nan_in_a_position_is_no_fault():
    class Unmeasured(Race):
        def setup(self, ref):
            return Track(places=[0] * 4, rosettes=set(), boots=float("nan"))

    assert pw.simulate(Unmeasured, "random", games=20).cautions == []


def test_a_rule_that_only_ends_the_game_is_not_called_idle():
    class Hurried(pw.PieceHack):
        rules = (*pw.PieceHack.rules, SPRINT)

        def apply(self, state, move, ref):
            state.outcome = pw.Outcome("loss", (), SPRINT)

    assert pw.simulate(Hurried, games=5).cautions == []


def test_one_settings_caution_does_not_hide_anothers():
    class Uneven(pw.ZombiePack):
        def why_not(self, state, move):
            is_barred = self.health == 2 and str(move) == "spend arms"
            return UNARMED.refuse("Not now.") if is_barred else super().why_not(state, move)

        def measure(self, state):
            return {"reach": float("inf") if self.health > 2 else 0.0}

    illegal, infinite = pw.sweep(Uneven, {"health": [2, 3, 4]}, games=10).cautions
    assert illegal.startswith("With health=2: The greedy bot chose an illegal move")
    assert infinite.startswith("With health=3: The metric 'reach' is infinite in 10 games")
    assert infinite.endswith("The like holds with health=4.")


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_refusal_that_is_only_text_still_forbids_its_move(bot):
    class Curt(pw.ZombiePack):
        def why_not(self, state, move):
            return "No arms." if str(move) == "spend arms" else super().why_not(state, move)

    curt, proper = (pw.simulate(game, bot, games=30) for game in (Curt, Unarmed))
    assert curt.frame.equals(proper.frame)


def test_an_impossible_position_is_a_caution():
    class Overdrawn(pw.ZombiePack):
        def apply(self, state, move, ref):
            state.arms[0] -= str(move) == "roll"
            super().apply(state, move, ref)

    [caution] = pw.simulate(Overdrawn, games=10).cautions
    assert "calls impossible. Game 0, after" in caution
    assert not any("impossible" in each for each in pw.simulate(Unarmed, games=30).cautions)


def test_a_game_that_is_stuck_in_one_round_is_not_said_to_need_more_rounds():
    class Stuck(Wait):
        def apply(self, state, move, ref):
            pass

    results = pw.simulate(Stuck, games=10)
    [caution] = results.cautions
    assert "10,000 moves in one round" in caution
    assert "Game 0 ended with “run”" in caution
    assert "500 rounds" not in results.findings[0].text


class Tough(pw.ZombiePack):
    rules = (*pw.ZombiePack.rules, pw.Rule("tough", "One zombie needs 3 more."))
    tough_one = 0

    @pw.kit.changes(pw.zombiepack.strength)
    def tough(self, usual, state, zombie):
        return usual(state, zombie) + 3 * (zombie == self.tough_one)


def test_a_rule_that_cannot_be_cited_is_doubted_only_if_nothing_changes():
    class Idle(Tough):
        tough_one = 99

    assert not pw.compare(pw.ZombiePack, Tough, games=30).cautions
    assert "'tough' never fired" in pw.compare(pw.ZombiePack, Idle, games=30).cautions[0]


def test_strength_says_that_a_house_rule_is_not_switched_off():
    class Caffeinated(pw.SwagCon):
        @pw.kit.changes(pw.swagcon.score)
        def buzz(self, usual, state, seat):
            return usual(state, seat) + ("coffee" in state.hands[seat])

    told = [
        repr(pw.simulate(game, games=1).strength("coffee")) for game in (Caffeinated, pw.SwagCon)
    ]
    assert ["own methods still run" in each for each in told] == [True, False]


@pytest.mark.parametrize("bot", ["random", lambda game, state, rng: game.moves(state)[0]])
def test_a_bot_is_not_blamed_for_what_why_not_changes(bot):
    class Counting(pw.ZombiePack):
        def why_not(self, state, move):
            state.beaten += 1
            return super().why_not(state, move)

    cautions = pw.simulate(Counting, bot, games=2, max_rounds=5).cautions
    assert any("why_not changed the position (its beaten)" in each for each in cautions)


def test_a_bot_that_a_secret_has_misled_is_told_so():
    class Hands(pw.State):
        cards: list

    class Blocked(pw.Game):
        players, rules = 2, (UNARMED,)
        secrets = pw.kit.Hidden(cards="owner", among=range(2))

        def setup(self, ref):
            return Hands(cards=[[ref.pick(range(2))] for _ in "ab"])

        def candidates(self, state):
            return [Rest(), Wait()]

        def why_not(self, state, move):
            is_blocked = isinstance(move, Rest) == state.cards[1 - state.seat][0]
            return UNARMED.refuse("Blocked.") if is_blocked else None

        def apply(self, state, move, ref):
            pw.kit.pass_turn(self, state)

    with pytest.raises(ValueError, match="the legal moves give a secret away"):
        pw.simulate(Blocked, lambda game, state, rng: game.moves(state)[0], games=2)


POINTS = [[1, 2.5], np.array([1, 2]), (Decimal(1), 1), None]


@pytest.mark.parametrize("at", range(len(PLACES := [*POINTS, "a1", 7, (1, 2, 3), (np.nan, 1)])))
def test_a_footprint_is_any_two_numbers(at):
    class Placed(Race):
        def footprint(self, state):
            return PLACES[at] if state.round > 1 else (0, 0)

    results = pw.simulate(Placed, games=20)
    assert any("footprint must give" in each for each in results.cautions) == (at >= len(POINTS))
    assert results.heat_map().axes


def test_a_partial_bot_that_fills_its_own_list_gets_the_caution():
    def noting(game, state, rng, seen):
        seen.append(state.round)
        return game.moves(state)[0]

    assert "game to game: seen" in pw.simulate(Race, partial(noting, seen=[]), games=9).cautions[0]


def test_a_rule_that_changes_only_beat_is_not_expected_to_be_cited():
    class Loot(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, pw.Rule("loot", "A beaten zombie drops an arms coin."))

        def setup(self, ref):
            return pw.kit.extended(super().setup(ref), looted=0)

        @pw.kit.changes(pw.zombiepack.beat)
        def with_loot(self, usual, state, square):
            usual(state, square)
            state.arms[state.seat] = min(state.arms[state.seat] + 1, self.arms)

    assert pw.simulate(Loot, games=20).cautions == []


def test_swag_that_a_house_rule_hands_out_counts_as_held():
    class Loan(pw.SwagCon):
        """Seat 0 has the only Clock for the first two rounds."""

        def setup(self, ref):
            state = super().setup(ref)
            state.hands[0]["clock"], state.stock["clock"] = True, 0
            return state

        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            if state.round > 2:
                state.hands[0].pop("clock", None)

    assert Loan().holders(pw.Match(Loan).state)["clock"] == (0,)
    picked = pw.simulate(Loan, games=4, max_rounds=4).pick_ups
    assert picked.estimate["clock"] == pytest.approx(1 / 3)


class Cornered(Race):
    def why_not(self, state, move):
        return RUN.refuse("No.") if state.round > 1 else None


def test_a_dead_end_is_named_whichever_bot_meets_it():
    with pytest.raises(RuntimeError, match="has no legal move") as real:
        pw.simulate(Cornered, lambda game, state, rng: game.moves(state)[0], games=1)
    with pytest.raises(RuntimeError, match="has no legal move") as imagined:
        pw.simulate(Cornered, pw.Search(50), games=1)
    assert ["looking ahead" in str(e.value.__notes__) for e in (real, imagined)] == [False, True]


def test_a_rule_that_refused_the_greedy_bot_has_been_tested():
    class Once(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, UNARMED)

        def why_not(self, state, move):
            is_first = str(move) == "start northwest"
            return UNARMED.refuse("Not there.") if is_first else super().why_not(state, move)

    [caution] = pw.simulate(Once, games=1).cautions
    assert "Not there." in caution


def test_a_silent_rule_may_be_listed_by_a_parent():
    class Listed(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, pw.Rule("tough", "Zombies are tougher."))

    class Tough(Listed):
        @pw.kit.changes(pw.zombiepack.strength)
        def tougher(self, usual, state, zombie):
            return usual(state, zombie) + 1

    assert pw.simulate(Tough, games=5).cautions == []
    assert "never fired" in pw.simulate(Listed, games=5).cautions[0]


def test_the_gain_of_a_forbidden_ability_is_explained():
    class Decaf(pw.SwagCon):
        def why_not(self, state, move):
            is_barred = str(move).startswith(("use coffee", "use magnet"))
            return UNARMED.refuse("No.") if is_barred else super().why_not(state, move)

    strength = pw.simulate(Decaf, games=12).strength(["coffee", "magnet"])
    assert strength.summary.estimate.any()
    assert "only the effect of the random moves" in " ".join(strength.cautions)


@pytest.mark.parametrize("game", [pw.PieceHack, pw.ZombiePack, pw.ShambleCon, pw.SwagCon])
@pytest.mark.parametrize("bot", ["greedy", pw.Search(20)])
def test_a_dead_end_in_a_house_rule_is_named(game, bot):
    class Frozen(game):
        def why_not(self, state, move):
            return RUN.refuse("No.") if state.round > 1 else super().why_not(state, move)

    with pytest.raises(RuntimeError, match="has no legal move"):
        pw.simulate(Frozen, bot, games=10)


def test_a_report_with_shared_wins_says_that_each_player_is_credited_with_them():
    class Tying(Race):
        def apply(self, state, move, ref):
            state.outcome = pw.Outcome("shared", (0, 1), SPRINT)
            if ref.pick([True, False]):
                state.outcome = pw.Outcome("win", (0,), SPRINT)

    assert "wins include those that are shared" in repr(pw.simulate(Tying, "random", games=30))
    assert "wins include" not in repr(pw.simulate(pw.ZombiePack(players=2), games=30))
