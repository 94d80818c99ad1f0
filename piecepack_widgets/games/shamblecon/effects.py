"""Shamble-Con's set-up, and what each move does."""

from collections.abc import Mapping
from math import ceil

from piecepack_widgets import Move, Outcome, Referee
from piecepack_widgets.kit import draw, listing, pass_turn, random_seat, step

from . import pieces
from . import rulebook as book
from .art import die
from .board import CARD_TYPES
from .pieces import add, can_rise, fell_zombie, set_lying, standing_zombies
from .state import (
    FACES,
    Attempt,
    Convention,
    EndActions,
    EndTurn,
    Go,
    Knock,
    Lay,
    PawnMove,
    Raise,
    ShambleGame,
    Stand,
)


def setup(game: ShambleGame, ref: Referee) -> Convention:
    hall, seats = game.hall, range(game.players)
    areas = len(hall.rooms) - len(hall.starts)
    ref.say(book.HALL, "The doors open on a hall of {n:large area}.", n=areas)
    ref.say(book.SETUP, "{n:zombie} fill every space but the starts.", n=hall.horde)
    stacks = [list(stack) for stack in hall.stacks]
    state = Convention(
        pawns=[[home] for home in game.homes],
        lying=[[False] for _ in seats],
        cards=[_deal_cards(stacks, seat, ref) for seat in seats],
        undealt=[card for stack in stacks for card in stack],
        done=[()] * game.players,
        wait=[0] * game.players,
        discs=(frozenset(),) * game.players,
        fallen={},
        room={},
        actions=[game.actions],
    )
    state.room = pieces.count_room(game, state)
    ref.say(book.CARDS, "Each player is dealt a company, a concession and a game room.")
    if game.secret_objectives:
        ref.say(book.SECRET_CARDS, "The cards stay secret.")
    else:
        for seat, cards in enumerate(state.cards):
            places = listing(hall.titles[card] for card in cards)
            ref.say(book.OPEN_CARDS, "{seat:name} holds {places}.", seat=seat, places=places)
    state.seat = state.first = random_seat(game, ref)
    ref.say(book.FIRST_PLAYER, "{seat:name} begins.", seat=state.seat)
    return state


def _deal_cards(stacks: list[list[str]], seat: int, ref: Referee) -> list[str]:
    asked, piles = "Which {kind} card has {seat:name}?", zip(stacks, CARD_TYPES, strict=True)
    return [draw(stack, ref, asked, kind=kind, seat=seat) for stack, kind in piles]


def apply(game: ShambleGame, state: Convention, move: Move, ref: Referee) -> None:
    if isinstance(move, PawnMove):
        state.actions[move.pawn - 1] -= 1
        _act(game, state, move, ref)
        if not (state.outcome or any(state.actions)):
            _begin_stand_ups(game, state, ref)
    elif isinstance(move, Raise):
        _raise(game, state, move.place, ref)
    elif isinstance(move, Attempt):
        _attempt(game, state, move.place, ref)
        _begin_stand_ups(game, state, ref)
    elif isinstance(move, EndActions):
        unused, state.actions = sum(state.actions), [0] * len(state.actions)
        ref.say(book.ACTION_ORDER, "{s:name} leaves {n:action} unused.", s=state.seat, n=unused)
        _begin_stand_ups(game, state, ref)
    elif isinstance(move, EndTurn):
        state.stand_ups = 0
        ref.say(book.ANY_ZOMBIE, "{seat:name} lets the other zombies lie.", seat=state.seat)
        _end_turn(game, state, ref)


def _act(game: ShambleGame, state: Convention, move: PawnMove, ref: Referee) -> None:
    seat = state.seat
    if isinstance(move, Knock):
        _knock(game, state, move.pawn, move.place, ref)
    elif isinstance(move, Go):
        _go(game, state, move.pawn, move.place, ref)
    elif isinstance(move, Lay):
        discs = state.discs
        state.discs = (*discs[:seat], discs[seat] | {move.place}, *discs[seat + 1 :])
        add(state.room, move.place, 1)
        told = "{seat:name} lays a disc at {place}, which now holds 3."
        ref.say(book.LAY_DISC, told, seat=seat, place=move.place)
    elif isinstance(move, Stand):
        set_lying(state, seat, move.pawn, False)
        ref.say(book.STAND, "{seat:name}'s pawn {pawn} stands up.", seat=seat, pawn=move.pawn)


# Knocking down.


@step
def knock_bonus(game: ShambleGame, state: Convention, pawn: int, target: str) -> int:
    """What is added to a pawn's knock-down roll, besides its helpers."""
    return game.knock_bonus


