"""What the lab's larger answers cost: strength, the explorer, and memory."""

import asyncio
import gc
import statistics
import time
from functools import partial

import piecepack_widgets as pw
from tests.benchmarks.figures import GAMES, Figure, peak_megabytes
from tests.benchmarks.simulation import run

CHANGES = {"PieceHack": "health", "ZombiePack": "health", "ShambleCon": "objectives"}


def cpu_seconds(work):
    gc.collect()  # a full collection is half of a short run, and would land on one side by chance
    start = time.process_time()
    return work(), time.process_time() - start


def abilities():
    run(pw.SwagCon, "greedy", 5)
    for games in (30, 200):  # the checks of what may be shared weigh more in a small run
        everything = plain = 0
        for seed in (1, 2, 3):
            results, took = cpu_seconds(partial(run, pw.SwagCon, "greedy", games, seed=seed))
            plain += took / 3
            everything += cpu_seconds(partial(results.strength, progress=False))[1] / 3
        what = f"CPU for the strength of all 20 kinds of swag, beside a plain run of {games} games"
        yield Figure(what, everything, "s", plain, at_most=8)


async def waiting(until):
    """The seconds that it took, and the longest that a click would have had to wait."""
    start, longest = time.perf_counter(), 0
    while not until():
        before = time.perf_counter()
        await asyncio.sleep(0.005)
        longest = max(longest, time.perf_counter() - before)
    return time.perf_counter() - start, longest


async def first_estimate(name):
    explorer, times = pw.explore(getattr(pw, name), games=20_000), []
    await waiting(lambda: explorer.results)
    control = explorer._form.controls[CHANGES.get(name, "crowd_chits")]
    usual = int(control.value)
    for step in (1, 0, 1, 0, 1, 0, 1, 0, 1):
        control.value = str(usual - step)
        if step:
            assert explorer.results is None  # or the slider was already at its end
            times.append((await waiting(lambda: explorer.results))[0])
        await asyncio.sleep(1)
    explorer.close()
    return statistics.median(times)


async def whole_run(games):
    explorer = pw.explore(pw.SwagCon, games=games)
    await waiting(lambda: explorer.results)
    took = await waiting(lambda: len(explorer.results) == games)
    explorer.close()
    return took


def explorer():
    for name in GAMES:
        took = asyncio.run(first_estimate(name))
        yield Figure(
            f"From a slider to the explorer's first estimate, {name}", took, "s", at_most=0.5
        )
    took, longest = asyncio.run(whole_run(1500))
    alone = cpu_seconds(partial(run, pw.SwagCon, "greedy", 1500))[1]
    yield Figure(
        "The explorer beside one core, 1,500 SwagCon games", 1500 / took, "games/s", 1500 / alone
    )
    yield Figure("The longest that a control waits in that run", 1000 * longest, "ms")


def memory():
    """From the peaks of two runs, each shown and with its frame made."""
    for name, few, many in (("PieceHack", 50_000, 250_000), ("ZombiePack", 10_000, 50_000)):
        code = "import piecepack_widgets as pw; r = pw.simulate(pw.{}, games={}); r.frame, repr(r)"
        less, more = (peak_megabytes(code.format(name, games)) for games in (few, many))
        each = (more - less) * 1024 / (many - few)
        yield Figure(f"Memory for each game of a run, {name}", each, "KB", at_most=0.3)
