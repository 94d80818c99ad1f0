"""The contract that every game fulfils."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

from .chance import Referee
from .clashes import (
    behind_later_options,
    check_settled,
    displaces_an_option,
    find_clashes,
    ours,
    quoted,
    warn_of_twin_options,
)
from .discretion import backs_in_words, discreetly
from .extending import added_fields
from .options import Option
from .overriding import cites_a_rule, inherit_changes
from .quickening import quicken_reads
from .redealing import deal_again
from .remarks import remarking
from .rules import Refusal, Rule
from .scene import Scene, View
from .secrets import Hidden, declarations_of, declared_secrets
from .shaping import Shape
from .state import Move, State
from .steps import Syllabus
from .stray_steps import warn_of_stray_steps
from .unnamed import read_names
from .wording import brief, facts_in, fill, listing, name_in_words, plainly
from .wrapping import wrap

S = TypeVar("S", bound=State)


@dataclass_transform(kw_only_default=True)
class Game(Generic[S]):
    """A frozen set of options, and the rules that read them.

    A game needs `setup`, `candidates`, `why_not` and `apply`. The rest is optional.
    """

    title: ClassVar[str] = "Game"
    designer: ClassVar[str] = ""
    blurb: ClassVar[str] = ""
    summary: ClassVar[tuple[str, ...]] = ()  # a reminder card; it may name options, as rules do
    rules: ClassVar[tuple[Rule, ...]] = ()  # a later rule replaces an earlier one with its id
    rules_version: ClassVar[int] = 1  # raise it when old saved games would replay differently
    seat_names: ClassVar[tuple[str, ...]] = ()
    declared: ClassVar[dict[str, Option]] = {}
    players: int = 1
    _own_options: ClassVar[dict[str, Option]] = {}
    _clashes: ClassVar[dict[str, type]] = {}
    _declarations: ClassVar[tuple[Hidden, ...]] = ()  # under whatever names

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, meaning in behind_later_options(cls).items():
            setattr(cls, name, meaning)
        cls._clashes = find_clashes(cls, Game)
        inherit_changes(cls)
        warn_of_stray_steps(cls)
        if cls.__hash__ is None:  # as Python leaves it in a class with its own __eq__
            setattr(cls, "__hash__", Game.__hash__)  # noqa: B010 (mypy refuses an assignment)
        cls._own_options = {name: v for name, v in vars(cls).items() if isinstance(v, Option)}
        for name, own in cls._own_options.items():
            setattr(cls, name, own.default)
        cls.declared = _options_of(cls)
        warn_of_twin_options(cls)
        if "title" not in vars(cls):
            cls.title = cls.__name__
        parents: list[Any] = [base for base in cls.__bases__[::-1] if _has_rules(base)]
        if parents[1:] and "rules" not in vars(cls):
            cls.rules = tuple(dict.fromkeys(rule for parent in parents for rule in parent.rules))
        members = members_of(cls)
        cls._declarations = declarations_of(cls)
        if cls._declarations:
            for name in {"scene", "describe"} - cls._clashes.keys():
                if members[name] is not Game.scene:
                    wrap(cls, getattr(Game, name), discreetly)
        if cites_a_rule(cls):
            wrap(cls, Game.apply, remarking)

    def __init__(self, **options: Any) -> None:
        for name in options:
            if name not in self.declared:
                raise ValueError(
                    f"{self.title} has no option {brief(name)}.{_hint(name, self.declared)}"
                )
        for name, declaration in self.declared.items():
            value = declaration.checked(name, options.get(name, declaration.default))
            object.__setattr__(self, name, value)
        object.__setattr__(self, "_asked", self.options)
        settled = ours(self).settle() or {}
        check_settled(self, settled)
        for name, value in settled.items():
            object.__setattr__(self, name, self.declared[name].checked(name, value))
        quicken_reads(self)

    def settle(self) -> Mapping[str, object]:
        """Raise ValueError if options clash. Return any that the game works out or tidies."""
        return {}

    @property
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared}

    def replace(self, **changes: Any) -> Self:
        """This game with some options changed."""
        return type(self)(**asked_options(self) | changes)

    # The rules.

    def setup(self, ref: Referee) -> S:
        """The opening position."""
        raise NotImplementedError(f"{self.title} needs a setup method.")

    def candidates(self, state: S) -> Iterable[Move]:
        """Every move that might be legal, once each, in a fixed order."""
        raise NotImplementedError(f"{self.title} needs a candidates method.")

    def why_not(self, state: S, move: Move) -> Refusal | None:
        """None if the move is legal. The scene's illegal attempts are explained here too."""
        return None

    def apply(self, state: S, move: Move, ref: Referee) -> None:
        """Play a legal move in place. All chance and narration go through `ref`."""
        raise NotImplementedError(f"{self.title} needs an apply method.")

    def moves(self, state: S) -> list[Move]:
        if state.outcome:
            return []
        why_not = self.why_not
        return [move for move in self.candidates(state) if why_not(state, move) is None]

    # Positions that are set up, not played into.

    def arrange(self, state: S, position: Mapping[str, Any]) -> None:
        """Turn an opening position into the one described, which is JSON-like data.

        By default each key is a field of the state.
        """
        known = [field.name for field in fields(state) if field.name != "outcome"]
        shape = Shape(state, is_final := not ours(self).supplies("arrange"))
        for name, value in position.items():
            if name not in known:
                raise ValueError(f"A position has no {brief(name)}.{_hint(name, known)}")
            shape.put(state, name, value)
        if is_final:
            read_names(self, state, position)

    def faults(self, state: S) -> Iterator[str]:
        """A sentence for each invariant that the position breaks."""
        return iter(())

    # Secrets.

    @cached_property
    def has_secrets(self) -> bool:
        return bool(declared_secrets(self))

    def redeal(self, state: S, seat: int | None, ref: Referee) -> None:
        """Deal again whatever `seat` cannot know. None is an onlooker."""
        deal_again(self, state, seat, ref)

    # What people see. Both must cope with the state at any `ref.say` in the middle of a move.

    def scene(self, state: S, view: View) -> Scene:
        return Scene()

    def describe(self, state: S, view: View) -> str:
        """The position in words, enough to play by."""
        # What house rules add comes after any game's description.
        common = {*(field.name for field in fields(State)), *added_fields(type(state))}
        return "\n".join(
            f"{name_in_words(name)}: {plainly(value)}"
            for name, value in vars(backs_in_words(self, state)).items()
            if name not in common
        )

    def lesson(self) -> Syllabus | None:
        """The `pw.Lesson` that `pw.learn` teaches for this game."""
        return None

    # What bots and the lab can use.

    def greedy(self, state: S, rng: Random) -> Move:
        """A quick, sensible legal move. It must leave the state as it is."""
        raise NotImplementedError(f"{self.title} has no greedy bot.")

    def progress(self, state: S, seat: int) -> float:
        """How well a seat is doing, from 0 to 1."""
        raise NotImplementedError(f"{self.title} has no progress score.")

    def win_chance(self, state: S) -> float | None:
        """The exact chance that the seat to move wins, if the game is solved."""
        return None

    def measure(self, state: S) -> Mapping[str, float]:
        """The game's own metrics, read from a last position."""
        return {}

    def footprint(self, state: S) -> tuple[float, float] | None:
        """Where in the scene the seat to move is, for a heat map."""
        return None

    def holders(self, state: S) -> Mapping[str, tuple[int, ...]]:
        """For each ability in the game, the seats that have picked it up so far."""
        return {}

    def without(self, ability: str) -> Self:
        """This game with the same deal, and one of the abilities in `holders` switched off."""
        raise NotImplementedError(f"{self.title} has no abilities to switch off.")

    def supplies(self, hook: str) -> bool:
        """Whether the game defines an optional method, such as "greedy"."""
        return hook not in self._clashes and getattr(type(self), hook) is not getattr(Game, hook)

    # The rulebook.

    def rule(self, rule: Rule | str) -> Rule:
        """A rule, or the rule with that id, with this game's numbers in its text."""
        name = rule if isinstance(rule, str) else rule.id
        if found := self._worded_rules.get(name):
            return found
        if isinstance(rule, str):
            raise ValueError(
                f"{self.title} has no rule {brief(name)}.{_hint(name, self._worded_rules)}"
            )
        return replace(rule, text=worded(self, rule.text))

    @property
    def rules_in_force(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self._worded_rules.values() if holds(self, rule))

    def word(self, template: str) -> str:
        """Fill a template from this game's options and attributes."""
        return worded(self, template)

    @cached_property
    def _worded_rules(self) -> dict[str, Rule]:
        """What an option alters or a subclass adds is not the designer's, so it is a ruling."""
        as_written, found = self._as_written(), dict[str, Rule]()
        for rule in self.rules:
            text = worded(self, rule.text)
            if not rule.ruling and rule not in self._origin.rules:
                rule = replace(rule, ruling=True, why=rule.why or "It is a house rule.")
            elif not rule.ruling and text != (original := _in_full(as_written, rule) or text):
                rule = replace(
                    rule, ruling=True, why=f"An option has altered it. As designed: {original}"
                )
            section = rule.section or found.get(rule.id, rule).section
            found[rule.id] = replace(rule, text=text, section=section)
        return found

    @property
    def _origin(self) -> type[AnyGame]:
        """The class that names the designer. Its subclasses are house rules."""
        named = (kind for kind in type(self).__mro__ if vars(kind).get("designer"))
        return next(named, type(self))

    def _as_written(self) -> AnyGame:
        """The designer's game with its default options, for as many players if that is allowed."""
        origin = self._origin
        if origin is type(self) and changed_options(self).keys() <= {"players"}:
            return self
        for options in ({"players": self.players}, {}):
            with suppress(Exception):  # a user's class may need arguments of its own
                return origin(**options)
        return self

    # A game is a value.

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A game cannot be changed. Use game.replace({name}=...).")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.options == other.options

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((type(self), *self.options.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), asked_options(self))

    def __repr__(self) -> str:
        changed = (f"{name}={brief(value)}" for name, value in changed_options(self).items())
        return f"{type(self).__name__}({', '.join(changed)})"