def _knock(game: ShambleGame, state: Convention, pawn: int, target: str, ref: Referee) -> None:
    seat, left = state.seat, (state.seat + 1) % game.players
    here, bonus = state.pawns[seat][pawn - 1], knock_bonus(game, state, pawn, target)
    helpers = _own_pawns(state, here, game._lying_pawns_help) - 1
    roll = ref.roll(die("pawn", game.start_numbers[seat]))
    zombie = ref.roll(die("zombie", game.start_numbers[left]))
    ref.say(
        book.HELPERS if helpers else book.KNOCK_BONUS if game.knock_bonus else book.KNOCK,
        "{seat:name}'s pawn {pawn} attacks at {place} and rolls {roll}{n?, with {n:helper}}"
        "{bonus?, with a bonus of {bonus}}. {left:name} rolls {zombie} for the zombie.",
        seat=seat,
        pawn=pawn,
        place=game.hall.titles[target],
        roll=roll,
        n=helpers,
        bonus=bonus,
        left=left,
        zombie=zombie,
    )
    total = roll + helpers + bonus
    if total >= zombie:
        fell_zombie(state, target)
    if total <= zombie:
        set_lying(state, seat, pawn, True)
    gist = "both fall" if total == zombie else f"the {'zombie' if total > zombie else 'pawn'} falls"
    ref.say(book.KNOCK, "{a} against {b}: {result}.", gist, a=total, b=zombie, result=gist)
    _check_fallen(game, state, seat, ref)


def _own_pawns(state: Convention, space: str, lying_too: bool) -> int:
    pawns, lying = state.pawns[state.seat], state.lying[state.seat]
    return (
        pawns.count(space) if lying_too else [*zip(pawns, lying, strict=True)].count((space, False))
    )


def fell_pawn(game: ShambleGame, state: Convention, seat: int, pawn: int, ref: Referee) -> None:
    """Knock any seat's pawn down. If it was the last one standing, they all go back."""
    set_lying(state, seat, pawn, True)
    _check_fallen(game, state, seat, ref)


def _check_fallen(game: ShambleGame, state: Convention, seat: int, ref: Referee) -> None:
    if not all(state.lying[seat]):
        return
    if game.return_at_turn_end:
        ref.say(book.LATE_RETURN, "{seat:name} has no pawn standing.", seat=seat)
        return
    _return(game, state, seat, ref, gist="sent back")
    if seat == state.seat and (unused := sum(state.actions)):
        ref.say(book.RETURN_AT_ONCE, "{seat:name} keeps {n:action}.", seat=seat, n=unused)


def _return(game: ShambleGame, state: Convention, seat: int, ref: Referee, gist: str = "") -> None:
    space, pawns = pieces.return_point(game, state, seat), state.pawns[seat]
    pawns[:], state.wait[seat] = [space] * len(pawns), 0
    crowded_out = [at + 1 for at in range(len(pawns)) if not _stands(state, seat, at + 1)]
    told = "With no pawn standing, {seat:name} goes back to {place}."
    ref.say(book.RETURN, told, gist, seat=seat, place=game.hall.titles[space])
    for pawn in crowded_out:
        _make_room(game, state, seat, pawn, ref)


def _stands(state: Convention, seat: int, pawn: int) -> bool:
    """Stand an arriving pawn up, if there is room."""
    if has_room := state.pawns[seat][pawn - 1] in state.room:
        set_lying(state, seat, pawn, False)
    return has_room


def _make_room(game: ShambleGame, state: Convention, seat: int, pawn: int, ref: Referee) -> None:
    whose = "" if seat == state.seat else "{seat:name}'s "
    if standing_zombies(game, state, space := state.pawns[seat][pawn - 1]):
        fell_zombie(state, space)
        set_lying(state, seat, pawn, False)
        told = f"A zombie falls to make room for {whose}pawn {pawn}."
    else:
        told = f"Other pawns leave no room, so {whose}pawn {pawn} lies."
    ref.say(book.MAKING_ROOM, told, seat=seat)


# Moving.


def _go(game: ShambleGame, state: Convention, pawn: int, there: str, ref: Referee) -> None:
    hall, seat = game.hall, state.seat
    here, state.pawns[seat][pawn - 1] = state.pawns[seat][pawn - 1], there
    add(state.room, here, 1)
    add(state.room, there, -1)
    if there not in hall.beside[here]:
        rule, story = book.DISC_LINES, "{s:name}'s pawn {n} follows its discs to {place}."
    elif there not in state.room and pieces.disc_owner(state, there) not in (None, seat):
        rule, story = book.SHARED_HOLES, "{s:name}'s pawn {n} uses a rival's hole at {place}."
    else:
        rule, story = book.MOVE, "{s:name}'s pawn {n} moves to {place}."
    ref.say(rule, story, s=seat, n=pawn, place=hall.titles[there])
    if pieces.has_won(game, state, seat):
        _win(state, seat, ref)


