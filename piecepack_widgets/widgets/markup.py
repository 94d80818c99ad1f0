"""The widgets' templates, and the parts of their HTML that take some working out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby

from ..engine.about import changed_rules, components_of, summary_of
from ..engine.chance import Die
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..kit.dice import die_art
from ..match.odds import Odds, percent
from ..render.html import macros
from ..render.svg import GRID, svg_shapes
from ..shapes import Art
from ..sitting.folder import data_folder
from ..sitting.frame import Frame
from ..teaching.manuscript import Manuscript
from .surface import html

rules = macros(__package__, "rules")
playfield = macros(__package__, "playfield")
table = macros(__package__, "table")
stepper = macros(__package__, "stepper")
editor = macros(__package__, "editor")
review = macros(__package__, "review")

_MOST_ICONS = 400
_MOST_OUTCOMES = 8
_MOST_DICE = 6

_event = lru_cache(maxsize=2048)(rules.event)  # the log shows the same ones move after move


@lru_cache(maxsize=1024)
def _icon(art: Art) -> tuple[str, str]:
    """Its name, and the markup that refers to it."""
    name = "pw" + blake2b(svg_shapes(art).encode(), digest_size=6).hexdigest()
    return name, playfield.icon_use(name, GRID)


class Icons:
    """Each icon's shapes are sent to the page once, and referred to from then on."""

    def __init__(self) -> None:
        self.widget = html("pw-unseen")
        self._known: dict[str, Art] = {}
        self._sent = 0

    def use(self, art: Art | None) -> str:
        if art is None:
            return ""
        name, reference = _icon(art)
        self._known[name] = art
        return reference

    def send(self) -> None:
        if len(self._known) != self._sent:
            shapes = [(name, svg_shapes(art)) for name, art in self._known.items()]
            self.widget.value = playfield.icon_shapes(shapes)
            self._sent = len(self._known)
        if self._sent > _MOST_ICONS:  # the next refresh names again those that are still in use
            self._known, self._sent = {}, -1


def odds(chances: Odds | None, action: str = "") -> str:
    if not chances:
        return ""
    outcomes, is_apart = list(chances.items()), False
    if len(outcomes) > _MOST_OUTCOMES:
        outcomes.sort(key=lambda outcome: -outcome[1])
        rest = sum(chance for _, chance in outcomes[_MOST_OUTCOMES - 1 :])
        outcomes[_MOST_OUTCOMES - 1 :] = [("something else", rest)]  # type: ignore[list-item]
        # Several things happen at once, and the likeliest few mixtures would say next to nothing.
        if is_apart := rest > 0.5 and 2 < len(chances.gists) < len(chances):
            outcomes = sorted(chances.gists.items(), key=lambda gist: -gist[1])[:_MOST_OUTCOMES]
    rows = [
        (text.removesuffix("."), p if chances.exact else None, percent(p)) for text, p in outcomes
    ]
    shown: str = playfield.odds(rows, action, is_apart)
    return shown


def dice(rolls: Sequence[tuple[Die, int]], icons: Icons, throw: int) -> str:
    faces = [(die, face, icons.use(die_art(die, face))) for die, face in rolls[-_MOST_DICE:]]
    shown: str = playfield.dice(faces, throw)
    return shown


def log(frame: Frame, most: int, has_marks: bool = False) -> str:
    is_cut = frame.moves_played >= most
    shown: str = table.log(frame.log(most), _event, is_cut, has_marks, frame.is_over)
    return shown


def rulebook(game: AnyGame) -> str:
    changed = changed_rules(game)
    others = (rule for rule in ours(game).rules_in_force if rule not in changed)
    sections = groupby(others, lambda rule: rule.section)
    shown: str = rules.rulebook(
        changed, summary_of(game), Manuscript(game).credit, sections, components_of(game)[0]
    )
    return shown


def keeping_warning() -> str:
    """Empty unless the data folder cannot be written."""
    folder = data_folder()
    shown: str = table.warnings([folder.trouble] if folder and folder.trouble else [])
    return shown