AnyGame = Game[Any]
GameLike = AnyGame | type[AnyGame]


def as_game(game: GameLike) -> AnyGame:
    """A game class stands for its default game."""
    if isinstance(game, type) and issubclass(game, Game):
        return game()
    if not isinstance(game, Game):
        raise TypeError(f"Expected a game or a game's class, not {brief(game)}.")
    return game


# These are functions and not methods, because a user's game may have taken any name.


def asked_options(game: AnyGame) -> dict[str, Any]:
    """The options as they were given, before the game worked any out."""
    asked: dict[str, Any] = vars(game)["_asked"]
    return asked


def worded(game: AnyGame, template: str) -> str:
    return fill(template, _Attributes(game))


def as_saved(kind: type[AnyGame], options: Mapping[str, Any]) -> AnyGame:
    """The game in a file, which may be older than some of the class's options."""
    earlier = {name: each.before for name, each in kind.declared.items() if each.before is not None}
    return kind(**earlier | dict(options))


def holds(game: AnyGame, rule: Rule) -> bool:
    """Whether the game's options bring a rule into force."""
    name = rule.only_if.removeprefix("not ")
    return not rule.only_if or bool(quoted(game, name)) == (name == rule.only_if)


def changed_options(game: AnyGame) -> dict[str, Any]:
    asked = asked_options(game).items()
    return {name: value for name, value in asked if value != game.declared[name].default}


