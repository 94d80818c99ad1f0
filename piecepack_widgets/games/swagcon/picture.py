"""SwagCon as a picture. One unit is one cell."""

from collections import defaultdict

from piecepack_widgets import Card, Panel, Piece, Row, Scene, Spot, View
from piecepack_widgets.kit import Square, count, die_art, tracker

from . import art, words
from .board import place_name
from .clicks import Choices
from .effects import score
from .state import MOVES, Convention, SwagGame


def scene(game: SwagGame, state: Convention, view: View) -> Scene:
    acting = view.acting and not state.outcome and state.phase != "over"
    choices = Choices(game, state, view) if acting else None
    drawn = Scene(
        _pieces(game, state) + (choices.hints if choices else []),
        _spots(game, state, view, choices),
        _panels(game, state, view),
        (choices and choices.prompt) or words.prompt(game, state),
        buttons=choices.buttons if choices else (),
        hand=_hand(game, state, view, choices),
        bounds=game.hall.bounds(),
        background=art.BACKGROUND,
        complete=True,
    )
    return game.hall.clickable(drawn, game, state, view, besides=MOVES) if acting else drawn


def _pieces(game: SwagGame, state: Convention) -> list[Piece]:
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

    booths = {name: _booth(game, state, name, len(indoors.get(name, ()))) for name in hall.booths}
    # A crowd in a doorway passes under the sign, which stays readable.
    doorways = {one for one, other in state.crowds if one != other}
    return [
        *art.scenery(hall),
        *(booth.wares for booth in booths.values() if booth.wares.art.shapes),
        *(booth.sign for name, booth in booths.items() if name not in doorways),
        *crowds,
        *(booth.sign for name, booth in booths.items() if name in doorways),
        *pawns,
    ]


def _pawn_in_aisle(square: Square, seat: int, state: Convention) -> Piece:
    """A pawn that is passing through another piece lets that one show."""
    size, shift = (0.7, 0.17) if state.inside and seat == state.seat else (1.0, 0.0)
    x, y = square
    return Piece(art.pawn(seat), x + shift, y - shift, ("pawn", seat), size, seat=seat)


def _booth(game: SwagGame, state: Convention, booth: str, present: int) -> art.Booth:
    if kind := state.booths.get(booth):
        return art.swag_booth(game.hall, booth, game.swag[kind], state.stock[kind], present)
    if booth in state.crowd_booths:
        waiting = tuple(s for s in range(game.players) if state.has_crowd_chit_for(s, booth))
        return art.crowd_booth(game.hall, booth, waiting, present)
    return art.vacant_booth(game.hall, booth, present)


def _spots(game: SwagGame, state: Convention, view: View, choices: Choices | None) -> list[Spot]:
    hall, present, spots = game.hall, words.visitors(state, view.names), []
    for place in (
        hall.worth_a_spot([state.pawns[state.seat], *choices.at]) if choices else hall.rooms
    ):
        label = place
        if place in hall.rooms:
            label = place_name(place)[0].upper() + place_name(place)[1:]
            if held := words.contents(game, state, place, view.names):
                label += f": {held}"
        if place in present:
            label = f"{label.rstrip('.')}. Here: {', '.join(present[place])}."
        attempts = (choices.at.get(place) or choices.wrong_click(place)) if choices else ()
        tone = choices.tone_at(place) if choices else "quiet"
        spots += hall.spots(place, attempts, label, tone)
    return spots


def _panels(game: SwagGame, state: Convention, view: View) -> list[Panel]:
    left = count(sum(state.stock.values()), "chit")
    rows = [Row("Swag left", left + (", last round" if state.ending and not state.outcome else ""))]
    for piece, faces, steps in (
        ("pawn", state.pawn_faces, state.pawn_steps),
        ("crowd", state.crowd_faces, state.crowd_steps),
    ):
        dice = [die_art(die, face) for die, face in zip(game.dice[piece], faces, strict=False)]
        rolled = faces and state.phase not in ("roll", "set")
        rows.append(
            Row(piece.title(), f"{count(steps, 'step')} left" if rolled else "to roll", dice)
        )
    panels = [Panel("The hall", rows)]
    for seat, hand in enumerate(state.hands):
        chits, needed = len(state.crowd_chits[seat]), game.crowd_chits
        bag = [art.chit(game.swag[kind], face_up) for kind, face_up in hand.items()]
        rows = [tracker("Crowd chits", art.crowd_chit(seat), chits, needed)] if needed else []
        rows += [Row("", "", bag)] if bag else []
        title = f"{view.names[seat]}: {score(game, state, seat)} swag"
        panels.append(Panel(title, rows, art.pawn(seat), seat))
    return panels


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
