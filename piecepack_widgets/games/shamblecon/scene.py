"""Shamble-Con as a picture."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ...engine.scene import Card, Panel, Piece, Row, Scene, View
from ...engine.shapes import Art
from ...engine.wording import listing, sentence_case
from ...parts.dice import die_art
from . import art, controls, words
from .hall import Hall
from .layout import stages
from .rules import ShambleConRules
from .scenery import BACKGROUND, bounds, scenery
from .state import Convention

_MARKER_SIZE = 0.6


def scene(game: ShambleConRules, state: Convention, view: View) -> Scene:
    hall = game.hall
    pawn = controls.active_pawn(state, view)
    markers = dict(_markers(game, state, view))
    pawns = _pawns(game, state, markers)
    pieces = [*scenery(hall, game.start_numbers), *_discs(game, state)]
    occupied = {space for own in state.pawns for space in own}
    for space in range(len(hall.names)):
        pieces += _zombies(hall, space, game.standing_zombies(state, space), space in occupied)
    pieces += markers.values()
    choosing = view.acting and any(state.actions)
    if choosing:
        _, x, y, _, size, angle, *_ = pawns[state.seat][pawn - 1]
        pieces.append(Piece(art.halo(), x, y, "halo", size, angle, state.seat))
    pieces += sorted((p for own in pawns for p in own), key=lambda p: (not p.angle, p.y))
    if any(state.actions) and not state.outcome:
        for at, (piece, left) in enumerate(zip(pawns[state.seat], state.actions, strict=True)):
            pips, y = art.pips(left, game.actions), piece.y + 0.54 * piece.size
            pieces.append(Piece(pips, piece.x, y, ("actions", at), piece.size, seat=state.seat))
    spots = controls.space_spots(game, state, view, pawn)
    if choosing:
        spots += controls.pawn_spots(game, state, pawn, pawns[state.seat])
    return Scene(
        pieces,
        spots,
        [_panel(game, state, view, seat) for seat in range(game.players)],
        words.prompt(game, state, view, pawn),
        buttons=controls.buttons(game, state) if view.acting else (),
        hand=_hand(game, state, view),
        bounds=bounds(hall),
        background=BACKGROUND,
        complete=True,
    )


def _discs(game: ShambleConRules, state: Convention) -> list[Piece]:
    hall, links, discs = game.hall, [], []
    for seat, start in enumerate(game.start_numbers):
        for space in sorted(state.discs[seat]):
            x, y = hall.cells[space][0]
            discs.append(Piece(art.disc(start), x, y, ("disc", space), seat=seat))
            for dx, dy in ((1, 0), (0, 1)):
                if hall.space_at.get((x + dx, y + dy)) in state.discs[seat]:
                    links.append(Piece(art.link(start, dx > 0), x + dx / 2, y + dy / 2))
    return links + discs


@lru_cache(maxsize=2**14)
def _zombies(hall: Hall, space: int, standing: int, with_pawns: bool) -> list[Piece]:
    stage, pieces = stages(hall)[space], []
    for number in range(hall.zombies[space]):
        upright = number < standing
        x, y, size = stage.zombie(number, upright, with_pawns)
        figure = art.zombie((space + number) % len(art.SHIRTS), upright)
        # A little lean, fixed for each zombie, keeps the crowd from looking stamped out.
        angle = (space * 7 + number * 5) % 13 - 6 if upright else -90
        pieces.append(Piece(figure, x, y, ("zombie", space, number), size, angle))
    return pieces


def _markers(game: ShambleConRules, state: Convention, view: View) -> Iterator[tuple[int, Piece]]:
    """What lies in the corner of each objective that the viewer knows of."""
    for seat, cards in enumerate(state.cards):
        for card in cards:
            if game.knows(state, view.seat, seat, card) and (
                marker := _marker(game, state, seat, card)
            ):
                stage = stages(game.hall)[card]
                size = _MARKER_SIZE * stage.scale
                yield card, Piece(marker, *stage.corner(1), ("card", card), size, seat=seat)


def _marker(game: ShambleConRules, state: Convention, seat: int, card: int) -> Art | None:
    start, done = game.start_numbers[seat], state.done[seat]
    if card in done:
        return art.large_disc(start, done.index(card) + 1)
    if state.wait[seat] and card == state.pawns[seat][0]:
        return die_art(game.dice["wait"][seat], state.wait[seat])
    return art.card(start) if len(done) < game.objectives else None


def _pawns(
    game: ShambleConRules, state: Convention, markers: dict[int, Piece]
) -> list[list[Piece]]:
    """Each seat's pawns, sharing out the spaces that hold several."""
    everyone = [space for pawns in state.pawns for space in pawns]
    placed: list[int] = []
    drawn: list[list[Piece]] = [[] for _ in state.pawns]
    for seat, start in enumerate(game.start_numbers):
        for at, space in enumerate(state.pawns[seat]):
            places, size = stages(game.hall)[space].pawns(everyone.count(space), space in markers)
            x, y = places[placed.count(space)]
            placed.append(space)
            lying = state.lying[seat][at]
            figure, size = art.pawn(start, at + 1, not lying), size * (0.88 if lying else 1)
            drawn[seat].append(Piece(figure, x, y, ("pawn", seat, at), size, -90 * lying, seat))
    return drawn


def _panel(game: ShambleConRules, state: Convention, view: View, seat: int) -> Panel:
    hall, start = game.hall, game.start_numbers[seat]
    rows = []
    for card in state.cards[seat]:
        icon = art.type_icon(hall.kinds[card])
        if game.knows(state, view.seat, seat, card):
            marker = _marker(game, state, seat, card)
            status = words.card_status(game, state, seat, card)
            text = hall.titles[card] + (status and f", {status}")
            rows.append(Row("", text, [icon, marker] if marker else [icon]))
        else:
            rows.append(Row("", f"A secret {hall.kinds[card]}", [icon, art.card_back()]))
    rows.append(Row("Discs", f"{game.discs - len(state.discs[seat])} left", [art.disc(start)]))
    if seat == state.seat and any(state.actions) and not state.outcome:
        rows.append(Row("Actions", f"{listing(state.actions)} left"))
    return Panel(view.names[seat], rows, art.pawn(start), seat)


def _hand(game: ShambleConRules, state: Convention, view: View) -> list[Card]:
    if view.seat is None:
        return []
    hall = game.hall
    return [
        Card(
            hall.titles[card],
            f"Your {hall.kinds[card]} objective.",
            art.type_icon(hall.kinds[card]),
            [controls.attempt_action(hall, card)] if view.acting else (),
            sentence_case(words.card_status(game, state, view.seat, card)),
            spent=card in state.done[view.seat] or len(state.done[view.seat]) == game.objectives,
        )
        for card in state.cards[view.seat]
    ]
