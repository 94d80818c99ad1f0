"""Choices that are made together, by seats that can be knocked out or miss a round."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.widgets.hands import words

PLAN = pw.Rule("plan", "All aim in secret, and then all throw.")


class Yard(pw.State):
    plans: list


class Throw(pw.Move):
    target: int


class Snowballs(pw.Game):
    players, rules = 6, (PLAN,)
    sealed = kit.Sealed("plans", among=lambda game, state, seat: [*map(Throw, range(6))])

    def setup(self, ref):
        return Yard(plans=[None] * 6)

    def candidates(self, state):
        return [*map(Throw, range(6))]

    def apply(self, state, move, ref):
        for plan in self.sealed.choose(self, state, move) or ():
            ref.say(PLAN, "{hit:name} is hit.", "{hit:name} is hit", hit=plan.target)


@given(
    st.sets(st.integers(0, 3), max_size=3),
    st.lists(st.integers(0, 2), min_size=4, max_size=4),
    st.integers(0, 3),
)
def test_each_round_asks_just_the_seats_that_are_in_from_the_first_on(out, missed, first):
    game, sealed = SimpleNamespace(players=4), Snowballs.sealed
    state, misses = Yard(plans=[None] * 4, first=first), list(missed)
    order = [seat % 4 for seat in range(first, first + 4) if seat % 4 not in out]
    wanted = [(n, seat) for n in range(1, 5) for seat in order if n > missed[seat]]
    asked, shown = [], True
    while state.round < 5:
        if shown:
            sealed.begin(game, state, out, misses)
        asked.append((round_asked := state.round, state.seat))
        if shown := sealed.choose(game, state, "yes", out, misses):
            chose = {seat for n, seat in wanted if n == round_asked}
            assert shown == ["yes" if seat in chose else None for seat in range(4)]
    assert asked == wanted
    assert misses == [missed[seat] if seat in out else 0 for seat in range(4)]


@pytest.mark.parametrize("away", [{"out": [0]}, {"missed": [1, 0, 0, 0, 0, 0]}])
def test_a_seat_that_is_away_cannot_choose(away):
    state = pw.Match(Snowballs).state
    with pytest.raises(ValueError, match=r"Seat 0 is to choose, but .* call begin"):
        Snowballs.sealed.choose(Snowballs(), state, 1, **away)
    assert state.plans == [None] * 6


def test_no_round_begins_when_all_are_out():
    with pytest.raises(ValueError, match="Every seat is out"):
        Snowballs.sealed.begin(Snowballs(), pw.Match(Snowballs).state, range(6))


def test_a_position_names_a_sealed_choice_and_the_editor_keeps_it():
    match = pw.Match(Snowballs, position={"plans": ["throw 2", *[None] * 5], "seat": 1})
    match.play("throw 3")
    editor = pw.edit(match)
    assert editor.match.state.plans[:3] == [Throw(2), Throw(3), None]
    editor.close()
    with pytest.raises(ValueError, match=r"plans cannot hold 'throw 9'\. Name one such as 'throw"):
        pw.Match(Snowballs, position={"plans": ["throw 9", *[None] * 5]})


def test_the_table_gives_each_gist_alone_when_they_mix_in_too_many_ways():
    match = pw.Match(Snowballs, position={"plans": [*["throw 0"] * 5, None], "seat": 5})
    table = pw.play(match, [*["random"] * 5, "human"])
    told = words(table, "pw-told") + words(table, "pw-tray")
    assert "several can happen: about 100% Player 1 is hit" in told
    assert "something else" not in told
    assert match.odds("throw 0").gists["Player 2 is hit"] == pytest.approx(1 - (5 / 6) ** 5, 0.05)
    table.close()


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"hands": "owner", "among": lambda state, seat: []}, r"among= must take \(game, state, k"),
        ({"hands": "owner", "back": lambda item: 1}, r"back= must take \(game, item\)"),
        ({"hands": lambda viewer, item: True}, r"hands= must take \(game, state, viewer, key, i"),
    ],
)
def test_a_function_with_other_parameters_is_refused_at_once(given, wanted):
    with pytest.raises(TypeError, match=wanted):
        kit.Hidden(**given)
