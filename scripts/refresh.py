"""Run the notebooks again and write the rules pages in docs/rules.

python scripts/refresh.py              everything
python scripts/refresh.py 02 rules     the notebooks whose names have "02" in them, and the rules
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS, RULES = ROOT / "notebooks", ROOT / "docs" / "rules"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
NOTICE = "<!-- Written by scripts/refresh.py from the game's own rules. -->\n\n"
_LONGEST_CELL = 900  # seconds


def tidy(notebook: Any) -> None:
    """Leave what a reader sees with no kernel, and nothing that differs from run to run."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
        kept = {key: cell.metadata[key] for key in ("tags", "jupyter") if key in cell.metadata}
        cell.metadata = nbformat.from_dict(kept)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not _is_understudy(output)]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)


def _is_understudy(output: Any) -> bool:
    """A widget's second copy of its picture. With the widget gone, the first one shows."""
    data = output.get("data", {})
    return list(data) == ["text/html"] and data["text/html"].startswith('<div class="pw-still-')


def refresh_notebook(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=_LONGEST_CELL,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    tidy(notebook)
    nbformat.write(notebook, path)


def rules_pages() -> dict[str, str | bytes]:
    """Every file of docs/rules, by name."""
    files: dict[str, str | bytes] = {}
    for name in NAMES:
        page, figures = pw.rulebook(getattr(pw, name))._markdown(name.lower())
        files[f"{name.lower()}.md"] = NOTICE + page
        files |= {file: figure.png() for file, figure in figures.items()}
    return files


def refresh_rules() -> None:
    files = rules_pages()
    RULES.mkdir(exist_ok=True)
    for old in RULES.glob("*.png"):
        old.unlink()
    for name, content in files.items():
        (RULES / name).write_bytes(content.encode() if isinstance(content, str) else content)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help='parts of notebooks\' names, or "rules"')
    names = parser.parse_args(arguments).names
    os.environ["PIECEPACK_WIDGETS_DATA"] = "off"  # or a lesson would open at your own place
    notebooks = sorted(NOTEBOOKS.glob("*.ipynb"))
    parts = [Path(name).name for name in names if name != "rules"]
    for part in parts:
        if not any(part in path.name for path in notebooks):
            known = ", ".join(path.stem for path in notebooks)
            parser.error(f"{part!r} names nothing. Choose from rules, {known}.")
    if not names or "rules" in names:
        refresh_rules()
        print("Wrote docs/rules")
    for path in notebooks:
        if not names or any(part in path.name for part in parts):
            try:
                refresh_notebook(path)
            except CellExecutionError as error:
                sys.exit(f"{path.name} failed, and is unchanged.\n{error}")
            print(f"Wrote notebooks/{path.name} ({path.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main(sys.argv[1:])