def move_pawns(
    game: ShambleGame, state: Convention, to: Mapping[tuple[int, int], str], ref: Referee
) -> None:
    """Put each (seat, pawn) in a space. All are lifted first, so that two can change places."""
    for seat, pawn in to:
        if seat not in range(game.players) or pawn - 1 not in range(len(state.pawns[seat])):
            raise ValueError(f"Seat {seat} has no pawn {pawn}. Seats count from 0, pawns from 1.")
    standing = [(seat, pawn) for seat, pawn in to if not state.lying[seat][pawn - 1]]
    for (seat, pawn), space in to.items():
        set_lying(state, seat, pawn, True)
        state.wait[seat] *= space == state.pawns[seat][pawn - 1]
        state.pawns[seat][pawn - 1] = game.hall.place(space)
    for seat, pawn in [each for each in standing if not _stands(state, *each)]:
        _make_room(game, state, seat, pawn, ref)
    for seat in dict.fromkeys(seat for seat, _ in to):
        if not state.outcome and pieces.has_won(game, state, seat):
            _win(state, seat, ref)
        elif not state.outcome:
            _check_fallen(game, state, seat, ref)


def _win(state: Convention, seat: int, ref: Referee) -> None:
    state.outcome = Outcome("win", (seat,), book.VICTORY)
    if any(state.lying[seat]):
        ref.say(book.LYING_WINNERS, "A pawn lying on the start is home too.")
    ref.say(book.VICTORY, "{seat:name} gets every pawn out, and wins.", seat=seat)


# Objectives.


@step
def waiting_time(game: ShambleGame, state: Convention, area: str, roll: int) -> int:
    """The turns that the seat to move will miss at an objective. It is rounded up, to 1 to 6."""
    return roll + standing_zombies(game, state, area) - _own_pawns(state, area, False)


def _attempt(game: ShambleGame, state: Convention, area: str, ref: Referee) -> None:
    seat, state.actions = state.seat, [0] * len(state.actions)
    roll = ref.roll(die("wait", game.start_numbers[seat]))
    state.wait[seat] = ceil(min(max(waiting_time(game, state, area, roll), FACES[0]), FACES[-1]))
    ref.say(
        book.WAIT,
        "{seat:name} attempts {place} and rolls {roll}. With {zombies:zombie} and {pawns:pawn} "
        "standing, the wait is {wait:turn}.",
        "miss {wait:turn}",
        seat=seat,
        place=game.hall.titles[area],
        roll=roll,
        zombies=standing_zombies(game, state, area),
        pawns=_own_pawns(state, area, False),
        wait=state.wait[seat],
    )


def _miss_turn(game: ShambleGame, state: Convention, ref: Referee) -> None:
    seat, titles = state.seat, game.hall.titles
    if left := state.wait[seat] - 1:
        state.wait[seat] = left
        ref.say(book.MISSED_TURNS, "{s:name} misses a turn, with {n} to go.", s=seat, n=left)
        return
    # The die stays until the large disc takes its place, so that the card stays in view.
    ref.say(book.MISSED_TURNS, "{seat:name} misses the last turn of the wait.", seat=seat)
    area, state.wait[seat] = state.pawns[seat][0], 0
    state.done[seat] += (area,)
    told = "{seat:name} completes {place}, and marks it with large disc {n}."
    ref.say(book.COMPLETION, told, seat=seat, place=titles[area], n=len(state.done[seat]))
    space = game.homes[seat] if game.new_pawn_at_start else area
    state.pawns[seat].append(space)
    state.lying[seat].append(True)
    state.actions.append(0)
    pawn = len(state.pawns[seat])
    has_room = _stands(state, seat, pawn)
    rule = book.NEW_PAWN_AT_START if game.new_pawn_at_start else book.NEW_PAWN
    ref.say(rule, "{s:name}'s pawn {n} appears at {place}.", s=seat, n=pawn, place=titles[space])
    if not has_room:
        _make_room(game, state, seat, pawn, ref)


# The end of a turn.


def _begin_stand_ups(game: ShambleGame, state: Convention, ref: Referee) -> None:
    allowed = game.stand_ups * len(state.pawns[state.seat])
    if allowed and can_rise(state):
        state.stand_ups = allowed
        ref.say(book.STAND_UPS, "{s:name} may stand up {n:zombie}.", s=state.seat, n=allowed)
    else:
        _end_turn(game, state, ref)


def _raise(game: ShambleGame, state: Convention, space: str, ref: Referee) -> None:
    add(state.fallen, space, -1)
    add(state.room, space, -1)
    state.stand_ups -= 1
    told = "{seat:name} stands a zombie up at {place}."
    ref.say(book.STAND_UPS, told, seat=state.seat, place=game.hall.titles[space])
    if not (state.stand_ups and can_rise(state)):
        _end_turn(game, state, ref)


def _end_turn(game: ShambleGame, state: Convention, ref: Referee) -> None:
    state.stand_ups = 0
    if game.return_at_turn_end and all(state.lying[state.seat]) and not state.wait[state.seat]:
        _return(game, state, state.seat, ref)
    while True:
        pass_turn(game, state)
        seat = state.seat
        state.actions = [0 if state.wait[seat] else game.actions] * len(state.pawns[seat])
        if not state.wait[seat]:
            break
        _miss_turn(game, state, ref)
    if all(state.lying[seat]):
        _return(game, state, seat, ref)
