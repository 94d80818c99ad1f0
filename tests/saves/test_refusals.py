import json
import sys

import pytest

import piecepack_widgets as pw
from piecepack_widgets.match import limits
from tests.engine.toys import Race
from tests.saves.helpers import dumps, loads, play_on, short_file, short_match

GONE = object()


def edited(path, value):
    file = entry = short_file()
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        entry = entry[key]
    if value is GONE:
        del entry[last]
    else:
        entry[last] = value
    return json.dumps(file)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", "chess", "not a saved game"),
        ("version", 3, "newer format, version 3"),
        ("version", True, '"version" must be 1 to 2'),
        ("rules_version", 99, "newer rules of 'PieceHack': version 99"),
        ("game", "Chess", "no built-in game 'Chess'"),
        ("options.health", 9, "health must be a whole number from 1 to 6"),
        ("options.self", 1, "options are not allowed"),
        ("names", ["A", "B"], "a list of 1 name"),
        ("seats", ["human", "human"], "lists 2 seats for 1 player"),
        ("seats", [7], "has 7 in 'seats'. A seat is"),
        ("seats", [{"import": "os"}], "in 'seats'. A seat is"),
        ("note", 7, "has 7 in 'note'"),
        ("variations.0.moves.1.time", "noon", "Move 2 has 'noon' in 'time'"),
        ("variations.0.moves.1.time", "2026-01-02T10:00:00", "Move 2.*timezone"),
        ("seed", "7", "has '7' in 'seed'. It should be a valid integer"),
        ("seed", 2**70, "seed must be"),
        ("seed", GONE, "The file has no 'seed'"),
        ("colour", 1, "unknown entry, 'colour'"),
        ("position", {"health": 99}, "opening cannot be set up.*Health is from"),
        ("deal", GONE, "opening.*takes 1 draw, and the file records 0"),
        ("deal.draws", ["ace of arms"] * 2, "opening.*takes 1 draw, and the file records 2"),
        ("current.after", 4, "after move 4 of variation 1, is not in the file"),
        ("current.variation", 2, "variation 2, is not in the file"),
        ("variations", [], "at least 1 item"),
        ("variations.0.after", 1, "Variation 0 starts at the opening"),
        ("variations.1.leaves", 1, "Variation 1 must name an earlier variation"),
        ("variations.1.after", 3, "cannot leave variation 0 after move 3"),
        ("variations.1.after", "x", "Variation 1 has 'x' in 'after'"),
        ("variations.1.moves", [], "Variation 1 has no moves"),
        ("variations.0.moves.1.move", "east", "Move 2, 'east'.*illegal.*creature is in your way"),
        ("variations.0.moves.1.move", "figth", "Move 2.*Did you mean 'fight'"),
        ("variations.0.moves.1.rolls", [6], "Move 2.*cannot show 6"),
        ("variations.0.moves.1.rolls", [True], "Move 2 has True in 'rolls'"),
        ("variations.0.moves.1.rolls", [0, 0], "Move 2.*takes 1 roll here, not 2"),
        ("variations.0.moves.1.rolls", GONE, "Move 2.*takes 1 roll, and the file records 0"),
        ("variations.0.moves.0.draws", GONE, "Move 1.*takes 1 draw, and the file records 0"),
        ("variations.0.moves.0.draws", ["ace of arms"], "Move 1.*'ace of arms' cannot be drawn"),
        ("variations.0.moves.2", "fight", "Move 3 has 'fight'. It should be a JSON object"),
        ("variations.1.moves.1.move", GONE, "Move 3 of variation 1 has no 'move'"),
        ("variations.1.moves.1.rolls", [-1], "Move 3 of variation 1.*cannot show -1"),
        ("variations.1.moves.0.rolls", [0], "Move 2 of variation 1.*already has it"),
    ],
)
def test_an_error_names_the_cause_and_the_move(path, value, message):
    with pytest.raises(pw.SaveError, match=message):
        loads(edited(path, value))


