"""The fewest clicks that play the greedy bots' turns in whole games. It needs no browser."""

import statistics
from dataclasses import dataclass, field

import piecepack_widgets as pw
from piecepack_widgets.match.tree import is_same_turn
from piecepack_widgets.sitting.offer import forced_move, perform
from tests.benchmarks.figures import Figure
from tests.teaching.clicks import fewest_clicks, greedy_plan

SAMPLES = {"PieceHack": 20, "ZombiePack": 20, "ShambleCon": 3, "SwagCon": 3}  # games


@dataclass
class Turn:
    """A seat's moves in a row, in one round."""

    clicks: int = 0
    endings: int = 0  # the clicks that only give up what is left of it
    moves: list = field(default_factory=list)

    @property
    def actions(self):
        """In Shamble-Con: the moves, stand-ups too, but for those that only end something."""
        return sum(not str(move).startswith("end ") for move in self.moves)

    @property
    def uses_swag(self):
        return any(str(move).startswith("use ") for move in self.moves)


def clicked_turns(game, seed, most=500):
    """A move that has no alternative and takes no chance costs no click."""
    match, turns, whose, selected = pw.Match(game, seed), [], None, None
    while not match.outcome:
        if whose != (whose := (match.seat, match.state.round)):
            if len(turns) == most:
                break
            turns.append(Turn())
        plan = greedy_plan(match)
        turns[-1].moves += [node.move for node in plan]
        for action, _, _, cost in fewest_clicks(match, plan, selected):
            start, (played, _) = match.tree.node, perform(match, action)
            selected = action.select if is_same_turn(start, match.tree.node) else None
            turns[-1].clicks += cost
            turns[-1].endings += bool(played) and str(played[0].move).startswith("end ")
            while played and (move := forced_move(match, match.tree.node)):
                if match.state == plan[-1].state:
                    break
                match.play(move)
        assert match.state == plan[-1].state
        while move := forced_move(match, match.tree.node):
            match.play(move)
    return turns


def _figure(what, counts, at_most=None):
    spread = f"mean {statistics.mean(counts):.2f}, worst {max(counts):.3g}, of {len(counts)}"
    return Figure(f"Median {what} ({spread})", statistics.median(counts), "clicks", at_most=at_most)


def turns():
    for name, games in SAMPLES.items():
        game = getattr(pw, name)()
        found = [t for seed in range(games) for t in clicked_turns(game, seed)]
        yield _figure(f"{name} turn", [turn.clicks for turn in found])
        if name == "SwagCon":
            plain = [turn.clicks for turn in found if not turn.uses_swag]
            yield _figure("SwagCon turn that plays no card", plain, 3)
        if name == "ShambleCon":
            shares = [(t.clicks - t.endings) / t.actions for t in found if t.actions]
            yield _figure("ShambleCon action, in each turn, without ending it", shares, 1)
