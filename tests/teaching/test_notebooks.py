"""The notebooks as they are committed. nbval checks what they compute."""

import copy
import re

import nbformat
import pytest

from scripts import refresh

ORDER = [
    "00_start_here",
    "01_piecehack",
    "02_zombiepack",
    "03_shamblecon",
    "04_swagcon",
    "05_design_lab",
    "06_house_rules",
    "07_design_by_hand",
]
PATHS = sorted(refresh.NOTEBOOKS.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def links(path):
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(path))


def test_the_notebooks_are_in_reading_order_and_the_first_links_to_all():
    assert [path.stem for path in PATHS] == ORDER
    assert {path.name for path in PATHS[1:]} <= set(links(PATHS[0]))


@each_notebook
def test_it_is_small_tidy_and_holds_no_widget_state(path):
    assert path.stat().st_size < 1_500_000
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    tidied = copy.deepcopy(notebook)
    refresh.tidy(tidied)
    assert notebook == tidied, f"Run: python scripts/refresh.py {path.stem}"


@each_notebook
def test_it_was_run_from_top_to_bottom_and_shows_its_pictures(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [o for cell in code for o in cell.outputs if o.output_type == "error"]
    boards = r"^(\w+ = )?pw\.(play|learn|rulebook)\(.*\)\Z|\.lesson\(\)\[.*\]\Z"
    for cell in code:
        found = re.search(boards, cell.source, re.MULTILINE)
        if found and not found[1]:
            assert "image/png" in str(cell.outputs), cell.source
    assert "image/png" in str(code)


@each_notebook
def test_its_links_lead_somewhere_and_one_leads_on(path):
    for link in links(path):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        if anchor and target.suffix == ".ipynb":
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings], link
    following = ORDER[(ORDER.index(path.stem) + 1) % len(ORDER)]
    assert f"{following}.ipynb" in links(path)


def test_refreshing_keeps_the_picture_drops_the_widget_and_changes_nothing_twice(tmp_path):
    path = tmp_path / "mine.ipynb"
    cell = nbformat.v4.new_code_cell("import piecepack_widgets as pw\npw.play(seed=1)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    refresh.refresh_notebook(path)
    first = path.read_bytes()
    (output,) = cells(path, "code")[0].outputs
    assert sorted(output.data) == ["image/png", "text/plain"]
    refresh.refresh_notebook(path)
    assert path.read_bytes() == first


def test_refreshing_an_unknown_name_lists_the_known_ones(capsys):
    with pytest.raises(SystemExit):
        refresh.main(["chess"])
    assert "'chess' names nothing. Choose from rules, 00_start_here" in capsys.readouterr().err
