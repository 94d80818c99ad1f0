"""What a game declares about itself: its title, credit, box and variants."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from .clashes import ours, require
from .components import Components
from .game import AnyGame, Game, changed_options, members_of, worded
from .rules import Rule
from .variants import Variant
from .wording import brief

D = TypeVar("D")


def full_title(game: AnyGame) -> str:
    """The title, with any options that are not as written."""
    require(game, "title")
    changes = ", ".join(
        f"own {name}" if isinstance(value, str) and "\n" in value else f"{name}={brief(value)}"
        for name, value in changed_options(game).items()
    )
    return f"{game.title} ({changes})" if changes else game.title


def game_code(game: AnyGame) -> str:
    """Python that makes the game."""
    changes = ", ".join(f"{name}={value!r}" for name, value in changed_options(game).items())
    return f"{'pw.' * is_built_in(type(game))}{type(game).__name__}({changes})"


def credit(game: AnyGame) -> str:
    """Whoever signs a variant shares the credit with those who signed its parents."""
    if not game.designer:
        return ""
    firsts: dict[str, type[AnyGame]] = {}
    for kind in type(game).__mro__:
        if issubclass(kind, Game) and vars(kind).get("designer"):
            firsts[str(kind.designer)] = kind
    firsts.pop(str(game.designer), None)
    earlier = [f"It is based on {kind.title}, by {name}." for name, kind in firsts.items()]
    by = "By" if game._origin is type(game) else f"A variant of {game._origin.title}, which is by"
    return " ".join([f"{by} {game.designer}.", *earlier])


def summary_of(game: AnyGame) -> list[str]:
    return [worded(game, line) for line in ours(game).summary]


def inherits_its_summary(game: AnyGame) -> bool:
    return ours(game).summary == game._origin.summary


def declarations(game: AnyGame, kind: type[D]) -> list[D]:
    """What the class declares of that kind. A house rule's come after its parent's."""
    return [each for each in members_of(type(game)).values() if isinstance(each, kind)]


def components_of(game: AnyGame) -> tuple[list[str], str]:
    """The things in the box, and the playing time."""
    boxes = declarations(game, Components)
    lines = (worded(game, line) for box in boxes for line in box.lines)
    return list(filter(None, lines)), next((box.time for box in boxes[::-1] if box.time), "")


def uses_a_piecepack(game: AnyGame) -> bool:
    return any(box.piecepack for box in declarations(game, Components))


def added_rules(game: AnyGame) -> list[Rule]:
    """The rules in force that a house rule has brought, under ids that its parent lacks."""
    known = {rule.id for rule in game._origin.rules}
    return [rule for rule in ours(game).rules_in_force if rule.id not in known]


def changed_rules(game: AnyGame) -> list[Rule]:
    """The rules in force that a house rule has brought or reworded."""
    changed = {rule.id for rule in game.rules if rule not in game._origin.rules}
    return [rule for rule in ours(game).rules_in_force if rule.id in changed]


def declared_as_team(game: AnyGame) -> bool | None:
    """Whether the seats win or lose together. None if the game does not say."""
    declared = True if game.players == 1 else getattr(game, "cooperative", None)
    return declared if isinstance(declared, bool) else None


def is_built_in(kind: type) -> bool:
    """Whether it comes from the package's games, and is not a user's class of the same name."""
    return kind.__module__.startswith("piecepack_widgets.games.")


def variants_of(kind: type[AnyGame]) -> list[Variant]:
    """A house rule's come after its parent's, and replace any of the same name.

    It inherits those that still make a game, and a different one from the others. Their lengths
    were measured on other rules, so they are left out.
    """
    own = _variants_among(vars(kind))
    found, games = [], []
    for variant in {each.name: each for each in _variants_among(members_of(kind))}.values():
        if variant in own:
            found.append(variant)
            continue
        with suppress(Exception):  # a house rule may fail in any way on options it never met
            if (game := kind(**variant.options)) not in games:
                games.append(game)
                found.append(Variant(variant.name, variant.about, options=variant.options))
    return found


def variant_game(kind: type[AnyGame], variant: Variant, players: int) -> AnyGame:
    """For that many players, unless the variant names a number or cannot seat them."""
    if "players" in kind.declared:
        with suppress(Exception):
            return kind(**{"players": players, **variant.options})
    return kind(**variant.options)


def _variants_among(members: Mapping[str, object]) -> tuple[Variant, ...]:
    groups = (each if isinstance(each, tuple | list) else [each] for each in members.values())
    return tuple(each for group in groups for each in group if isinstance(each, Variant))
