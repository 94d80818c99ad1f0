"""Installed outside the checkout, the command lays out the notebooks and serves them.

Each new environment borrows this one's libraries, so nothing is downloaded.
"""

import json
import os
import shutil
import site
import socket
import subprocess
import sys
import time
import urllib.request
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest
from jupyter_core.paths import jupyter_path
from jupyterlab.commands import get_app_dir

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
TOKEN = "only-for-this-test"


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for name in ("piecepack_widgets", "notebooks", "docs"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    (copy / "notebooks" / ".ipynb_checkpoints").mkdir(exist_ok=True)
    (copy / "notebooks" / ".ipynb_checkpoints" / "stray.ipynb").touch()
    return copy


def wheel(source):
    """Built from the sdist, so the notebooks must be in both."""
    run(sys.executable, "-m", "build", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["-c", "commit.gpgsign=false", "commit", "-m", "Test"]):
        run(*git, *step)
    return f"git+{source.as_uri()}"


def install(requirement, folder):
    venv.create(folder, symlinks=os.name != "nt")
    python = folder / SCRIPTS / "python"
    libraries = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"))
    (libraries / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    run(python, "-m", "pip", "install", "--ignore-installed", *offline, requirement)
    return libraries / "piecepack_widgets"


@contextmanager
def serving(command, home):
    """Yields the server's address. The environment is not activated."""
    settings = {
        "JUPYTERLAB_DIR": get_app_dir(),
        "JUPYTER_PATH": os.pathsep.join(jupyter_path()),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_TOKEN": TOKEN,
        "PYTHONPATH": "",
    }
    flags = ["--no-browser", "--ip", "127.0.0.1", "--port", "0"]
    flags.append(f"--NotebookNotary.db_file={home / 'moved.db'}")  # signing must follow the server
    with (home / "log").open("w") as log:
        server = subprocess.Popen(
            [command, *flags], cwd=home, env=os.environ | settings, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + 120
        while "is running at" not in (said := (home / "log").read_text(errors="replace")):
            assert server.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.1)
        about = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_bytes())
        while not is_listening(about["port"]):  # it gives its address a moment before it listens
            assert time.monotonic() < deadline, (home / "log").read_text(errors="replace")
            time.sleep(0.1)
        yield about["url"]
    finally:
        server.terminate()
        server.wait(30)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def get(url):
    request = urllib.request.Request(url, headers={"Authorization": f"token {TOKEN}"})
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)


@pytest.mark.parametrize("packaged", [wheel, git_url])
def test_the_installed_command_serves_the_notebooks(packaged, source, tmp_path):
    package = install(packaged(source), tmp_path / "env")
    (source / "notebooks").rename(source / "out of reach")
    assert not list(package.rglob("stray.ipynb"))
    written = {path.relative_to(source) for path in (source / package.name).rglob("*")}
    assert written <= {path.relative_to(package.parent) for path in package.rglob("*")}

    home = tmp_path / "a home"
    home.mkdir()
    with serving(tmp_path / "env" / SCRIPTS / "piecepack-widgets", home) as url:
        with get(url) as page:
            assert page.url.rstrip("?") == f"{url}lab/tree/00_start_here.ipynb"
        with get(f"{url}api/contents") as listing:
            served = {entry["name"] for entry in json.load(listing)["content"]}
        with get(f"{url}api/contents/00_start_here.ipynb") as notebook:
            cells = json.load(notebook)["content"]["cells"]
    assert {cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code"} == {True}
    assert served >= {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert (home / "piecepack-notebooks" / "00_start_here.ipynb").is_file()
    assert (home / "piecepack-notebooks" / "manual" / "by-hand.md").is_file()
