"""A design in progress, with undo. Every change to it is kept."""

from __future__ import annotations

import pprint
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property

from ..engine.about import is_built_in
from ..engine.clashes import ours
from ..engine.game import AnyGame, changed_options
from ..kit.brushes import Brush
from ..kit.squares import Square
from ..match.match import Match, checked_seed, going_on_by, public_scene
from ..match.setting_up import as_position, depends_on_the_deal
from .arrangement import Arrangement, Data, Names
from .keeping import Design, DesignKeeper
from .painting import Flaw, Floor, flaw_of, floor_of, painted, resized


class Made:
    """What a design comes to. `game` is None if its plan has a `flaw`."""

    def __init__(self, design: Design, floor: Floor | None, names: Names = None) -> None:
        self._position = design.position
        self._names = names if names and len(names) == design.game.players else None
        self.game: AnyGame | None = None
        self.flaw: Flaw | None = None
        try:
            game = design.game
            if floor and design.plan and design.plan != getattr(game, floor.option).strip():
                game = ours(game).replace(**{floor.option: design.plan})
            public_scene(Match(game, 0))
        except Exception as error:  # a user's rules may fail in any way on a plan
            self.flaw = flaw_of(error, design.game)
        else:
            self.game = game

    @cached_property
    def arrangement(self) -> Arrangement | Flaw:
        """Where nothing is arranged yet, it is the position that the game sets up by default."""
        if not self.game:
            return Flaw("First mend the floor plan.")
        try:
            return Arrangement(self.game, self._position or {}, self._names)
        except ValueError as error:
            return Flaw(str(error))

    @property
    def obstacle(self) -> str:
        if self.flaw:
            return self.flaw.text
        if self._position is not None and isinstance(self.arrangement, Flaw):
            why = self.arrangement.text.partition(": ")[2].partition(". ")[0].rstrip(".")
            return f"The position does not fit the plan. {why}. Undo, or clear the position."
        return ""

    def playable(self) -> AnyGame:
        if not self.game:
            raise ValueError(f"The floor plan cannot be played. {self.obstacle}")
        return self.game

    @cached_property
    def _seed(self) -> int | None:
        """0 if the position depends on the deal, so that play gets the deal that was shown."""
        if self._position is None:
            return None
        shown = Match(game := self.playable(), 0, position=self._position).state
        return 0 if depends_on_the_deal(game, as_position(self._position), shown) else None

    def new_match(self) -> Match:
        game = self.playable()
        if self.obstacle:
            raise ValueError(self.obstacle)
        match = Match(game, self._seed, names=self._names, position=self._position)
        return match if self._seed is None else going_on_by(checked_seed(None), match)

    @cached_property
    def match(self) -> Match:
        return self.new_match()

    def code(self) -> str:
        game = self.playable()
        options = [f"{name}={_literal(value)}" for name, value in changed_options(game).items()]
        options.sort(key=lambda option: "\n" in option)
        kind = type(game)
        lines = [f"game = {'pw.' * is_built_in(kind)}{kind.__name__}({', '.join(options)})"]
        if self._position is not None:
            position = pprint.pformat(self._position, width=76, compact=True, sort_dicts=False)
            seed = "" if self._seed is None else f"seed={self._seed}, "
            lines.append("position = " + position.replace("\n", "\n" + " " * len("position = ")))
            names = f"names={[*self._names]!r}, " if self._names else ""
            lines.append(f"match = pw.Match(game, {seed}{names}position=position)")
        return "\n".join(lines)


def _literal(value: object) -> str:
    """A plan keeps its shape."""
    is_plan = isinstance(value, str) and "\n" in value and not {"\\", '"', "\r"} & set(value)
    return f'"""\\\n{value}"""' if is_plan else repr(value)


class Workshop:
    """A change that cannot be made raises ValueError, and leaves the design as it was."""

    def __init__(
        self,
        game: AnyGame,
        position: Data | None,
        cell: str,
        on_written: Callable[[], None],
        names: Names = None,
    ) -> None:
        self.floor, self._names = floor_of(game), names
        first = Design(game, self.floor.plan if self.floor else None, position)
        self.keeper = DesignKeeper(type(game), cell, on_written)
        self._done, self._undone = [first], list[Design]()
        self.made = Made(first, self.floor, names)

    @property
    def design(self) -> Design:
        return self._done[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def earlier(self) -> list[tuple[Design, datetime]]:
        """The kept designs that differ from this one and from each other."""
        found = list[tuple[Design, datetime]]()
        for design, time in self.keeper.earlier():
            is_new = design != self.design and all(design != other for other, _ in found)
            if is_new and (design.plan is None) == (self.floor is None):
                found.append((design, time))
        return found

    def change(self, design: Design) -> None:
        if design != self.design:
            self._done.append(design)
            self._undone.clear()
            self._settle()

    def resume(self, design: Design) -> None:
        """With the present options, unless it can be played only with its own."""
        here = design._replace(game=self.design.game)
        needs_own = Made(here, self.floor).obstacle and not Made(design, self.floor).obstacle
        self.change(design if needs_own else here)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._done.pop())
            self._settle()

    def redo(self) -> None:
        if self.can_redo:
            self._done.append(self._undone.pop())
            self._settle()

    def paint(self, brush: Brush, stroke: Sequence[Square]) -> None:
        if self.floor and (plan := self.design.plan):
            self.change(self.design._replace(plan=painted(plan, self.floor.palette, brush, stroke)))

    def resize(self, width: int, height: int) -> None:
        if self.floor and (plan := self.design.plan):
            self.change(self.design._replace(plan=resized(plan, self.floor.palette, width, height)))

    def arrange(self, position: Data | None) -> None:
        self.change(self.design._replace(position=position))

    def _settle(self) -> None:
        self.made = Made(self.design, self.floor, self._names)
        self.keeper.keep(self.design)
