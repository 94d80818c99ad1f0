"""How a Shamble-Con position is arranged by hand."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from piecepack_widgets.kit import Arranger, Dial, Handle, Square, Stamp

from .board import CARD_TYPES
from .positions import DOWN
from .state import FACES, Convention, ShambleGame

_Entries = dict[Any, Any]


def _position(game: ShambleGame, state: Convention) -> _Entries:
    actions = state.actions
    return {
        "pawns": list(map(_pawn_words, state.pawns, state.lying)),
        "cards": list(map(" ".join, state.cards)),
        "done": list(map(" ".join, state.done)),
        "discs": [" ".join(game.hall.in_order(own)) for own in state.discs],
        "fallen": _fallen_words(state.fallen.items()),
        "wait": state.wait,
        "actions": actions[0] if len(set(actions)) == 1 else actions,
        "stand_ups": state.stand_ups,
        "seat": state.seat,
        "first": state.first,
        "round": state.round,
    }


def _pawn_words(places: Sequence[str], lying: Sequence[bool]) -> str:
    return " ".join(place + DOWN * down for place, down in zip(places, lying, strict=False))


def _fallen_words(fallen: Iterable[tuple[str, int]]) -> str:
    return " ".join(space for space, number in fallen for _ in range(number))


def _controls(game: ShambleGame, state: Convention) -> Iterator[Handle | Stamp | Dial]:
    hall = game.hall
    about = "Click a space to knock a zombie down. With all down, they stand up again."
    yield Stamp("Fell a zombie", about, partial(_fell, game, state))
    yield Stamp(
        "Fell a pawn", "Click a pawn to lay it down, or stand it up.", partial(_trip, game, state)
    )
    yield Dial("Actions left", max(state.actions), range(1, game.actions + 1), _set_actions)
    for seat, pawns in enumerate(state.pawns):
        for at in range(len(pawns)):
            yield Handle(("pawn", seat, at), partial(_move, game, state, seat, at))
        if game.discs:
            about = "Click a square to lay it, or lift it."
            yield Stamp("{name} disc", about, partial(_disc, game, state, seat), seat)
        for card, kind, stack in zip(state.cards[seat], CARD_TYPES, hall.stacks, strict=True):
            titles = {each: hall.titles[each] for each in stack}
            yield Dial(kind.capitalize(), card, titles, partial(_deal, state, card), seat)
        done = len(state.done[seat])
        yield Dial(
            "Completed", done, range(game.objectives + 1), partial(_complete, state, seat), seat
        )
        yield Dial("Turns to wait", state.wait[seat], (0, *FACES), ("wait", seat), seat)


def _space(game: ShambleGame, cell: Square) -> str:
    if cell not in game.hall.place_at:
        raise ValueError("That is outside the hall.")
    return game.hall.place_at[cell]


def _set_actions(left: int) -> _Entries:
    return {"actions": left, "stand_ups": 0}


def _move(game: ShambleGame, state: Convention, seat: int, at: int, cell: Square) -> _Entries:
    places = list(state.pawns[seat])
    places[at] = _space(game, cell)
    return {("pawns", seat): _pawn_words(places, state.lying[seat])}


def _trip(game: ShambleGame, state: Convention, cell: Square) -> _Entries:
    """Of several pawns in a space, each click lays down one more."""
    space, lying = _space(game, cell), [list(own) for own in state.lying]
    there = [(s, at) for s, own in enumerate(state.pawns) for at, p in enumerate(own) if p == space]
    if not there:
        raise ValueError("There is no pawn there.")
    for seat, at in [pawn for pawn in there if not lying[pawn[0]][pawn[1]]][:1] or there:
        lying[seat][at] = not lying[seat][at]
    return {"pawns": list(map(_pawn_words, state.pawns, lying))}


def _fell(game: ShambleGame, state: Convention, cell: Square) -> _Entries:
    space = _space(game, cell)
    down = (state.fallen.get(space, 0) + 1) % (game.hall.zombies[space] + 1)
    return {"fallen": _fallen_words((state.fallen | {space: down}).items())}


def _disc(game: ShambleGame, state: Convention, seat: int, cell: Square) -> _Entries:
    space = _space(game, cell)
    discs = [own ^ {space} if at == seat else own - {space} for at, own in enumerate(state.discs)]
    return {"discs": [" ".join(game.hall.in_order(own)) for own in discs]}


def _deal(state: Convention, old: str, new: str) -> _Entries:
    """Whoever held the new card gets the old one."""
    swap = {old: new, new: old}
    return {
        name: [" ".join(swap.get(card, card) for card in own) for own in getattr(state, name)]
        for name in ("cards", "done")
    }


def _complete(state: Convention, seat: int, number: int) -> _Entries:
    """Each completed objective brings a pawn, which appears in its area."""
    done = [*dict.fromkeys([*state.done[seat], *state.cards[seat]])][:number]
    places = [*state.pawns[seat], *done[len(state.done[seat]) :]][: number + 1]
    pawns = _pawn_words(places, [*state.lying[seat], *[False] * number])
    return {("done", seat): " ".join(done), ("pawns", seat): pawns} | (
        {"actions": None, "stand_ups": 0} if seat == state.seat else {}
    )


ARRANGER: Arranger = Arranger(_position, _controls)
