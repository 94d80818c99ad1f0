"""Set-up positions, and the invariants that every position keeps."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from piecepack_widgets.kit import Position, count

from .board import CARD_TYPES, SMALL, START
from .pieces import can_rise, count_room, fell_zombie, has_won, return_point, standing_zombies
from .state import FACES, Convention, ShambleGame

DOWN = ":down"


def arrange(game: ShambleGame, state: Convention, position: Mapping[str, Any]) -> None:
    """Set up a position, such as `{"pawns": "c3 d3:down", "discs": "a2 a3"}`.

    Places are cells ("c3"), areas ("F") or "start", with spaces between them. These four
    take the first seat's places, or a list with a text for each seat:

    - `pawns`: ":down" marks a lying one. Zombies fall as needed to make room for the rest.
      By default they are at the return point.
    - `cards`: missing ones are the first left of each type, so A B F, then C D H.
    - `done`: completed objectives, in order. By default, one card for each extra pawn.
    - `discs`: small discs.

    `fallen` names a place once for each zombie lying there. `wait` lists the turns that each
    seat has yet to miss. `seat` is to move, in `round`, and `first` began. `actions` is what its
    pawns have left, as one number or a list. `stand_ups` above 0 puts it past its actions.
    """
    optional = dict.fromkeys(("pawns", "cards", "done", "discs", "fallen", "wait", "actions"))
    given = Position(game, position, **optional, seat=0, first=0, stand_ups=0, round=1)
    given.set_turn(state)

    def space(word: str, seat: int) -> str:
        word = word.lower().removesuffix(DOWN)
        return game.homes[seat] if word == "start" else game.hall.place(word)

    def spaces(key: str) -> list[list[str]]:
        return [[space(word, seat) for word in own] for seat, own in enumerate(given.words(key))]

    state.done = [tuple(done) for done in spaces("done")]
    _deal(game, state, spaces("cards"))
    for seat, pawns in enumerate(spaces("pawns")):
        if pawns and not state.done[seat]:
            state.done[seat] = tuple(state.cards[seat][: len(pawns) - 1])
        state.pawns[seat] = pawns or [return_point(game, state, seat)] * (len(state.done[seat]) + 1)
        lying = [word.lower().endswith(DOWN) for word in given.words("pawns")[seat]]
        state.lying[seat] = lying or [False] * len(state.pawns[seat])
    state.discs = tuple(map(frozenset, spaces("discs")))
    state.fallen = dict(Counter(space(word, state.seat) for word in given.split(given["fallen"])))
    state.room = count_room(game, state)
    # Fell the zombies that the pawns displace, so that a teacher need not list them.
    for crowded in [place for place, room in state.room.items() for _ in range(-room)]:
        if standing_zombies(game, state, crowded) <= 0:
            raise ValueError(f"Too many pawns stand at {game.hall.titles[crowded]}.")
        fell_zombie(state, crowded)
    state.wait, state.stand_ups = given.numbers("wait", 0), given["stand_ups"]
    usual = 0 if state.stand_ups else game.actions
    state.actions = given.numbers("actions", usual, len(state.pawns[state.seat]))


def _deal(game: ShambleGame, state: Convention, named: list[list[str]]) -> None:
    """Give each seat the cards named or completed, and then the first that are left."""
    hall, ranks = game.hall, {kind: at for at, kind in enumerate(CARD_TYPES)}
    hands = [{*cards, *done} for cards, done in zip(named, state.done, strict=True)]
    state.undealt = []
    for stack in hall.stacks:
        free = [card for card in stack if not any(card in hand for hand in hands)]
        for hand in hands:
            if free and hand.isdisjoint(stack):
                hand.add(free.pop(0))
        state.undealt += free
    state.cards = [sorted(hand, key=lambda c: ranks.get(hall.kinds[c], -1)) for hand in hands]


def faults(game: ShambleGame, state: Convention) -> Iterator[str]:
    hall = game.hall
    for space, fallen in state.fallen.items():
        if not 0 < fallen <= hall.zombies[space]:
            yield (
                f"There are {hall.zombies[space]} zombies at {hall.titles[space]}, "
                f"so {fallen} cannot lie there."
            )
    if state.room != count_room(game, state):
        yield "The room in some space does not match the figures standing there."
    for things, noun in ((state.discs, "disc"), (state.cards, "card")):
        for space, number in Counter(space for own in things for space in own).items():
            if number > 1:
                yield f"Two seats have a {noun} for {hall.titles[space]}."
    for seat in range(game.players):
        yield from (f"Seat {seat} {fault}." for fault in _seat_faults(game, state, seat))
    if not state.outcome:
        yield from _turn_faults(game, state)


def _seat_faults(game: ShambleGame, state: Convention, seat: int) -> Iterator[str]:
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
    if has_won(game, state, seat) and not state.outcome:
        yield "has already won"


def _turn_faults(game: ShambleGame, state: Convention) -> Iterator[str]:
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
