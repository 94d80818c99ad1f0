"""Checks of what people see and click."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable, Sequence
from dataclasses import replace

from ..engine.about import is_built_in
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.scene import Action, Scene, View
from ..engine.state import Move
from ..engine.wording import brief
from ..match.recorder import Recorder
from ..match.replaying import effects
from .positions import check_verdict
from .trial import Trial

_MOST_SELECTIONS = 60
_ROUTES_FOLLOWED = 4
_ACTIONS = "list(game.scene(state, view).actions())"


def view_in_code(view: View) -> str:
    return f"view = pw.View({view.seat}, match.names{', acting=True' if view.acting else ''})"


def watched(trial: Trial) -> None:
    """The position as an onlooker and as one of the seats see it."""
    for seat in (None, trial.sampler.randrange(trial.game.players)):
        view = View(seat, trial.match.names)
        _scene(trial, view, [view_in_code(view)])
        _describe(trial, view)


def _describe(trial: Trial, view: View) -> None:
    game, lead = trial.game, [view_in_code(view)]
    trial.ask(
        "describe", lambda s: ours(game).describe(s, view), "game.describe(state, view)", lead
    )


def _scene(trial: Trial, view: View, lead: Sequence[str]) -> Scene:
    game, call = trial.game, "game.scene(state, view)"
    scene = trial.ask("scene", lambda state: ours(game).scene(state, view), call, lead)
    with trial.guard("Reading the scene", [*lead, f"{call}.extent()", _ACTIONS]):
        scene.extent()
        list(scene.actions())
    trial.check_text(scene.prompt, f"{call}.prompt", lead)
    _check_ids(trial, scene, lead)
    return scene


def _check_ids(trial: Trial, scene: Scene, lead: Sequence[str]) -> None:
    listed = "ids = [piece.id for piece in game.scene(state, view).pieces if piece.id is not None]"
    probe = [*lead, listed, "assert len(set(ids)) == len(ids)"]
    with trial.guard("Reading the pieces' ids", probe):
        ids = Counter(piece.id for piece in scene.pieces if piece.id is not None)
    for name, times in ids.most_common(1):
        if times > 1:
            text = (
                f"{times} pieces have the id {brief(name)}, so the board cannot tell which moved."
            )
            trial.fault("Pieces share an id", text, probe)


def mid_move(trial: Trial) -> None:
    """Animation and lessons draw the position at every event of a move."""
    game, view = trial.game, View(None, trial.match.names)
    for at, (event, state) in enumerate(effects(trial.game, trial.node, trial.match.names)[:-1]):
        lead = [
            f"from {effects.__module__} import effects",
            f"state = effects(game, match.tree.node, match.names)[{at}][1]  # in mid-move",
            view_in_code(view),
        ]
        with trial.guard(f"scene, just after {event.text!r},", [*lead, "game.scene(state, view)"]):
            scene = ours(game).scene(state, view)
        _check_ids(trial, scene, lead)
        probe = [*lead, "game.describe(state, view)"]
        with trial.guard(f"describe, just after {event.text!r},", probe):
            ours(game).describe(state, view)


def clicks(trial: Trial) -> int:
    """Try what the seat to move can click, under every selection. Returns the work it took."""
    state = trial.match.state
    legal = trial.game.moves(state)
    first = View(state.seat, trial.match.names, acting=True)
    waiting = deque([(first, [view_in_code(first)])])
    selections: set[Hashable] = {None}
    offered: set[Move] = set()
    routes: list[tuple[Action, list[str]]] = []
    complete, work, allowed = False, 0, set(legal)
    for _ in range(_MOST_SELECTIONS):
        view, lead = waiting.popleft()
        scene = _scene(trial, view, lead)
        complete |= scene.complete and view is first
        actions = list(scene.actions())
        work += len(scene.pieces) + len(actions)
        for at, action in enumerate(actions):
            source = f"{_ACTIONS}[{at}]"
            if not action.moves:
                if action.select not in selections:
                    selections.add(action.select)
                    select = f"view = pw.View(view.seat, view.names, True, {source}.select)"
                    waiting.append((replace(view, selected=action.select), [*lead, select]))
                continue
            if action.moves[0] not in offered:
                offered.add(action.moves[0])
                check_verdict(trial, state, action.moves[0], f"{source}.moves[0]", lead)
            if len(action.moves) > 1 and action.moves[0] in allowed:
                routes.append((action, [*lead, f"route = {source}.moves"]))
        if not waiting:
            if complete:
                _check_offered(trial, [move for move in legal if move not in offered])
            break
    longest = max(routes, key=lambda route: len(route[0].moves), default=None)
    some = trial.sampler.sample(routes, min(len(routes), _ROUTES_FOLLOWED))
    for action, lead in [longest, *some] if longest else []:
        _follow(trial, action.moves, lead)
    return work


def _check_offered(trial: Trial, missing: list[Move]) -> None:
    if not missing:
        return
    text = f"The scene says it is complete, but no click starts the legal move '{missing[0]}'."
    probe = [
        "selections, offered = [None], []",
        "for selected in selections:",
        "    scene = game.scene(state, pw.View(state.seat, match.names, True, selected))",
        "    for action in scene.actions():",
        "        offered += action.moves[:1]",
        "        if not action.moves and action.select not in selections:",
        "            selections.append(action.select)",
        "assert not scene.complete or set(match.moves()) <= set(offered)",
    ]
    trial.fault("A legal move cannot be clicked", text, probe)


def _follow(trial: Trial, route: Sequence[Move], lead: list[str]) -> None:
    """As at the table, a route stops when chance falls or the decision passes on."""
    game, state = trial.game, trial.match.state
    seat, ref = state.seat, Recorder(game, trial.match.names, trial.seed, trial.node.streams)
    for at, move in enumerate(route):
        probe = [*lead, f"for move in route[:{at + 1}]:", "    match.play(move)"]
        with trial.guard("A step of a route", probe):
            if move not in game.candidates(state) or game.why_not(state, move) is not None:
                text = (
                    f"One click plays {', '.join(map(str, route))}, but step {at + 1} is refused."
                )
                if not _is_inherited(game, route):
                    trial.fault("A route has an illegal step", text, probe)
                return
            game.apply(state, move, ref)
        if ref.rolls or ref.draws or state.outcome or state.seat != seat:
            return


def _is_inherited(game: AnyGame, route: Sequence[Move]) -> bool:
    """A house rule may forbid a step of one of our routes. The click then stops before it."""
    return not is_built_in(type(game)) and all(is_built_in(type(move)) for move in route)
