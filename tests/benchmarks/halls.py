"""A move at the table in the largest hall, beside one in the standard hall."""

import random
import statistics
from functools import partial

import piecepack_widgets as pw
from tests.benchmarks.figures import Figure, in_turns, seconds


def milliseconds_a_move(game):
    table, rng = pw.play(game, "human", 1), random.Random(1)
    moves = (game.greedy(table.match.state, rng) for _ in range(60))
    times = [seconds(partial(table.match.play, move)) for move in moves]
    table.close()
    return 1000 * statistics.fmean(times)


def huge_halls():
    for kind in (pw.ShambleCon, pw.SwagCon):
        rows = [row.replace("#", ".").ljust(100, ".") for row in kind.board.splitlines()]
        huge = kind(board="\n".join(rows + ["." * 100] * (100 - len(rows))))
        ours, peer = in_turns(*(partial(milliseconds_a_move, g) for g in (huge, kind())), 3)
        yield Figure(f"A move in a 100 x 100 {kind.title} hall", ours, "ms", peer, at_most=2)
