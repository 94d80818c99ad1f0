"""A match as JSON text, a move a line."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..engine.match import Match
from ..engine.timeline import Node, Timeline
from ..engine.wording import brief
from ..games import built_in
from . import limits
from .schema import FORMAT, VERSION, SaveError

_json = json.JSONEncoder(ensure_ascii=False).encode
_whole_numbers = TypeAdapter(list[int]).validate_python


def dumps(match: Match) -> str:
    """The text of a saved game."""
    with match._lock:
        head = _head(match)
        variations = list(_variations(match._timeline))
    limits.check_settings(head["options"], head.get("position"))
    limits.check_moves(sum(len(nodes) for _, nodes in variations))
    entries = [f'  "{key}": {_json(value)}' for key, value in head.items()]
    blocks = ",\n".join(_block(fork, nodes) for fork, nodes in variations)
    text = "{\n" + ",\n".join(entries) + f',\n  "variations": [\n{blocks}\n  ]\n}}\n'
    # UTF-8 cannot hold half a surrogate pair, but Python's escape for one is also JSON's.
    data = text.encode(errors="backslashreplace")
    limits.check_size(len(data))
    limits.check_values(text)
    return data.decode()


def _head(match: Match) -> dict[str, Any]:
    kind, timeline = type(match.game), match._timeline
    head: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": kind.__name__,
        "built_in": built_in(kind.__name__) is kind,
        "rules_version": kind.rules_version,
        # As asked for: what the game works out for itself must still follow `game.replace`.
        "options": vars(match.game)["_asked"],
        "names": match.names,
        "seed": match.seed,
    }
    if match._position is not None:
        head["position"] = match._position
    rolls, draws = match._script
    try:
        script = _chance(_whole_numbers(rolls), draws)
    except ValidationError:
        raise SaveError(f"Scripted rolls must be whole numbers, not {brief(rolls)}.") from None
    if script:
        head["script"] = script
    if deal := _chance(*timeline.line[0].chance):
        head["deal"] = deal
    head["current"] = {"variation": timeline.tips.index(timeline.line[-1]), "after": timeline.at}
    return head


def _chance(rolls: Sequence[int], draws: Sequence[str]) -> dict[str, Any]:
    return {key: results for key, results in (("rolls", rolls), ("draws", draws)) if results}


def _variations(timeline: Timeline) -> Iterator[tuple[str, list[Node]]]:
    """For each variation, where it forks and the moves that no earlier one has."""
    owner = {timeline.line[0]: 0}
    for number, node in enumerate(timeline.tips):
        own = []
        while node not in owner:
            owner[node] = number
            own.append(node)
            assert node.parent is not None
            node = node.parent
        yield f'"leaves": {owner[node]}, "after": {node.depth}, ' if number else "", own[::-1]


def _block(fork: str, nodes: list[Node]) -> str:
    moves = ",".join(map(_line, nodes))
    return f'    {{{fork}"moves": [{moves}\n    ]}}'


def _line(node: Node) -> str:
    """Put together by hand, because autosave writes every line after every move."""
    line = f'\n      {{"move": {_json(str(node.move))}'
    if node.rolls:
        line += f', "rolls": {[int(face) for _, face in node.rolls]}'
    if node.draws:
        line += f', "draws": [{", ".join([_json(draw.result) for draw in node.draws])}]'
    return line + "}"
