import csv
import io
import os
import subprocess
import sys

import pandas as pd
import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.roster import BOTS, ask, bot_stream
from piecepack_widgets.games import NAMES
from piecepack_widgets.lab.bout import LONGEST_ROUND
from tests.lab.toys import END, Guess, Guessing, Race, Rest, Run, Track, Wait, interrupting


@pytest.mark.parametrize("bot", ["random", "greedy"])
@pytest.mark.parametrize("name", NAMES)
def test_a_simulated_game_is_the_match_that_its_seed_and_bots_play(name, bot):
    game = getattr(pw, name)()
    results = pw.simulate(game, bot, games=2, seed=3, max_rounds=6)
    for row in results.frame.itertuples():
        match = pw.Match(game, seed=row.seed)
        while not match.outcome and match.state.round <= 6:
            stream = bot_stream(row.seed, match.seat)
            match.play(ask(BOTS[bot], game, match.state, stream, len(match.history)))
        assert len(match.history) == row.moves
        assert (match.outcome.result if match.outcome else "unfinished") == row.result
        reopened = results.match(row.Index)
        assert reopened.history == match.history
        assert reopened.state == match.state


def test_runs_with_other_seeds_share_no_game():
    seeds = [set(pw.simulate(Wait, games=50, seed=seed).frame.seed) for seed in (0, 1, -1, 2**62)]
    assert len(seeds[0] | seeds[1] | seeds[2]) == 150
    assert max(seeds[3]) < 2**63


def test_workers_change_nothing():
    arguments = {"bots": "random", "games": 300, "metrics": {"last": lambda s: s.places[-1]}}
    alone, shared = (pw.simulate(Race, workers=workers, **arguments) for workers in (1, 2))
    for table in ("frame", "summary", "rules"):
        pd.testing.assert_frame_equal(getattr(alone, table), getattr(shared, table))
    assert alone._sample.seen == shared._sample.seen


