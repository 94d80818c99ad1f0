"""The search bot against the greedy bots of our games. It takes about an hour on two cores."""

import statistics
import time

import piecepack_widgets as pw
from tests.benchmarks.figures import Figure
from tests.benchmarks.search import SEED

GAMES = {"ZombiePack": 400, "ShambleCon": 200, "SwagCon": 48}


def strength(games=GAMES):
    for name, many in games.items():
        game = getattr(pw, name)()
        results = pw.simulate(game, games=many, seed=SEED, progress=False)
        summary = results.skill("search", "greedy", workers=-1, progress=False).summary
        gap, low, high = 100 * summary.loc["gap", ["estimate", "low", "high"]]
        what = f"{name}, search less greedy, {many} games ({low:+.1f} to {high:+.1f})"
        if game.players == 1:
            yield Figure(what, gap, "points", at_least=12)
        else:
            yield Figure(what, gap, "points")
            yield Figure("The low end of that interval", low, "points", at_least=0)
        yield decision_time(game)


def decision_time(game):
    """Over one whole game, where there was a choice."""
    times = []

    def timed(game, state, rng):
        start = time.perf_counter()
        move = pw.Search()(game, state, rng)
        if game.moves(state)[1:]:
            times.append(time.perf_counter() - start)
        return move

    pw.simulate(game, [timed, *["greedy"] * (game.players - 1)], games=1, seed=SEED, progress=False)
    what = f"Slowest of {len(times)} decisions (mean {statistics.mean(times):.2f} s)"
    return Figure(what, max(times), "s", at_most=1)
