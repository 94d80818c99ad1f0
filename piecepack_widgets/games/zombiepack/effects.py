"""ZombiePack's set-up, and what each move does."""

from math import ceil, inf

from piecepack_widgets import Move, Outcome, Referee
from piecepack_widgets.kit import Ground, Square, draw, pass_turn, step
from piecepack_widgets.kit.piecepack import TILES, Tile, die

from . import rulebook as book
from .board import exit_guards, lay, tile_at, tile_squares
from .pieces import beat, deploy, hunt, spawn, strength
from .state import (
    CORNERS,
    EXIT_TILE,
    PAWN_SUITS,
    Fight,
    LoseSun,
    Roll,
    SpendArms,
    Start,
    Step,
    Stop,
    Town,
    ZombieGame,
)

_MOVE_DICE = [die(suit, "steps") for suit in PAWN_SUITS]
_FIGHT_DICE = [die(suit, "fight") for suit in PAWN_SUITS]
_HOW_MANY, _HOW_FAR = die("moons", "how many"), die("crowns", "how far")
_ORDINARY_TILES = [tile for tile in TILES if tile != EXIT_TILE]
_SAFE = "no attack"


def setup(game: ZombieGame, ref: Referee) -> Town:
    state = Town(
        tiles={},
        ground=Ground(),
        unseen=[*_ORDINARY_TILES],
        first_stack=game.stack_size - 1,
        second_stack=game.stack_size + 1,
        zombies={},
        pool=list(range(game.zombies)),
        pawns=[None] * game.players,
        health=[game.health] * game.players,
        arms=[game.arms] * game.players,
    )
    lay(state, (0, 0), None)
    ref.say(book.SETUP, "The start tile is laid. The exit is somewhere in the second stack.")
    if game.treehouse:
        ref.say(book.PYRAMIDS, "Pyramids keep count of health and arms.")
    return state


def apply(game: ZombieGame, state: Town, move: Move, ref: Referee) -> None:
    seat = state.seat
    if isinstance(move, Step):
        _step(game, state, move if type(move) is Step else Step(move.dx, move.dy), ref)
    elif isinstance(move, Roll):
        state.steps = ref.roll(_MOVE_DICE[seat])
        told = "{seat:name} rolls {n?{n:step}|a null, and is distracted}."
        ref.say(book.ROLL, told, "{n:step}", seat=seat, n=state.steps)
    elif isinstance(move, Fight):
        _fight(game, state, ref)
    elif isinstance(move, Stop):
        spare, state.steps = state.steps, 0
        ref.say(book.STOP, "{seat:name} stops with {n:step} to spare.", seat=seat, n=spare)
    elif isinstance(move, SpendArms):
        state.arms[seat] -= state.shortfall
        _beat_zombie(game, state)
        told = "{seat:name} spends {n:arms coin} and beats the zombie."
        ref.say(book.SHORTFALL, told, seat=seat, n=state.shortfall)
    elif isinstance(move, LoseSun):
        state.phase = "fight"
        wound(game, state, ref)
    elif isinstance(move, Start):
        _place(game, state, move, ref)
        return
    if state.phase != "missed" and not state.outcome:
        carry_on(game, state, ref)


def _place(game: ZombieGame, state: Town, move: Start, ref: Referee) -> None:
    seat = state.seat
    state.pawns[seat] = CORNERS[move.corner]
    ref.say(book.START_TILE, "{seat:name} starts in the {at}.", seat=seat, at=move.corner)
    state.seat = (seat + 1) % game.players
    if not state.seat:
        state.phase = "roll"


# Moving and exploring.


def _step(game: ZombieGame, state: Town, way: Step, ref: Referee) -> None:
    seat = state.seat
    x, y = origin = state.pawn
    state.pawns[seat] = square = (x + way.dx, y + way.dy)
    state.steps -= 1
    if square not in state.ground:
        _explore(game, state, origin, way, ref)
    elif square in state.zombies:
        ref.say(book.FIGHT, "{seat:name} steps {way} onto a zombie.", seat=seat, way=way)
    else:
        ref.say(book.STEP, "{seat:name} steps {way}.", seat=seat, way=way)


