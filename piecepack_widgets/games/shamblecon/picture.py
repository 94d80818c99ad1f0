"""Shamble-Con as a picture. One unit is one cell."""

from collections.abc import Iterator
from functools import lru_cache, partial

from piecepack_widgets import Card, Panel, Piece, Row, Scene, View
from piecepack_widgets.kit import HIDDEN, Area, die_art
from piecepack_widgets.shapes import Art

from . import art, clicks, words
from .board import CARD_TYPES, START, Venue, area_name
from .pieces import discs_left, is_attempted, standing_zombies
from .state import MOVES, Convention, ShambleGame


def scene(game: ShambleGame, state: Convention, view: View) -> Scene:
    hall, markers = game.hall, dict(_markers(game, state))
    pawns = _pawns(game, state, markers)
    choices = clicks.Choices(game, state, view, pawns[state.seat])
    pieces = [*art.scenery(hall, game.start_numbers), *_zombies_and_discs(game, state)]
    pieces += markers.values()
    if view.acting and choices.chosen:
        _, x, y, _, size, angle, *_ = pawns[state.seat][choices.chosen - 1]
        pieces.append(Piece(art.HALO, x, y, "halo", size, angle, state.seat))
    pieces += sorted((p for own in pawns for p in own), key=lambda p: (not p.angle, p.y))
    if any(state.actions) and not state.outcome:
        for at, (piece, left) in enumerate(zip(pawns[state.seat], state.actions, strict=True)):
            pips, y = art.pips(left, game.actions), piece.y + 0.54 * piece.size
            pieces.append(Piece(pips, piece.x, y, ("actions", at), piece.size, seat=state.seat))
    drawn = Scene(
        pieces + choices.marks,
        choices.spots,
        [_panel(game, state, view, seat) for seat in range(game.players)],
        words.prompt(game, state, view, clicks.ready_pawns(state), choices.chosen),
        buttons=clicks.buttons(game, state) if view.acting else (),
        hand=[] if view.seat is None else _hand(game, state, view.seat, view.acting),
        bounds=(*hall.bounds()[:3], hall.height + 0.32),  # with the key
        background=art.BACKGROUND,
        complete=True,
    )
    return hall.clickable(drawn, game, state, view, MOVES, partial(clicks.added_label, hall))


def _zombies_and_discs(game: ShambleGame, state: Convention) -> Iterator[Piece]:
    """A huge hall has its zombies printed on the floor, and a square is redrawn once it changes."""
    hall, occupied = game.hall, {space for own in state.pawns for space in own}
    spaces = list(hall.beside)
    if hall.is_huge:
        spaces = hall.in_order(occupied.union(hall.rooms, state.fallen, *state.discs))
        yield from _untouched_zombies(hall)
        yield from (hall.tile(space) for space in spaces if space in hall.squares)
    laid = [(seat, s) for seat, own in enumerate(state.discs) for s in hall.in_order(own)]
    for seat, space in laid:
        for dx, dy in ((1, 0), (0, 1)):
            if hall.square_from(space, dx, dy) in state.discs[seat]:
                x, y = hall.squares[space]
                yield Piece(art.link(game.start_numbers[seat], dx > 0), x + dx / 2, y + dy / 2)
    for seat, space in laid:
        disc = art.disc(game.start_numbers[seat])
        yield Piece(disc, *hall.squares[space], ("disc", space), seat=seat)
    for space in spaces:
        yield from art.zombies(hall, space, standing_zombies(game, state, space), space in occupied)


@lru_cache(maxsize=4)
def _untouched_zombies(hall: Venue) -> list[Piece]:
    return hall.packed(p for space in hall.squares for p in art.zombies(hall, space, 2, False))


def _markers(game: ShambleGame, state: Convention) -> Iterator[tuple[str, Piece]]:
    """What lies in the corner of each objective that the viewer knows of."""
    for seat, cards in enumerate(state.cards):
        for card in cards:
            if card is not HIDDEN and (marker := _marker(game, state, seat, card)):
                area = game.hall.areas(card)[0]
                size = 0.6 * art.scale(area)
                yield card, Piece(marker, *art.corner(area, 1), ("card", card), size, seat=seat)


def _marker(game: ShambleGame, state: Convention, seat: int, card: str) -> Art | None:
    start, done = game.start_numbers[seat], state.done[seat]
    if card in done:
        return art.large_disc(start, done.index(card) + 1)
    if is_attempted(state, seat, card):
        return die_art(art.die("wait", start), state.wait[seat])
    return art.card(start) if len(done) < game.objectives else None


def _pawns(game: ShambleGame, state: Convention, markers: dict[str, Piece]) -> list[list[Piece]]:
    """Each seat's pawns, sharing out the spaces that hold several."""
    everyone = [space for pawns in state.pawns for space in pawns]
    slots = {s: iter(_slots(game.hall, s, everyone.count(s), s in markers)) for s in set(everyone)}
    drawn: list[list[Piece]] = [[] for _ in state.pawns]
    for seat, start in enumerate(game.start_numbers):
        for at, (space, lying) in enumerate(zip(state.pawns[seat], state.lying[seat], strict=True)):
            x, y, size = next(slots[space])
            size = min(max(size * 1.35, 0.54), 0.76 if space in game.hall.rooms else 0.62) * (
                1 - 0.12 * lying
            )
            figure = art.pawn(start, at + 1, not lying)
            drawn[seat].append(Piece(figure, x, y, ("pawn", seat, at), size, -90 * lying, seat))
    return drawn


@lru_cache(maxsize=2**10)
def _slots(hall: Venue, space: str, pawns: int, marked: bool) -> list[tuple[float, float, float]]:
    """Pawns stand in front of the zombies, and keep a marked corner clear."""
    area = hall.areas(space)[0]
    if space in hall.squares:
        area = area.below(0.32)
    elif hall.kinds[space] != START:
        x, y, width, height = area.below((1.3 if area.height > 2 else 1.04) * art.scale(area))
        margin = 0.62 * art.scale(area) * marked
        if area.height > 2:
            area = Area(x, y - margin / 2, width - 0.14, height - margin)
        else:
            area = Area(x - margin / 2 * (pawns > 1), y, width - 0.14 - margin, height * 0.6)
    return area.slots(pawns, largest=0.62)


def _panel(game: ShambleGame, state: Convention, view: View, seat: int) -> Panel:
    start, left = game.start_numbers[seat], discs_left(game, state, seat)
    rows = [Row("Discs", str(left))] if game.discs else []
    for card, kind in zip(state.cards[seat], CARD_TYPES, strict=True):
        if card is HIDDEN:
            rows.append(Row("", f"Secret {kind}", [art.type_icon(kind)]))
        else:
            status = words.card_status(game, state, seat, card)
            icon = (status and _marker(game, state, seat, card)) or art.type_icon(kind)
            rows.append(Row("", area_name(card) + (status and f", {status}"), [icon]))
    return Panel(view.names[seat], rows, art.pawn(start), seat)


def _hand(game: ShambleGame, state: Convention, seat: int, acting: bool) -> list[Card]:
    return [
        Card(
            game.hall.titles[card],
            f"Your {kind} objective.",
            art.type_icon(kind),
            [clicks.attempt_action(game.hall, card)] if acting else (),
            words.card_status(game, state, seat, card).capitalize(),
            spent=card in state.done[seat] or len(state.done[seat]) == game.objectives,
        )
        for card, kind in zip(state.cards[seat], CARD_TYPES, strict=True)
    ]
