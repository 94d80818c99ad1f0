"""Shamble-Con in words: the position, the prompt and the state of each card."""

from collections.abc import Iterator

from piecepack_widgets import View
from piecepack_widgets.kit import HIDDEN, count, listing

from .board import CARD_TYPES, SMALL, START
from .pieces import discs_left, is_attempted, standing_zombies
from .state import Convention, ShambleGame, attempt


def card_status(game: ShambleGame, state: Convention, seat: int, card: str) -> str:
    """Empty for a card that is still to do."""
    done = state.done[seat]
    if card in done:
        return f"done {('1st', '2nd', '3rd')[done.index(card)]}"
    if is_attempted(state, seat, card):
        return f"wait {state.wait[seat]}"
    return "not needed" if len(done) == game.objectives else ""


def prompt(
    game: ShambleGame, state: Convention, view: View, ready: list[int], chosen: int | None
) -> str:
    if state.outcome:
        return ""
    if state.stand_ups:
        zombies = count(state.stand_ups, "lying zombie")
        if view.acting:
            return f"Click up to {zombies} to stand up in a rival's way, or end your turn."
        return f"Up to {zombies} may be stood up."
    if not view.acting:
        return f"{count(sum(state.actions), 'action')} left."
    area = state.pawns[state.seat][0]
    if game.why_not(state, attempt(area)) is None:
        return f"All your pawns are at {game.hall.titles[area]}. Attempt the objective, or act."
    if not ready:
        pawns = zip(state.pawns[state.seat], state.actions, strict=True)
        if any(left and space in state.room for space, left in pawns):
            return "Click a lying pawn to stand it up."
        return "No pawn that has an action has room to stand, so end your actions."
    if chosen or len(ready) == 1:
        pawn = chosen or ready[0]
        who = f"Pawn {pawn} has {count(state.actions[pawn - 1], 'action')}."
    else:
        who = "The nearest pawn acts, or pick one."
    if len(state.done[state.seat]) == game.objectives:
        return f"{who} Get them all to your exit: click a dot to move, a zombie to knock."
    disc = ", + to lay a disc" if game.discs else ""
    return f"{who} Click a zombie to knock it down, a dot to move{disc}."


def describe(game: ShambleGame, state: Convention, view: View) -> str:
    titles = game.hall.titles
    lines = [_seat(game, state, view, seat) for seat in range(game.players)]
    spaces = game.hall.in_order(state.fallen)
    fallen = [f"{state.fallen[space]} at {titles[space]}" for space in spaces]
    lines.append(
        f"Lying zombies: {listing(fallen)}. The rest stand."
        if fallen
        else f"All {game.hall.horde} zombies are standing."
    )
    if state.outcome:
        return "\n".join(lines)
    name = view.names[state.seat]
    if state.stand_ups:
        places = listing((titles[s] for s in spaces if s in state.room), "or")
        lines.append(f"{name} may stand up {count(state.stand_ups, 'zombie')}, at {places}.")
    else:
        lines += _surroundings(game, state, name)
    return "\n".join(lines)


def _seat(game: ShambleGame, state: Convention, view: View, seat: int) -> str:
    hall = game.hall
    pawns = (
        f"pawn {at + 1} {'lies' if state.lying[seat][at] else 'stands'} at {hall.titles[space]}"
        for at, space in enumerate(state.pawns[seat])
    )
    cards = []
    for card, kind in zip(state.cards[seat], CARD_TYPES, strict=True):
        if card is not HIDDEN:
            status = card_status(game, state, seat, card)
            cards.append(f"{hall.titles[card]} at {hall.extent(card)}{status and ', ' + status}")
        else:
            cards.append(f"a secret {kind}")
    laid = listing(hall.in_order(state.discs[seat]))
    return (
        f"{view.names[seat]}: {listing(pawns)}.\n"
        f"  Objectives: {'; '.join(cards)}. Then home to {hall.titles[game.homes[seat]]}.\n"
        f"  Discs: {laid and f'at {laid}, and '}{discs_left(game, state, seat)} in hand."
    )


def _surroundings(game: ShambleGame, state: Convention, name: str) -> Iterator[str]:
    hall = game.hall
    for at, here in enumerate(state.pawns[state.seat]):
        yield f"{name}'s pawn {at + 1} has {count(state.actions[at], 'action')} left."
        if state.actions[at]:
            alike: dict[str, list[str]] = {}
            for space in hall.beside[here]:
                alike.setdefault(contents(game, state, space), []).append(hall.titles[space])
            beside = "; ".join(f"{listing(places)} ({what})" for what, places in alike.items())
            yield f"  Its space: {contents(game, state, here)}. Beside it: {beside}."


def contents(game: ShambleGame, state: Convention, space: str) -> str:
    room = f"room for {state.room[space]}" if space in state.room else "full"
    if game.hall.kinds[space] == START:
        return room if space == game.homes[state.seat] else "closed to others"
    return f"{count(standing_zombies(game, state, space), 'zombie')} standing, {room}"


def space_label(game: ShambleGame, state: Convention, space: str) -> str:
    if space in game.hall.squares and space not in state.fallen and space not in state.room:
        return f"{space}: 2 zombies standing, full"  # as most of the hall is, in every frame
    kind, title = game.hall.kinds[space], game.hall.titles[space]
    if kind == START:
        title = title.capitalize()
    elif kind != SMALL:
        title += f", a {kind}"
    return f"{title}: {contents(game, state, space)}"
