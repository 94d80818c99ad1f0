"""Checks that what a seat chooses in secret stays secret."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import fields

from ..engine.chance import Referee
from ..engine.game import AnyGame
from ..engine.secrets import (
    as_seen,
    by_address,
    declared_secrets,
    hidden_items,
    unseen_by_address,
)
from ..engine.snapshot import differences, snapshot
from ..engine.state import Move, State
from ..engine.wording import listing
from ..kit import Sealed
from .retelling import (
    HEARD_BY_ALL,
    LEAK,
    Change,
    Telling,
    is_turned_up,
    only_secrets_differ,
    redeal_in_code,
    redealt,
    story_probe,
    tell,
)
from .trial import Trial

_DEALS, _MOST_ALIKE = 20, 4


def sealed_choices(trial: Trial) -> None:
    """While a choice is still sealed, nothing that an onlooker sees may tell which it was."""
    game, node = trial.game, trial.node
    if not (node.parent and (real := tell(trial, node.parent.state, node.move, *node.chance))):
        return
    before = node.parent.state
    for sealed in (each for each in declared_secrets(game) if isinstance(each, Sealed)):
        change, dealing = _another_choice(trial, before, lambda move: move != node.move)
        other = tell(trial, *change)
        states = (before, real.state, other.state) if other else ()
        choices = [getattr(state, sealed.field)[before.seat] for state in states]
        if not other or [choice is None for choice in choices] != [True, False, False]:
            continue
        if dealing and not _differ_unseen(trial, real, other):
            continue
        probe = story_probe(trial, change, dealing)
        seen = [snapshot(as_seen(game, state, None)) for state in states[1:]]
        if real.story != other.story:
            text = "The log tells of a sealed choice, and every seat hears what ref.say is given."
            trial.fault(LEAK, text, [*probe, "assert told == story"], "log")
        elif shown := differences(*seen):
            text = f"A sealed choice shows in {listing(shown)}. Change that only at the reveal."
            same = f"assert match.state.{shown[0]} == state.{shown[0]}"
            trial.fault(LEAK, text, [*probe, same], "sealed")


def hidden_choices(trial: Trial) -> None:
    """The log must not name an item that a move puts out of sight.

    A kind of move that once fails to put its item there is an open one, such as asking for a card.
    """
    game, node, open_moves = trial.game, trial.node, trial.findings.open_moves
    if not node.parent or node.move is None or type(node.move) in open_moves:
        return
    before, move = node.parent.state, node.move
    real = tell(trial, before, move, *node.chance)
    if (hides := _hides_its_item(game, move, before, real)) is False:
        open_moves.add(type(move))
    if not hides:
        return
    change, dealing = _another_of_its_kind(trial, before, move)
    other = tell(trial, *change)
    if not (real and other) or real.story == other.story or node.state.outcome:
        return
    if dealing and not _differ_unseen(trial, real, other):
        return
    twins = (redealt(trial, before, None, seed) for seed in range(_DEALS))
    like = ((twin, each) for twin in twins for each in _of_its_kind(game, twin, move))
    # The seed decides their chance, as the card that was really drawn may not be in their deck.
    tried = ((each, twin, tell(trial, twin, each, (), ())) for twin, each in like)
    # A piece may stay put, but a card that passes between hands has failed to if nothing changes.
    is_a_piece = _sizes(game, before) == _sizes(game, real.state)
    verdicts = (_hides_its_item(game, *each) for each in tried)
    if not all(verdict or (verdict is None and is_a_piece) for verdict in verdicts):
        open_moves.add(type(move))
    elif only_secrets_differ(trial, real.state, other.state):
        _report_a_told_choice(trial, change, dealing)


def hidden_places(trial: Trial) -> None:
    """The log must not tell where a move puts a known item out of sight, such as a ship."""
    game, node = trial.game, trial.node
    if not node.parent or node.move is None or node.state.outcome:
        return
    before, move = node.parent.state, node.move
    if not _is_sure_of_its_places(trial, before, move):
        return
    alike = (each for each in _of_its_kind(game, before, move) if each != move)
    if any(_is_sure_of_its_places(trial, before, each) is False for each in alike):
        return  # it is an open move, which only happens to leave no doubt here
    change, dealing = _another_of_its_kind(trial, before, move)
    real, other = tell(trial, before, move, *node.chance), tell(trial, *change)
    if real and other and real.story != other.story and _differ_unseen(trial, real, other):
        _report_a_told_choice(trial, change, dealing)


def _is_sure_of_its_places(trial: Trial, before: State, move: Move) -> bool | None:
    """Whether it hides the same items there whatever the deal and the dice, as a swap or a draw
    does not. None if it hides nothing, or too few deals allow it."""
    game, after, tried = trial.game, before.copy(), 0
    game.apply(after, move, Referee(_DEALS))
    was, now = (unseen_by_address(game, state, None) for state in (before, after))
    for at in unseen_by_address(game, after, before.seat):
        now.pop(at, None)  # what the mover cannot see either is no secret of theirs
    placed = {at: repr(item) for at, item in now.items() if repr(was.get(at)) != repr(item)}
    for seed in range(_DEALS if placed else 0):
        if move in game.moves(twin := redealt(trial, before, None, seed)):
            game.apply(twin, move, Referee(seed))
            found, tried = by_address(game, twin), tried + 1
            if any(repr(found.get(at)) != item for at, item in placed.items()):
                return False
    return tried > _DEALS // 2 or None


def _report_a_told_choice(trial: Trial, change: Change, dealing: list[str]) -> None:
    text = f"The log tells which item a move has hidden, or where, {HEARD_BY_ALL}"
    trial.fault(LEAK, text, [*story_probe(trial, change, dealing), "assert told == story"], "log")


def _another_of_its_kind(trial: Trial, before: State, move: Move) -> tuple[Change, list[str]]:
    return _another_choice(trial, before, lambda each: type(each) is type(move) and each != move)


def _another_choice(
    trial: Trial, before: State, suits: Callable[[Move], bool]
) -> tuple[Change, list[str]]:
    """A hand of one card has no other, so it is dealt again, by the code that is returned too."""
    game, node = trial.game, trial.node
    if others := [*filter(suits, game.moves(before))]:
        return (before, trial.sampler.choice(others), *node.chance), []
    twin = redealt(trial, before, None, seed := trial.sampler.randrange(1000))
    if others := [*filter(suits, game.moves(twin))]:
        return (twin, trial.sampler.choice(others), *node.chance), [redeal_in_code(seed)]
    return (before, node.move, *node.chance), []


def _differ_unseen(trial: Trial, one: Telling, other: Telling) -> bool:
    """After another deal, a story may fairly differ by a card that the move has turned up."""
    is_shown = is_turned_up(trial.game, one, other)
    return not is_shown and only_secrets_differ(trial, one.state, other.state)


def _of_its_kind(game: AnyGame, state: State, move: Move) -> list[Move]:
    """A few legal ones, the move itself first."""
    alike = (each for each in game.moves(state) if type(each) is type(move))
    return sorted(alike, key=lambda each: each != move)[:_MOST_ALIKE]


def _hides_its_item(game: AnyGame, move: Move, before: State, after: Telling | None) -> bool | None:
    """None if there is no telling: it lay there already, as when a hidden piece stays put."""
    values = tuple(getattr(move, each.name) for each in fields(move))  # type: ignore[arg-type]
    if not after:
        return False
    own, now = {*map(repr, (values, *values))}, _held(game, after.state)
    if gained := now - _held(game, before):
        return any(item in own for _, _, item in gained)
    return None if any(item in own for _, _, item in now) else False


def _sizes(game: AnyGame, state: State) -> Counter[tuple[str, object]]:
    return Counter((field, key) for field, key, _ in hidden_items(game, state))


def _held(game: AnyGame, state: State) -> Counter[tuple[str, object, str]]:
    """By the hand that each is in, and not by its place in a deck, which a draw shifts."""
    return Counter(
        (field, None if key is None or getattr(state, field)[key] is item else key, repr(item))
        for field, key, item in hidden_items(game, state)
    )