def test_workers_play_a_class_that_no_module_holds():
    script = """
import piecepack_widgets as pw
END = pw.Rule("end", "Beat {bar}.")
class Leap(pw.Move):
    far: int
class Field(pw.State):
    at: int = 0
class Leaping(pw.Game):
    bar: int = pw.option(5, "How far.", 1, 20)
    rules = (END,)
    def setup(self, ref): return Field()
    def candidates(self, state): return [Leap(1), Leap(2)]
    def apply(self, state, move, ref):
        state.at += move.far * ref.roll(pw.Die((0, 1)))
        if state.at > self.bar: state.outcome = pw.Outcome("win", (0,), END)
def bold(game, state, rng): return Leap(2)
one, all = (pw.simulate(Leaping(bar=9), bold, 40, workers=n).frame for n in (1, -1))
print(one.equals(all), one.moves.min())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    same, fewest = done.stdout.split() or pytest.fail(done.stderr)
    assert same == "True"
    assert int(fewest) >= 5


def test_the_same_call_runs_on_a_dask_cluster_and_ends_if_a_game_kills_its_workers():
    import dask
    import joblib
    from distributed import Client, KilledWorker, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=1, **options, **quiet) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        where = {"on_worker": lambda state: _is_dask_worker()}
        assert pw.simulate(Race, games=4, workers=-1, metrics=where).frame.on_worker.all()
        cluster.scale(2)
        client.wait_for_workers(2, timeout=60)
        remote = pw.simulate(Race, games=40, workers=-1, metrics=where).frame
        fatal = {"fatal": lambda state: state.round < 55 or os._exit(1)}
        with pytest.raises(KilledWorker) as error:
            pw.simulate(Wait, games=20_000, seed=1, workers=-1, metrics=fatal)
    assert f"games=range({len(error.value.results)}, 20000), seed=1" in error.value.__notes__[0]
    assert len(error.value.results) > 100
    assert remote.pop("on_worker").all()
    pd.testing.assert_frame_equal(remote, pw.simulate(Race, games=40).frame)


def _is_dask_worker():
    from distributed import get_worker

    return get_worker() is not None


def test_an_interrupt_keeps_the_finished_games():
    results = pw.simulate(Race, games=100, metrics=interrupting(7))
    assert results.partial
    assert "interrupted after 7 of 100 games" in repr(results)
    whole = pw.simulate(Race, games=7)
    assert not whole.partial
    pd.testing.assert_frame_equal(results.frame.drop(columns="tick"), whole.frame)


def test_an_interrupt_with_workers_keeps_the_first_games_in_order(monkeypatch):
    from piecepack_widgets.lab.batch import Batch

    extend = Batch.extend

    def impatient(batch, other):
        if len(batch) >= 20:
            raise KeyboardInterrupt
        extend(batch, other)

    monkeypatch.setattr(Batch, "extend", impatient)
    results = pw.simulate(Race, games=1280, workers=2)
    assert results.partial
    pd.testing.assert_frame_equal(results.frame, pw.simulate(Race, games=20).frame)


def test_an_interrupt_in_the_first_game_still_displays():
    results = pw.simulate(Race, metrics=interrupting(0))
    assert results.frame.empty
    assert results.findings == []
    assert results.summary.games.sum() == 0
    assert "after 0 of 1,000 games" in results._repr_html_()


def test_unfinished_games_are_neither_losses_nor_dropped():
    results = pw.simulate(Wait, games=600, max_rounds=2)
    summary, unfinished = results.summary, results.frame.query("result == 'unfinished'")
    assert len(results.frame) == 600
    assert summary.low.unfinished_rate < (5 / 6) ** 2 < summary.high.unfinished_rate
    assert (summary.estimate.win_rate, summary.estimate.loss_rate) == (1, 0)
    assert summary.games.win_rate == summary.games.rounds == 600 - len(unfinished)
    assert set(unfinished.moves) == set(unfinished.rounds) == {2}
    assert results.match(unfinished.index[0]).outcome is None
    assert f"{len(unfinished)} games did not finish in 2 rounds" in repr(results)


@pytest.mark.parametrize("next_round", [lambda round: round, lambda round: 3 - round])
def test_a_game_whose_round_never_advances_stops(next_round):
    class Stuck(Wait):
        def apply(self, state, move, ref):
            state.round = next_round(state.round)

    results = pw.simulate(Stuck, games=1)
    assert results.frame.result[0] == "unfinished"
    assert results.frame.moves[0] <= LONGEST_ROUND + 1
    assert "moves in one round" in repr(results)


def test_no_position_is_copied(monkeypatch):
    monkeypatch.setattr(Track, "copy", lambda state: pytest.fail("A position was copied."))
    assert len(pw.simulate(Race, games=5)) == 5


def test_a_bot_sees_no_secret():
    peeking = pw.simulate(Guessing, lambda game, state, rng: Guess(state.card), games=400).summary
    assert peeking.low.win_rate_seat_0 < 0.25 < peeking.high.win_rate_seat_0


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Rest(), "Nobody rests"),
        (None, "game.moves"),
        ("run", "game.moves"),
        (Guess(1), "game.moves"),
    ],
)
def test_an_illegal_move_from_a_bot_is_refused(move, reason):
    def cheat(game, state, rng):
        return move

    with pytest.raises(ValueError, match=f"The cheat bot chose .*{reason}") as error:
        pw.simulate(Race, cheat)
    assert "seed 0, after 0 moves" in error.value.__notes__[0]


def test_a_bot_with_chance_of_its_own_cannot_pass_off_another_game():
    choices = iter([Run()] * 3 + [Run(), Rest(), Rest()])
    won = next(
        s for s in range(20) if pw.simulate(Race(players=1), games=1, seed=s).frame.winners[0]
    )
    results = pw.simulate(Race(players=1), lambda *_: next(choices), games=1, seed=won)
    with pytest.raises(RuntimeError, match="went differently"):
        results.match(0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"max_rounds": True}, "max_rounds must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": "x"}, "seed must be"),
        ({"bots": "clever"}, "no bot 'clever'"),
        ({"bots": ["greedy"]}, "list of 4 bots"),
        ({"bots": pw.Search}, r"Pass Search\(\)"),
        ({"metrics": {"rounds": len}}, "already has"),
        ({"metrics": {"x": 3}}, "must be a function"),
        ({"metrics": [len]}, "must be a dict"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        pw.simulate(Race, **arguments)


@pytest.mark.parametrize("row", [-1, 3, 1.0, "0", True])
def test_only_a_game_that_was_played_opens(row):
    with pytest.raises(ValueError, match="The games are 0 to 2"):
        pw.simulate(Race, games=3).match(row)


def test_editing_the_frame_harms_nothing():
    results = pw.simulate(Race, games=40)
    del results.frame["moves"], results.frame["result"]
    assert len(results.match(5).history) == 12
    assert "First player wins" in repr(results)


def test_own_metrics_become_columns_and_estimates():
    metrics = {
        "far": lambda state: state.places[0] > 10,
        "best": lambda state: max(state.places) if state.rosettes else None,
        "word": lambda state: "text",
    }
    results = pw.simulate(Race, games=200, metrics=metrics)
    frame, summary = results.frame, results.summary
    assert summary.estimate.far == (frame.distance > 10).mean()
    assert summary.estimate.best == pytest.approx(frame.best.mean())
    assert summary.games.best == frame.best.count() < 200
    assert set(frame.word) == {"text"}
    assert "word" not in summary.index


def test_lead_changes_and_comebacks_follow_the_standings():
    class Scripted(Race):
        def apply(self, state, move, ref):
            # Seat 0 leads, they tie, seat 1 leads, and seat 0 wins.
            if state.round == 5:
                state.outcome = pw.Outcome("win", (0,), END)
            else:
                state.places = [[2, 1], [2, 3], [3, 3], [3, 4]][state.round - 1]
                state.round += 1

    row = pw.simulate(Scripted(players=2), games=1).frame.iloc[0]
    assert (row.lead_changes, row.comeback) == (2, True)


def test_without_a_progress_score_the_lead_is_left_out():
    results = pw.simulate(Guessing, games=5)
    assert "random bots" in repr(results)
    assert not {"lead_changes", "comeback_rate"} & {*results.frame, *results.summary.index}


def test_rules_are_counted_as_the_log_and_the_ending_cite_them():
    results = pw.simulate(Race, games=10)
    cited = [event.rule.id for row in range(10) for event in results.match(row).log]
    cited += [results.match(row).outcome.rule.id for row in range(10)]
    assert results.rules.estimate.to_dict() == {
        name: cited.count(name) / 10 for name in ("run", "six", "end", "unused")
    }
    assert results.rules.high.unused > 0


def test_sampled_moves_favour_no_part_of_the_game():
    """Four seats and a look every fourth move would always meet one seat, but for the offset."""
    results = pw.simulate(Race, games=2400)
    assert len(results._sample.seen.footprints) == 12
    assert all(500 < count < 700 for count in results._sample.seen.footprints.values())
    choices = results.summary.loc["choice_rate"]
    assert choices.low < 2 / 3 < choices.high < choices.low + 0.08


@pytest.mark.parametrize("options", [{}, {"health": 1}, {"toughness": 2, "crowns_to_win": 3}])
def test_simulation_agrees_with_the_exact_solution(options):
    game = pw.PieceHack(**options)
    wins = pw.simulate(game, "random", games=1500).summary.loc["win_rate"]
    assert wins.low < game.solve() < wins.high


def test_users_text_stays_text(tmp_path):
    class Odd(Race):
        title = "<script>$x^$"
        seat_names = ("<b>", "B")

    texts = {"=SUM(A1)": lambda state: "@cmd, é", "<i>": lambda state: -1, "x": lambda s: " +1"}
    results = pw.simulate(Odd(players=2, draw_for_first=True), games=20, metrics=texts)
    html = results._repr_html_()
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<b>", "<i>"))
    assert results.plot().png().startswith(b"\x89PNG")
    results.to_csv(tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes().decode() == results.to_csv()
    rows = list(csv.DictReader(io.StringIO(results.to_csv())))
    assert len(rows) == 20
    assert (rows[0]["'=SUM(A1)"], rows[0]["<i>"], rows[0]["x"]) == ("'@cmd, é", "-1", "' +1")


def test_the_text_is_the_same_in_every_process_and_heavy_libraries_wait():
    script = """
import sys, piecepack_widgets as pw
results = pw.simulate(pw.PieceHack, lambda game, state, rng: game.greedy(state, rng), 50)
print(sorted({"scipy", "matplotlib", "optuna", "joblib"} & set(sys.modules)))
print(results)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    here = pw.simulate(pw.PieceHack, lambda game, state, rng: game.greedy(state, rng), 50)
    assert (done.stdout, done.stderr) == (f"[]\n{here}\n", "")


def test_the_progress_bar_leaves_nothing_in_a_notebook():
    import nbclient
    import nbformat

    code = """
import time, piecepack_widgets as pw
rows = pw.simulate(pw.PieceHack, games=8, metrics={"slow": lambda state: time.sleep(0.1)})
"""
    shown = []

    class Watching(nbclient.NotebookClient):
        def process_message(self, message, *where):
            shown.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *where)

    notebook = Watching(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])).execute()
    assert any("of 8 games" in text for text in shown)
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{}]
    assert "widgets" not in notebook.metadata
