"""Checks that secrets stay secret. `redeal` says what a seat cannot know, so whatever that seat
is shown must be the same after it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..engine.chance import Die, Referee
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.redealing import unknowns
from ..engine.scene import View
from ..engine.secrets import (
    as_seen,
    backs_seen,
    declared_secrets,
    misfits,
    ownerless,
    strays,
)
from ..engine.snapshot import differences, snapshot
from ..engine.state import State
from ..engine.wording import brief, listing
from .retelling import (
    HEARD_BY_ALL,
    LEAK,
    Change,
    Telling,
    in_code,
    nudge,
    only_secrets_differ,
    redealt,
    story_probe,
    tell,
)
from .scenes import view_in_code
from .trial import Trial

_DEALS, _NUDGES = 20, 4


def _can_redeal(game: AnyGame) -> bool:
    return bool(declared_secrets(game)) or ours(game).supplies("redeal")


def views(trial: Trial) -> None:
    game = trial.game
    if not _can_redeal(game):
        text = "The game has secrets but no redeal method or kit.Hidden, so bots see them all."
        trial.fault(LEAK, text, ["assert game.supplies('redeal')"])
        return
    mover = trial.match.seat
    for seat in dict.fromkeys([mover, None, trial.sampler.randrange(game.players)]):
        acting = seat == mover and not trial.node.state.outcome
        _compare(trial, view := View(seat, trial.match.names, acting), [view_in_code(view)])
        if acting:
            _after_a_first_click(trial, view)
            _refusal_of_another_move(trial)


def _after_a_first_click(trial: Trial, view: View) -> None:
    actions = list(ours(trial.game).scene(trial.match.state, view).actions())
    if firsts := [at for at, each in enumerate(actions) if each.select and not each.moves]:
        at = trial.sampler.choice(firsts)
        select = f"list(game.scene(state, view).actions())[{at}].select"
        lead = [view_in_code(view), f"view = pw.View(view.seat, view.names, True, {select})"]
        _compare(trial, replace(view, selected=actions[at].select), lead)


def _refusal_of_another_move(trial: Trial) -> None:
    """A seat may ask for a move that another hand would allow, such as a card that it lacks."""
    game, state, seed = trial.game, trial.match.state, trial.sampler.randrange(1000)
    twin, own = redealt(trial, state, state.seat, seed), [*game.candidates(state)]
    with suppress(Exception):  # there may be none, and `why_not` need not cope with it
        moves = [*game.candidates(redealt(trial, state, None, seed))]
        at = trial.sampler.choice([at for at, move in enumerate(moves) if move not in own])
        if repr(game.why_not(state, moves[at])) != repr(game.why_not(twin, moves[at])):
            probe = [
                f"game.redeal(twin := state.copy(), state.seat, pw.Referee({seed}))",
                f"game.redeal(other := state.copy(), None, pw.Referee({seed}))",
                f"move = list(game.candidates(other))[{at}]",
                "assert repr(game.why_not(state, move)) == repr(game.why_not(twin, move))",
            ]
            trial.fault(LEAK, _changes("A refusal", state.seat), probe, "A refusal")


def _compare(trial: Trial, view: View, viewing: list[str]) -> None:
    game, state, seed = trial.game, trial.match.state, trial.sampler.randrange(1000)
    lead = [
        *viewing,
        "twin = state.copy()",
        f"game.redeal(twin, view.seat, pw.Referee({seed}))",
    ]
    with trial.guard("redeal", lead):
        twin = redealt(trial, state, view.seat, seed)
    if snapshot(twin) != snapshot(state):
        trial.findings.has_redealt = True
    if broken := list(ours(game).faults(twin)):
        probe = [*lead, "assert list(game.faults(twin)) == []"]
        trial.fault("An impossible position", f"After redeal: {' '.join(broken)}", probe, "redeal")
    shown: list[tuple[str, str, Callable[[Any], object]]] = [
        ("The description", "game.describe({0}, view)", lambda s: ours(game).describe(s, view)),
        ("The scene", "game.scene({0}, view)", lambda s: ours(game).scene(s, view)),
    ]
    if view.acting:
        with trial.guard("scene", [*viewing, "game.scene(state, view)"]):
            actions = [*ours(game).scene(state, view).actions()]
        tried = [*game.candidates(state), *(each.moves[0] for each in actions if each.moves)]
        lead += [
            "tried = [*game.candidates(state)]",
            "tried += [a.moves[0] for a in game.scene(state, view).actions() if a.moves]",
        ]
        shown += [
            ("The list of moves", "game.moves({0})", game.moves),
            (
                "A refusal",
                "[repr(game.why_not({0}, move)) for move in tried]",
                lambda s: [repr(game.why_not(s, move)) for move in tried],
            ),
        ]
    for what, call, show in shown:
        probe = [*lead, f"assert {call.format('state')} == {call.format('twin')}"]
        with trial.guard(what, probe):
            real, imagined = show(state), show(twin)
        if real != imagined and snapshot(real) != snapshot(imagined):
            trial.fault(LEAK, _changes(what, view.seat), probe, what)


def guessable(trial: Trial) -> None:
    """The hidden items must be able to change places, or they are no secret from the bots."""
    game, state = trial.game, trial.match.state
    if trial.node.parent or ours(game).supplies("redeal"):
        return
    for misfit in misfits(game, state):
        # In a mixed deck, one deal may by chance put all of a kind in the hands.
        if not all(any(misfits(game, game.setup(Referee(seed)))) for seed in range(_DEALS)):
            break
        text = f"{misfit} Keep hidden items in lists, with a kit.Hidden for each kind of item."
        probe = ["game.redeal(twin := state.copy(), None, pw.Referee(0))", "assert twin == state"]
        trial.fault(LEAK, text, probe, "items")
    groups = unknowns(game, state, None)
    if groups and all(len(items) == 1 for _, items in groups):
        text = "Only one item is hidden, so anyone can work out which. Give kit.Hidden an among=."
        deal = "game.redeal(twin := state.copy(), None, pw.Referee(seed)) or twin != state"
        trial.fault(LEAK, text, [f"assert any({deal} for seed in range(99))"], "among")


def among(trial: Trial) -> None:
    """Odds and bots take an item that `among` leaves out to be impossible."""
    if trial.node.state.outcome or ours(trial.game).supplies("redeal"):
        return
    for field, item in strays(trial.game, trial.node.state):
        text = f"{field} holds {brief(item)}, which its among= leaves out, so the odds are wrong."
        deal = "game.redeal(twin := state.copy(), None, pw.Referee(seed))"
        at = field + next(_paths_to(item, getattr(trial.node.state, field)), "")
        probe = [f"assert any({deal} or twin.{at} == state.{at} for seed in range(999))"]
        trial.fault("An impossible secret", text, probe, field)


def owners(trial: Trial) -> None:
    for field in ownerless(trial.game, trial.node.state):
        text = (
            f'{field} is seen by its "owner", and has no entry for any seat, so nobody sees it. '
            "Give kit.Hidden a function of (game, state, viewer, key, item) that says who does."
        )
        probe = ["assert match.describe(match.seat) != match.describe()"]
        trial.fault("A secret has no owner", text, probe, field)


def _paths_to(item: object, value: object) -> Iterator[str]:
    """As code, such as "[0][2]"."""
    if value is item:
        yield ""
    elif isinstance(value, list | dict):
        for key, inner in enumerate(value) if isinstance(value, list) else value.items():
            yield from (f"[{key!r}]{rest}" for rest in _paths_to(item, inner))


def narration(trial: Trial) -> None:
    """Change one thing that went into the last move. If only secrets differ afterwards, then the
    story and the dice, which everybody sees, must not."""
    game, node, sampler = trial.game, trial.node, trial.sampler
    if not _can_redeal(game) or node.state.outcome:
        return
    before, (rolls, draws) = node.parent.state if node.parent else None, node.chance
    real = tell(trial, before, node.move, rolls, draws)
    seed = sampler.randrange(1000)
    changes = [(what, change, list[str]()) for what, change in _other_chance(trial).items()]
    if before and real:
        for twin, dealing in _other_secrets(trial, before, real, seed):
            if node.move in game.moves(twin):
                changes.append(("a secret", (twin, node.move, rolls, draws), dealing))
    for what, change, dealing in changes:
        imagined = tell(trial, *change)
        if not (real and imagined):
            continue
        is_secret = only_secrets_differ(trial, real.state, imagined.state)
        is_secret = is_secret and not _is_turned_up(game, real, imagined)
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


def _other_secrets(
    trial: Trial, before: State, real: Telling, seed: int
) -> Iterator[tuple[State, list[str]]]:
    """The position before the move with other secrets, and the code that deals them."""
    game, twin = trial.game, redealt(trial, before, None, seed)
    yield twin, [f"game.redeal(match.tree.node.state, None, pw.Referee({seed}))"]
    if trial.node.move not in game.moves(twin):
        return
    # A whole new deal changes what a move turns up, and that excuses the rest of its story.
    other = tell(trial, twin, trial.node.move, *trial.node.chance)
    for each in range(seed, seed + _NUDGES) if other and _is_turned_up(game, real, other) else ():
        nudge(game, twin := before.copy(), each)
        dealing = f"nudge(game, match.tree.node.state, {each})"
        yield twin, [f"from {nudge.__module__} import nudge", dealing]


def _is_turned_up(game: AnyGame, one: Telling, other: Telling) -> bool:
    """Whether all could see the difference in mid-move, by the time that the log told of it."""
    for at, stages in enumerate(zip(one.stages, other.stages, strict=False)):
        these, those = (snapshot(as_seen(game, stage, None)) for stage in stages)
        if these != those or one.story[at] != other.story[at]:
            return bool(these != those) and not ours(game).supplies("redeal")
    return False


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
    heard = [event.told_to(seat).text for event in told.events]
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


def _changes(what: str, seat: int | None) -> str:
    viewer = "an onlooker" if seat is None else f"seat {seat}"
    return (
        f"{what} for {viewer} changes with what redeal deals again. Either it shows a secret, or "
        "redeal changes something that is no secret."
    )
