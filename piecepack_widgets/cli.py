"""The `piecepack-widgets` command: lay out the notebooks, and open JupyterLab on the first."""

from __future__ import annotations

import argparse
import os
import sys
import sysconfig
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat.sign import NotebookNotary

FIRST_NOTEBOOK = "00_start_here.ipynb"
DEFAULT_FOLDER = "piecepack-notebooks"
_MANUAL = "manual"
# Jupyter opens nothing outside its folder, so the manual goes inside it and the links follow.
_LINKS = {b"](../docs/": b"](manual/", b"](../notebooks/": b"](../"}
_FLAGS_THAT_START_NO_SERVER = {"--help-all", "--version", "-V", "--generate-config"}


class Copies(NamedTuple):
    written: dict[str, bytes]  # the new files, by name
    kept: list[str]  # the names of those that were there already, in another form


def main(argv: Sequence[str] | None = None) -> None:
    # The kernel must be this environment's, activated or not. Jupyter reads these on import.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    from jupyterlab.labapp import LabApp

    parser = _parser()
    ours, flags = split_arguments(sys.argv[1:] if argv is None else argv, LabApp.flags)
    folder = Path(os.path.expanduser(parser.parse_args(ours).folder)).absolute()
    if _FLAGS_THAT_START_NO_SERVER.intersection(flags):
        LabApp.launch_instance(flags)  # type: ignore[no-untyped-call]
        return
    with _explaining_failure(parser, folder):
        folder.mkdir(parents=True, exist_ok=True)
    # The server is set up first, so that a bad flag cannot leave new notebooks unsigned.
    server = LabApp.initialize_server(lab_arguments(folder, flags))  # type: ignore[no-untyped-call]
    with _explaining_failure(parser, folder):
        notebooks = shipped_notebooks()
        written, kept = lay_out(notebooks, folder)
        outdated = lay_out(notebooks.with_name("docs"), folder / _MANUAL).kept
        kept += (f"{_MANUAL}/{name}" for name in outdated)
    print(f"The notebooks are in {folder}.")
    if kept:
        print(f"Kept your copy of {', '.join(kept)}. Delete a copy to get the original back.")
    try:
        sign(written, server.contents_manager.notary)
    except Exception as error:  # the notebooks work unsigned, so nothing here is worth stopping for
        print(f"Could not sign the notebooks, so a reload may turn a game into a picture: {error}")
    print("Starting JupyterLab. Press Ctrl+C twice to stop it.", flush=True)
    server.start()


@contextmanager
def _explaining_failure(parser: argparse.ArgumentParser, folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        parser.exit(1, f"{parser.prog}: cannot put the notebooks in {folder}: {error}\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="piecepack-widgets",
        usage="%(prog)s [-h] [FOLDER] [JupyterLab's flags]",
        description="Put the notebooks and the manual in a folder, and open JupyterLab. "
        "A file that is already there is never replaced.",
        epilog="Any other flag goes on to JupyterLab, such as --no-browser or --port 8899.",
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default=DEFAULT_FOLDER,
        help="where the notebooks go (default: %(default)s)",
    )
    return parser


def split_arguments(argv: Sequence[str], switches: Collection[str]) -> tuple[list[str], list[str]]:
    """This command's arguments, and JupyterLab's. Its `switches` are the flags with no value.

    `parse_known_args` cannot do this: it would take the 8899 of `--port 8899` for the folder.
    """
    ours: list[str] = []
    theirs: list[str] = []
    wants_value = False
    for word in argv:
        is_flag = word.startswith("-") and word not in ("-h", "--help")
        (theirs if is_flag or wants_value else ours).append(word)
        wants_value = is_flag and "=" not in word and word.lstrip("-") not in switches
    return ours, theirs


def lab_arguments(folder: Path, flags: Sequence[str]) -> list[str]:
    """The user's flags, after ours. JupyterLab refuses a setting given twice, so ours give way."""
    given = {flag.partition("=")[0].lstrip("-").rpartition(".")[2] for flag in flags}
    ours = []
    if given.isdisjoint({"root_dir", "notebook-dir", "notebook_dir"}):
        ours.append(f"--ServerApp.root_dir={folder}")
        if "default_url" not in given:
            ours.append(f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "allow_root" not in given:
        ours.append("--allow-root")
    return [*ours, *flags]


def shipped_notebooks() -> Path:
    """A wheel has them inside the package, and a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if (folder / FIRST_NOTEBOOK).is_file():
            return folder
    raise FileNotFoundError("this installation has none. Install piecepack-widgets again.")


def lay_out(source: Path, folder: Path) -> Copies:
    """Copy the files that `folder` lacks."""
    copies = Copies({}, [])
    for original in sorted(source.rglob("*")):
        name = original.relative_to(source)
        if original.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        copy, shipped = folder / name, original.read_bytes()
        content = _relinked(shipped) if original.suffix in (".ipynb", ".md") else shipped
        if not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            _write_new(copy, content)
            copies.written[name.as_posix()] = content
        elif not copy.is_file() or copy.read_bytes() not in (content, shipped):
            copies.kept.append(name.as_posix())
    return copies


def _relinked(content: bytes) -> bytes:
    for old, new in _LINKS.items():
        content = content.replace(old, new)
    return content


def _write_new(path: Path, content: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # the next run would take half a notebook for the user's own work
        raise


def sign(files: Mapping[str, bytes], notary: NotebookNotary) -> None:
    """Have Jupyter trust these notebooks. In an untrusted one, a reload loses the live table.

    It takes the bytes and not a path, as anyone may have changed a file since it was written.
    """
    for name, content in files.items():
        if name.endswith(".ipynb"):
            notary.sign(nbformat.reads(content.decode(), 4))  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
