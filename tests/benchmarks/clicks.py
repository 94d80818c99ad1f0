"""From a click to the first frame that shows the move, in JupyterLab."""

import statistics
import tempfile
from itertools import product

from tests.benchmarks.figures import GAMES, Figure
from tests.browser.lab import Lab, chromium, serve
from tests.browser.playing import IMPORT, seat_guide

CLICKS = 42
BRISK = 60  # milliseconds for which the button is down
BARE_CANVAS = """
from ipycanvas import Canvas, hold_canvas
canvas = Canvas(width=1400, height=1400, layout={"width": "100%", "max_width": "700px"})
def draw(x, y):
    with hold_canvas():
        canvas.fill_rect(x, y, 40, 40)
canvas.on_mouse_down(draw)
canvas
"""
FULLEST = {"ZombiePack": "players=2", "ShambleCon": "players=4", "SwagCon": "players=6"}
LATE_POSITIONS = """
from piecepack_widgets.bots.roster import move_of
match, stops = table.match, []
while not match.outcome:
    match.play(move_of("greedy", match))
last = len(match.history)
for at in range(last - 1, last // 2, -1):
    match.goto(at)
    table._draw()  # a running cell's moves are drawn only now and then
    point, label = greedy_click(table)
    offer = table._field.offer
    if point and not label and (action := offer.legal(offer.spot_at(point).attempts)[0]).moves:
        table._play(action)
        if table._sitting.frame().scene.pieces != offer.scene.pieces:  # or there is nothing to draw
            stops.append((at, point))
        match.goto(0, 0)
    if len(stops) == 21:
        break
"""
# ipycanvas copies each finished frame onto the canvas in the page with drawImage.
STOPWATCH = """start => {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    let pressed = null;
    addEventListener(start, e => { pressed = e.timeStamp; window.took = null; }, true);
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        draw.apply(this, args);
        if (pressed !== null && this.canvas.isConnected) {
            const began = pressed;
            pressed = null;
            requestAnimationFrame(() => { window.took = performance.now() - began; });
        }
    };
}"""


def time_click(lab, point, held=300):
    """The bare canvas acts on the press, and a release soon after would hold its frame up."""
    lab.page.mouse.move(*point)
    lab.page.wait_for_timeout(300)
    lab.page.mouse.click(*point, delay=held)
    lab.page.wait_for_timeout(200)  # asking sooner would compete with the page
    lab.page.wait_for_function("window.took !== null")
    return lab.page.evaluate("window.took")


def clicks(held=BRISK, densities=(1, 2)):
    with tempfile.TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        bare = Lab(browser, server).start(BARE_CANVAS)
        bare.page.evaluate(STOPWATCH, "mousedown")  # each from the event that it acts on
        for density, name in product(densities, GAMES):
            game = f"pw.{name}({FULLEST.get(name, '')})"
            lab = Lab(browser, server, device_scale_factor=density)
            lab.start(f"{IMPORT}table = pw.play({game}, 'human', seed=3)\ntable")
            seat_guide(lab)
            lab.exec(LATE_POSITIONS)
            lab.page.evaluate(STOPWATCH, "mouseup")
            stops, ours, peer = lab.eval("stops"), [], []
            for n in range(CLICKS):
                at, point = stops[n % len(stops)]
                lab.exec(f"match.goto({at}, 0)")
                ours.append(time_click(lab, lab.board_point(*point), held))
                lab.wait_until("table._field.board._settled")
                peer.append(time_click(bare, bare.canvas_point(100 + 25 * n, 300)))
            lab.page.context.close()
            ours, peer = statistics.median(ours), statistics.median(peer)
            title = f"Click to first frame, late {name}{', dense screen' * (density > 1)}"
            yield Figure(title + ", held for no time" * (not held), ours, "ms", peer, at_most=1.5)


def instant_clicks():
    """As from a trackpad's tap, which leaves no time to draft the picture."""
    yield from clicks(0, (1,))
