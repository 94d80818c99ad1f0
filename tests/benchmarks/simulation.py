"""Moves a second, many cores, and many games."""

import random
import time
from functools import partial

import piecepack_widgets as pw
from tests.benchmarks.figures import GAMES, Figure, in_turns, peak_megabytes, seconds


def openspiel_rate():
    import pyspiel
    from open_spiel.python.games import tic_tac_toe  # noqa: F401 (importing it registers it)

    game, rng, moves = pyspiel.load_game("python_tic_tac_toe"), random.Random(0), 0
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 1:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves / elapsed


def run(game, bot, games, **settings):
    return pw.simulate(game, bot, games=games, progress=False, **settings)


def games_in(duration, game, bot):
    run(game, bot, 2)
    games = 4
    while (elapsed := seconds(partial(run, game, bot, games))) < 0.3:
        games *= 2
    return round(games * duration / elapsed) + 1


def rate(game, bot, games, seeds):
    start = time.perf_counter()
    frame = run(game, bot, games, seed=next(seeds)).frame
    return frame["moves"].sum() / (time.perf_counter() - start)


def speed():
    for bot in ("random", "greedy"):
        for name in GAMES:
            game, seeds = getattr(pw, name), iter(range(1, 99))
            measure = partial(rate, game, bot, games_in(1.5, game, bot), seeds)
            ours, peer = in_turns(measure, openspiel_rate, 3)
            target = 1.2 if bot == "greedy" else 2 if name in GAMES[:2] else 1
            yield Figure(f"{name}, {bot} bots", ours, "moves/s", peer, at_least=target)


def scale():
    games = games_in(26, pw.ZombiePack, "greedy")
    one, two = (seconds(partial(run, pw.ZombiePack, "greedy", games, workers=n)) for n in (1, 2))
    what = f"Two workers beside one, {games:,} ZombiePack games ({one:.0f} s on one)"
    yield Figure(what, games / two, "games/s", games / one, at_least=1.6)
    few, many = (seconds(partial(run, pw.PieceHack, "greedy", n)) for n in (10_000, 100_000))
    yield Figure("100,000 PieceHack games beside 10,000", many, "s", few, at_most=12)
    code = "import piecepack_widgets as pw; pw.simulate(pw.PieceHack, games=100_000).frame"
    yield Figure("Peak memory of those 100,000", peak_megabytes(code), "MB", at_most=400)