def _explore(game: ZombieGame, state: Town, origin: Square, way: Step, ref: Referee) -> None:
    seat = state.seat
    x, y = square = origin[0] + way.dx, origin[1] + way.dy
    tile = _draw(state, ref)
    lay(state, square, tile)
    if tile == EXIT_TILE:
        state.exit = tile_at(square)
        told = "{seat:name} steps {way} and draws the ace of arms: the exit!"
        ref.say(book.EXIT, told, "the exit", seat=seat, way=way)
    else:
        told = "{seat:name} steps {way} and draws the {tile}."
        ref.say(book.EXPLORE, told, seat=seat, way=way, tile=tile)

    if tile.suit == "suns" and state.health[seat] < game.health:
        state.health[seat] += 1
        ref.say(book.SUPPLIES, "{seat:name} regains a sun coin.", seat=seat)
    elif tile.suit == "arms" and state.arms[seat] < game.arms:
        state.arms[seat] += 1
        ref.say(book.SUPPLIES, "{seat:name} finds an arms coin.", seat=seat)

    side = (x, y ^ 1) if way.dx else (x ^ 1, y)
    around = [(x + way.dx, y + way.dy), side, (side[0] + way.dx, side[1] + way.dy)]
    due = int(min(max(spawn(game, state, tile), 0), len(around)))
    placed = deploy(state, around[:due])
    if placed < due:
        told = "The tile calls for {due:zombie}, but the pool {n?has only {n}|is empty}."
        ref.say(book.POOL, told, "{n:zombie}", due=due, n=placed)
    else:
        rule = book.EXIT_EFFECTS if tile == EXIT_TILE else book.SPAWN
        ref.say(rule, "The tile brings {n?{n:zombie}|no zombie}.", "{n:zombie}", n=placed)

    if tile == EXIT_TILE:
        placed = deploy(state, tile_squares(origin))
        told = "The tile behind fills with {n:zombie}." if placed else "No zombie comes behind."
        ref.say(book.EXIT, told, n=placed)


def _draw(state: Town, ref: Referee) -> Tile:
    if state.first_stack:
        state.first_stack -= 1
        return draw(state.unseen, ref)
    state.second_stack -= 1
    if state.exit:
        return draw(state.unseen, ref)
    # The exit is as likely to be this tile as to be any one of those under it.
    weights = [len(state.unseen), *[state.second_stack] * len(state.unseen)]
    if (tile := ref.pick([EXIT_TILE, *state.unseen], weights)) != EXIT_TILE:
        state.unseen.remove(tile)
    return tile


# Fighting.


def _fight(game: ZombieGame, state: Town, ref: Referee) -> None:
    seat = state.seat
    roll = ref.roll(_FIGHT_DICE[seat])
    gap = strength(game, state, state.zombies[state.pawn]) - roll
    state.shortfall = short = 0 if gap <= 0 else gap if gap == inf else ceil(gap)  # whole coins
    if not short:
        _beat_zombie(game, state)
        told = "{seat:name} rolls {roll} and beats the zombie."
        ref.say(book.FIGHT, told, "beat it", seat=seat, roll=roll)
    elif short <= state.arms[seat]:
        state.phase = "missed"
        told = "{seat:name} rolls {roll} and misses by {n}."
        ref.say(book.MISS, told, "miss, but can spend arms", seat=seat, roll=roll, n=short)
    else:
        told = "{seat:name} rolls {roll} and misses by {n}, with too few arms to make it up."
        ref.say(book.SHORTFALL, told, "miss", seat=seat, roll=roll, n=short)
        wound(game, state, ref)


def _beat_zombie(game: ZombieGame, state: Town) -> None:
    beat(game, state, state.pawn)
    state.phase = "walk"


@step
def wound(game: ZombieGame, state: Town, ref: Referee) -> None:
    """The seat that is fighting loses a sun coin, and fights on or dies."""
    seat = state.seat
    state.health[seat] = max(state.health[seat] - 1, 0)  # a house rule may have taken some already
    state.phase = "fight"
    if state.health[seat]:
        told = "{seat:name} loses a sun coin{fights? and must roll again}."
        ref.say(book.MISS, told, "lose a sun", seat=seat, fights=state.pawns[seat] in state.zombies)
        return
    state.pawns[seat] = None
    state.steps = 0
    ref.say(book.DEATH, "{seat:name} loses the last sun coin and dies.", "die", seat=seat)
    if game.cooperative:
        state.outcome = Outcome("loss", (), book.TOGETHER)
        ref.say(book.TOGETHER, "Not everyone can escape now. The zombies win.")
    elif not any(state.pawns):
        state.outcome = Outcome("loss", (), book.DEATH)
        ref.say(book.DEATH, "Nobody is left. The zombies win.")


