"""Workers play the code that the caller has, and a failure loses no finished game."""

import functools
import importlib
import itertools
import os
import random
import sys
import threading

import pandas as pd
import pytest

import piecepack_widgets as pw
from piecepack_widgets.lab import room
from tests.lab.toys import Race, Wait

MODULE = """
import array
from tests.lab.toys import Race
ARRAY = array.array("i", [0])
BONUS = {bonus}
TABLE = {{"bonus": {entry}}}
class Edited(Race):
    def stride(self, state):
        return BONUS + TABLE["bonus"] + ARRAY[0]
"""
BUSY_MODULE = """
CALLS, MEMO, LOG, STEPS = {"all": 0}, {}, [], None
def busy(game, state, rng):
    global STEPS
    STEPS = STEPS or (1, 2)
    CALLS["all"] += 1
    LOG.append(state.round)
    return game.moves(state)[MEMO.setdefault(state.round, 0)]
"""


def test_caches_logs_and_counters_are_not_taken_for_edits(tmp_path, monkeypatch, recwarn):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "busy_bot.py").write_text(BUSY_MODULE)
    bot = importlib.import_module("busy_bot").busy
    for workers in (1, 2):
        pw.simulate(Race, bot, games=12, workers=workers)
    assert not [each for each in recwarn if "one process" in str(each.message)]
    del sys.modules["busy_bot"]


def test_games_that_a_worker_cannot_unpickle_are_played_here(monkeypatch):
    @functools.cache
    def first(_):
        return 0

    first.__module__, first.__qualname__ = "__main__", "first"
    monkeypatch.setattr(sys.modules["__main__"], "first", first, raising=False)
    with pytest.warns(UserWarning, match="could not unpickle them"):
        results = pw.simulate(Race, lambda g, s, _: g.moves(s)[first(0)], games=20, workers=2)
    assert len(results) == 20


