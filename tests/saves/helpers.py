import json
import random

import piecepack_widgets as pw
from piecepack_widgets.saves import dumps


def play_on(match, moves, seed=0):
    rng = random.Random(seed)
    for _ in range(moves):
        if not match.outcome:
            match.play(rng.choice(match.moves()))
    return match


def essence(match):
    """All that a player could notice of a match, now or after a redo."""
    return (
        match.game,
        match.seed,
        match.names,
        match.state,
        match.log,
        match.history,
        match.variations,
        [node.move for node in match._timeline.line],
    )


def short_match():
    """Two variations of PieceHack, stopped in the middle of a fight."""
    match = pw.Match(pw.PieceHack(health=4), seed=7, names=["Zoë"], draws=["ace of arms"])
    match.play("north", draws=["5 of crowns"])
    match.play("fight", rolls=[0])
    match.play("fight", rolls=[5])
    match.goto(1)
    match.play("fight", rolls=[1])
    match.play("fight", rolls=[2])
    match.undo()
    return match


def short_file():
    return json.loads(dumps(short_match()))
