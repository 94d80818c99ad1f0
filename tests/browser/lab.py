"""Drives a real JupyterLab, Notebook 7 or Voilà in headless Chromium."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

_PANEL = "window.jupyterapp.shell.currentWidget"
_KERNEL = f"{_PANEL}.sessionContext.session.kernel"
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
_PRIVATE_FOLDERS = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "IPYTHONDIR",
    "PIECEPACK_WIDGETS_DATA",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
)
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
LAPTOP = {"width": 1366, "height": 768}
# Milliseconds. Only a failure ever waits this long.
PATIENCE = int(os.environ.get("PATIENCE", 90_000))


def find_chromium():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


@dataclass(frozen=True)
class Server:
    root: Path
    base: str
    token: str
    log: Path

    def url(self, path):
        return f"{self.base}/{path}?token={self.token}"

    def call(self, path, method="GET"):
        request = urllib.request.Request(self.url(path), method=method)
        with urllib.request.urlopen(request, timeout=60) as reply:
            return json.loads(reply.read() or "null")

    @property
    def data(self):
        """Where its kernels keep games."""
        return self.log.parent / "PIECEPACK_WIDGETS_DATA"

    @property
    def kernels(self):
        return {kernel["id"] for kernel in self.call("api/kernels")}

    def forget_games(self):
        shutil.rmtree(self.data, ignore_errors=True)


@contextmanager
def serve(root, python=None):
    """Jupyter on 127.0.0.1, with throw-away settings. $JUPYTER_PYTHON picks another install."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for plugin, values in _SETTINGS.items():
            package, name = plugin.split(":")
            file = home / "JUPYTERLAB_SETTINGS_DIR" / package / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        server = Server(Path(root), f"http://127.0.0.1:{port}", secrets.token_hex(16), home / "log")
        env = os.environ | {name: str(home / name) for name in _PRIVATE_FOLDERS}
        command = [
            python or os.environ.get("JUPYTER_PYTHON") or sys.executable,
            *("-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", f"--port={port}"),
            *("--allow-root", "--ServerApp.port_retries=0", f"--ServerApp.root_dir={root}"),
            *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
            "--JupyterNotebookApp.expose_app_in_browser=True",
        ]
        with server.log.open("w") as log:
            process = subprocess.Popen(
                command, env=env | {"JUPYTER_TOKEN": server.token}, stdout=log, stderr=log
            )
        try:
            _wait_until_up(server, process)
            yield server
        finally:
            process.terminate()  # Jupyter then shuts its kernels down
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _wait_until_up(server, process):
    deadline = time.monotonic() + PATIENCE / 1000
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.call("api/status")
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"Jupyter did not start:\n{server.log.read_text(errors='replace')}")


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Lab:
    """One notebook in one page. Options go to Playwright: viewport, has_touch and so on."""

    def __init__(self, browser, server, **options):
        self.server, self._others_kernels = server, server.kernels
        options = {"viewport": LAPTOP, **options}
        self.page = browser.new_context(**options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"

    def close(self):
        self.page.context.close()
        for kernel in self.server.kernels - self._others_kernels:
            self.server.call(f"api/kernels/{kernel}", "DELETE")

    def start(self, *cells, app="lab"):
        """Open a new notebook of these cells, and run them."""
        name = f"n{secrets.token_hex(4)}.ipynb"
        write_notebook(self.server.root / name, cells)
        self.open(name, app)
        if app != "voila":  # Voilà runs the cells itself
            self.run_all()
        return self

    def run_instead(self, code):
        """Put other code in the first cell, and run the notebook."""
        self.page.evaluate(
            f"code => {_PANEL}.content.widgets[0].model.sharedModel.setSource(code)", code
        )
        self.run_all()
        return self

    def rerun(self, code):
        """As `run_instead`, for a board, which is brought to the top of the window."""
        self.run_instead(code).page.locator(".pw-layer").first.wait_for()
        self.wait_drawn()
        self.page.locator(".pw-root").first.evaluate("root => root.scrollIntoView()")
        return self

    def open(self, notebook, app="lab"):
        route = {
            "lab": f"lab/workspaces/w{secrets.token_hex(4)}/tree",
            "notebook": "notebooks",
            "voila": "voila/render",
        }[app]
        self.page.goto(self.server.url(f"{route}/{notebook}"))
        if app != "voila":
            self.wait_ready()
        if app == "lab" and self.page.viewport_size["width"] < LAPTOP["width"]:
            self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def wait_ready(self):
        self.page.wait_for_function(
            """() => {
                const k = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
                return k?.connectionStatus === 'connected' && k.status === 'idle'
                    && !document.getElementById('jupyterlab-splash');
            }"""
        )

    def command(self, name, **args):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(run, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        cells = self.page.evaluate(f"{_PANEL}.content.model.toJSON().cells")
        errors = [o for c in cells for o in c.get("outputs", ()) if o["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])

    def dark(self):
        self.command("apputils:change-theme", theme="JupyterLab Dark")
        self.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        self.wait_ready()

    def light(self):
        self.command("apputils:change-theme", theme="JupyterLab Light")
        self.page.wait_for_selector("body[data-jp-theme-light=true]", state="attached")
        self.wait_ready()

    def reload(self):
        """Save, then reload the page. The kernel lives on."""
        self.command("docmanager:save")
        self.page.reload()
        self.wait_ready()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.restartKernel(); }}")
        self.wait_ready()

    def exec(self, code, expression="None"):
        """Run code in the notebook's kernel, and return an expression whose repr is a literal."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {_KERNEL}.requestExecute(
                {{code, store_history: false, user_expressions: {{value}}}}).done).content""",
            [code, f"repr({expression})"],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        if result["status"] != "ok":
            raise RuntimeError(f"{result.get('ename')}: {result.get('evalue')}")
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def eval(self, expression):
        return self.exec("", expression)

    def wait_until(self, condition):
        """Wait for a Python function, or for an expression in the kernel, to be true."""
        self.wait_for(f"bool({condition})" if type(condition) is str else condition)

    def wait_for(self, value):
        """As `wait_until`, and return the value. Each look makes JupyterLab redraw its status."""
        look = partial(self.eval, value) if type(value) is str else value
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := look()):
            assert time.monotonic() < deadline, f"Never true: {value}. {self.errors}"
            self.page.wait_for_timeout(100)
        return found

    def button(self, label, index=0):
        return (
            self.page.locator(".pw-root").get_by_role("button", name=label, exact=True).nth(index)
        )

    def wait_for_whole_frame(self):
        """A frame comes as a dozen messages, and a press among them answers the frame before.

        No person reacts that soon, but a test does. The kernel's reply follows all of them.
        """
        self.exec("from piecepack_widgets.sitting.clock import LOCK\nwith LOCK: pass")

    def click(self, target, index=0):
        """A button, by its label or a locator."""
        button = self.button(target, index) if isinstance(target, str) else target
        expect(button).to_be_visible()
        expect(button).to_be_enabled()
        self.wait_for_whole_frame()
        button.click()

    def press(self, key, control=None):
        self.wait_for_whole_frame()
        (control or self.page.keyboard).press(key)

    def canvas(self, index=0):
        return self.page.locator(".jp-OutputArea canvas:not(.pw-afterimage)").nth(index)

    def canvas_point(self, x, y, index=0):
        """Scroll a canvas into view, and turn its pixels into the page's."""
        canvas = self.canvas(index)
        canvas.scroll_into_view_if_needed()
        return canvas.evaluate(
            """(c, [x, y]) => { const r = c.getBoundingClientRect();
                return [r.left + x * r.width / c.width, r.top + y * r.height / c.height]; }""",
            [x, y],
        )

    def board_point(self, x, y, field="table._field", index=0):
        """Where a scene's point is on the page, once the board is at rest."""
        board = f"{field}.board"
        left, top, width, height = self.wait_for(f"{board}._settled and {board}.layer.view")
        layer = self.page.locator(".pw-layer").nth(index)
        layer.scroll_into_view_if_needed()
        box = layer.locator("svg").bounding_box()
        scale = min(box["width"] / width, box["height"] / height)
        return (
            box["x"] + box["width"] / 2 + (x - left - width / 2) * scale,
            box["y"] + box["height"] / 2 + (y - top - height / 2) * scale,
        )

    def click_board(self, x, y, field="table._field", index=0):
        self.page.mouse.click(*self.board_point(x, y, field, index))

    def colours(self, index=0):
        """How many colours a sample of the canvas holds. A blank one has 1."""
        return self.canvas(index).evaluate(
            """c => { const all = c.getContext('2d').getImageData(0, 0, c.width, c.height);
                const seen = new Set(), pixels = new Uint32Array(all.data.buffer);
                for (let at = 0; at < pixels.length; at += 37) seen.add(pixels[at]);
                return seen.size; }"""
        )

    def wait_drawn(self, index=0):
        self.wait_until(lambda: self.colours(index) > 5)

    def screenshot(self, name):
        """Into $SCREENSHOTS, if that names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(700)  # for dice and banners to come to rest
            self.page.screenshot(path=Path(folder, f"{name}.png"))
