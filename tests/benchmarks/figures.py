"""A measured figure beside its peer, and the ways of measuring that several benchmarks share."""

import math
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

GAMES = ("PieceHack", "ZombiePack", "ShambleCon", "SwagCon")


@dataclass
class Figure:
    """With no peer, the limit is on our own figure; with one, it is on the ratio."""

    what: str
    ours: float
    unit: str
    peer: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def judged(self):
        return self.ours if self.peer is None else self.ours / self.peer

    @property
    def is_met(self):
        return (
            (self.at_least or 0)
            <= self.judged
            <= (math.inf if self.at_most is None else self.at_most)
        )

    def __str__(self):
        limit = f"at least {self.at_least}" if self.at_most is None else f"at most {self.at_most}"
        compared = self.peer is not None
        cells = [
            self.what,
            self._amount(self.ours),
            self._amount(self.peer) if compared else "",
            f"{self.judged:.2f} x" if compared else "",
            f"{limit} {'x' if compared else self.unit}",
            "yes" if self.is_met else "**no**",
        ]
        if self.at_least is self.at_most is None:
            cells[-2:] = "", ""
        return f"| {' | '.join(cells)} |"

    def _amount(self, number):
        return f"{number:,.0f} {self.unit}" if abs(number) >= 100 else f"{number:.3g} {self.unit}"


HEADING = "| What | Ours | Peer | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |"


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(ours, peer, times):
    """The median of each, measured alternately so that both meet the same machine."""
    pairs = [(ours(), peer()) for _ in range(times)]
    return tuple(map(statistics.median, zip(*pairs, strict=True)))


def with_interval(what, shares, unit, **limit):
    """The mean in hundredths, with its 95% interval."""
    mean = 100 * statistics.mean(shares)
    reach = 196 * statistics.stdev(shares) / math.sqrt(len(shares))
    return Figure(f"{what} ({mean - reach:.1f} to {mean + reach:.1f})", mean, unit, **limit)


def in_new_process(code, numbers=1):
    """The number, or the list of them, that the code prints last."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    found = [float(word) for word in done.stdout.split()[-numbers:]]
    return found if numbers > 1 else found[0]


# As text, so that a kernel can run it too. On Linux, `ru_maxrss` would be the parent's.
FIND_THE_PEAK = """
import sys
if sys.platform == "linux":
    with open("/proc/self/status", encoding="utf-8") as status:
        peak = int(status.read().partition("VmHWM:")[2].split()[0]) / 2**10
elif sys.platform == "win32":
    import psutil
    peak = psutil.Process().memory_info().peak_wset / 2**20
else:
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
"""


def own_peak_megabytes():
    names = {}
    exec(FIND_THE_PEAK, names)
    return names["peak"]


def peak_megabytes(code):
    return in_new_process(f"{code}\nimport {__name__} as here; print(here.own_peak_megabytes())")
