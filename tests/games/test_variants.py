import re

import pytest

import piecepack_widgets as pw
from piecepack_widgets.engine.about import variant_game, variants_of
from piecepack_widgets.engine.game import worded
from piecepack_widgets.kit import Variant

GAMES = {pw.PieceHack: 200, pw.ZombiePack: 60, pw.ShambleCon: 9, pw.SwagCon: 7}


@pytest.mark.parametrize("kind", GAMES)
def test_bots_take_as_long_as_each_variant_says_with_any_number_of_players(kind):
    seats = kind.declared.get("players")
    assert len(variants_of(kind)) in (3, 4)
    for variant in variants_of(kind):
        claim = [int(number) for number in re.findall(r"\d+", variant.length)]
        counts = range(seats.low, seats.high + 1) if seats else [1]
        for game in {variant_game(kind, variant, players) for players in counts}:
            assert "{" not in worded(game, variant.about)
            rounds = pw.simulate(game, "greedy", GAMES[kind], seed=0).frame.rounds.median()
            assert 0.8 * claim[0] <= rounds <= 1.25 * claim[-1], (variant.name, game)


def test_a_house_rule_inherits_the_variants_that_make_a_game_but_no_lengths():
    class Slow(pw.ShambleCon):
        actions = 4
        objectives = 2
        mine = Variant("Brisk", options={"discs": 0}, length="An evening.")

        def settle(self):
            assert self.objectives > 1
            return super().settle()

    class Slower(Slow):
        pass

    # Short is now the game as written, and Quick is impossible.
    told = {variant.name: variant.length for variant in variants_of(Slow)}
    assert told == {"As written": "", "Brisk": "An evening."}
    assert [variant.length for variant in variants_of(Slower)] == ["", ""]


def test_any_name_may_be_taken_for_something_else():
    class Mine(pw.PieceHack):
        variants = _variants = ("red", "blue")

    assert variants_of(Mine) == []
    assert Mine().variants == ("red", "blue")


@pytest.mark.parametrize("game", [pw.ZombiePack, pw.ShambleCon, pw.SwagCon])
def test_a_subclass_of_a_move_is_never_written_as_its_parent_is(game):
    for move in set(pw.simulate(game, games=1).match(0).variations[0]):
        assert str(type("Mine", (type(move),), {})(**vars(move))) != str(move)


def test_a_house_rule_that_swaps_a_move_is_not_blamed_for_our_bot_and_can_adapt_it():
    class Leap(pw.zombiepack.Step):
        pass

    def leaping(move):
        return Leap(move.dx, move.dy) if type(move) is pw.zombiepack.Step else move

    class Leaping(pw.ZombiePack):
        def candidates(self, state):
            return [*map(leaping, super().candidates(state))]

    class Adapted(Leaping):
        def greedy(self, state, rng):
            return leaping(super().greedy(state, rng))

    assert pw.check_game(Leaping, moves=80).games > 1
    leaps, steps = (pw.simulate(game, games=20).frame for game in (Adapted, pw.ZombiePack))
    assert [*leaps.moves] == [*steps.moves]
