"""A whole seeded game of each, to read. After a deliberate change, set REWRITE_PLAYTHROUGHS=1
for one run, and read the diff."""

import os
from pathlib import Path

import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.roster import move_of

GAMES = {
    "piecehack": lambda: pw.Match(pw.PieceHack, 3),
    "zombiepack": lambda: pw.Match(pw.ZombiePack(players=2), 9),
    "shamblecon": lambda: pw.Match(pw.ShambleCon(objectives=1), 1),
    "swagcon": lambda: pw.Match(pw.SwagCon, 1),
}


def playthrough(match):
    lines = [repr(match.game), *map(repr, match.log), "", match.describe(), ""]
    while not match.outcome:
        seat, played = match.seat, len(match.history)
        move = move_of("greedy", match)
        lines.append(f"{played + 1}. {match.names[seat]}: {move}")
        lines += (f"    {event!r}" for event in match.play(move))
    return "\n".join([*lines, "", match.describe(), ""])


@pytest.mark.parametrize("name", GAMES)
def test_the_game_goes_as_written_down(name):
    path, told = (
        Path(__file__).with_name("playthroughs") / f"{name}.txt",
        playthrough(GAMES[name]()),
    )
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        path.write_text(told, encoding="utf-8")
    assert told.splitlines() == path.read_text(encoding="utf-8").splitlines()
