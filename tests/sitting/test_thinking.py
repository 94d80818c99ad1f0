"""A search at a table thinks in slices, and comes to the move that it would make in one go."""

import asyncio

import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.roster import move_of
from piecepack_widgets.sitting import acts, thought
from piecepack_widgets.sitting.sitting import Sitting
from tests.bots.games import ConnectFour, TicTacToe, maze
from tests.kit.test_chosen_secrets import Passing

WIN, LOSS = (0,), ()


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    """Every search then takes many slices, however quick the machine is."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(thought, "perf_counter", lambda: next(ticks) / 2000)


def seen(game, seats):
    sitting = Sitting(pw.Match(game, 3), seats)
    sitting.join(lambda by_code: None)
    do(sitting, acts.SetPace(0))
    return sitting


def do(sitting, act):
    assert sitting.act(act, sitting.frame().number)


async def until(condition):
    """Returns how many times the event loop was free meanwhile."""
    for turns in range(20_000):
        if condition():
            return turns
        await asyncio.sleep(0.001)
    raise AssertionError("It never came true.")


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_each_level_plays_at_a_table_as_it_does_in_one_go(level):
    async def watch():
        sitting = seen(pw.ZombiePack(stack_size=1), level)
        await until(lambda: sitting.match.history[4:] or sitting.match.outcome)
        do(sitting, acts.Pause())
        return sitting.match

    match = asyncio.run(watch())
    again = pw.Match(match.game, 3)
    for _ in match.history:
        again.play(move_of(level, again))
    assert again.history == match.history
    assert match.seated == (level,)


def test_pause_is_heard_while_the_bot_thinks():
    async def interrupt():
        calls = []

        class Watched(ConnectFour):
            def apply(self, state, move, ref):
                calls.append(move)
                super().apply(state, move, ref)

        sitting = seen(Watched(), pw.Search(10**7))
        await until(lambda: len(calls) > 500)
        do(sitting, acts.Pause())
        before = len(calls)
        await asyncio.sleep(0.05)
        assert (len(calls), sitting.match.history) == (before, ())

    asyncio.run(interrupt())


def test_a_hint_comes_later_and_not_at_all_after_a_move():
    async def ask():
        sitting = seen(ConnectFour(), "human")
        do(sitting, acts.AskHint())
        assert sitting.frame().controls.is_thinking
        assert await until(lambda: sitting.frame().hint) > 1
        assert not sitting.frame().controls.is_thinking
        do(sitting, acts.AskHint())
        sitting.match.play("drop 0")
        await asyncio.sleep(0.3)
        assert not sitting.frame().hint
        assert not sitting.frame().controls.is_thinking

    asyncio.run(ask())


def test_step_makes_one_move_once_the_bot_has_thought():
    async def step():
        sitting = seen(ConnectFour(), "normal")
        do(sitting, acts.StepOnce())
        await until(lambda: sitting.match.history)
        await asyncio.sleep(0.2)
        assert len(sitting.match.history) == 1

    asyncio.run(step())


def test_a_rule_that_raises_in_a_future_is_shown_and_stops_the_bots():
    class Faulty(TicTacToe):
        def apply(self, state, move, ref):
            assert len(state.owners) < 3, "a faulty rule"
            super().apply(state, move, ref)

    async def fail():
        sitting = seen(Faulty(), "hard")
        await until(lambda: sitting.frame().controls.failure)
        assert "a faulty rule" in str(sitting.frame().controls.failure)
        assert not sitting.frame().controls.is_running

    asyncio.run(fail())


@pytest.mark.parametrize(
    ("ways", "words"),
    [
        ({"x": [WIN]}, "It is the only move."),
        ({"x": [WIN], "y": [LOSS]}, "It wins by force."),
        ({"x": [LOSS], "y": [LOSS]}, "Nothing wins against best play."),
        ({"x": [WIN, WIN, WIN, LOSS], "y": [WIN, LOSS]}, "75%. That is at least 25 points more"),
        ({"x": [WIN, LOSS], "y": [LOSS, WIN]}, "50%. No move does better."),
    ],
)
def test_a_hint_says_what_it_gains(ways, words):
    sitting = seen(maze({"a": (0, ways)}), "human")
    do(sitting, acts.AskHint())
    assert words in sitting.frame().hint.gain


@pytest.mark.parametrize(("game", "is_warned"), [(Passing, True), (TicTacToe, False)])
def test_a_hint_says_when_it_takes_rivals_to_play_at_random(game, is_warned):
    sitting = Sitting(pw.Match(game, 0), "human")
    do(sitting, acts.AskHint())
    assert ("the others play at random" in sitting.frame().hint.gain) is is_warned
