"""How well the search bot plays games that are not ours, beside perfect play and OpenSpiel."""

import random
import statistics
import time

import joblib
import numpy as np

import piecepack_widgets as pw
from piecepack_widgets.bots.tree import SearchTree
from tests.benchmarks.figures import Figure, in_new_process, in_turns, with_interval
from tests.bots.games import ConnectFour, Drop, Pig, TicTacToe, hold_at_20

SEED = 2026  # the search's settings were chosen on other seeds
PEER_SIMULATIONS = 400


def tic_tac_toe():
    game = TicTacToe()
    best = pw.solve(game, progress=False)

    def any_perfect_move(game, state, rng):
        leads = {move: lead_after(best, state, move) for move in game.moves(state)}
        return rng.choice([move for move, lead in leads.items() if lead == max(leads.values())])

    for seat, name in enumerate(("first", "second")):
        bots = [any_perfect_move] * 2
        bots[seat] = "search"
        frame = pw.simulate(game, bots, games=200, seed=SEED, workers=-1, progress=False).frame
        lost = (frame["result"] == "win").sum()
        yield Figure(
            f"Tic-tac-toe, {name} against perfect play: lost of 200", lost, "games", at_most=0
        )


def lead_after(best, state, move):
    after = state.copy()
    best.game.apply(after, move, pw.Referee(0))
    chances = best.chances_at(after)
    return round(chances[state.seat] - chances[1 - state.seat], 6)


def peer_bot(seed, simulations=PEER_SIMULATIONS):
    """With the settings of OpenSpiel's own example, on its C++ game."""
    import pyspiel
    from open_spiel.python.algorithms import mcts

    game, rng = pyspiel.load_game("connect_four"), np.random.RandomState(seed % 2**32)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    return mcts.MCTSBot(game, 2, simulations, evaluator, random_state=rng), game.new_initial_state()


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def connect_four_game(seed):
    """Our score, and the seconds that each took. We may use as much time as the peer has."""
    (peer, theirs), game, rng = peer_bot(seed), ConnectFour(), random.Random(seed)
    state, seat, spent = game.setup(None), seed % 2, [0, 0]
    advance = 0 if seat else timed(peer.step, theirs)[1] / 2  # for a move before its first
    while not state.outcome:
        if state.seat == seat:
            allowed = max(spent[1] + advance - spent[0], 1e-4)
            move, took = timed(pw.Search(seconds=allowed), game, state, rng)
            column = move.column
        else:
            column, took = timed(peer.step, theirs)
        spent[state.seat != seat] += took
        theirs.apply_action(column)
        game.apply(state, Drop(column), pw.Referee(0))
    assert theirs.is_terminal()
    return (theirs.returns()[seat] + 1) / 2, *spent


def connect_four(games=200, seed=SEED):
    seeds = range(seed * 1000, seed * 1000 + games)
    played = joblib.Parallel(-1)(map(joblib.delayed(connect_four_game), seeds))
    scores, ours, peer = zip(*played, strict=True)
    what = (
        f"Connect Four against MCTSBot, {games} games, in {sum(ours):.0f} s to its {sum(peer):.0f}"
    )
    yield with_interval(what, scores, "%", at_least=70)


def simulation_rate():
    simulate, done = SearchTree.simulate, []

    def ours():
        SearchTree.simulate = lambda *arguments: done.append(None) or simulate(*arguments)
        done.clear()
        took = timed(pw.Search(seconds=0.5), ConnectFour(), ConnectFour().setup(None), random)[1]
        SearchTree.simulate = simulate
        return len(done) / took

    def peer():
        bot, state = peer_bot(0, 2000)
        root, took = timed(bot.mcts_search, state)
        return root.explore_count / took

    ours, peer = in_turns(ours, peer, 7)
    yield Figure("Connect Four, from the empty board", ours, "simulations/s", peer, at_least=2.5)


def pig_game(best, bot, seed):
    """The chance of winning that the choices made in one game come to, without the dice's luck."""
    game, seat, rng, ref = best.game, seed % 2, random.Random(seed), pw.Referee(seed)
    state, chance = game.setup(ref), best.chances[seat]
    while not state.outcome:
        move = (bot if state.seat == seat else hold_at_20)(game, state, rng)
        worth = statistics.mean(best.chances_at(after)[seat] for after in falls(game, state, move))
        chance += worth - best.chances_at(state)[seat]
        game.apply(state, move, ref)
    return chance


def falls(game, state, move):
    for face in range(1, 7):
        after, ref = state.copy(), pw.Referee(0)
        ref.roll = lambda die, face=face: face
        game.apply(after, move, ref)
        yield after


def pig():
    best = pw.solve(Pig(), ignore=["round", "face"], progress=False)
    seeds = range(SEED * 1000, SEED * 1000 + 200, 2)
    for name, bot, target in (("search", pw.Search(), 52), ("perfect play", best, None)):
        chances = [(pig_game(best, bot, n) + pig_game(best, bot, n + 1)) / 2 for n in seeds]
        yield with_interval(
            f"Pig, {name} against hold-at-20, 200 games", chances, "%", at_least=target
        )


def search():
    yield from tic_tac_toe()
    yield from connect_four()
    yield from simulation_rate()
    yield from pig()


def solving():
    cases = (
        ("Pig to 100", "Pig(), ignore=['round', 'face']", 0.5306, 4, 60),
        ("PieceHack", "pw.PieceHack()", 0.751748, 6, 10),
    )
    for name, arguments, known, places, limit in cases:
        took, megabytes = in_new_process(
            "import time, piecepack_widgets as pw; from tests.bots.games import Pig\n"
            "from tests.benchmarks.figures import own_peak_megabytes\n"
            f"start = time.perf_counter(); best = pw.solve({arguments})\n"
            f"assert round(best.chances[0], {places}) == {known}, best.chances\n"
            "print(time.perf_counter() - start, own_peak_megabytes())",
            numbers=2,
        )
        yield Figure(f"Solving {name}, to {known}", took, "s", at_most=limit)
        yield Figure("Peak memory in that", megabytes, "MB", at_most=500 if limit == 60 else None)
