"""One match under test, and the code that brings a user to the same position."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from ..engine.about import game_code, is_built_in
from ..engine.game import AnyGame
from ..engine.rules import LEGAL_MOVES, IllegalMove, Rule
from ..engine.snapshot import differences, snapshot
from ..engine.state import State
from ..engine.wording import brief, listing
from ..match.match import Match
from ..match.tree import Node
from .report import Fault

T = TypeVar("T")
CRASH = "An exception"
IMPURE = "A query changes the state"
ILLEGAL_BOT = "The greedy bot plays an illegal move"
_PLACEHOLDER = re.compile(r"\{[A-Za-z_]\w*(?:(?::[^{}]*)?\}|\?)")


class Abandoned(Exception):
    """A check cannot go on. The fault that stopped it is already noted."""


@dataclass
class Observations:
    """What all the trials of a game have seen."""

    faults: dict[tuple[str, str], Fault] = field(default_factory=dict)
    cited: set[str] = field(default_factory=set)
    open_moves: set[type] = field(default_factory=set)  # kinds that hide no item of their own
    sides_of_open_items: set[tuple[str, bool]] = field(default_factory=set)  # in sorted hands
    has_redealt: bool = False  # whether a redeal has ever changed anything
    has_varied_the_deal: bool = False  # in many ways, which is worth doing only once

    def has(self, *kinds: str) -> bool:
        return any(kind in kinds for kind, _ in self.faults)


class Trial:
    """A match played by a one-line policy, so that a short script can reach any position."""

    match: Match

    def __init__(self, game: AnyGame, seed: int, greedy: bool, findings: Observations) -> None:
        self.game, self.seed, self.greedy, self.findings = game, seed, greedy, findings
        self.played = 0
        # Our bot may wish for what a house rule forbids. That is no fault of the house rule's.
        owner = next(kind for kind in type(game).__mro__ if "greedy" in vars(kind))
        self.excuses_bot = is_built_in(owner) and owner is not type(game)
        self.sampler = Random(seed)  # for the checks; the policy's own must follow the code given
        self._rng = Random(seed)

    @property
    def node(self) -> Node:
        return self.match.tree.node

    def begin(self) -> None:
        with self.guard("setup", []):
            self.match = Match(self.game, self.seed)
        opening: object = self.node.state
        if not isinstance(opening, State):
            text = f"setup gave {brief(opening)}. It must return the opening position."
            probe = ["assert isinstance(game.setup(pw.Referee(0)), pw.State)"]
            self.fault("The opening is not a state", text, probe)
            raise Abandoned

    def step(self) -> None:
        """Play one move, exactly as `_policy` reads."""
        match, rng = self.match, self._rng
        choose = f"move = {self._policy}"
        with self.guard("greedy", [choose]):
            move = self.game.greedy(match.state, rng) if self.greedy else rng.choice(match.moves())
            if self.greedy and self.excuses_bot and move not in match.moves():
                move = rng.choice(match.moves())
        with self.guard("A move", [choose, "match.play(move)"]):
            try:
                match.play(move)
            except IllegalMove as error:
                if not self.greedy:
                    raise
                text = f"It chose {brief(move)}. {error.refusal.text}"
                self.fault(ILLEGAL_BOT, text, [choose, "match.play(move)"])
                raise Abandoned from None
        self.played += 1

    @property
    def _policy(self) -> str:
        wish, any_move = "game.greedy(match.state, rng)", "rng.choice(match.moves())"
        if self.greedy and self.excuses_bot:
            return f"wish if (wish := {wish}) in match.moves() else {any_move}"
        return wish if self.greedy else any_move

    def fault(self, kind: str, text: str, probe: Sequence[str], about: str = "") -> None:
        """Note a fault. Of those with one `kind` and `about`, the earliest in a game is kept."""
        known = self.findings.faults.get((kind, about))
        if known is None or self.played < known.moves:
            self.findings.faults[kind, about] = Fault(kind, text, self._code(probe), self.played)

    def _code(self, probe: Sequence[str]) -> str:
        lines = [f"game = {game_code(self.game)}", f"match = pw.Match(game, seed={self.seed})"]
        if self.played or any("rng" in line for line in probe):
            lines.append(f"rng = random.Random({self.seed})")
        if self.played:
            lines += [f"for _ in range({self.played}):", f"    match.play({self._policy})"]
        if any(re.search(r"(?<!\.)\bstate\b", line) for line in probe):
            lines.append("state = match.state")
        code = "\n".join([*lines, *probe])
        modules = [
            name for name in ("copy", "random", "tempfile") if re.search(rf"\b{name}\.", code)
        ]
        return f"import {', '.join([*modules, 'piecepack_widgets as pw'])}\n{code}"

    @contextmanager
    def guard(self, what: str, probe: Sequence[str]) -> Iterator[None]:
        """Turn an exception from the game's code into a fault."""
        try:
            yield
        except Abandoned:
            raise
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            text = f"{what} raised {type(error).__name__} in {frame.name}: {error}"
            self.fault(CRASH, text, probe, f"{frame.filename}:{frame.lineno}")
            raise Abandoned from error

    def ask(self, name: str, query: Callable[[Any], T], call: str, lead: Sequence[str] = ()) -> T:
        """Run a query on a copy of the position. `call` is the same in code, after `lead`."""
        state = self.match.state
        before = snapshot(state)
        with self.guard(name, [*lead, call]):
            answer = query(state)
        if (after := snapshot(state)) != before:
            text = f"{name} changed {listing(differences(before, after))}. Only apply may do so."
            probe = [*lead, "before = copy.deepcopy(state)", call]
            self.fault(IMPURE, text, [*probe, "assert vars(state) == vars(before)"], name)
        return answer

    def check_text(self, text: str, source: str, lead: Sequence[str] = ()) -> None:
        """`source` is the code that gives the text."""
        if blank := _PLACEHOLDER.search(text):
            probe = [*lead, f"assert {blank[0]!r} not in {source}"]
            self.fault("An unfilled placeholder", f"Nothing fills {text!r}", probe, blank[0])

    def check_rule(self, rule: Rule, source: str, lead: Sequence[str] = ()) -> None:
        """`source` is the code that gives the rule."""
        self.findings.cited.add(rule.id)
        if rule.id != LEGAL_MOVES.id and all(rule.id != listed.id for listed in self.game.rules):
            text = f"{rule.id!r} is cited, but the game's `rules` do not list it."
            probe = [*lead, f"game.rule({source}.id)"]
            self.fault("A rule is missing from the rulebook", text, probe, rule.id)
