import json
import random
import re
import tempfile
from pathlib import Path

import piecepack_widgets as pw


def dumps(match):
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder, "game.json"))
        return path.read_text(encoding="utf-8")


def loads(data, game=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        path.write_bytes(data if isinstance(data, bytes) else data.encode(errors="surrogatepass"))
        return pw.load(path, game)


def untimed(text):
    return re.sub(r'"time": "[^"]*"', '"time": ""', text)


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
        [node.move for node in match.tree.line],
        [node.note for node in match.tree],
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
