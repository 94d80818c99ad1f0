"""Playing the trials, and deciding which positions get a close look."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..engine.about import added_rules
from ..engine.clashes import ours
from ..engine.game import AnyGame, GameLike, as_game
from ..engine.options import plain
from ..engine.snapshot import snapshot
from ..engine.wording import brief
from ..match.match import checked_seed
from . import choices, history, order, positions, scenes, secrecy, stories
from .report import Coverage, FaultyGame
from .trial import Abandoned, Observations, Trial

Check = Callable[[Trial], object]

# A close look costs about as much as the scene has pieces and actions. Each move earns this
# much, so a small game is seen nearly whole and a large one is sampled. No clock is read, so
# the same call always checks the same positions.
_WORK_A_MOVE = 25


def check_game(game: GameLike, *, moves: int = 1500, seed: int = 0) -> Coverage:
    """Play `moves` moves over several games, at random and by the greedy bot, and check them.

    Returns a report of what was covered. Raises an AssertionError that lists each fault found,
    with code that shows it. One game gets at most half of the moves.
    """
    if type(moves := plain(moves)) is not int or moves < 1:
        raise ValueError(f"moves must be a whole number of at least 1, not {brief(moves)}.")
    session = _Session(as_game(game))
    first, left = checked_seed(seed), moves
    while left > 0:
        left -= max(session.play(first + session.games, min(left, (moves + 1) // 2)), 1)
    if faults := session.findings.faults:
        raise FaultyGame(session.game.title, sorted(faults.values(), key=lambda f: f.moves))
    return session.report()


class _Session:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.findings = Observations()
        self.games = self.ended = self.moves = self.inspected = 0
        self._credit = 0
        self._seen: set[object] = set()

    def play(self, seed: int, most: int) -> int:
        """Play one trial, and return its number of moves."""
        greedy = self.games % 2 == 1 and ours(self.game).supplies("greedy")
        trial = Trial(self.game, seed, greedy, self.findings)
        self.games += 1
        with _attempt(trial):
            trial.begin()
            _run(trial, positions.rulebook)
            _run(trial, lambda trial: self._play_out(trial, most), history.saving)
        self.moves += trial.played
        return trial.played

    def _play_out(self, trial: Trial, most: int) -> None:
        while True:
            _run(trial, history.story, history.repeatable)
            positions.invariants(trial)
            positions.a_move_exists(trial)
            self._credit += _WORK_A_MOVE
            if self._is_new(trial) or self._credit > 0:
                self._inspect(trial)
            if trial.node.state.outcome or trial.played == most:
                self.ended += bool(trial.node.state.outcome)
                return
            before = snapshot(trial.node.state)
            trial.step()
            history.undo(trial, before)

    def _is_new(self, trial: Trial) -> bool:
        """Rare code runs at the first sight of a rule, of a kind of move or of an ending."""
        node = trial.node
        marks: set[object] = {event.rule.id for event in node.events}
        marks |= {type(node.move), node.state.outcome and node.state.outcome.result}
        is_new = not marks <= self._seen
        self._seen |= marks
        return is_new

    def _inspect(self, trial: Trial) -> None:
        self.inspected += 1
        self._credit -= _WORK_A_MOVE
        _run(trial, scenes.watched, scenes.mid_move, positions.scores)
        if self.game.has_secrets:
            _run(trial, secrecy.views, secrecy.guessable, secrecy.among, stories.narration)
            _run(trial, secrecy.owners, order.sorted_hands, choices.hidden_places)
            _run(trial, choices.sealed_choices, choices.hidden_choices, stories.dealing_again)
        if not trial.node.state.outcome:
            positions.candidates(trial)
            _run(trial, positions.notation, positions.odds, positions.greedy, self._clicks)

    def _clicks(self, trial: Trial) -> None:
        self._credit -= scenes.clicks(trial)

    def report(self) -> Coverage:
        game = self.game
        covered = ["moves", "notation", "refusals", "rule texts", "chance", "undo", "saved games"]
        optional = {
            "invariants": ours(game).supplies("faults"),
            "scenes": ours(game).supplies("scene"),
            "secrets": self.findings.has_redealt,
            "the greedy bot": ours(game).supplies("greedy"),
            "progress": ours(game).supplies("progress"),
        }
        covered += [name for name, present in optional.items() if present]
        rules = dict.fromkeys(rule.id for rule in (*added_rules(game), *ours(game).rules_in_force))
        uncited = [rule for rule in rules if rule not in self.findings.cited]
        counts = self.games, self.ended, self.moves, self.inspected
        return Coverage(game.title, *counts, tuple(covered), tuple(uncited), game.has_secrets)


def _run(trial: Trial, *checks: Check) -> None:
    """One check that cannot go on does not stop the others."""
    for check in checks:
        with _attempt(trial):
            check(trial)


@contextmanager
def _attempt(trial: Trial) -> Iterator[None]:
    with suppress(Abandoned), trial.guard("The game", ["pw.check_game(game)"]):
        yield
