"""The house-rules notebook stays short, uses public names only, and means what its rules say."""

import ast
import re
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

import piecepack_widgets as pw

ROOT = Path(__file__).parent.parent
NOTEBOOK = nbformat.read(ROOT / "notebooks" / "06_house_rules.ipynb", as_version=4)
CELLS = [cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code"]
PAGES = ("your-own-game", "house-rules", "kit", "gallery")
MANUAL = "".join((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8") for page in PAGES)
MODULES = ("kit", "piecehack", "zombiepack", "shamblecon", "swagcon")
FLEEING = ("FLEE =", "class FleeHack")
SWAG = ("POP_UP =", "class Skates")
MAGPIE = ("class Field", "class Magpie")


def source_of(marks):
    return "\n".join(next(cell for cell in CELLS if mark in cell) for mark in marks)


def defined_by(marks):
    names = {"pw": pw, "__name__": __name__}
    exec(source_of(marks), names)
    return SimpleNamespace(**names)


def private_uses(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                ours = (each for each in names if each.name.startswith("piecepack_widgets"))
                found += [
                    each.name
                    for each in ours
                    if (each.name, each.asname) != ("piecepack_widgets", "pw")
                ]
            case ast.ImportFrom("piecepack_widgets", names):
                found += [each.name for each in names if each.name not in pw.__all__]
            case ast.Attribute(ast.Name(owner), name) if owner in MODULES:
                found += [name] * (name not in getattr(pw, owner).__all__)
            case ast.ImportFrom(module) if module.startswith("piecepack_widgets"):
                found.append(module)
            case ast.Attribute(ast.Name("pw"), name) if name not in pw.__all__:
                found.append(name)
            case ast.Attribute(_, name) | ast.FunctionDef(name) if re.fullmatch(r"_\w*[^_]", name):
                found.append(name)
    return found


@pytest.mark.parametrize(("marks", "most"), [(FLEEING, 25), (MAGPIE, 80)])
def test_an_example_is_short(marks, most):
    lines = [line for line in source_of(marks).splitlines() if line.strip()]
    assert len(lines) <= most
    assert max(map(len, lines)) <= 100


def test_the_notebook_and_the_manual_use_public_names_only():
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert blocks
    assert private_uses("\n".join([*CELLS, *blocks])) == []


@pytest.mark.parametrize(
    "source",
    [
        "import piecepack_widgets.engine",
        "from piecepack_widgets.engine import game",
        "pw.engine.game",
        "from piecepack_widgets import engine",
        "kit.floors",
        "match._script",
        "def _fight(self): pass",
    ],
)
def test_a_private_name_is_noticed(source):
    assert private_uses(source)


def test_the_manual_names_all_of_the_state_that_the_house_rules_touch():
    touched = set(re.findall(r"\bstate\.(\w+)", source_of(FLEEING + SWAG)))
    assert touched
    assert {name for name in touched if f"`{name}`" not in MANUAL} == set()


@pytest.mark.parametrize(
    ("marks", "name"), [(FLEEING, "FleeHack"), (SWAG, "PopUpCon"), (MAGPIE, "Magpie")]
)
def test_an_example_passes_the_check(marks, name):
    assert pw.check_game(getattr(defined_by(marks), name), moves=600).ended


def test_fleeing_costs_a_sun_coin_and_returns_the_creature():
    match = pw.Match(defined_by(FLEEING).FleeHack, 1, draws=["2 of moons", *["5 of crowns"] * 3])
    for health in (2, 1):
        match.play("east")
        [event] = match.play("flee")
        state = match.state
        assert (state.health, state.pawn, len(state.bag)) == (health, (0, 0), 23)
        assert (event.rule.id, event.rule.ruling) == ("flee", True)
    match.play("east")
    assert "last sun coin" in match.why_not("flee").rule.text


def test_there_is_no_fleeing_from_the_first_room():
    match = pw.Match(defined_by(FLEEING).FleeHack, 1, draws=["5 of crowns"])
    assert list(map(str, match.moves())) == ["fight"]


def test_skates_add_three_steps_once_a_turn():
    match = pw.Match(defined_by(SWAG).PopUpCon, 1, position={"hands": ["skates"]})
    match.play("roll", rolls=[1, 1, 1])
    match.play("use skates")
    assert match.state.pawn_steps == 5
    assert match.why_not("use skates")


def test_magpie_flies_in_line_and_changes_suit():
    # Dealt in order, the middle row is 4 and 5 of moons, the pawn, then null and ace of crowns.
    match = pw.Match(defined_by(MAGPIE).Magpie, 1, draws=pw.piecepack.TILES)
    assert match.why_not("take null of suns").rule.id == "fly"
    match.play("take 4 of moons")
    assert match.why_not("take 5 of moons").rule.id == "variety"
    assert match.why_not("take ace of crowns") is None


def test_magpie_is_won_on_ranks_and_the_head_start():
    results = pw.simulate(defined_by(MAGPIE).Magpie(head_start=2), games=30, progress=False)
    for match in map(results.match, range(30)):
        first, second = (sum(move.tile.rank for move in match.history[s::2]) for s in (0, 1))
        lead = first - second - 2
        assert match.outcome.winners == ((0,) if lead > 0 else (1,) if lead < 0 else (0, 1))
