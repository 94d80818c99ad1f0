"""Small games with no faults, for testing the engine apart from any real game."""

import piecepack_widgets as pw

WALK = pw.Rule("walk", "Walk one or two squares, but not past square {length}.")
DASH = pw.Rule("dash", "Roll two dice. On a double, go as far as one of them shows.")
REST = pw.Rule("rest", "Draw a snack.", ruling=True, why="Runners get hungry.", only_if="snacks")
FINISH = pw.Rule("finish", "The first to square {length} wins.")
DIE = pw.Die((1, 2, 3), "dash")
SNACKS, WEIGHTS = ("apple", "Crème brûlée", "stone"), (3, 1, 0)


class Track(pw.State):
    places: list[int]
    eaten: tuple[str, ...] = ()


class Walk(pw.Move):
    squares: int


class Dash(pw.Move):
    pass


class HaveSnack(pw.Move):
    pass


class Race(pw.Game):
    players: int = pw.option(2, "Runners.", 1, 4)
    length: int = pw.option(12, "Squares to the finish.", 1, 100_000)
    snacks: bool = pw.option(True, "Whether a runner may rest.")

    rules = (WALK, DASH, REST, FINISH)

    def setup(self, ref):
        first = ref.pick(range(self.players))
        ref.say(WALK, "{seat:name} starts.", seat=first)
        return Track(places=[0] * self.players, seat=first, first=first)

    def candidates(self, state):
        return [Walk(1), Walk(2), Dash(), HaveSnack()]

    def why_not(self, state, move):
        if isinstance(move, Walk):
            if move.squares > 2:
                return WALK.refuse("{seat:name} cannot walk so far.", seat=state.seat)
            if state.places[state.seat] + move.squares > self.length:
                return WALK.refuse("That is past the finish.")
        if isinstance(move, HaveSnack) and not self.snacks:
            return REST.refuse("There are no snacks.")
        return None

    def apply(self, state, move, ref):
        seat = state.seat
        if isinstance(move, Walk):
            state.places[seat] += move.squares
            ref.say(WALK, "{seat:name} walks {n:square}.", seat=seat, n=move.squares)
        elif isinstance(move, Dash):
            one, two = ref.roll(DIE), ref.roll(DIE)
            ref.say(DASH, "The dice show {one} and {two}.", one=one, two=two)
            gain = one if one == two else 0
            state.places[seat] = min(state.places[seat] + gain, self.length)
            ref.say(DASH, "That gains {n:square}.", "dash" if gain else "stumble", n=gain)
        else:
            state.eaten = (*state.eaten[-4:], ref.pick(SNACKS, WEIGHTS))
            ref.say(REST, "A snack: {snack}.", snack=state.eaten[-1])
        if state.places[seat] == self.length:
            state.outcome = pw.Outcome("win", (seat,), FINISH)
            ref.say(FINISH, "{seat:name} wins.", seat=seat)
        else:
            state.seat = (seat + 1) % self.players
            state.round += state.seat == state.first

    def faults(self, state):
        if len(state.places) != self.players or max(state.places) > self.length:
            yield "Every runner must be on the track."

    def scene(self, state, view):
        pawn = pw.piecepack.pawn("suns")
        pieces = [pw.Piece(pawn, x, seat, id=seat) for seat, x in enumerate(state.places)]
        return pw.Scene(pieces, [pw.Spot(n, 0, [Walk(n)]) for n in (1, 2, 3)])

    def greedy(self, state, rng):
        return Walk(min(2, self.length - state.places[state.seat]))

    def progress(self, state, seat):
        return state.places[seat] / self.length


GUESS = pw.Rule("guess", "Each player holds a secret card. Name your rival's to win.")


class Hands(pw.State):
    cards: list[int]


class Guess(pw.Move):
    card: int


class Guessing(pw.Game):
    players = 2
    rules = (GUESS,)
    has_secrets = True

    def setup(self, ref):
        return Hands(cards=[ref.pick(range(6)), ref.pick(range(6))])

    def candidates(self, state):
        return [Guess(card) for card in range(6)]

    def apply(self, state, move, ref):
        ref.say(GUESS, "{seat:name} names {card}.", seat=state.seat, card=move.card)
        if move.card == state.cards[1 - state.seat]:
            state.outcome = pw.Outcome("win", (state.seat,), GUESS)
        else:
            state.seat = 1 - state.seat

    def redeal(self, state, seat, ref):
        for other in range(2):
            if other != seat:
                state.cards[other] = ref.pick(range(6))

    def describe(self, state, view):
        return "" if view.seat is None else f"You hold {state.cards[view.seat]}."