def test_a_move_after_the_end_is_refused():
    match = play_on(pw.Match(Race, 1), 500)
    file = json.loads(dumps(match))
    file["variations"][0]["moves"].append({"move": "walk 1"})
    with pytest.raises(pw.SaveError, match=f"Move {len(match.history) + 1},.*game is over"):
        loads(json.dumps(file), Race)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_is_called_cut_short(encoding):
    data = dumps(short_match()).strip().encode(encoding)
    for length in range(4, len(data)):
        with pytest.raises(pw.SaveError, match="cut short"):
            loads(data[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", "not a saved game"),
        (b"1. e4 e5", "not a saved game"),
        (b"[]", "not a saved game"),
        (b'{"cells": [], "nbformat": 4}', "not a saved game"),
        (b'{\n"a": 1 "b": 2}', "not valid JSON at line 2"),
        (b"{} x", "Extra data"),
        (b'{"seed": 1, "seed": 2}', "'seed' twice"),
        (b'{"seed": NaN}', "NaN is not a number"),
    ],
)
def test_a_foreign_file_is_refused(data, message):
    with pytest.raises(pw.SaveError, match=message):
        loads(data)


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" " * (limits.MOST_BYTES + 1), "at most 40,000,000 bytes"),
        (lambda: '{"a": [' + "{}," * limits.MOST_VALUES, "at most 800,000 values"),
        (lambda: '{"a":' * 100_000, "nested at most 32"),
        (lambda: edited("position", {"rooms": nested(32)}), "nested at most 32"),
        (lambda: edited("options.health", [1] * 20_001), "at most 20,000 values"),
        (lambda: edited("variations.1.moves", [{}] * 99_998), "100,000 moves, not 100,001"),
        (lambda: json.dumps(dict.fromkeys(range(20_001))), "at most 20,000 keys"),
        (lambda: '{"seed": ' + "9" * 100_000 + "}", "number that is too long"),
    ],
)
def test_limits(make, message):
    with pytest.raises(pw.SaveError, match=message):
        loads(make())


@pytest.mark.parametrize(("start", "encoding"), [("", "cp1252"), ("\ufeff" * 2, "utf-8")])
def test_a_file_that_cannot_be_decoded_is_not_guessed_at(start, encoding):
    data = (start + dumps(short_match())).encode(encoding)
    with pytest.raises(pw.SaveError, match="save it as UTF-8"):
        loads(data)


def test_text_that_utf_8_cannot_hold_is_refused_and_the_older_file_stays(tmp_path):
    match = short_match()
    match.save(path := tmp_path / "game.json")
    match.note = "half a pair: \ud800"
    with pytest.raises(pw.SaveError, match="cannot be written as UTF-8"):
        match.save(path)
    assert pw.load(path).note == ""


def test_a_match_that_could_not_be_loaded_is_not_written(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MOVES", 4)
    with pytest.raises(pw.SaveError, match="at most 4 moves, not 5"):
        dumps(short_match())


@pytest.mark.parametrize("built_in", [True, False])
@pytest.mark.parametrize("name", ["planted", "planted.Game", "planted:Game", "..cli", "Race"])
def test_nothing_is_imported_because_the_file_names_it(name, built_in, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("Game = None")
    monkeypatch.syspath_prepend(tmp_path)
    text = json.dumps(short_file() | {"game": name, "built_in": built_in})
    before = set(sys.modules)
    with pytest.raises(pw.SaveError, match=r"no built-in game|Pass that game's class"):
        loads(text)
    assert set(sys.modules) == before


@pytest.mark.parametrize("given", [Race, Race(length=3)])
def test_your_own_game_loads_with_its_class_and_the_files_options(given):
    assert loads(dumps(pw.Match(Race(length=20))), given).game == Race(length=20)


@pytest.mark.parametrize("name", ["HouseHack", "PieceHack"])
def test_a_subclass_is_never_mistaken_for_its_parent(name):
    house = type(name, (pw.PieceHack,), {})
    text = dumps(pw.Match(house))
    assert type(loads(text, house).game) is house
    for data, given in ((text, None), (text, pw.PieceHack), (dumps(short_match()), house)):
        with pytest.raises(pw.SaveError, match=name):
            loads(data, given)


def test_what_is_passed_must_be_a_game():
    with pytest.raises(TypeError, match="Expected a game"):
        loads(dumps(short_match()), "PieceHack")
