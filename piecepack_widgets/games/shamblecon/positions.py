"""Positions that are set up, and what must hold in every position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ...engine.wording import brief, count
from ...parts.floorplan import cell_name
from ...parts.position import for_each_seat, with_defaults
from .hall import CARD_TYPES, SMALL, START
from .rules import FACES, ShambleConRules, can_rise
from .state import Convention

_DOWN = ":down"


def arrange(game: ShambleConRules, state: Convention, position: Mapping[str, Any]) -> None:
    given = with_defaults(
        position,
        pawns=None,
        cards=None,
        done=None,
        discs=None,
        fallen="",
        wait=None,
        seat=0,
        actions=None,
        stand_ups=0,
        round=1,
    )
    if given["seat"] not in range(game.players):
        raise ValueError(f"seat must be from 0 to {game.players - 1}, not {brief(given['seat'])}.")
    state.first, state.seat, state.round = 0, given["seat"], given["round"]
    words = {key: _words(game, key, given[key]) for key in ("pawns", "cards", "done", "discs")}

    def spaces(key: str) -> list[list[int]]:
        return [
            [_space(game, word.removesuffix(_DOWN) if key == "pawns" else word, seat) for word in w]
            for seat, w in enumerate(words[key])
        ]

    state.done = [tuple(done) for done in spaces("done")]
    _deal(game, state, spaces("cards"))
    for seat, pawns in enumerate(spaces("pawns")):
        if pawns and not state.done[seat]:
            state.done[seat] = state.cards[seat][: len(pawns) - 1]
        state.pawns[seat] = pawns or [game.return_point(state, seat)] * (len(state.done[seat]) + 1)
        lying = [word.endswith(_DOWN) for word in words["pawns"][seat]]
        state.lying[seat] = lying or [False] * len(state.pawns[seat])
    state.discs = tuple(map(frozenset, spaces("discs")))
    state.fallen = dict(Counter(_space(game, w, state.seat) for w in given["fallen"].split()))
    _make_room(game, state)

    state.wait = for_each_seat("wait", given["wait"] or 0, game.players)
    state.stand_ups = given["stand_ups"]
    actions = given["actions"]
    if actions is None:
        actions = 0 if state.stand_ups else game.actions
    state.actions = for_each_seat("actions", actions, len(state.pawns[state.seat]))


def _words(game: ShambleConRules, key: str, value: object) -> list[list[str]]:
    """Each seat's places. Text alone is the first seat's, and seats left out have none."""
    texts = [] if value is None else [value] if isinstance(value, str) else value
    if (
        not isinstance(texts, list)
        or len(texts) > game.players
        or not all(isinstance(text, str) for text in texts)
    ):
        raise ValueError(
            f"{key} must be text such as 'a2 F', or a list of up to {game.players} such texts, "
            f"one a seat, not {brief(value)}."
        )
    return [text.lower().split() for text in texts] + [[]] * (game.players - len(texts))


def _space(game: ShambleConRules, word: str, seat: int) -> int:
    hall = game.hall
    if word.lower() == "start":
        return game.homes[seat]
    for name in (word.lower(), word.upper()):
        if name in hall.named:
            return hall.named[name]
    for cell, space in hall.space_at.items():
        if cell_name(cell) == word.lower():
            return space
    raise ValueError(
        f"There is no place {brief(word)}. Name a cell such as 'a2', an area's letter, or 'start'."
    )


def _deal(game: ShambleConRules, state: Convention, named: list[list[int]]) -> None:
    """Give each seat the cards named or completed, and then the first that are left."""
    hall = game.hall
    hands = [{*cards, *done} for cards, done in zip(named, state.done, strict=True)]
    for kind, stack in zip(CARD_TYPES, hall.stacks, strict=True):
        for hand in hands:
            if all(hall.kinds[card] != kind for card in hand):
                areas = (hall.named[letter] for letter in stack)
                free = [area for area in areas if not any(area in other for other in hands)]
                hand.update(free[:1])
    order = {kind: at for at, kind in enumerate(CARD_TYPES)}
    state.cards = [
        tuple(sorted(hand, key=lambda card: order.get(hall.kinds[card], -1))) for hand in hands
    ]


def _make_room(game: ShambleConRules, state: Convention) -> None:
    """Fell the zombies that the pawns displace, so that a teacher need not list them."""
    for space, room in enumerate(_room(game, state)):
        if -room > max(game.standing_zombies(state, space), 0):
            raise ValueError(f"Too many pawns stand at {game.hall.titles[space]}.")
        if room < 0:
            state.fallen[space] = state.fallen.get(space, 0) - room
    state.room = bytearray(min(room, 255) for room in _room(game, state))


def _room(game: ShambleConRules, state: Convention) -> list[int]:
    """The room in each space, counted afresh."""
    hall = game.hall
    room = [limit - zombies for limit, zombies in zip(hall.limits, hall.zombies, strict=True)]
    for space, fallen in state.fallen.items():
        room[space] += fallen
    for discs, pawns, lying in zip(state.discs, state.pawns, state.lying, strict=True):
        for space in discs:
            room[space] += 1
        for space, down in zip(pawns, lying, strict=True):
            room[space] -= not down
    return room


def faults(game: ShambleConRules, state: Convention) -> Iterator[str]:
    hall = game.hall
    for space, fallen in state.fallen.items():
        if not 0 < fallen <= hall.zombies[space]:
            yield (
                f"There are {hall.zombies[space]} zombies at {hall.titles[space]}, "
                f"so {fallen} cannot lie there."
            )
    if list(state.room) != _room(game, state):
        yield "The room in some space does not match the figures standing there."
    for things, noun in ((state.discs, "disc"), (state.cards, "card")):
        for space, number in Counter(space for own in things for space in own).items():
            if number > 1:
                yield f"Two seats have a {noun} for {hall.titles[space]}."
    for seat in range(game.players):
        yield from (f"Seat {seat} {fault}." for fault in _seat_faults(game, state, seat))
    if state.round < 1:
        yield "Rounds count from 1."
    if not state.outcome:
        yield from _turn_faults(game, state)


def _seat_faults(game: ShambleConRules, state: Convention, seat: int) -> Iterator[str]:
    hall = game.hall
    pawns, cards, done = state.pawns[seat], state.cards[seat], state.done[seat]
    if [hall.kinds[card] for card in cards] != list(CARD_TYPES):
        yield "must hold one company, one concession and one game room"
    if len(set(done) & set(cards)) < len(done) or len(done) > game.objectives:
        yield f"can complete {count(game.objectives, 'card')} of its own, each once"
    if len(pawns) != len(done) + 1:
        yield f"has {count(len(pawns), 'pawn')}, but {count(len(done), 'objective')} completed"
    if any(hall.kinds[space] == START and space != game.homes[seat] for space in pawns):
        yield "has a pawn on a start that is not its own"
    if len(state.discs[seat]) > game.discs:
        yield f"has laid more than its {count(game.discs, 'disc')}"
    if any(hall.kinds[space] != SMALL for space in state.discs[seat]):
        yield "has a disc outside the small squares"
    if not 0 <= state.wait[seat] <= FACES[-1]:
        yield f"cannot wait {state.wait[seat]} turns, as the die shows 1 to 6"
    at_open_card = len(set(pawns)) == 1 and pawns[0] in cards and pawns[0] not in done
    if state.wait[seat] and not (at_open_card and len(done) < game.objectives):
        yield "can wait only with all its pawns at an objective that it still needs"
    if game.has_won(state, seat) and not state.outcome:
        yield "has already won"


def _turn_faults(game: ShambleConRules, state: Convention) -> Iterator[str]:
    pawns = len(state.pawns[state.seat])
    if len(state.actions) != pawns or not all(0 <= n <= game.actions for n in state.actions):
        yield f"Each pawn has from 0 to {game.actions} actions left."
    if not 0 <= state.stand_ups <= game.stand_ups * pawns:
        yield f"The seat to move has from 0 to {game.stand_ups * pawns} stand-ups."
    if bool(state.stand_ups) == any(state.actions):
        yield "The seat to move has either actions or stand-ups left, and not both."
    if state.stand_ups and not can_rise(state):
        yield "No zombie can be stood up, so the turn would be over."
    if state.wait[state.seat] and not state.stand_ups:
        yield "The seat to move cannot be waiting."
