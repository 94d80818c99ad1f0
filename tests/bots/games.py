"""Well-known games, written as a user would, on public names."""

from functools import cache

import piecepack_widgets as pw
from piecepack_widgets import kit

PLAY = pw.Rule("play", "Take turns to play.")
END = pw.Rule("end", "The game ends.")
D6 = pw.Die((1, 2, 3, 4, 5, 6))


class Marks(pw.State):
    owners: dict


class Mark(pw.Move):
    place: str


class TicTacToe(pw.Game):
    players, rules = 2, (PLAY, END)
    grid = kit.Grid(3, 3)
    rows = grid.lines(3)
    marks = tuple(map(Mark, grid.squares))

    def setup(self, ref):
        return Marks(owners={})

    def candidates(self, state):
        return [mark for mark in self.marks if mark.place not in state.owners]

    def apply(self, state, move, ref):
        owners = state.owners
        owners[move.place] = seat = state.seat
        ref.say(PLAY, "{seat:name} marks {place}.", seat=seat, place=move.place)
        if any(all(owners.get(at) == seat for at in row) for row in self.rows if move.place in row):
            state.outcome = pw.Outcome("win", (seat,), END)
        elif len(owners) == 9:
            state.outcome = pw.Outcome("no_winner", (), END)
        else:
            kit.pass_turn(self, state)

    def scene(self, state, view):
        return self.grid.scene(self, state, view, state.owners, "Make a row of three.")


class Rack(pw.State):
    discs: list[int]  # for each seat, a bit a square
    heights: list[int]


class Drop(pw.Move):
    column: int


_RACK = kit.Grid(7, 6)
_BIT = {square: 1 << 6 * x + y for square, (x, y) in _RACK.squares.items()}
_FOURS = [sum(map(_BIT.get, line)) for line in _RACK.lines(4)]
_FOURS_THROUGH = [[four for four in _FOURS if four >> at & 1] for at in range(42)]
_DROPS = [Drop(column) for column in range(7)]


class ConnectFour(pw.Game):
    players, rules = 2, (PLAY, END)

    def setup(self, ref):
        return Rack(discs=[0, 0], heights=[0] * 7)

    def candidates(self, state):
        return _DROPS

    def why_not(self, state, move):
        return PLAY.refuse("That column is full.") if state.heights[move.column] == 6 else None

    def apply(self, state, move, ref):
        seat, column = state.seat, move.column
        at = 6 * column + state.heights[column]
        state.heights[column] += 1
        state.discs[seat] = own = state.discs[seat] | 1 << at
        ref.say(PLAY, "{seat:name} drops a disc.", seat=seat)
        for four in _FOURS_THROUGH[at]:
            if own & four == four:
                state.outcome = pw.Outcome("win", (seat,), END)
                return
        if state.round == 21 and seat:
            state.outcome = pw.Outcome("no_winner", (), END)
        else:
            kit.pass_turn(self, state)


class Scores(pw.State):
    scores: list[int]
    pot: int = 0
    face: int = 0  # only for show


class Roll(pw.Move):
    pass


class Hold(pw.Move):
    pass


ROLL, HOLD = Roll(), Hold()


class Pig(pw.Game):
    """A pot that reaches the goal wins at once, as Neller and Presser have it."""

    goal = pw.option(100, "Points to win.", 2, 1000)
    players = pw.option(2, "How many play.", 1, 4)
    rules = (PLAY, END)

    def setup(self, ref):
        return Scores(scores=[0] * self.players)

    def candidates(self, state):
        return ROLL, HOLD

    def apply(self, state, move, ref):
        seat = state.seat
        if isinstance(move, Hold):
            state.scores[seat] += state.pot
            ref.say(PLAY, "{seat:name} holds.", seat=seat)
        else:
            state.face = face = ref.roll(D6)
            ref.say(PLAY, "{seat:name} rolls {face}.", seat=seat, face=face)
            if face > 1:
                state.pot += face
                if state.scores[seat] + state.pot >= self.goal:
                    state.outcome = pw.Outcome("win", (seat,), END)
                return
        state.pot = 0
        kit.pass_turn(self, state)

    def why_not(self, state, move):
        is_empty = isinstance(move, Hold) and not state.pot
        return PLAY.refuse("There is nothing to hold.") if is_empty else None

    def progress(self, state, seat):
        return state.scores[seat] / self.goal


