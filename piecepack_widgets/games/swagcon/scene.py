"""SwagCon as a picture."""

from __future__ import annotations

from collections import defaultdict

from ...engine.scene import Card, Panel, Piece, Row, Scene, Spot, View
from ...engine.wording import count, sentence_case
from ...parts.dice import die_art
from ...parts.squares import Square
from ...parts.trackers import tracker
from . import art, layout
from .aiming import Aiming
from .choices import Choices, Selection
from .ending import score
from .hall import place_name
from .movement import BATTERY, STEP_KINDS, spend
from .rules import SwagConRules
from .state import Convention
from .swag import Swag
from .turn_choices import TurnChoices
from .words import contents, prize, visitors


def scene(game: SwagConRules, state: Convention, view: View) -> Scene:
    acting = view.acting and not state.outcome and state.phase != "over"
    choices = _choices(game, state, view) if acting else None
    pieces = _pieces(game, state)
    return Scene(
        pieces + choices.hints if choices else pieces,
        _spots(game, state, view, choices),
        _panels(game, state, view),
        (choices and choices.prompt) or _prompt(game, state),
        buttons=choices.buttons if choices else (),
        hand=_hand(game, state, view, choices),
        bounds=layout.bounds(game.hall),
        background=layout.BACKGROUND,
        complete=True,
    )


def _choices(game: SwagConRules, state: Convention, view: View) -> Choices:
    if isinstance(view.selected, Selection) and view.selected.card:
        aiming = Aiming(game, state, view)
        if aiming.offer():
            return aiming
    turn = TurnChoices(game, state, view)
    turn.offer()
    return turn


def _pieces(game: SwagConRules, state: Convention) -> list[Piece]:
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
            crowds.append(layout.crowd_piece(hall, seat, lie))
    pawns.sort(key=lambda piece: piece.size < 1)
    for room, present in indoors.items():
        slots = layout.standing_room(hall, room, len(present))
        for (piece, seat), (x, y, size) in zip(sorted(present), slots, strict=True):
            picture = art.pawn(seat) if piece == "pawn" else art.huddle(seat)
            pawns.append(Piece(picture, x, y, (piece, seat), size, seat=seat))

    booths = {name: _booth(game, state, name, len(indoors.get(name, ()))) for name in hall.booths}
    # A crowd in a doorway passes under the sign, which stays readable.
    doorways = {one for one, other in state.crowds if one != other}
    return [
        *layout.floor(hall),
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


def _booth(game: SwagConRules, state: Convention, booth: str, present: int) -> layout.Booth:
    if kind := state.booths.get(booth):
        return layout.swag_booth(game.hall, booth, game.swag[kind], state.stock[kind], present)
    if booth in state.crowd_booths:
        waiting = tuple(s for s in range(game.players) if state.has_crowd_chit_for(s, booth))
        return layout.crowd_booth(game.hall, booth, waiting, present)
    return layout.vacant_booth(game.hall, booth, present)


def _spots(
    game: SwagConRules, state: Convention, view: View, choices: Choices | None
) -> list[Spot]:
    hall, present, spots = game.hall, visitors(state, view.names), []
    for place in hall.beside if choices else hall.rooms:
        label = place
        if place in hall.rooms:
            label = sentence_case(place_name(place))
            if held := contents(game, state, place, view.names):
                label += f": {held}"
        if place in present:
            label = f"{label.rstrip('.')}. Here: {', '.join(present[place])}."
        attempts = (choices.at.get(place) or choices.wrong_click(place)) if choices else ()
        tone = choices.tone_at(place) if choices else "quiet"
        for x, y, width, height in layout.areas(hall, place):
            spots.append(Spot(x, y, attempts, label, width, height, tone))
    return spots


def _prompt(game: SwagConRules, state: Convention) -> str:
    if state.outcome or state.phase == "over":
        return ""
    if state.on_offer:
        return f"Collect {prize(game, state, state.on_offer)} now, or play on and leave it."
    if state.phase == "set":
        return f"Choose a face for the next {game.die_to_set(state).name} die."
    if state.phase == "roll":
        roll = "Repeat the roll" if state.repeat else "Roll the dice"
        return f"{roll}, or use swag first." if any(game.legal_uses(state)) else f"{roll}."
    if state.phase == "end":
        return "Use more swag, or end the turn."
    steps = state.pawn_steps if state.phase == "pawn" else state.crowd_steps
    if not steps:
        return f"Your {state.phase} has no steps left. Use swag, or stop it."
    if state.inside:
        return f"Your pawn is passing through, with {count(steps, 'step')}. Click a lit place."
    if state.phase == "pawn":
        return f"Your pawn has {count(steps, 'step')}. Click a lit square or booth, or stop."
    return f"Your crowd has {count(steps, 'step')}. Click a lit place for one half of it, or stop."


def _panels(game: SwagConRules, state: Convention, view: View) -> list[Panel]:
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


def _hand(game: SwagConRules, state: Convention, view: View, choices: Choices | None) -> list[Card]:
    if view.seat is None:
        return []
    cards = []
    for key, face_up in state.hands[view.seat].items():
        kind = game.swag[key]
        attempts = choices.card(kind) if choices else []
        note = _note(game, state, view.seat, kind)
        if choices and kind.phases and face_up and key not in choices.uses:
            note = "" if attempts else "There is nothing to use it on now."  # the refusal says why
        cards.append(Card(kind.name, kind.text, art.chit(kind), attempts, note, not face_up))
    return sorted(cards, key=lambda card: card.spent)


def _note(game: SwagConRules, state: Convention, seat: int, kind: Swag) -> str:
    key, own_turn = kind.key, seat == state.seat
    if key in game.switched_off:
        return "Switched off in this game."
    if not state.hands[seat][key]:
        return "Used. It still scores." if game.used_swag_scores else "Used. It scores nothing."
    if kind.reusable and own_turn and key in state.played:
        again = key != BATTERY and spend(game, state, state.played, key)
        return "The Battery allows one more use." if again else "Used in this turn."
    if key in STEP_KINDS:
        return "Works by itself when your pawn's route needs it."
    if key == BATTERY:
        return "Works by itself when you use a kind twice."
    if not kind.phases:
        return "Never played."
    return "Once a turn." if kind.reusable else "Single use."