def test_workers_follow_a_module_as_it_is_edited_and_reloaded(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    path = tmp_path / "edited_game.py"

    def shortest():
        return pw.simulate(module.Edited(laps=1), games=100, workers=2).frame.distance.min()

    path.write_text(MODULE.format(bonus=0, entry=0))
    module = importlib.import_module("edited_game")
    assert shortest() == 1
    path.write_text(MODULE.format(bonus=0, entry=10))
    importlib.reload(module)
    assert shortest() == 11
    module.BONUS = 100  # which no file holds
    with pytest.warns(UserWarning, match=r"another version of edited_game\.BONUS"):
        assert shortest() == 111
    module.BONUS, module.TABLE["bonus"] = 0, 200
    with pytest.warns(UserWarning, match=r"version of edited_game\.TABLE\['bonus'\]"):
        assert shortest() == 201
    module.TABLE["bonus"] = 10
    module.ARRAY[0] = 300
    with pytest.warns(UserWarning, match="play the same seeds differently"):
        assert shortest() == 311
    del sys.modules["edited_game"]


def test_a_bot_that_cannot_be_sent_plays_here():
    lock = threading.Lock()

    def careful(game, state, rng):
        with lock:
            return game.moves(state)[0]

    with pytest.warns(UserWarning, match="The careful bot cannot be sent to a worker"):
        results = pw.simulate(Race, careful, games=20, workers=2)
    pd.testing.assert_frame_equal(results.frame, pw.simulate(Race, careful, games=20).frame)


class Stuck(Exception):
    def __init__(self, seat, round):
        super().__init__(f"{seat} {round}")


@pytest.mark.parametrize("metric", [lambda s: (n for n in range(s.round)), lambda s: Stuck(0, 1)])
def test_a_metric_whose_value_cannot_come_back_is_measured_here(metric):
    lazy = {"lazy": metric}
    with pytest.warns(UserWarning, match="value cannot be sent back"):
        frame = pw.simulate(Race, games=20, metrics=lazy, workers=2).frame
    frame.pop("lazy")
    pd.testing.assert_frame_equal(frame, pw.simulate(Race, games=20).frame)


def test_games_that_never_repeat_are_not_blamed_on_the_workers(recwarn):
    def moody(game, state, rng):
        return random.choice(game.moves(state))

    results = pw.simulate(Race(laps=30), moody, games=20, workers=2)
    assert "takes chance from the random module" in results.cautions[0]
    assert not [each for each in recwarn if "one process" in str(each.message)]


def test_another_threads_use_of_the_random_module_is_not_blamed_on_the_game():
    class Interrupted(Race):
        """As if another thread came in during one call in 53."""

        calls = itertools.count()

        def greedy(self, state, rng):
            if not next(self.calls) % 53:
                random.random()
            return super().greedy(state, rng)

    assert "random module" not in repr(pw.simulate(Interrupted(laps=20), games=8))


class Fragile(Wait):
    def apply(self, state, move, ref):
        if state.round == 25:
            raise KeyError("no such tile")
        super().apply(state, move, ref)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_keeps_the_finished_games_and_says_how_to_meet_it_again(workers):
    whole = pw.simulate(Wait, games=1000, seed=2).frame
    row = whole.index[whole.rounds >= 25][0]
    with pytest.raises(KeyError, match="no such tile") as error:
        pw.simulate(Fragile, games=1000, seed=2, workers=workers)
    kept, note = error.value.results, error.value.__notes__[0]
    pd.testing.assert_frame_equal(kept.frame, whole[:row])
    assert "stopped by an error" in repr(kept)
    assert f"seed {whole.seed[row]}, after 24 moves" in note
    with pytest.raises(KeyError, match="no such tile"):
        eval(note.splitlines()[-1].strip(), {"pw": pw, "Fragile": Fragile})


@pytest.mark.parametrize(
    "experiment",
    [
        lambda: pw.compare(Wait, Fragile),
        lambda: pw.tournament(Fragile, {"a": "random", "b": "random"}, games=1000),
        lambda: pw.simulate(Fragile, games=1).skill("random", games=1000),
    ],
)
def test_every_experiment_keeps_its_games(experiment):
    with pytest.raises(KeyError) as error:
        experiment()
    assert error.value.results.partial
    assert "stopped by an error after" in repr(error.value.results)


def test_a_killed_worker_loses_no_finished_game():
    def fatal(state):
        return state.round < 55 or os._exit(1)

    pw.simulate(Wait, games=2000, workers=2)  # so that neither worker is still starting
    with pytest.raises(Exception, match="unexpectedly terminated") as error:
        pw.simulate(Wait, games=20_000, seed=1, workers=2, metrics={"fatal": fatal})
    kept = error.value.results
    assert len(kept) > 100
    assert f"games=range({len(kept)}, 20000), seed=1" in error.value.__notes__[0]


def test_a_worker_that_dies_with_an_ability_off_offers_no_call_that_leaves_it_on():
    class Frail(pw.SwagCon):
        def apply(self, state, move, ref):
            if self.switched_off:
                os._exit(1)
            super().apply(state, move, ref)

    with pytest.raises(Exception, match="unexpectedly terminated") as error:
        pw.simulate(Frail, games=4).strength("coffee", workers=2)
    [note] = [note for note in error.value.__notes__ if "The workers failed at game" in note]
    assert "pw.simulate" not in note


def test_some_rows_can_be_played_alone():
    some, whole = pw.simulate(Race, games=[7, 3]), pw.simulate(Race, games=8)
    pd.testing.assert_frame_equal(some.frame, whole.frame.loc[[7, 3]])
    assert some.match(3).history == whole.match(3).history
    with pytest.raises(ValueError, match="numbered from 0"):
        pw.simulate(Race, games=[-1])


def test_columns_do_not_depend_on_how_games_are_packed():
    def mixed(state):
        return [None, True, 2**70, 0.5][min(state.round // 10, 3)]

    metrics = {"mixed": mixed, "late": lambda state: 1 if state.round < 35 else 0.5}
    one, two = (pw.simulate(Wait, games=1500, metrics=metrics, workers=n).frame for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    assert one.late.tolist() == [1 if rounds < 35 else 0.5 for rounds in one.rounds]


def test_a_run_that_cannot_fit_is_refused_before_it_starts(monkeypatch):
    monkeypatch.setattr(room, "free_memory", lambda: 10**8)
    with pytest.raises(ValueError, match=r"0.10 GB is free. Use at most games=\d"):
        pw.simulate(Race, games=5_000_000)
