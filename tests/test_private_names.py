"""The check for underscored names, on made-up trees."""

import pytest

from scripts.check_private_names import main

MATCH = """
_LIMIT = 3

def _replace(): ...

class Match:
    _kind: str

    def __init__(self):
        self._script = _local = []
        object.__setattr__(self, "_frozen", True)

    def _step(self): ...
    def _repr_html_(self): ...
"""
OWN_SCRIPT = "class Own:\n    _script = 1\n"


@pytest.fixture
def check(tmp_path, capsys):
    """Runs the check on a package `match` and the given files. Returns each file:line listed."""

    def run(files):
        for name, code in {"match/match.py": MATCH, "match/_inner.py": "", **files}.items():
            path = tmp_path / "top" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(code)
        status = main([str(tmp_path / "top")])
        listed = [line.split(": ")[0] for line in capsys.readouterr().out.splitlines()]
        assert status == (1 if listed else 0)
        return listed

    return run


@pytest.mark.parametrize(
    "code",
    [
        "match._script",
        "match._script = []",
        "table.match._step()",
        "match._kind",
        "match._frozen",
        "getattr(match, '_script', None)",
        "setattr(match, '_script', [])",
        "vars(match)['_script']",
        "vars(match).get('_script')",
        "match.__dict__['_script']",
        "from ..match.match import _LIMIT",
        "from top.match.match import _LIMIT as LIMIT",
        "from ..match import _inner",
        "from ..match._inner import public",
        "import top.match._inner",
        "from .. import match\nmatch._inner.public",
        "class Mine(Match):\n    def go(self): self._step()",
        "class Mine(Match):\n    def _step(self): super()._step()",
        "def go(match):\n    _script = match._script",
        f"from ..match.match import Match\n{OWN_SCRIPT}Match._script",
        f"from ..match.match import Match\n{OWN_SCRIPT}def go(it: Match | None): it._script",
    ],
)
def test_another_packages_name_is_listed(check, code):
    assert check({"lab/use.py": code}) == [f"top/lab/use.py:{len(code.splitlines())}"]


@pytest.mark.parametrize(
    "code",
    [
        "match.__init__()",
        "match._repr_html_()",
        "row._replace(a=1)",
        "thing._local",
        "from ipycanvas.canvas import _CanvasManager",
        "from ._own import _helper",
        "from ..match.match import Match as _Match",
        "table['_script']",
        "class Own:\n    def go(self, other): self._script = other._script",
    ],
)
def test_other_names_are_fine(check, code):
    assert check({"lab/use.py": code}) == []


def test_a_package_may_use_its_own_names_from_any_file(check):
    code = "from ..match import _LIMIT\nfrom .. import _inner\nmatch._script"
    assert check({"match/deep/use.py": code}) == []


def test_a_name_that_both_packages_define_is_taken_for_its_own(check):
    code = "class Mine(Own):\n    def go(self, it: Own): self._script, super()._script, it._script"
    assert check({"lab/own.py": OWN_SCRIPT, "lab/use.py": code}) == []


def test_each_game_and_each_top_level_module_is_a_package(check):
    files = {
        "games/one/rules.py": "def _score(): ...",
        "games/one/__init__.py": "from .rules import _score",
        "games/two/__init__.py": "from ..one.rules import _score",
        "games/__init__.py": "from .one import _score",
        "launch.py": "def _open(): ...",
        "cli.py": "from .launch import _open",
    }
    assert check(files) == [
        "top/cli.py:1",
        "top/games/__init__.py:1",
        "top/games/two/__init__.py:1",
    ]


def test_a_missing_folder_does_not_pass(tmp_path):
    with pytest.raises(SystemExit, match="not a folder"):
        main([str(tmp_path / "gone")])
