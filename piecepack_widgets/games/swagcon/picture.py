"""SwagCon as a picture. One unit is one cell."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from piecepack_widgets import Card, Panel, Piece, Scene, Spot, View
from piecepack_widgets.kit import Square, count, tracker

from . import art, words
from .clicks import Choices
from .effects import score
from .state import MOVES, Convention, Swag, SwagGame


def scene(game: SwagGame, state: Convention, view: View) -> Scene:
    acting = view.acting and not state.outcome and state.phase != "over"
    choices = Choices(game, state, view) if acting else None
    faces = {"pawn": state.pawn_faces, "crowd": state.crowd_faces}
    drawn = Scene(
        _pieces(game, state, view),
        _spots(game, state, view, choices),
        _panels(game, state, view),
        choices.prompt if choices else words.prompt(game, state),
        buttons=choices.buttons if choices else (),
        hand=_hand(game, state, view, choices),
        bounds=game.hall.bounds(),
        background=art.BACKGROUND,
        complete=True,
        dice=[
            die for of, shown in faces.items() for die in zip(game.dice[of], shown, strict=False)
        ],
    )
    return game.hall.clickable(drawn, game, state, replace(view, acting=acting), besides=MOVES)


def _pieces(game: SwagGame, state: Convention, view: View) -> list[Piece]:
    hall = game.hall
    crowds: list[Piece] = []
    pawns: list[Piece] = []
    indoors: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for seat, (place, lie) in enumerate(zip(state.pawns, state.crowds, strict=True)):
        if place in hall.rooms:
            indoors[place].append(("pawn", seat))
        else:
            pawns.append(_pawn_in_aisle(hall.squares[place], seat, state))
        if lie[0] == lie[1]:
            indoors[lie[0]].append(("crowd", seat))
        else:
            crowds.append(art.crowd_piece(hall, seat, lie))
    pawns.sort(key=lambda piece: piece.size < 1)
    for room, present in indoors.items():
        slots = art.standing_room(hall, room, len(present))
        for (piece, seat), (x, y, size) in zip(sorted(present), slots, strict=True):
            picture = art.pawn(seat) if piece == "pawn" else art.huddle(seat)
            pawns.append(Piece(picture, x, y, (piece, seat), size, seat=seat))

    booths = [_booth(game, state, b, len(indoors.get(b, ())), view.seat) for b in hall.booths]
    return [
        *art.scenery(hall),
        *(piece for booth in booths for piece in booth.fittings),
        art.ABOVE_THE_FLOOR,
        *(booth.wares for booth in booths if booth.wares.art.shapes),
        *crowds,
        *pawns,
    ]


def _pawn_in_aisle(square: Square, seat: int, state: Convention) -> Piece:
    """A pawn that is passing through another piece lets that one show."""
    size, shift = (0.7, 0.17) if state.inside and seat == state.seat else (1.0, 0.0)
    x, y = square
    return Piece(art.pawn(seat), x + shift, y - shift, ("pawn", seat), size, seat=seat)


def _booth(
    game: SwagGame, state: Convention, booth: str, present: int, viewer: int | None
) -> art.Booth:
    if kind := state.booths.get(booth):
        is_held = viewer is not None and kind in state.hands[viewer]
        return art.swag_booth(
            game.hall, booth, game.swag[kind], state.stock[kind], present, is_held
        )
    if booth in state.crowd_booths:
        waiting = tuple(s for s in range(game.players) if state.has_crowd_chit_for(s, booth))
        return art.crowd_booth(game.hall, booth, waiting, present, viewer not in (None, *waiting))
    return art.vacant_booth(game.hall, booth, present)


def _spots(game: SwagGame, state: Convention, view: View, choices: Choices | None) -> list[Spot]:
    hall, present, spots = game.hall, words.visitors(state, view.names), []
    for place in (
        hall.worth_a_spot([state.pawns[state.seat], *choices.at]) if choices else hall.rooms
    ):
        label = words.room_label(game, state, place, view.names) if place in hall.rooms else place
        if place in present:
            label = f"{label.rstrip('.')}. Here: {', '.join(present[place])}."
        attempts = (choices.at.get(place) or choices.wrong_click(place)) if choices else ()
        tone = choices.tones.get(place, "go") if choices and place in choices.at else "quiet"
        for x, y, width, height in hall.areas(place):
            spots.append(Spot(x, y, attempts, label, width, height, tone))
    for lie, actions in choices.between.items() if choices else ():
        spots.append(Spot(*art.joint(hall, lie), actions, "", 0.5, 0.5))
    return spots


def _panels(game: SwagGame, state: Convention, view: View) -> list[Panel]:
    left = count(sum(state.stock.values()), "swag chit")
    panels = [
        Panel(f"{left} left" + (", last round" if state.ending and not state.outcome else ""))
    ]
    for seat, hand in enumerate(state.hands):
        chits, needed = len(state.crowd_chits[seat]), game.crowd_chits
        rows = [tracker("Crowd", art.crowd_chit(seat), chits, needed)] if needed else []
        cards = [_held(game.swag[key], face_up) for key, face_up in hand.items()]
        title = f"{view.names[seat]}: {score(game, state, seat)} swag"
        panels.append(Panel(title, rows, art.pawn(seat), seat, cards=cards))
    return panels


@lru_cache(maxsize=256)
def _held(kind: Swag, face_up: bool) -> Card:
    return Card(kind.name, kind.text, art.chit(kind, face_up), spent=not face_up)


def _hand(game: SwagGame, state: Convention, view: View, choices: Choices | None) -> list[Card]:
    if view.seat is None:
        return []
    cards = []
    for key, face_up in state.hands[view.seat].items():
        kind = game.swag[key]
        attempts = choices.card(kind) if choices else []
        note = words.card_note(game, state, view.seat, kind)
        if choices and kind.phases and face_up and key not in choices.uses:
            note = "" if attempts else "There is nothing to use it on now."  # the refusal says why
        cards.append(Card(kind.name, kind.text, art.chit(kind), attempts, note, not face_up))
    return sorted(cards, key=lambda card: card.spent)
