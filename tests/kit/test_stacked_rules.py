"""House rules that meet each other, or swag that works on the same number."""

import warnings
from math import inf

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit, swagcon, zombiepack

FAST = pw.Rule("fast", "Zombies run.")


class Fast(pw.ZombiePack):
    rules = (*pw.ZombiePack.rules, FAST)

    @kit.changes(zombiepack.pace, FAST)
    def runs(self, usual, state, zombie, roll):
        return usual(state, zombie, roll) * 2


class Faster(Fast):
    def runs(self, usual, state, zombie, roll):
        return usual(state, zombie, roll) * 3


class Fastest(Faster):
    def runs(self, usual, state, zombie, roll):
        return super().runs(usual, state, zombie, roll) + 1


class Tired(Faster):
    runs = None


@pytest.mark.parametrize(("game", "steps"), [(Fast, 4), (Faster, 6), (Fastest, 7), (Tired, 2)])
def test_a_change_to_a_step_is_overridden_as_any_method_is(game, steps):
    match = pw.Match(game, position={"town": "1........z ..........", "steps": 1})
    events = match.play("stop", rolls=[1, 2])
    assert [*match.state.zombies] == [(9 - steps, 0)]
    assert ("fast" in [event.rule.id for event in events]) == (steps != 2)


def adding(number, *parents, marked=False, to_parents=True):
    """A class whose method `more` adds to the allowance."""

    class Adding(*parents):
        def more(self, usual, state, piece, roll):
            return super().more(usual, state, piece, roll) + number

        if not to_parents:

            def more(self, usual, state, piece, roll):
                return usual(state, piece, roll) + number

        if marked:
            more = kit.changes(swagcon.allowance)(more)

    return Adding


TEN, FIFTY = (adding(n, pw.SwagCon, marked=True, to_parents=False) for n in (10, 50))
OFF = type("Off", (TEN,), {"more": None})


@pytest.mark.parametrize(
    ("parents", "added"),
    [
        ((adding(100, TEN), adding(1000, TEN)), 1110),
        ((adding(100, TEN, marked=True), adding(1000, TEN, marked=True)), 1110),
        ((adding(100), TEN), 110),
        ((adding(100, marked=True), TEN), 110),
        ((adding(100, to_parents=False), TEN), 100),
        ((adding(100, marked=True, to_parents=False), TEN), 110),
        ((FIFTY, TEN), 60),
        ((adding(100, FIFTY, TEN),), 160),
        ((FIFTY, adding(100, TEN)), 160),
        ((OFF, adding(100, TEN)), 0),
        ((OFF, FIFTY), 50),
        ((type("Optional", (TEN,), {"more": pw.option(2, "Something else.", 0, 5)}),), 10),
        ((type("Helper", (), {"more": lambda self: "something else"}), TEN), 10),
    ],
)
def test_each_change_counts_once_however_its_classes_are_combined(parents, added):
    match = pw.Match(type("Combined", parents, {}))
    match.play("roll", rolls=[1, 2, 3])
    assert match.state.pawn_steps == 3 + added


def test_an_override_that_forgets_usual_is_refused_where_it_is_written():
    with pytest.raises(TypeError, match=r"must take \(self, usual, state, zombie, roll\)"):
        type("Odd", (Fast,), {"runs": lambda self, state, zombie, roll: roll})


def with_limit(name, about, parent=pw.SwagCon):
    return type(name, (parent,), {"limit": pw.option(3, about, 1, 9)})


def test_two_options_of_one_name_do_not_become_one_in_silence():
    with pytest.warns(UserWarning, match="Bags and Slow each have an option called limit"):
        both = type("Both", (with_limit("Bags", "Swag."), with_limit("Slow", "Steps.")), {})
    with warnings.catch_warnings(action="error"):
        assert type("More", (both, pw.SwagCon), {})().limit == 3


def test_an_option_that_two_house_rules_mean_alike_is_shared():
    bags = with_limit("Bags", "Swag.")
    heirs = with_limit("Small", "Swag in a small bag.", bags), type("Plain", (bags,), {})
    with warnings.catch_warnings(action="error"):
        assert type("Heirs", heirs, {})().limit == 3
        assert type("Twins", (bags, with_limit("Sacks", "Swag.")), {})().limit == 3


@pytest.mark.parametrize(
    ("allowed", "steps"),
    [
        (lambda roll: roll / 2, (8, 6)),
        (lambda roll: min(roll, 3), (3, 3)),
        (int, (16, 12)),
        (lambda roll: 2 if roll > 10 else roll, (2, 2)),
        (lambda roll: inf if roll > 10 else roll, (inf, inf)),
    ],
)
def test_a_doubled_roll_gives_what_a_house_rule_allows_for_that_total(allowed, steps):
    change = kit.changes(swagcon.allowance)(lambda self, usual, state, piece, roll: allowed(roll))
    game = type("Changed", (pw.SwagCon,), {"change": change})
    match = pw.Match(game, position={"hands": ["sneaker pizza"]})
    match.play("roll", rolls=[4, 4, 6])
    match.play("use sneaker")
    match.play("use pizza")
    assert (match.state.pawn_steps, match.state.crowd_steps) == steps


def test_a_step_may_give_any_of_numpys_numbers():
    change = kit.changes(zombiepack.strength)(lambda self, usual, state, zombie: np.uint8(2))
    game = type("Weak", (pw.ZombiePack,), {"change": change})
    match = pw.Match(game, position={"town": "1z ..", "steps": 2})
    match.play("east")
    match.play("fight", rolls=[5])
    assert match.state.beaten == 1


def test_an_option_may_be_declared_with_numpys_numbers():
    class Tuned(pw.PieceHack):
        goal = pw.option(np.int64(20), "A number.", np.int64(1), np.int64(30))
        is_on = pw.option(np.True_, "A switch.")
        sides = pw.option(np.array([4, 6]), "Some dice.", 2, 12)

    assert (Tuned().goal, Tuned().is_on, Tuned().sides, Tuned.sides) == (20, True, (4, 6), (4, 6))
    with pytest.raises(ValueError, match="from 1 to 30, not 31"):
        Tuned(goal=31)


def test_a_wound_outside_a_fight_calls_for_no_roll():
    class Thorny(pw.ZombiePack):
        def apply(self, state, move, ref):
            zombiepack.wound(self, state, ref)
            zombiepack.carry_on(self, state, ref)

    match = pw.Match(Thorny, position={"town": "1. ..", "steps": 3})
    assert [event.text for event in match.play("east")] == ["Red loses a sun coin."]


def test_a_class_may_keep_things_that_answer_to_any_name():
    class Table(dict):
        __getattr__ = dict.__getitem__

    later = type("Later", (), {"declared": True})
    game = type("Keeping", (Fast, later), {"prices": Table(axe=2)})
    match = pw.Match(game, position={"town": "1......z ........", "steps": 1})
    match.play("stop", rolls=[1, 2])
    assert [*match.state.zombies] == [(3, 0)]
