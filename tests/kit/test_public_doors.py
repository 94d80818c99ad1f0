"""The four games use only what a user's game may, and a user's game may use almost any name."""

import ast
import importlib
import json
import re
import shutil
from pathlib import Path

import pytest

import piecepack_widgets as pw
from tests.kit.examples import example
from tests.widgets.hands import press

PACKAGE = Path(pw.__file__).parent
GAMES = {name.lower(): name for name in ("PieceHack", "ZombiePack", "ShambleCon", "SwagCon")}
PUBLIC = {module.__name__: module for module in (pw, pw.kit, pw.shapes, pw.piecepack)}


def private_imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith(pw.__name__))
        elif isinstance(node, ast.ImportFrom) and node.level > 1:
            yield node.module
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith(pw.__name__):
            public = PUBLIC[node.module].__all__ if node.module in PUBLIC else ()
            yield from (each.name for each in node.names if each.name not in public)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "piecepack":
            yield from [node.attr] * (node.attr not in pw.piecepack.__all__)


@pytest.mark.parametrize(
    "source",
    [
        "from ...engine import game",
        "from piecepack_widgets.engine.game import Game",
        "from piecepack_widgets.kit import floors",
        "import piecepack_widgets.match",
        "piecepack.symbol",
    ],
)
def test_a_private_import_is_noticed(source):
    assert list(private_imports(source))


@pytest.mark.parametrize("folder", GAMES)
def test_a_game_imports_only_public_names_and_has_the_same_files_as_the_others(folder):
    files = sorted((PACKAGE / "games" / folder).glob("*.py"))
    assert [name for f in files for name in private_imports(f.read_text(encoding="utf-8"))] == []
    assert {f.name for f in files} == {f.name for f in PACKAGE.glob("games/*/*.py")}
    assert getattr(pw, GAMES[folder]).__bases__ == (pw.Game,)


@pytest.mark.parametrize("folder", GAMES)
def test_a_copy_of_a_games_folder_works_as_a_users_game(folder, tmp_path, monkeypatch):
    shutil.copytree(PACKAGE / "games" / folder, tmp_path / f"my_{folder}")
    monkeypatch.syspath_prepend(tmp_path)
    mine = getattr(importlib.import_module(f"my_{folder}"), GAMES[folder])
    assert pw.check_game(mine, moves=60)
    assert repr(pw.Match(mine, 1)) == repr(pw.Match(getattr(pw, GAMES[folder]), 1))


@pytest.mark.parametrize("module", ["kit", *GAMES])
def test_the_manual_names_all_that_is_public(module):
    page = "kit" if module == "kit" else "house-rules"
    text = (PACKAGE.parent / "docs" / f"{page}.md").read_text(encoding="utf-8")
    assert {
        name for name in getattr(pw, module).__all__ if not re.search(rf"\b{name}\b", text)
    } <= {"ShambleCon"}