def _has_rules(kind: type) -> bool:
    """A game, or a mixin with some."""
    rules = getattr(kind, "rules", None)
    is_mixin = isinstance(rules, tuple | list) and all(isinstance(rule, Rule) for rule in rules)
    return is_mixin or issubclass(kind, Game)


def _options_of(kind: type) -> dict[str, Option]:
    """Each class counts only for what it wrote itself, so two house rules keep both changes."""
    declared: dict[str, Option] = {}
    for base in kind.__mro__[::-1]:
        for name, value in (vars(base) | vars(base).get("_own_options", {})).items():
            if name in declared and displaces_an_option(kind, name, declared[name], value):
                del declared[name]
            if isinstance(value, Option):
                declared[name] = value.with_default(name, value.default)
            elif name in declared and (issubclass(base, Game) or not hasattr(value, "__get__")):
                declared[name] = declared[name].with_default(name, value)
    return declared


def members_of(kind: type) -> dict[str, Any]:
    """A class's attributes, the inherited ones first."""
    return {name: each for base in kind.__mro__[::-1] for name, each in vars(base).items()}


def _rebuild(kind: type[AnyGame], options: dict[str, Any]) -> AnyGame:
    return kind(**options)


def _hint(name: str, known: Iterable[str]) -> str:
    known = list(known)
    if close := difflib.get_close_matches(str(name)[:60], known, 1):
        return f" Did you mean {close[0]!r}?"
    return f" There are {listing(known)}." if known else ""


class _Attributes(Mapping[str, object]):
    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def __getitem__(self, name: str) -> object:
        try:
            return quoted(self._game, name)
        except AttributeError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return iter(dir(self._game))

    def __len__(self) -> int:
        return len(dir(self._game))


def _in_full(game: AnyGame, rule: Rule) -> str:
    """Its text, or nothing if the game is a base class that leaves a blank for its heirs."""
    with suppress(Exception):
        return "" if facts_in(text := worded(game, rule.text)) else text
    return ""
