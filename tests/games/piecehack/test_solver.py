from fractions import Fraction

import pytest

import piecepack_widgets as pw


def test_the_game_as_written():
    assert pw.PieceHack().solve() == Fraction(168415604763505613, 224031860710834176)


def test_a_case_small_enough_to_work_out_on_paper():
    # One roll against a rank of 0 to 5 wins 6, 5, 4, 3, 2 or 1 times in 6.
    assert pw.PieceHack(health=1, arms_bonus=0, crowns_to_win=1).solve() == Fraction(21, 36)


def test_a_creature_that_no_roll_beats_makes_the_game_hopeless():
    assert pw.PieceHack(toughness=1, arms_bonus=0).solve() == 0


@pytest.mark.parametrize("options", [{}, {"health": 2, "toughness": 2, "crowns_to_win": 4}])
@pytest.mark.parametrize("seed", range(3))
def test_the_live_chance_is_the_mean_over_what_the_real_rules_do_next(options, seed):
    game = pw.PieceHack(**options)
    match = pw.Match(game, seed)
    while not match.outcome:
        move, state = match.moves()[0], match.state
        if state.creature:
            futures = [{"rolls": [face]} for face in range(6)]
        else:
            futures = [{"draws": [tile]} for tile in state.bag]
        chances = []
        for future in futures:
            match.play(move, **future)
            chances.append(game.win_chance(match.state))
            match.undo()
        assert game.win_chance(state) == pytest.approx(sum(chances) / len(chances))
        match.play(move)
    assert game.win_chance(match.state) == (match.outcome.result == "win")


def test_a_house_rule_is_not_passed_off_as_solved():
    class Softer(pw.PieceHack):
        def strength(self, creature):
            return 1

    class Sturdier(pw.PieceHack):
        health = 5

    assert Softer().win_chance(pw.Match(Softer).state) is None
    with pytest.raises(ValueError, match="changes the rules"):
        Softer().solve()
    assert Sturdier().solve() == pw.PieceHack(health=5).solve()
