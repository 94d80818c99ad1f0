import json
import os
import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from piecepack_widgets import cli

ROOT = Path(__file__).parents[1]


@pytest.fixture
def notary(tmp_path_factory):
    notary = NotebookNotary(data_dir=str(tmp_path_factory.mktemp("jupyter")))
    yield notary
    notary.store.close()


@pytest.fixture
def command(tmp_path, monkeypatch, notary):
    """Runs the command in an empty folder, and returns what it would give JupyterLab."""
    launches = []

    def initialize_server(arguments):
        contents = SimpleNamespace(notary=notary)
        return SimpleNamespace(contents_manager=contents, start=lambda: launches.append(arguments))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(LabApp, "initialize_server", initialize_server)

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
    copies = {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}
    assert {name: c.replace(b"](manual/", b"](../docs/") for name, c in copies.items()} == shipped


def test_every_link_leads_somewhere_inside_the_folder(command, tmp_path):
    command("mine")
    folder = (tmp_path / "mine").resolve()
    links = [
        (page.parent / link).resolve()
        for page in [*folder.glob("*.ipynb"), *folder.rglob("*.md")]
        for link in re.findall(
            r"\]\(([\w./-]+\.(?:md|ipynb|png))", page.read_text(encoding="utf-8")
        )
    ]
    assert folder / "manual" / "your-own-game.md" in links
    assert [link for link in links if not (link.is_file() and folder in link.parents)] == []


def test_edits_are_kept_and_a_deleted_notebook_comes_back(command, tmp_path, capsys):
    first = tmp_path / "mine" / cli.FIRST_NOTEBOOK
    command("mine")
    original = first.read_bytes()
    first.write_text("my work")
    command("mine")
    assert first.read_text(encoding="utf-8") == "my work"
    assert "Kept your copy of 00_start_here.ipynb." in capsys.readouterr().out
    first.unlink()
    command("mine")
    assert first.read_bytes() == original
    assert "Kept" not in capsys.readouterr().out


def untrusted(folder, notary):
    notebooks = {path.name: nbformat.read(path, 4) for path in folder.glob("*.ipynb")}
    assert len(notebooks) == len(list((ROOT / "notebooks").glob("*.ipynb")))
    return [name for name, notebook in notebooks.items() if not notary.check_signature(notebook)]


def edit(path):
    notebook = nbformat.read(ROOT / "notebooks" / path.name, 4)
    notebook.cells[0].source = "My work."
    nbformat.write(notebook, path)


def test_written_notebooks_are_trusted_and_a_found_one_is_not(command, tmp_path, notary):
    edit(tmp_path / cli.FIRST_NOTEBOOK)
    command(".")
    assert untrusted(tmp_path, notary) == [cli.FIRST_NOTEBOOK]


def test_a_notebook_changed_between_writing_and_signing_is_not_trusted(tmp_path, notary):
    written = cli.lay_out(cli.shipped_notebooks(), tmp_path).written
    edit(tmp_path / cli.FIRST_NOTEBOOK)
    cli.sign(written | {"art.png": b"\x89PNG"}, notary)
    assert untrusted(tmp_path, notary) == [cli.FIRST_NOTEBOOK]


def test_a_failure_to_sign_is_told_and_jupyterlab_still_starts(command, tmp_path, notary, capsys):
    notary.secret_file = str(tmp_path / "no such folder" / "secret")
    assert command()
    assert capsys.readouterr().out.count("Could not sign the notebooks") == 1


def test_a_flag_that_jupyterlab_refuses_leaves_nothing_unsigned(command, tmp_path, monkeypatch):
    monkeypatch.setattr(LabApp, "initialize_server", lambda arguments: sys.exit(1))
    with pytest.raises(SystemExit):
        command("--port=many")
    assert not list(tmp_path.rglob("*.ipynb"))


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


def test_the_version_is_jupyterlabs_and_makes_no_folder(command, tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        command("--version")
    assert capsys.readouterr().out.strip() == LabApp.version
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
