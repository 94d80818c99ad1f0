"""What a game's rulebook holds, whether it is shown or printed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..engine.about import (
    added_rules,
    changed_rules,
    components_of,
    credit,
    inherits_its_summary,
    summary_of,
    uses_a_piecepack,
)
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import Rule
from ..engine.scene import Scene
from ..engine.steps import Show
from ..engine.wording import brief, listing
from ..match.match import Match, public_scene
from ..match.scenery import bare_table, empty_board
from ..render.camera import aspect
from ..render.still import picture, png
from ..shapes import Box
from . import pictures
from .lesson import lesson_of
from .pointers import Marks
from .replay import Page, begin, go_on, starts_afresh
from .showing import Showing

_RULES_A_FIGURE = 4
_MOST_FIGURES = 3  # in one section
_LONGEST_CAPTION = 5  # events
_DENSITY = 1.5
_LONGEST_REMINDER = 300  # characters of house rules, which must fit on a card
_HOUSE_RULES = "House rules"
_OURS = "Anything marked “Our ruling” is not from the designer, and gives its reason."


class Illustration(NamedTuple):
    scene: Scene
    caption: str
    focus: Box | None = None  # round the marks that show what happened

    @property
    def width(self) -> int:
        return 340 if aspect(self.scene.extent()) < 1.4 else 480

    def png(self) -> bytes:
        width = self.width * _DENSITY
        return png(picture(self.scene, round(width), round(width / aspect(self.scene.extent()))))


class Section(NamedTuple):
    title: str
    rules: list[Rule]
    figures: list[Illustration]


class Contents(NamedTuple):
    lines: list[str]
    board: Illustration | None


class Manuscript:
    """The rules in force in one game. Its pictures and captions come from playing that game."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @cached_property
    def sections(self) -> list[Section]:
        grouped: dict[str, list[Rule]] = {}
        added = added_rules(self.game)
        for rule in ours(self.game).rules_in_force:
            usual = _HOUSE_RULES if rule in added else "Rules"
            grouped.setdefault(rule.section or usual, []).append(rule)
        examples = list(_examples(self.game))
        sections = [Section(t, rules, _figures(rules, examples)) for t, rules in grouped.items()]
        if sections and not sections[0].figures:
            opening = pictures.illustrated(public_scene(Match(self.game, 0)), Marks())
            empty = self.contents.board
            if opening.pieces and not (empty and [*empty.scene.pieces] == [*opening.pieces]):
                sections[0].figures.append(Illustration(opening, "An opening."))
        return sorted(sections, key=lambda section: section.title != _HOUSE_RULES)

    @cached_property
    def contents(self) -> Contents:
        lines = components_of(self.game)[0]
        empty = bare_table(self.game) if uses_a_piecepack(self.game) else empty_board(self.game)
        opening = public_scene(Match(self.game, 0))
        if not empty.pieces or (not lines and len(empty.pieces) == len(opening.pieces)):
            return Contents(lines, None)
        return Contents(
            lines, Illustration(pictures.illustrated(empty, Marks()), "The empty board.")
        )

    @property
    def summary(self) -> list[str]:
        """A summary that was written for the parent must not pass over what overrides it."""
        lines, changed = summary_of(self.game), changed_rules(self.game)
        if not (lines and changed and inherits_its_summary(self.game)):
            return lines
        if sum(len(rule.text) for rule in changed) <= _LONGEST_REMINDER:
            return [*(f"{rule.title} (house rule): {rule.text}" for rule in changed), *lines]
        titles = listing(rule.title for rule in changed)
        return [f"These house rules come before what follows: {titles}.", *lines]

    @property
    def credit(self) -> str:
        game = self.game
        time = components_of(game)[1]
        has_rulings = any(rule.ruling for rule in ours(game).rules_in_force)
        parts = credit(game), time and f"Playing time: {time}.", _OURS * has_rulings
        return " ".join(filter(None, parts))

    @property
    def options(self) -> list[tuple[str, str, str]]:
        """A long value, such as a floor plan, would swamp the table."""
        return [
            (name, shown if len(shown := brief(value, 200)) <= 40 else "…", declared.help)
            for name, value in self.game.options.items()
            for declared in [self.game.declared[name]]
        ]


def _examples(game: AnyGame) -> Iterator[Page]:
    """The lesson's steps, played again with this game's options. Those that no longer work are
    left out, and so is the teacher's text, whose numbers may be wrong here."""
    lesson, in_force = lesson_of(game), {rule.id for rule in ours(game).rules_in_force}
    for pages in lesson._pages if lesson else ():
        page = None
        for original in pages:
            step = original.step
            try:
                if original is pages[0] or starts_afresh(step):
                    page = _begin(game, original)
                elif page:
                    page = go_on(page, step)
            except (ValueError, TypeError):
                page = None
            is_fit = page and isinstance(step, Show) and _shown(page) <= in_force
            if page and is_fit and _suits(page, game) and public_scene(page.match).pieces:
                yield page


def _begin(game: AnyGame, original: Page) -> Page:
    """A position for one pawn may not suit a game for two, and yet shows its rules as well."""
    try:
        return begin(game, original.step, original.match.seed)
    except ValueError:
        if game.players == original.game.players:
            raise
    return begin(
        ours(game).replace(players=original.game.players), original.step, original.match.seed
    )


def _suits(page: Page, game: AnyGame) -> bool:
    """A game for fewer players may end where this one would go on."""
    return page.game.players == game.players or not page.match.outcome


def _shown(page: Page) -> set[str]:
    """The ids of the rules that a step's own sentences come from."""
    refusing = [page.refusal.rule] if page.refusal else []
    return {rule.id for rule in [*(event.rule for event in page.events), *refusing]}


def _figures(rules: list[Rule], examples: list[Page]) -> list[Illustration]:
    """Takes from `examples` those that show the most rules of a section, and the least else."""
    wanted = {rule.id for rule in rules}
    unshown, chosen, order = set(wanted), list[Page](), list(examples)

    def merit(page: Page) -> float:
        shown = _shown(page)
        if len(page.events) > _LONGEST_CAPTION:
            return 0
        # What can be done comes before what cannot.
        return len(shown & unshown) - 0.3 * len(shown - wanted) - 0.5 * bool(page.refusal)

    for _ in range(min(1 + len(rules) // _RULES_A_FIGURE, _MOST_FIGURES)):
        if examples and merit(best := max(examples, key=merit)) > 0:
            examples.remove(best)
            chosen.append(best)
            unshown -= _shown(best)
    return [_figure(page) for page in sorted(chosen, key=order.index)]


def _figure(page: Page) -> Illustration:
    showing = Showing(page)
    showing.finish()
    sentences = [event.text for event in page.events]
    if page.refusal:
        sentences.append(f"Refused: {page.refusal.text}")
    marks = showing.marks()
    scene = pictures.illustrated(page.scene(showing.state), marks)
    focus = Scene([*marks.arrows, *marks.frames]).extent() if any(marks) else None
    return Illustration(scene, " ".join(sentences), focus)
