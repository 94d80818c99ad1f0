import json
import os
import runpy
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from piecepack_widgets import cli

ROOT = Path(__file__).parents[1]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and returns what it would give JupyterLab."""
    launches = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(LabApp, "launch_instance", launches.append)

    def run(line=""):
        cli.main(line.split())
        return launches.pop()

    return run


def test_every_notebook_is_laid_out_and_the_first_is_opened(command, tmp_path):
    folder = tmp_path / "piecepack-notebooks"
    assert command() == [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
    ]
    shipped = {path.name: path.read_bytes() for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert {path.name: path.read_bytes() for path in folder.glob("*.ipynb")} == shipped


def test_edits_are_kept_and_a_deleted_notebook_comes_back(command, tmp_path, capsys):
    first = tmp_path / "mine" / cli.FIRST_NOTEBOOK
    command("mine")
    original = first.read_bytes()
    first.write_text("my work")
    command("mine")
    assert first.read_text() == "my work"
    assert "Kept your copy of 00_start_here.ipynb." in capsys.readouterr().out
    first.unlink()
    command("mine")
    assert first.read_bytes() == original
    assert "Kept" not in capsys.readouterr().out


def test_pictures_are_copied_and_checkpoints_are_not(tmp_path):
    for name in ("a.ipynb", "art/b.png", ".ipynb_checkpoints/a.ipynb", "__pycache__/c.pyc"):
        (tmp_path / "from" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "from" / name).touch()
    cli.lay_out(tmp_path / "from", tmp_path / "to")
    assert {path.name for path in (tmp_path / "to").rglob("*")} == {"a.ipynb", "art", "b.png"}


@pytest.mark.parametrize(
    ("line", "folder", "flags"),
    [
        ("--port 8899", "piecepack-notebooks", "--port 8899"),
        ("--port 8899 here", "here", "--port 8899"),
        ("--port=8899 here", "here", "--port=8899"),
        ("--no-browser here --ip 127.0.0.1", "here", "--no-browser --ip 127.0.0.1"),
        ("-y a/b --ServerApp.base_url /x/", "a/b", "-y --ServerApp.base_url /x/"),
    ],
)
def test_other_flags_go_on_to_jupyterlab(command, tmp_path, line, folder, flags):
    assert command(line)[2:] == flags.split()
    assert (tmp_path / folder / cli.FIRST_NOTEBOOK).is_file()


def test_no_setting_is_given_twice(command):
    assert command("--notebook-dir=.") == ["--notebook-dir=."]
    assert command("--LabApp.default_url=/lab")[1:] == ["--LabApp.default_url=/lab"]


def test_root_needs_no_flag(command, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert "--allow-root" in command()


def test_help_lays_out_nothing(command, tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        command("--help")
    assert "FOLDER" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_made_is_explained(command, tmp_path, capsys):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match="1"):
        command("taken")
    assert f"cannot put the notebooks in {tmp_path / 'taken'}" in capsys.readouterr().err


def test_run_py_tells_an_old_python_what_it_needs(monkeypatch):
    main = runpy.run_path(str(ROOT / "run.py"))["main"]
    with monkeypatch.context() as old:
        old.setattr(sys, "version_info", (3, 10, 4))
        with pytest.raises(SystemExit, match=r"3\.11 or newer, and this is 3\.10\.4"):
            main([])


def test_binder_opens_a_notebook_that_exists():
    layout = json.loads((ROOT / "binder" / "workspace.json").read_bytes())["data"]
    opened = layout[layout["layout-restorer:data"]["main"]["current"]]["data"]["path"]
    assert ROOT / opened == cli.shipped_notebooks() / cli.FIRST_NOTEBOOK