def hold_at_20(game, state, rng):
    return HOLD if state.pot >= 20 else ROLL


class Heaps(pw.State):
    heaps: list[int]


class Take(pw.Move):
    heap: int
    many: int


class Nim(pw.Game):
    """Whoever takes the last stick wins."""

    heaps = pw.option((3, 4, 5), "Sticks in each heap.", 0, 100_000)
    most = pw.option(9, "The most that one move takes.", 1, 9)
    players, rules = 2, (PLAY, END)

    def setup(self, ref):
        return Heaps(heaps=list(self.heaps))

    def candidates(self, state):
        sizes = enumerate(state.heaps)
        return [_take(at, n + 1) for at, size in sizes for n in range(min(size, self.most))]

    def apply(self, state, move, ref):
        state.heaps[move.heap] -= move.many
        if any(state.heaps):
            state.seat = 1 - state.seat
        else:
            state.outcome = pw.Outcome("win", (state.seat,), END)


_take = cache(Take)


class Choose(pw.Move):
    answer: object


class Countdown(pw.Game):
    """Some questions take True or False and others a number, so unlike moves are equal."""

    players, rules = 2, (END,)

    def setup(self, ref):
        return Heaps(heaps=[14])

    def candidates(self, state):
        return [*map(Choose, (0, 1, 2) if state.heaps[0] % 3 else (False, True))]

    def apply(self, state, move, ref):
        state.heaps[0] -= move.answer + 1
        if state.heaps[0] > 0:
            kit.pass_turn(self, state)
        else:
            state.outcome = pw.Outcome("win", (state.seat,), END)


class Place(pw.State):
    at: str


class Go(pw.Move):
    way: str


def maze(places, players=1, counts_rounds=False):
    """A game from a drawing: {place: (seat, {way: where it may lead})}, beginning at the first.

    Each listed end of a way is as likely. An end may be a tuple of winners, or "draw".
    """

    class Maze(pw.Game):
        rules = (PLAY, END)

        def setup(self, ref):
            at = next(iter(places))
            return Place(at=at, seat=places[at][0])

        def candidates(self, state):
            return [Go(way) for way in places[state.at][1]]

        def apply(self, state, move, ref):
            ends = places[state.at][1][move.way]
            end = ends[ref.pick(range(len(ends)))] if ends[1:] else ends[0]
            state.round += counts_rounds
            if end in places:
                state.at, state.seat = end, places[end][0]
            elif end == "draw":
                state.outcome = pw.Outcome("no_winner", (), END)
            else:
                result = "shared" if end[1:] else "win" if end else "loss"
                state.outcome = pw.Outcome(result, end, END)

    Maze.players = players
    return Maze()


class Line(pw.State):
    waiting: dict
    turns: int = 0


def queue(kind):
    """Only "turn" and then "serve" wins. The state differs in nothing but the order of a dict."""

    class Queue(pw.Game):
        rules = (END,)

        def setup(self, ref):
            return Line(waiting=kind(foe=1, friend=1))

        def candidates(self, state):
            return [Go("serve")] if state.turns else [Go("stay"), Go("turn")]

        def apply(self, state, move, ref):
            first, state.turns = next(iter(state.waiting)), 1
            if move.way == "turn":
                state.waiting[first] = state.waiting.pop(first)
            elif move.way == "serve":
                winners = (0,) * (first == "friend")
                state.outcome = pw.Outcome("win" if winners else "loss", winners, END)

    return Queue()


class Box(pw.State):
    prize: str


class Guess(pw.Game):
    """The prize is on the left three times in four."""

    rules, has_secrets = (PLAY, END), True

    def setup(self, ref):
        return Box(prize=ref.pick(["left", "right"], [3, 1]))

    def redeal(self, state, seat, ref):
        state.prize = self.setup(ref).prize

    def candidates(self, state):
        return [Go("left"), Go("right")]

    def apply(self, state, move, ref):
        winners = (0,) * (move.way == state.prize)
        state.outcome = pw.Outcome("win" if winners else "loss", winners, END)
