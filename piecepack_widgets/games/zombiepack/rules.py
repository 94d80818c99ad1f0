"""ZombiePack's rules in action."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ...engine.chance import Referee
from ...engine.game import Game
from ...engine.options import option
from ...engine.rules import Outcome, Refusal
from ...engine.state import Move
from ...parts.piecepack import TILES, Tile, die
from ...parts.squares import Square
from . import rulebook as book
from . import town
from .horde import hunt
from .town import (
    CORNERS,
    EXIT_TILE,
    Fight,
    LoseSun,
    Roll,
    SpendArms,
    Start,
    Step,
    Stop,
    Town,
    pawn_of,
    squares_of,
    tile_at,
)

PAWN_SUITS = ("suns", "arms", "crowns")
_MOVE_DICE = [die(suit, "steps") for suit in PAWN_SUITS]
_FIGHT_DICE = [die(suit, "fight") for suit in PAWN_SUITS]
_HOW_MANY, _HOW_FAR = die("moons", "how many"), die("crowns", "how far")
_SAFE = "no attack"

_OFFERED: dict[str, tuple[Move, ...]] = {
    "place": town.STARTS,
    "roll": (town.ROLL,),
    "walk": (*town.STEPS, town.STOP),
    "fight": (town.FIGHT,),
    "missed": (town.SPEND_ARMS, town.LOSE_SUN),
}
_PHASE_OF = {type(move): phase for phase, moves in _OFFERED.items() for move in moves}
_FIRST_THINGS_FIRST = {
    "place": (book.START_TILE, "First choose a square on the start tile."),
    "roll": (book.ROLL, "Roll for your steps first."),
    "walk": (book.ROLL, "You have rolled, and there is no fight. Take your steps."),
    "fight": (book.FIGHT, "A zombie is on your square. Roll to fight it first."),
    "missed": (book.MISS, "You missed. First spend arms or lose a sun coin."),
}


class ZombiePackRules(Game[Town]):
    players: int = option(1, "How many play. Three need the Treehouse variant.", 1, 3)
    treehouse: bool = option(False, "The designer's variant, with pyramids and 24 zombies.")
    zombies: int = option(None, "Zombie coins in the pool: 12, or 24 with Treehouse.", 0, 48)
    health: int = option(3, "Sun coins at the start, and the most you can hold.", 1, 6)
    arms: int = option(3, "Arms coins at the start, and the most you can hold.", 0, 6)
    target: int = option(3, "The roll that beats a zombie.", 1, 5)
    stack_size: int = option(8, "Tiles in each stack before the exit goes in.", 1, 11)
    max_spawn: int = option(3, "The most zombies on a new tile.", 0, 3)
    exact_movement: bool = option(False, "The whole roll must be used.")
    recycle_zombies: bool = option(True, "Beaten zombies return to the pool.")
    cooperative: bool = option(False, "Everyone must escape, and one death loses for all.")

    rules = book.RULES

    def settle(self) -> Mapping[str, object]:
        if self.players == 3 and not self.treehouse:
            raise ValueError("players must be 1 or 2, or 3 with treehouse=True.")
        return {"zombies": 24 if self.treehouse else 12} if self.zombies is None else {}

    @property
    def has_company(self) -> bool:
        return self.players > 1

    @property
    def is_race(self) -> bool:
        return self.has_company and not self.cooperative

    @property
    def tiles_dealt(self) -> int:
        return 2 * self.stack_size

    @property
    def escaping_in_words(self) -> str:
        return "escape" if self.cooperative else "escape, and win,"

    @property
    def death_in_words(self) -> str:
        if self.cooperative or not self.has_company:
            return "The game is then lost."
        return "The others must still escape, and if nobody is left the game is lost."

    @property
    def pool_in_words(self) -> str:
        fate = "goes back to the pool" if self.recycle_zombies else "leaves the game"
        return f"A beaten zombie's coin {fate}."

    def setup(self, ref: Referee) -> Town:
        state = Town(
            tiles={},
            ground=frozenset(),
            unseen=[tile for tile in TILES if tile != EXIT_TILE],
            first_stack=self.stack_size - 1,
            second_stack=self.stack_size + 1,
            zombies={},
            pool=list(range(self.zombies)),
            pawns=[None] * self.players,
            health=[self.health] * self.players,
            arms=[self.arms] * self.players,
        )
        town.lay(state, (0, 0), None)
        ref.say(book.SETUP, "The start tile is laid. The exit is somewhere in the second stack.")
        if self.treehouse:
            ref.say(book.PYRAMIDS, "Pyramids keep count of health and arms.")
        return state

    def candidates(self, state: Town) -> Iterable[Move]:
        return _OFFERED[state.phase]

    def why_not(self, state: Town, move: Move) -> Refusal | None:
        if _PHASE_OF.get(type(move), state.phase) != state.phase:
            rule, reminder = _FIRST_THINGS_FIRST[state.phase]
            return rule.refuse(reminder)
        if isinstance(move, Step):
            return self._why_not_step(state, move)
        if isinstance(move, Stop) and self.exact_movement:
            return book.EXACT.refuse("You still have {n:step} to take.", n=state.steps)
        return None

    def _why_not_step(self, state: Town, step: Step) -> Refusal | None:
        x, y = pawn = pawn_of(state, state.seat)
        square = (x + step.dx, y + step.dy)
        if square not in state.ground and not town.tiles_left(state):
            return book.WALLS.refuse("No tile is left to lay there.")
        if abs(step.dx) + abs(step.dy) == 1:
            return None
        away = town.distances(state.ground, (pawn,)).get(square, abs(step.dx) + abs(step.dy))
        if abs(step.dx) == abs(step.dy) == 1:
            return book.STEP.refuse("You cannot step diagonally.")
        if away > state.steps:
            return book.ROLL.refuse(
                "That is {away:step} away, and you have {n}.", away=away, n=state.steps
            )
        if square not in state.ground:
            return book.LAYING.refuse("No tile is there yet. Step off an edge to lay one.")
        return book.STEP.refuse("Go one square at a time.")

    def apply(self, state: Town, move: Move, ref: Referee) -> None:
        seat = state.seat
        if isinstance(move, Step):
            self._step(state, move, ref)
        elif isinstance(move, Roll):
            state.steps = ref.roll(_MOVE_DICE[seat])
            told = "rolls {n:step}." if state.steps else "rolls a null, and is distracted."
            ref.say(book.ROLL, "{seat:name} " + told, "{n:step}", seat=seat, n=state.steps)
        elif isinstance(move, Stop):
            spare, state.steps = state.steps, 0
            ref.say(book.STOP, "{seat:name} stops with {n:step} to spare.", seat=seat, n=spare)
        elif isinstance(move, Fight):
            self._fight(state, ref)
        elif isinstance(move, SpendArms):
            state.arms[seat] -= state.shortfall
            self._beat_zombie(state)
            ref.say(
                book.SHORTFALL,
                "{seat:name} spends {n:arms coin} and beats the zombie.",
                seat=seat,
                n=state.shortfall,
            )
        elif isinstance(move, LoseSun):
            self._lose_sun(state, ref)
        elif isinstance(move, Start):
            self._place(state, move, ref)
            return
        if state.phase != "missed" and not state.outcome:
            self._carry_on(state, ref)

    def _place(self, state: Town, move: Start, ref: Referee) -> None:
        seat = state.seat
        state.pawns[seat] = CORNERS[move.corner]
        ref.say(book.START_TILE, "{seat:name} starts in the {at}.", seat=seat, at=move.corner)
        state.seat = (seat + 1) % self.players
        if not state.seat:
            state.phase = "roll"

    # Moving and exploring.

    def _step(self, state: Town, step: Step, ref: Referee) -> None:
        seat = state.seat
        x, y = origin = pawn_of(state, seat)
        state.pawns[seat] = square = (x + step.dx, y + step.dy)
        state.steps -= 1
        if square not in state.ground:
            self._explore(state, origin, step, ref)
        elif square in state.zombies:
            ref.say(book.FIGHT, "{seat:name} steps {way} onto a zombie.", seat=seat, way=step)
        else:
            ref.say(book.STEP, "{seat:name} steps {way}.", seat=seat, way=step)

    def _explore(self, state: Town, origin: Square, step: Step, ref: Referee) -> None:
        seat = state.seat
        x, y = square = pawn_of(state, seat)
        tile = self._draw(state, ref)
        town.lay(state, tile_at(square), tile)
        if tile == EXIT_TILE:
            state.exit = tile_at(square)
            told = "{seat:name} steps {way} and draws the ace of arms: the exit!"
            ref.say(book.EXIT, told, "the exit", seat=seat, way=step)
        else:
            told = "{seat:name} steps {way} and draws the {tile}."
            ref.say(book.EXPLORE, told, seat=seat, way=step, tile=tile)

        if tile.suit == "suns" and state.health[seat] < self.health:
            state.health[seat] += 1
            ref.say(book.SUPPLIES, "{seat:name} regains a sun coin.", seat=seat)
        elif tile.suit == "arms" and state.arms[seat] < self.arms:
            state.arms[seat] += 1
            ref.say(book.SUPPLIES, "{seat:name} finds an arms coin.", seat=seat)

        side = (x, y ^ 1) if step.dx else (x ^ 1, y)
        around = [(x + step.dx, y + step.dy), side, (side[0] + step.dx, side[1] + step.dy)]
        due = min(tile.rank, self.max_spawn)
        placed = town.deploy(state, around[:due])
        if placed < due:
            told = "The tile calls for {due:zombie}, but the pool "
            told += "has only {n}." if placed else "is empty."
            ref.say(book.POOL, told, "{n:zombie}", due=due, n=placed)
        else:
            told = "The tile brings {n:zombie}." if placed else "The tile brings no zombie."
            rule = book.EXIT_EFFECTS if tile == EXIT_TILE else book.SPAWN
            ref.say(rule, told, "{n:zombie}", n=placed)

        if tile == EXIT_TILE:
            placed = town.deploy(state, squares_of(tile_at(origin)))
            told = "The tile behind fills with {n:zombie}." if placed else "No zombie comes behind."
            ref.say(book.EXIT, told, n=placed)

    def _draw(self, state: Town, ref: Referee) -> Tile:
        unseen = state.unseen
        if state.first_stack:
            state.first_stack -= 1
            tile = ref.pick(unseen)
        else:
            state.second_stack -= 1
            if state.exit:
                tile = ref.pick(unseen)
            else:  # the exit is as likely to be this tile as to be any one of those under it
                weights = [len(unseen), *[state.second_stack] * len(unseen)]
                tile = ref.pick([EXIT_TILE, *unseen], weights)
        if tile != EXIT_TILE:
            unseen.remove(tile)
        return tile

    # Fighting.

    def _fight(self, state: Town, ref: Referee) -> None:
        seat = state.seat
        roll = ref.roll(_FIGHT_DICE[seat])
        state.shortfall = short = max(self.target - roll, 0)
        if not short:
            self._beat_zombie(state)
            told = "{seat:name} rolls {roll} and beats the zombie."
            ref.say(book.FIGHT, told, "beat it", seat=seat, roll=roll)
        elif short <= state.arms[seat]:
            state.phase = "missed"
            told = "{seat:name} rolls {roll} and misses by {n}."
            ref.say(book.MISS, told, "miss, but can spend arms", seat=seat, roll=roll, n=short)
        else:
            told = "{seat:name} rolls {roll} and misses by {n}, with too few arms to make it up."
            ref.say(book.SHORTFALL, told, "miss", seat=seat, roll=roll, n=short)
            self._lose_sun(state, ref)

    def _beat_zombie(self, state: Town) -> None:
        coin = state.zombies.pop(pawn_of(state, state.seat))
        state.beaten += 1
        state.phase = "walk"
        if self.recycle_zombies:
            state.pool.append(coin)

    def _lose_sun(self, state: Town, ref: Referee) -> None:
        seat = state.seat
        state.health[seat] -= 1
        state.phase = "fight"
        if state.health[seat]:
            told = "{seat:name} loses a sun coin and must roll again."
            ref.say(book.MISS, told, "lose a sun", seat=seat)
            return
        state.pawns[seat] = None
        state.steps = 0
        ref.say(book.DEATH, "{seat:name} loses the last sun coin and dies.", "die", seat=seat)
        if self.cooperative:
            state.outcome = Outcome("loss", (), book.TOGETHER)
            ref.say(book.TOGETHER, "Not everyone can escape now. The zombies win.")
        elif not any(state.pawns):
            state.outcome = Outcome("loss", (), book.DEATH)
            ref.say(book.DEATH, "Nobody is left. The zombies win.")

    # The rest of the turn.

    def _carry_on(self, state: Town, ref: Referee) -> None:
        """Run the turn forward to the next decision."""
        if self._start_fight(state, ref):
            return
        if state.steps:
            state.phase = "walk"
            return
        if not state.zombies_moved:
            self._move_zombies(state, ref)
            if self._start_fight(state, ref):
                return
        self._next_turn(state, ref)

    def _start_fight(self, state: Town, ref: Referee) -> bool:
        for turns in range(self.players):
            seat = (state.active + turns) % self.players
            if state.pawns[seat] in state.zombies:
                is_new = state.phase != "fight" or seat != state.seat
                state.seat, state.phase = seat, "fight"
                if is_new and state.zombies_moved:
                    shared = state.pawns.count(state.pawns[seat]) > 1
                    rule = book.SHARING if shared else book.SURROUND
                    ref.say(
                        rule, "A zombie attacks {seat:name}.", "{seat:name} attacked", seat=seat
                    )
                return True
        return False

    def _move_zombies(self, state: Town, ref: Referee) -> None:
        state.zombies_moved = True
        many, far = ref.roll(_HOW_MANY), ref.roll(_HOW_FAR)
        if not state.zombies:
            ref.say(book.HORDE, "The zombie dice are rolled, but the town has no zombies.", _SAFE)
        elif not (many and far):
            ref.say(book.HORDE, "A zombie die shows a null, so no zombie moves.", _SAFE)
        else:
            told = "The zombie dice: {many:zombie} may move {far:step}."
            ref.say(book.HORDE_TIMING, told, many=many, far=far)
            moved = hunt(state, many, far)
            gist = _SAFE if state.zombies.keys().isdisjoint(state.pawns) else ""
            ref.say(book.HUNT, "{n:zombie shambles|zombies shamble} closer.", gist, n=moved)

    def _next_turn(self, state: Town, ref: Referee) -> None:
        while not state.outcome:
            state.seat = state.active = seat = (state.active + 1) % self.players
            state.phase, state.zombies_moved = "roll", False
            if not seat:
                state.round += 1
            pawn = state.pawns[seat]
            if pawn is None:
                continue
            if tile_at(pawn) != state.exit:
                return
            if town.exit_guards(state):
                told = "{seat:name} is on the exit, but it is not clear of zombies."
                ref.say(book.EMPTY_EXIT, told, seat=seat)
                return
            self._escape(state, ref)

    def _escape(self, state: Town, ref: Referee) -> None:
        seat = state.seat
        state.escaped += (seat,)
        together = self.cooperative and self.has_company
        if together:
            state.pawns[seat] = None
        else:
            state.outcome = Outcome("win", (seat,), book.ESCAPE)
        told = "{seat:name} begins the turn on a clear exit, and escapes!"
        ref.say(book.ESCAPE, told, "{seat:name} escapes", seat=seat)
        if self.is_race:
            ref.say(book.RACE, "{seat:name} is the first out, and wins.", seat=seat)
        elif together and not any(state.pawns):
            state.outcome = Outcome("shared", tuple(range(self.players)), book.TOGETHER)
            ref.say(book.TOGETHER, "Everyone has escaped.")