# The rest of the turn.


def carry_on(game: ZombieGame, state: Town, ref: Referee) -> None:
    """Run the turn forward to the next decision."""
    if not state.zombies.keys().isdisjoint(state.pawns):
        _start_fight(game, state, ref)
    elif state.steps:
        state.phase = "walk"
    elif state.zombies_moved:
        _next_turn(game, state, ref)
    else:
        _move_zombies(game, state, ref)
        carry_on(game, state, ref)


def _start_fight(game: ZombieGame, state: Town, ref: Referee) -> None:
    for turns in range(game.players):
        seat = (state.active + turns) % game.players
        if state.pawns[seat] in state.zombies:
            is_new = state.phase != "fight" or seat != state.seat
            state.seat, state.phase = seat, "fight"
            if is_new and state.zombies_moved:
                shared = state.pawns.count(state.pawns[seat]) > 1
                rule = book.SHARING if shared else book.SURROUND
                ref.say(rule, "A zombie attacks {seat:name}.", "{seat:name} attacked", seat=seat)
            return


def _move_zombies(game: ZombieGame, state: Town, ref: Referee) -> None:
    state.zombies_moved = True
    many, far = ref.roll(_HOW_MANY), ref.roll(_HOW_FAR)
    if not state.zombies:
        ref.say(book.HORDE, "The zombie dice are rolled, but the town has no zombies.", _SAFE)
    elif not (many and far):
        ref.say(book.HORDE, "A zombie die shows a null, so no zombie moves.", _SAFE)
    else:
        told = "The zombie dice: {many:zombie} may move {far:step}."
        ref.say(book.HORDE_TIMING, told, many=many, far=far)
        moved = hunt(game, state, many, far)
        gist = _SAFE if state.zombies.keys().isdisjoint(state.pawns) else ""
        ref.say(book.HUNT, "{n:zombie shambles|zombies shamble} closer.", gist, n=moved)


@step
def pass_on(game: ZombieGame, state: Town, ref: Referee) -> None:
    """The turn of `state.seat` is over. Give that to the next seat with a pawn in the town."""
    pass_turn(game, state, () if all(state.pawns) else _gone(state))


def _gone(state: Town) -> list[int]:
    return [seat for seat, pawn in enumerate(state.pawns) if not pawn]


def _next_turn(game: ZombieGame, state: Town, ref: Referee) -> None:
    while not state.outcome:
        state.seat = state.active
        pass_on(game, state, ref)
        if state.outcome:
            return
        if not state.pawns[state.seat]:  # a house rule has given the turn to one who is gone
            pass_turn(game, state, _gone(state))
        state.active, state.phase, state.zombies_moved = state.seat, "roll", False
        if not state.exit or tile_at(state.pawn) != state.exit:
            return
        if exit_guards(state):
            told = "{seat:name} is on the exit, but it is not clear of zombies."
            ref.say(book.EMPTY_EXIT, told, seat=state.seat)
            return
        _escape(game, state, ref)


def _escape(game: ZombieGame, state: Town, ref: Referee) -> None:
    seat = state.seat
    state.escaped += (seat,)
    together = game.cooperative and game.players > 1
    if together:
        state.pawns[seat] = None
    else:
        state.outcome = Outcome("win", (seat,), book.ESCAPE)
    told = "{seat:name} begins the turn on a clear exit, and escapes!"
    ref.say(book.ESCAPE, told, "{seat:name} escapes", seat=seat)
    if game.players > 1 and not together:
        ref.say(book.RACE, "{seat:name} is the first out, and wins.", seat=seat)
    elif together and not any(state.pawns):
        state.outcome = Outcome("shared", tuple(range(game.players)), book.TOGETHER)
        ref.say(book.TOGETHER, "Everyone has escaped.")
