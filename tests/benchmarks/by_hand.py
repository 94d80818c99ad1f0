"""What a printout costs, and how soon the editor answers."""

import statistics
import tempfile
from pathlib import Path

import piecepack_widgets as pw
from tests.benchmarks.figures import Figure, in_new_process, seconds

LARGEST = (
    "PieceHack()",
    "ZombiePack(players=3, treehouse=True)",
    "ShambleCon(players=4)",
    "SwagCon(players=6)",
)
PRINT = """
import time
start = time.perf_counter()
import piecepack_widgets as pw
pw.print_and_play(pw.{}, {!r})
print(time.perf_counter() - start)
"""


def by_hand():
    with tempfile.TemporaryDirectory() as folder:
        path, times, sizes = Path(folder, "game.pdf"), [], []
        for game in LARGEST:
            times.append(in_new_process(PRINT.format(game, str(path))))
            sizes.append(path.stat().st_size / 1e6)
    yield Figure("A printout, the slowest of the four games", max(times), "s", at_most=10)
    yield Figure("Its file, the largest", max(sizes), "MB", at_most=5)

    editor = pw.edit(pw.SwagCon(players=6))
    pad = editor._plan
    pad._dip(pad._palette.brushes[1])
    strokes = ({"event": "stroke", "cells": [[x, 3]]} for x in range(4, 13))
    times = [
        seconds(lambda s=stroke: pad.board.layer._handle_custom_msg(s, [])) for stroke in strokes
    ]
    assert editor.game.board.count("#") == pw.SwagCon.board.count("#") + len(times)
    editor.close()
    yield Figure("A stroke in the editor, checked and drawn", 1000 * statistics.median(times), "ms")
