"""Checks that what a move tells everybody, in its log and its dice, gives no secret away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..engine.chance import Die
from ..engine.clashes import ours
from ..engine.events import heard_by
from ..engine.game import AnyGame
from ..engine.redealing import unknowns
from ..engine.secrets import as_seen, backs_seen
from ..engine.snapshot import differences, snapshot
from ..engine.state import State
from ..engine.wording import listing
from .retelling import (
    HEARD_BY_ALL,
    LEAK,
    Change,
    Telling,
    can_redeal,
    in_code,
    is_turned_up,
    nudge,
    only_secrets_differ,
    redeal_in_code,
    redealt,
    story_probe,
    tell,
)
from .trial import Trial

_DEALS, _NUDGES = 20, 4


def narration(trial: Trial) -> None:
    """Change one thing that went into the last move. If only secrets differ afterwards, then the
    story and the dice, which everybody sees, must not."""
    game, node, sampler = trial.game, trial.node, trial.sampler
    if not can_redeal(game) or node.state.outcome:
        return
    before, (rolls, draws) = node.parent.state if node.parent else None, node.chance
    real = tell(trial, before, node.move, rolls, draws)
    seed = sampler.randrange(1000)
    changes = [(what, change, list[str]()) for what, change in _other_chance(trial).items()]
    redeal = redeal_in_code(seed)
    if before and node.move in game.moves(twin := redealt(trial, before, None, seed)):
        changes.append(("a secret", (twin, node.move, rolls, draws), [redeal]))
    for what, change, dealing in changes:
        imagined = tell(trial, *change)
        if not (real and imagined):
            continue
        is_shown = is_turned_up(game, real, imagined)
        if before and dealing == [redeal]:
            is_shown |= _spends(game, before, real) or _spends(game, twin, imagined)
            # That excuses the rest of the story, so try deals that are alike in it.
            if is_shown:
                changes.extend(_nudged(trial, before, seed))
        is_secret = only_secrets_differ(trial, real.state, imagined.state) and not is_shown
        probe = story_probe(trial, change, dealing)
        if is_secret and real.story != imagined.story:
            text = f"The log tells of {what}, {HEARD_BY_ALL}"
            trial.fault(LEAK, text, [*probe, "assert told == story"], "log")
        elif (
            before and real.dice != imagined.dice and (is_secret or _is_kept(game, real, imagined))
        ):
            text = "A die decides a secret, and the table shows every die. Use ref.pick."
            trial.fault(LEAK, text, [*probe, "assert not match.tree.node.rolls"], "dice")
        elif before and is_secret and _dice_in(real) != _dice_in(imagined):
            text = f"Which die is rolled depends on {what}, and the table shows every die."
            trial.fault(LEAK, text, [*probe, "assert not match.tree.node.rolls"], "dice")


def _nudged(trial: Trial, before: State, seed: int) -> Iterator[tuple[str, Change, list[str]]]:
    """The last move with one hidden item dealt again, and the code that deals it."""
    game, node = trial.game, trial.node
    for each in range(seed, seed + _NUDGES):
        nudge(game, twin := before.copy(), each)
        if node.move in game.moves(twin):
            call = f"nudge(game, match.tree.node.state, {each})"
            dealing = [f"from {nudge.__module__} import nudge", call]
            yield "a secret", (twin, node.move, *node.chance), dealing


def _spends(game: AnyGame, before: State, told: Telling) -> bool:
    """Whether a secret that was dealt on its own has gone. To name it says nothing of the rest."""
    had, has = (
        Counter(repr(g.slots[0][3]) for g in unknowns(game, state, None) if len(g.slots) == 1)
        for state in (before, told.state)
    )
    return bool(had - has) and not ours(game).supplies("redeal")


def _dice_in(told: Telling) -> list[Die]:
    return [die for event in told.events for die, _ in event.rolls]


def _other_chance(trial: Trial) -> dict[str, Change]:
    """The last move with one draw changed, and with one roll changed."""
    node, sampler, changes = trial.node, trial.sampler, dict[str, Change]()
    before, (rolls, draws) = node.parent.state if node.parent else None, node.chance
    if draws:
        at = sampler.randrange(len(draws))
        other = sampler.choice(node.draws[at].names)
        changes["a secret draw"] = before, node.move, rolls, [*draws[:at], other]
    if rolls:
        at = sampler.randrange(len(rolls))
        face = sampler.choice(node.rolls[at][0].faces)
        changes["a secret roll"] = before, node.move, [*rolls[:at], face], draws
    return changes


def dealing_again(trial: Trial) -> None:
    """Two ways to here that a seat cannot tell apart must be dealt again in the same way."""
    game, node = trial.game, trial.node
    if ours(game).supplies("redeal") or node.state.outcome or trial.findings.has(LEAK):
        return
    before = node.parent.state if node.parent else None
    real = tell(trial, before, node.move, *node.chance)
    tries = 1 if before or trial.findings.has_varied_the_deal else _DEALS
    trial.findings.has_varied_the_deal |= not before
    changes = [each for _ in range(tries) for each in _other_chance(trial).values()]
    if before:
        changes.append((before, trial.sampler.choice(game.moves(before)), *node.chance))
    for change in changes:
        other = tell(trial, *change)
        if (
            not (real and other)
            or real.story != other.story
            or (before and real.dice != other.dice)
        ):
            continue
        for seat in range(game.players):
            chose_it = before and seat == before.seat and change[1] is not node.move
            if chose_it or _known_to(game, seat, real) != _known_to(game, seat, other):
                continue
            dealt = (snapshot(redealt(trial, each.state, seat, 0)) for each in (real, other))
            if changed := differences(*dealt):
                text = (
                    f"Bots and odds for seat {seat} know what is in {listing(changed)}. Name in "
                    "one kit.Hidden every field where those items could be, such as the rest of "
                    "the deck, or give it an among= that reads no secret."
                )
                trial.fault(LEAK, text, _redeal_probe(trial, change, seat), "pool")
                return


def _known_to(game: AnyGame, seat: int, told: Telling) -> object:
    heard = heard_by(seat, told.events)
    seen = as_seen(game, told.state, seat), backs_seen(game, told.state, seat)
    return heard, snapshot(seen)


def _redeal_probe(trial: Trial, change: Change, seat: int) -> list[str]:
    call = in_code(trial, change)
    again = ["match.undo()", call] if trial.node.parent else [f"match = {call}"]
    deal = f"game.redeal({{}}, {seat}, pw.Referee(0))"
    return [
        *again,
        deal.format("state"),
        deal.format("twin := match.state"),
        "assert twin == state",
    ]


def _is_kept(game: AnyGame, one: Telling, other: Telling) -> bool:
    """Whether a face of the dice has gone unseen into a hidden field, and changed nothing else."""
    these, those = (
        Counter(repr(item) for _, items in unknowns(game, each.state, None) for item in items)
        for each in (one, other)
    )
    is_face = bool(these - those) and (these - those).keys() <= set(map(repr, one.dice))
    seen = [snapshot(as_seen(game, each.state, None)) for each in (one, other)]
    return is_face and one.story == other.story and seen[0] == seen[1]
