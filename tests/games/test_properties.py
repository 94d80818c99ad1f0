"""What must hold in every game, for drawn options and random play."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES, built_in


@st.composite
def variants(draw, kind):
    options = {}
    for name, option in kind.declared.items():
        if option.kind == "bool":
            options[name] = draw(st.booleans())
        elif option.kind == "int":
            options[name] = draw(st.just(option.default) | st.integers(option.low, option.high))
    try:
        return kind(**options)
    except ValueError:
        assume(False)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=25)
@given(data=st.data(), seed=st.integers(0, 10**6), care=st.sampled_from([0, 0.8]))
def test_play_keeps_the_invariants(name, data, seed, care):
    game = data.draw(variants(built_in(name)))
    match, rng = pw.Match(game, seed), random.Random(seed)
    in_force = {rule.id for rule in game.rules_in_force}
    for _ in range(120):
        if match.outcome:
            break
        before, moves = match.state, match.moves()
        assert moves, "a live game always has a move"
        assert not any(map(match.why_not, rng.sample(moves, min(len(moves), 4))))
        move = game.greedy(match.state, rng) if rng.random() < care else rng.choice(moves)
        events = match.play(move)
        after = match.state
        assert not list(game.faults(after)), "pieces are conserved"
        assert events
        assert {event.rule.id for event in events} <= in_force
        match.undo()
        assert match.state == before
        assert match.play(str(move)) == events, "undo is no way to roll again"
        assert match.state == after


@pytest.mark.parametrize("name", NAMES)
def test_every_ruling_gives_its_reason_and_every_rule_its_numbers(name):
    game = built_in(name)()
    assert len({rule.id for rule in game.rules}) == len(game.rules)
    for rule in map(game.rule, game.rules):
        assert bool(rule.why) == rule.ruling, rule.id
        assert "{" not in rule.text + rule.why, rule.id
