"""Measures each figure beside its peer, and prints a table: python -m tests.benchmarks [PART]..."""

import argparse
import os
import platform
import tempfile

from piecepack_widgets.sitting.folder import wait_for_writes
from tests.benchmarks import (
    by_hand,
    clicks,
    coach,
    halls,
    lab,
    long_play,
    search,
    simulation,
    strength,
    turns,
    tutorials,
)
from tests.benchmarks.figures import HEADING

USUAL = {
    part.__name__: part
    for part in (
        clicks.clicks,
        clicks.instant_clicks,
        turns.turns,
        simulation.speed,
        simulation.scale,
        lab.abilities,
        lab.explorer,
        lab.memory,
        long_play.long_match,
        halls.huge_halls,
        long_play.leaks,
        long_play.start_up,
        tutorials.tutorials,
        by_hand.by_hand,
    )
}
ON_REQUEST = (
    search.search,
    search.solving,
    strength.strength,
    coach.coach_errors,
    coach.coach_times,
)
PARTS = USUAL | {part.__name__: part for part in ON_REQUEST}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or USUAL
    if unknown := set(chosen) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()!r}; there are {', '.join(PARTS)}")
    machine = f"{os.cpu_count()} cores, {platform.system()} on {platform.machine()}"
    print(f"Python {platform.python_version()}, {machine}\n\n{HEADING}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIECEPACK_WIDGETS_DATA"] = folder  # games are kept, but not among the user's
        for name in chosen:
            for figure in PARTS[name]():
                print(figure, flush=True)
        wait_for_writes()
