"""Very long matches, leaks, and start-up."""

import compileall
import gc
import random
import statistics
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import piecepack_widgets as pw
from piecepack_widgets.match.tree import Tree
from tests.benchmarks.figures import Figure, in_new_process, in_turns, peak_megabytes, seconds
from tests.widgets.hands import buttons, click, control, live_widgets, press


def random_match(moves):
    match, rng = pw.Match(pw.ShambleCon, 1), random.Random(1)
    for _ in range(moves):
        match.play(rng.choice(match.moves()))
    return match


def last_moves(match):
    """The last 100 moves as a match of their own. Early positions are emptier, and so quicker."""
    short = pw.Match(match.game, match.seed)
    start = replace(match.tree.line[-101], parent=None, move=None, depth=0, children=[])
    short.tree = Tree(start)
    for move in match.history[-100:]:
        short.play(move)
    return short


def lone_targets(table):
    offer = table._field.offer
    on_top = (spot for spot in offer.targets if offer.spot_at((spot.x, spot.y)) is spot)
    return [spot for spot in on_top if len(offer.legal(spot.attempts)) == 1]


def handler_times(table, moves):
    """Milliseconds in the kernel for a click, an undo and a jump, in the last 60 positions."""
    times = {"click": [], "undo": [], "jump": []}
    for at in range(moves - 60, moves):
        table.match.goto(0, 0)
        times["jump"].append(seconds(partial(setattr, control(table, "Move"), "value", at)))
        if spots := lone_targets(table):
            times["click"].append(seconds(partial(click, table, spots[0].x, spots[0].y)))
            times["undo"].append(seconds(control(table, "Undo").click))
    return {name: statistics.median(each) * 1000 for name, each in times.items()}


def long_match():
    match = random_match(10_000)
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder, "long.json"))
        yield Figure("Loading 10,000 moves", seconds(partial(pw.load, path)), "s", at_most=3)
        code = f"import piecepack_widgets as pw; pw.play(pw.load({str(path)!r}), 'human')"
        yield Figure("Peak memory with them on a table", peak_megabytes(code), "MB", at_most=150)
    matches = {"": match, "move 100": random_match(100), "the same positions": last_moves(match)}
    tables = [(pw.play(each, "human"), len(each.history)) for each in matches.values()]
    rounds = [[handler_times(*each) for each in tables] for _ in range(5)]
    for at, peer in list(enumerate(matches))[1:]:
        for name in ("click", "undo", "jump"):
            late, early = (statistics.median(each[n][name] for each in rounds) for n in (0, at))
            yield Figure(f"One {name} at move 10,000, beside {peer}", late, "ms", early, at_most=1)
    for table, _ in tables:
        table.close()


def click_about(table, clicks, rng):
    for _ in range(clicks):
        spots, labels = lone_targets(table), buttons(table._field.widget)
        if spots and (not labels or rng.random() < 0.8):
            spot = rng.choice(spots)
            click(table, spot.x, spot.y)
        else:
            press(table, rng.choice(labels))


def leaks():
    table, rng = pw.play(pw.ZombiePack, seed=1), random.Random(1)
    click_about(table, 200, rng)  # by now each row has had as many buttons as it ever needs
    before = live_widgets()
    click_about(table, 2000, rng)
    yield Figure("Growth over 2,000 clicks", live_widgets() - before, "widgets", at_most=0)
    table.close()
    gc.collect()
    before = live_widgets()
    for seed in range(50):
        pw.play(pw.SwagCon, seed=seed).close()
    yield Figure("Growth over 50 closed tables", live_widgets() - before, "widgets", at_most=0)


def start_up():
    compileall.compile_dir(Path(pw.__file__).parent, quiet=1)  # as pip did for the peer
    timed = "import time; t = time.perf_counter(); {}; print((time.perf_counter() - t) * 1000)"
    ours = timed.format("import piecepack_widgets as pw; pw.Match(pw.SwagCon)")
    peer = timed.format("import ipywidgets")
    ours, peer = in_turns(partial(in_new_process, ours), partial(in_new_process, peer), 9)
    yield Figure(
        "Import and a first match, beside `import ipywidgets`", ours, "ms", peer, at_most=1
    )
