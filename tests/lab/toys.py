"""Small games whose true figures can be worked out by hand."""

import piecepack_widgets as pw

RUN = pw.Rule("run", "Roll, and move that far.")
SIX = pw.Rule("six", "A six earns a rosette, which does nothing.")
END = pw.Rule("end", "The game ends.")
UNUSED = pw.Rule("unused", "Nothing cites this.")
D6 = pw.Die((1, 2, 3, 4, 5, 6))


class Run(pw.Move):
    pass


class Rest(pw.Move):
    pass


class Track(pw.State):
    places: list[int]
    rosettes: set[int]
    boots: int | None = None


class Race(pw.Game[Track]):
    """Every seat has the same turns and dice, and ties are shared, so it is fair by symmetry."""

    players: int = pw.option(4, "Runners.", 1, 6)
    laps: int = pw.option(3, "Rounds in the race.", 1, 30)
    head_start: int = pw.option(0, "For whoever begins.", 0, 10)
    draw_for_first: bool = pw.option(False, "Anyone may begin.")
    rules = (RUN, SIX, END, UNUSED)

    def settle(self):
        if self.head_start and self.players == 1:
            raise ValueError("head_start needs a <rival>.")
        return {}

    def setup(self, ref):
        first = ref.pick(range(self.players)) if self.draw_for_first else 0
        places = [self.head_start * (seat == first) for seat in range(self.players)]
        return Track(places=places, rosettes=set(), seat=first, first=first)

    def candidates(self, state):
        return (Run(), Rest())

    def why_not(self, state, move):
        if move == Rest() and state.round == 1:
            return RUN.refuse("Nobody rests in the first round.")
        return None

    def stride(self, state):
        return 0

    def apply(self, state, move, ref):
        roll = ref.roll(D6)
        if move == Run():
            state.places[state.seat] += roll + self.stride(state)
            ref.say(RUN, "You run {roll}.", roll=roll)
            if roll == 6:
                state.rosettes.add(state.seat)
                ref.say(SIX, "A rosette.")
        state.seat = (state.seat + 1) % self.players
        if state.seat != state.first:
            return
        if state.round < self.laps:
            state.round += 1
        elif self.players == 1:
            won = state.places[0] >= 11
            state.outcome = pw.Outcome("win" if won else "loss", (0,) * won, END)
        else:
            winners = tuple(s for s, at in enumerate(state.places) if at == max(state.places))
            state.outcome = pw.Outcome("win" if len(winners) == 1 else "shared", winners, END)

    def greedy(self, state, rng):
        return Run()

    def progress(self, state, seat):
        return state.places[seat] / (10 + 8 * self.laps)

    def measure(self, state):
        return {"distance": state.places[0]}

    def footprint(self, state):
        return state.round, state.seat


class KittedRace(Race):
    """Boots add 2 to each roll of one runner. Rosettes go to winners, and do nothing."""

    off: str = pw.option("none", "What is switched off.", choices=("none", "boots", "rosette"))

    def setup(self, ref):
        state = super().setup(ref)
        state.boots = ref.pick([None, *range(self.players)])
        return state

    def stride(self, state):
        return 2 * (state.seat == state.boots and self.off != "boots")

    def holders(self, state):
        boots = () if state.boots is None else (state.boots,)
        return {"boots": boots, "rosette": tuple(sorted(state.rosettes))}

    def without(self, ability):
        return self.replace(off=ability)


class Wait(pw.Game[pw.State]):
    """Roll until a six, which takes six rounds on average."""

    rules = (END,)

    def setup(self, ref):
        return pw.State()

    def candidates(self, state):
        return (Run(),)

    def apply(self, state, move, ref):
        if ref.roll(D6) == 6:
            state.outcome = pw.Outcome("win", (0,), END)
        else:
            state.round += 1


class Guess(pw.Move):
    card: int


class Hands(pw.State):
    card: int


class Guessing(pw.Game[Hands]):
    """Seat 0 wins by naming the card that only seat 1 has seen."""

    players = 2
    rules = (END,)
    has_secrets = True

    def setup(self, ref):
        return Hands(card=ref.pick(range(4)))

    def redeal(self, state, seat, ref):
        if seat != 1:
            state.card = ref.pick(range(4))

    def candidates(self, state):
        return [Guess(card) for card in range(4)]

    def apply(self, state, move, ref):
        state.outcome = pw.Outcome("win", (int(move.card != state.card),), END)


def interrupting(after):
    """A metric that presses Ctrl-C once that many games are done."""
    seen = []

    def metric(state):
        if len(seen) == after:
            raise KeyboardInterrupt
        seen.append(state)
        return 0

    return {"tick": metric}