def test_the_stub_lists_the_public_names_from_where_they_are():
    names = {"__name__": pw.__name__, "__package__": pw.__name__}
    exec((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"), names)
    listed = {name: value for name, value in names.items() if not name.startswith("__")}
    assert listed == {name: getattr(pw, name) for name in pw.__all__}


def own_method(self, a, b, c, d):
    return "mine"


CLASHES = {"a method": own_method, "an option": pw.option(3, "Mine.", 1, 9)}


@pytest.mark.parametrize("clash", CLASHES)
@pytest.mark.parametrize(
    ("parent", "name"),
    [
        *((pw.Game, name) for name in ("moves", "rules", "options", "apply", "declared")),
        (pw.PieceHack, "enter"),
        (pw.SwagCon, "move_pawn"),
        *((pw.SwagCon, name) for name in ("dice", "hall", "opening_stock")),
        (pw.ShambleCon, "homes"),
    ],
)
def test_a_name_that_nothing_can_do_without_is_refused_at_once(parent, name, clash):
    with pytest.raises(TypeError, match=f"Mine uses the name '{name}' .* another name"):
        type("Mine", (parent,), {name: CLASHES[clash]})


@pytest.mark.parametrize("clash", CLASHES)
@pytest.mark.parametrize("name", ["kinds", "swag"])
def test_swag_cons_lists_of_swag_cannot_be_something_else(name, clash):
    with pytest.raises(TypeError, match=f"Mine.{name} must list .* another name"):
        type("Mine", (pw.SwagCon,), {name: CLASHES[clash]})


@pytest.mark.parametrize(
    ("parent", "name"),
    [
        (pw.SwagCon, "has_mask"),
        (pw.SwagCon, "booth_count"),
        (pw.ShambleCon, "most_pawns"),
        (pw.ShambleCon, "zombies"),
        (pw.ZombiePack, "has_company"),
    ],
)
def test_a_method_may_take_a_name_that_only_the_rulebook_quotes(parent, name):
    game = type("Mine", (parent,), {name: own_method})()
    assert getattr(game, name)(1, 2, 3, 4) == "mine"
    assert game.rules_in_force == parent().rules_in_force


def test_an_option_that_replaces_a_number_of_ours_says_so_and_changes_only_that():
    with pytest.warns(UserWarning, match=r"option Mine\.target replaces SwagCon\.target"):
        game = type("Mine", (pw.SwagCon,), {"target": pw.option(3, "Mine.", 1, 9)})()
    assert "3 pieces of swag" in game.rule("full-bag").text
    assert game.rule("crowd-booths") == pw.SwagCon().rule("crowd-booths")


@pytest.mark.parametrize(("parent", "result"), [(pw.ZombiePack, None), (pw.PieceHack, 7)])
def test_a_settle_that_means_something_else_is_named(parent, result):
    with pytest.raises(TypeError, match=r"Mine\.settle hides .* another name"):
        type("Mine", (parent,), {"settle": lambda self: result})()


OPTIONAL = ["settle", "summary", "word", "lesson", "scene", "describe", "measure", "faults"]
OPTIONAL += ["greedy", "progress", "holders", "footprint", "win_chance", "supplies", "replace"]
OPTIONAL += ["arrange", "without", "redeal", "rules_in_force", "blurb"]


@pytest.mark.parametrize("clash", CLASHES)
@pytest.mark.parametrize("name", OPTIONAL)
def test_any_other_name_stays_the_users_and_everything_works(name, clash, tmp_path):
    kind = type("Mine", (example("gallery").NineHoles,), {name: CLASHES[clash]})
    game = kind()
    assert getattr(game, name) == 3 or getattr(game, name)(1, 2, 3, 4) == "mine"
    assert pw.check_game(game, moves=12)
    assert "Three of your pegs" in pw.rulebook(game)._repr_html_()
    assert repr(pw.simulate(game, games=2, max_rounds=9, progress=False))
    table = pw.play(pw.Match(game, position={}))
    for hole in ("a1", "a2", "b1", "b2"):  # with a win in sight, the hint is quick
        table.match.play(f"peg in {hole}")
    for label in ("Rules", "Play in words", "Hint", "Play the hint"):
        press(table, label)
    assert not table._failure.value
    table.match.save(tmp_path / "game.json")
    assert pw.load(tmp_path / "game.json", kind).outcome.winners == (0,)
    table.close()


OWN_MEANINGS = CLASHES | {"a property": property(lambda self: [1]), "a number": 2}
OWN_MEANINGS |= {"a switch": pw.option(True, "Mine."), "a method of a later mixin": None}


@pytest.mark.parametrize("meaning", OWN_MEANINGS)
@pytest.mark.parametrize(
    ("parent", "name", "sample"),
    [
        (pw.ZombiePack, "surround", "queue"),
        (pw.ShambleCon, "lying_helpers", "lying-helper"),
        (pw.SwagCon, "one_chit_a_turn", "two-chits"),
        (pw.SwagCon, "badge_all_turn", "badge-and-battery"),
    ],
)
def test_a_house_rule_that_had_an_options_name_first_keeps_it(
    parent, name, sample, meaning, tmp_path
):
    if OWN_MEANINGS[meaning] is None:
        kind = type("Mine", (parent, type("Mixin", (), {name: lambda *_: "mine"})), {})
    else:
        kind = type("Mine", (parent,), {name: OWN_MEANINGS[meaning]})
    own = getattr(kind(), name)
    if meaning == "a switch":
        assert own is True
    else:
        assert own in (3, [1], 2) or own(1, 2, 3, 4) == "mine"
    rules = [[rule.text for rule in g.rules_in_force] for g in (kind(), parent(**{name: False}))]
    assert rules[0] == rules[1]

    original = PACKAGE.parent / f"tests/saves/samples/{sample}-format-1.json"
    saved = json.loads(original.read_text(encoding="utf-8")) | {"game": "Mine", "built_in": False}
    (tmp_path / "game.json").write_text(json.dumps(saved), encoding="utf-8")
    assert pw.load(tmp_path / "game.json", kind).state == pw.load(original).state


def test_a_house_rules_own_option_of_that_name_takes_a_new_default():
    mob = type("Mob", (pw.ZombiePack,), {"surround": pw.option(1, "How many.", 0, 5)})
    big = type("BigMob", (mob,), {"surround": 4})
    assert (big().options["surround"], big(surround=2).surround) == (4, 2)


def test_a_house_rule_still_sets_a_later_options_default():
    kind = type("Mine", (pw.ZombiePack,), {"surround": False})
    assert (kind().options["surround"], kind(surround=True).options["surround"]) == (False, True)


def test_a_name_that_only_a_match_needs_is_refused_there():
    kind = type("Mine", (example("gallery").NineHoles,), {"rule": pw.option("plain", "Mine.")})
    with pytest.raises(TypeError, match="Mine uses the name 'rule'"):
        pw.Match(kind)
