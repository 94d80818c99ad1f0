"""What clicks on the hall and on cards try."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from piecepack_widgets import Action, Move, View
from piecepack_widgets.kit import Foresight, count, listing, ways

from . import art, legality
from .board import Lie, VendorHall, lie_name, place_name, room_entered
from .legality import Route
from .pieces import read_seat_and_word, read_shift
from .state import (
    COLLECT,
    END_TURN,
    MARKS,
    MOVES,
    ROLL,
    SEAT_OF,
    STOP_CROWD,
    STOP_PAWN,
    Convention,
    SetDie,
    Swag,
    SwagGame,
    Use,
    shift,
    targets_of,
    use,
    walk,
)
from .words import prize, prompt

_Tone = Literal["go", "pick", "quiet"]
_Routes = dict[Lie, tuple[Lie, ...]]
_Sight = Foresight[Convention]
_AFTERWARDS = ("glove", "key", "clock")  # a move makes these possible, so a click waits for them
_CLOSERS = {"pawn": (STOP_PAWN,), "crowd": (STOP_CROWD, END_TURN), "end": (END_TURN,)}
_trail = lru_cache(maxsize=2**13)(VendorHall.trail)
_steps = cache(lambda steps: count(steps, "step"))


class Selection(NamedTuple):
    """What the player has clicked so far."""

    card: str = ""  # the kind being aimed
    stepwise: bool = False  # whether a click only moves, and neither collects nor stops


class Choices:
    """The attempts at each place, the buttons and the prompt, for the seat to move."""

    def __init__(self, game: SwagGame, state: Convention, view: View) -> None:
        self.game, self.state, self.hall, self.names = game, state, game.hall, view.names
        selected = view.selected if isinstance(view.selected, Selection) else Selection()
        self.aimed, self.stepwise = selected
        self.mode = Selection(stepwise=True) if self.stepwise else None  # lasts for the turn
        self.at: dict[str, list[Action | Move]] = defaultdict(list)
        self.between: dict[Lie, list[Action]] = defaultdict(list)
        self.tones: dict[str, _Tone] = {}
        self.buttons: list[Action | Move] = []
        self.prompt = prompt(game, state, self.stepwise)
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for kind in () if state.inside else legality.ready_kinds(game, state):
            for target in legality.legal_targets(game, state, kind):
                self.uses[kind.key].append(Use(kind.key, target))
        self._closings: dict[Hashable, list[Move]] = {}
        self._sight = Foresight(game, state, trusting=True)
        # No house rule, and no added kind in the hand, has a say in what may be played.
        held = (game.swag[key] for key in state.hands[state.seat])
        self._is_plain = self._sight.trusts and all(kind._as_designed for kind in held)
        if self.aimed in self.uses:
            self._offer_card()
        else:
            self.aimed = ""
            self._offer_turn()
        if self.at or self.stepwise or state.phase == "pawn":
            label = "Whole moves" if self.stepwise else "Step by step"
            self.buttons.append(Action((), label, select=Selection(self.aimed, not self.stepwise)))

    def wrong_click(self, place: str) -> list[Move]:
        """The illegal move that a click on this place tries, so that its refusal can be shown."""
        state, hall = self.state, self.hall
        if self.aimed:
            return [use(self.aimed, place)] if self.aimed in ("rocket", "key") else []
        if state.phase != "crowd":
            is_here = place == state.pawns[state.seat] and place in hall.rooms
            return [COLLECT if is_here else walk(place)]
        return _wrong_shift(hall, state.crowds[state.seat], place)

    def card(self, kind: Swag) -> list[Action | Move]:
        """What a click on a card tries; an illegal move says why the card is of no use now."""
        game, state, key = self.game, self.state, kind.key
        uses = self.uses.get(key, [])
        if key == self.aimed:
            return [Action((), f"Put the {kind.name} back", select=self.mode)]
        if key == "coffee" and not self.stepwise:
            uses = uses[:1]  # the piece that is moving; the crowd's chance comes with its move
        is_alone = len(uses) == 1 and COLLECT not in self.use(uses[0]).moves
        if is_alone or (uses and not any(map(self.place_of, uses))):
            return [self.use(move) for move in uses]
        if uses:
            return [Action((), f"Use the {kind.name}", select=Selection(key, self.stepwise))]
        if not kind.phases:
            return []
        # An added kind is asked for its targets only in its own phases, as its author expects.
        asked = kind._as_designed or state.phase in kind.phases
        targets = list(targets_of(kind, game, state)) if asked else []
        tries = [use(key, target) for target in targets or [""]]
        return [*tries] if game.why_not(state, tries[0]) else []

    def place_of(self, move: Use) -> str:
        """Where on the board a use is clicked, if anywhere."""
        if move.kind == "magnet":
            return read_seat_and_word(move.target)[1]
        if move.target in self.hall.beside:
            return move.target
        owner = SEAT_OF.get(move.target.partition(" ")[0])
        return "" if owner is None else self.state.pawns[owner]

    def collects_swag(self, place: str) -> bool:
        game, state = self.game, self.state
        if self.stepwise or not legality.finds_swag(game, state, place):
            return False
        return not legality.why_not_take(game, state, state.booths[place])

    def may_collect_after(self, moves: list[Move]) -> bool:
        """Not in the same click, if a house rule then forbids it or has a move to offer."""
        if self.game._adds_moves:
            after = self._sight.after(*moves)
            if after is None or legality.added_moves(self.game, after):
                return False
        return not self._sight.refuses(*moves, COLLECT)

    def closed(self, moves: list[Move], alike: Hashable) -> list[Move]:
        """The moves, and those that then end the piece's move or the turn.

        Under the game's own rules, clicks that are `alike` end alike, so only one is tried out.
        """
        if self.stepwise:
            return moves
        alike = alike if self._is_plain else tuple(moves)
        if alike not in self._closings:
            self._closings[alike] = _closing(self.game, self.state, self._sight, moves)
        return moves + self._closings[alike]

    def use(self, move: Use) -> Action:
        state, kind = self.state, self.game.swag[move.kind]
        detail = self._detail(kind, move.target)
        label = f"{kind.name}: {detail}" if detail else f"Use the {kind.name}"
        action = Action([move], label, select=self.mode)
        if move.kind == "bullhorn":
            seat, lie = read_shift(move.target)
            action.piece = "crowd", seat
            action.preview = [art.crowd_piece(self.hall, seat, lie, ghost=True)]
            place = room_entered(state.crowds[seat], lie)
            collects = not self.stepwise and state.has_crowd_chit_for(seat, place)
        elif move.kind in ("magnet", "rocket", "key", "mask"):
            seat = read_seat_and_word(move.target)[0] if move.kind == "magnet" else state.seat
            place = self.place_of(move)
            action.piece, action.preview = ("pawn", seat), [art.ghost_pawn(self.hall, seat, place)]
            collects = self.collects_swag(place)
        else:
            return action
        if collects and seat == state.seat and self.may_collect_after([move]):
            action.moves = [move, COLLECT]
            action.label += f", and collect {prize(self.game, state, place)}"
        elif move.kind == "key":
            action.moves = self.closed([move], move)
        return action

    def _detail(self, kind: Swag, target: str) -> str:
        first, *rest = target.split() or [""]
        who = self.names[SEAT_OF[first]] if first in MARKS[: len(self.names)] else ""
        last = self.game.swag.get(rest[-1] if rest else first)
        place = lie_name((rest[0], rest[-1]) if rest else (first, first))
        return kind._does.format(target=target, who=who, kind=last and last.name, place=place)

    def walk(self, route: Route, collects: bool, alike: Hashable) -> Action:
        state, places = self.state, route.places
        moves: list[Move] = list(map(walk, places))
        label, cost = f"Walk to {place_name(places[-1])}", _steps(len(places))
        if collects := collects and self.may_collect_after(moves):
            label += f" and collect {prize(self.game, state, places[-1])}"
        if route.uses:
            helpers = (self.game.swag[key].name for key in dict.fromkeys(route.uses))
            cost += f", with the {listing(helpers)}"
        moves = [*moves, COLLECT] if collects else self.closed(moves, alike)
        trail, piece = _trail(self.hall, (state.pawns[state.seat], *places)), ("pawn", state.seat)
        return Action(moves, f"{label} ({cost})", select=self.mode, preview=trail, piece=piece)

    def offer_lies(self, seat: int, actions: Mapping[Lie, Action]) -> None:
        """A crowd is clicked between its halves. A click beside that, on one of the places, takes
        the first lie that covers the place. In a room it goes for a chit, and right in if it can.
        """
        best: dict[str, tuple[int, Action]] = {}
        for (one, other), action in actions.items():
            if one != other:
                self.between[one, other].append(action)
            merit = (one == other) + 2 * (
                one in self.state.crowd_booths and COLLECT in action.moves
            )
            if one not in best or merit > best[one][0]:
                best[one] = merit, action
            best.setdefault(other, (0, action))
        for place, (merit, action) in best.items():
            if merit or place not in self.state.crowds[seat]:
                self.at[place].append(action)
                if merit or place not in self.tones:
                    self.tones[place] = ("quiet", "go", "pick", "pick")[merit]

    # In the ordinary course of a turn.

    def _offer_turn(self) -> None:
        state = self.state
        chit = prize(self.game, state, state.on_offer)
        collect = self._button([COLLECT], f"Collect {chit}" if state.on_offer else "Collect")
        self.buttons += [
            collect,
            self._button([ROLL], "Repeat the roll" if state.repeat else "Roll"),
            self._button([STOP_PAWN], "Stop the pawn"),
            self._button([END_TURN], "End the turn"),
        ]
        if state.phase == "pawn":
            self._offer_walks()
        elif state.phase == "crowd":
            self._offer_shifts()
            held = (self.game.swag[key] for key, up in state.hands[state.seat].items() if up)
            if not self._is_plain or any("end" in kind.phases for kind in held):
                self.buttons.append(self._button([STOP_CROWD], "Stop the crowd"))
            if self._is_plain:
                self.buttons.append(self._button([STOP_CROWD, END_TURN], "End the turn"))
        elif state.phase == "set":
            faces = legality.die_to_set(self.game, state).faces
            self.buttons += [self._button([SetDie(n)], f"Set {n}") for n in faces]
        for move in (*self.uses.get("glove", ()), *self.uses.get("key", ())):
            self._offer_use(move)
        if state.on_offer:
            others = self.at[state.on_offer] if self.stepwise else []
            self.at[state.on_offer], self.tones[state.on_offer] = [collect, *others], "pick"

    def _button(self, moves: list[Move], label: str) -> Action:
        return Action(moves, label, select=self.mode)

    def _offer_use(self, move: Use) -> None:
        place = self.place_of(move)
        self.at[place].append(self.use(move))
        self.tones[place] = "pick"

    def _offer_walks(self) -> None:
        game, state, beside = self.game, self.state, self.hall.beside
        is_refused = None if self._sight.trusts else self._sight.refuses
        here, routes = state.pawns[state.seat], legality.pawn_routes(game, state, is_refused)
        taken = legality.in_pawns_way(self.hall, state, state.seat)
        bumped = {*state.pawns} if state.hands[state.seat].get("glove") else set()
        for place, route in routes.items():
            # A chit, a pawn to bump or a dead end makes a difference to what follows the walk.
            is_odd = state.has_swag_for(state.seat, place) or taken.issuperset(beside[place])
            is_odd = is_odd or not bumped.isdisjoint(beside[place])
            alike = place if is_odd else (len(route.places) == state.pawn_steps, route.uses)
            if collects := is_odd and self.collects_swag(place):
                self.tones[place] = "pick"
            if place != here or collects:
                self.at[place].append(self.walk(route, collects, alike))
        for there in (*beside[here], *self.hall.diagonals(here)):
            is_wanted = there not in routes or (self.stepwise and routes[there].places[1:])
            if is_wanted and game.why_not(state, walk(there)) is None:
                step = Action([walk(there)], f"Take one step, onto {there}", select=self.mode)
                step.piece, self.at[there] = ("pawn", state.seat), [step]

    def _offer_shifts(self) -> None:
        state, actions = self.state, {}
        routes, collecting = _crowd_routes(self.hall, state, self._sight)
        if self.stepwise:
            collecting = {}
        for lie in collecting | routes:
            route = collecting.get(lie) or routes[lie]
            moves: list[Move] = list(map(shift, route))
            label = f"Move the crowd to {lie_name(lie)}"
            if lie in collecting and self.may_collect_after(moves):
                moves.append(COLLECT)
                label += ", and collect a crowd chit"
            has_chit = state.has_crowd_chit_for(state.seat, lie[0]) and lie not in collecting
            alike = lie if has_chit else (len(route) == state.crowd_steps, lie in collecting)
            actions[lie] = Action(
                self.closed(moves, alike),
                f"{label} ({_steps(len(route))})",
                select=self.mode,
                preview=[art.crowd_piece(self.hall, state.seat, lie, ghost=True)],
                piece=("crowd", state.seat),
            )
        self.offer_lies(state.seat, actions)

    # Once a card has been picked up.

    def _offer_card(self) -> None:
        key = self.aimed
        pushes: dict[int, dict[Lie, Action]] = defaultdict(dict)
        for move in self.uses[key]:
            if key == "bullhorn":
                seat, lie = read_shift(move.target)
                pushes[seat][lie] = self.use(move)
            elif self.place_of(move):
                self._offer_use(move)
            else:
                self.buttons.append(self.use(move))
        for seat, actions in pushes.items():
            self.offer_lies(seat, actions)
        kind = self.game.swag[key]
        how = "Click a dot where it goes." if pushes else "Click a lit place."
        self.prompt = f"{kind.name}: {kind.text} {how if self.at else 'Choose a button.'}"
        self.buttons.append(self._button([], "Cancel"))


@lru_cache(maxsize=2**14)
def _wrong_shift(hall: VendorHall, own: Lie, place: str) -> list[Move]:
    lie = next((lie for lie in hall.crowd_steps[own] if place in lie), (place, place))
    return [] if place in own else [shift(lie)]  # people click a piece to pick it up


def _closing(game: SwagGame, state: Convention, sight: _Sight, moves: list[Move]) -> list[Move]:
    """What ends this phase after the moves, as far as it passes over nothing worth a look."""

    def is_worth_a_look(after: Convention, move: Move) -> bool:
        # Other swag does as much before a move as after it, or still works in the next phase.
        if type(move) is Use:
            is_new = move.kind in _AFTERWARDS or not game.swag[move.kind]._as_designed
            is_new |= move.kind == "bullhorn" and after.crowd_chits != state.crowd_chits
        else:
            is_new = type(move) not in MOVES
        return is_new and game.why_not(after, move) is None

    closing: list[Move] = []
    for closer in _CLOSERS[state.phase]:
        # It waits even at a chit that is refused, so that the player learns why.
        if (after := sight.after(*moves, *closing)) is None or after.on_offer:
            break
        if any(is_worth_a_look(after, move) for move in game.candidates(after)):
            break
        closing += [closer] * (game.why_not(after, closer) is None)
    return closing


def _crowd_routes(hall: VendorHall, state: Convention, sight: _Sight) -> tuple[_Routes, _Routes]:
    """The shortest way to each lie, and to each with a last step that reaches a crowd chit."""
    seat, taken = state.seat, legality.in_crowds_way(hall, state, state.seat)

    def onward(lie: Lie) -> Iterable[Lie]:
        return filter(taken.isdisjoint, hall.crowd_steps[lie])

    start, steps = state.crowds[seat], state.crowd_steps
    found = ways(start, onward, steps, lambda way: sight.refuses(*map(shift, way[1:])))
    routes, collecting = {lie: way[1:] for lie, way in found.items()}, _Routes()
    for here, route in ({start: ()} | routes).items():
        for there in onward(here) if len(route) < steps else ():
            has_chit = state.has_crowd_chit_for(seat, room_entered(here, there))
            if has_chit and not sight.refuses(*map(shift, route), shift(there)):
                collecting.setdefault(there, (*route, there))
    return routes, collecting
