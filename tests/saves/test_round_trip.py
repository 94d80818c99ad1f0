import json
import random
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES
from piecepack_widgets.match import migrations
from tests.bots.games import Countdown
from tests.engine.toys import Race
from tests.saves.helpers import dumps, essence, loads, play_on, short_match, untimed

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("moves", [0, 9, 60])
def test_play_goes_on_from_a_loaded_game_as_it_would_have(name, moves):
    match = play_on(pw.Match(getattr(pw, name), seed=moves), moves)
    loaded = loads(dumps(match))
    assert essence(loaded) == essence(match)
    assert essence(play_on(loaded, 30)) == essence(play_on(match, 30))


@pytest.mark.parametrize("seed", range(20))
def test_any_tree_of_variations_comes_back_in_order(seed):
    rng, match = random.Random(seed), pw.Match(Race, seed)
    for _ in range(25):
        play_on(match, rng.randrange(5), rng.random())
        variation = rng.randrange(len(match.variations))
        match.goto(rng.randint(0, len(match.variations[variation])), variation)
    loaded = loads(dumps(match), Race)
    assert len(match.variations) > 3
    assert essence(loaded) == essence(match)
    assert untimed(dumps(play_on(loaded, 5))) == untimed(dumps(play_on(match, 5)))


def test_branching_deeper_than_the_recursion_limit():
    match = pw.Match(Race(length=5000), seed=1)
    for _ in range(1500):
        match.play("walk 2")
        match.undo()
        match.play("walk 1")
    text = dumps(match)
    assert len(json.loads(text)["variations"]) == 1501
    assert dumps(loads(text, Race)) == text


def test_a_set_up_position_and_the_unused_script_are_kept():
    position = {"rooms": ["ace of arms", "4 of crowns"], "fighting": True}
    match = pw.Match(
        pw.PieceHack, 1, position=position, rolls=np.array([0, 5]), draws=["3 of suns"]
    )
    match.play("fight")
    loaded = loads(dumps(match))
    assert loaded.play("fight")[0].rolls[0][1] == 5
    assert "3 of suns" in loaded.play("east")[0].text
    assert loaded.state.arms == 1


def test_the_recorded_chance_counts_and_not_the_seed():
    match = play_on(pw.Match(pw.PieceHack, seed=7), 12)
    loaded = loads(dumps(match).replace('"seed": 7', '"seed": 8'))
    assert (loaded.seed, loaded.log) == (8, match.log)


def test_options_that_the_game_works_out_stay_free():
    class Laps(Race):
        goal: int = pw.option(None, "Worked out.")
        motto: str = pw.option("", "Any text.")

        def settle(self):
            return {"goal": self.goal or self.players * 10}

    game = Laps(motto='a\n"b" \U0001f3b2')
    loaded = loads(dumps(pw.Match(game)).encode(), Laps).game
    assert loaded == game
    assert loaded.replace(players=3).goal == 30


def test_the_documented_example_is_what_is_written():
    page = (Path(__file__).parents[2] / "docs" / "save-format.md").read_text(encoding="utf-8")
    example = page.split("```json\n")[1].split("```")[0]
    match = short_match()
    match.note = "A lucky miss."
    expected = json.loads(untimed(dumps(match))) | {"seats": ["human"]}
    assert json.loads(untimed(example)) == expected
    assert json.loads(dumps(loads(example))) == json.loads(example)


def test_times_and_notes_come_back_and_a_move_played_again_keeps_its_first_time():
    began = datetime.now(UTC)
    match = short_match()
    match.note = 'Zoë: "<b>", {seat}\n=1+1'
    match.goto(0)
    match.note = "The whole game"
    times = [node.time for node in match.tree]
    match.play("north", draws=["5 of crowns"])
    loaded = loads(dumps(match))
    assert [node.time for node in loaded.tree] == times
    assert times[0] is None
    assert [began, *times[1:]] == sorted([began, *times[1:]])
    assert {node.depth: node.note for node in loaded.tree if node.note} == {
        0: "The whole game",
        2: 'Zoë: "<b>", {seat}\n=1+1',
    }
    loaded.note = "Changed after a save"
    assert loads(dumps(loaded)).note == "Changed after a save"
    with pytest.raises(ValueError, match="A note is text of at most 10,000"):
        match.note = None


def test_a_migration_can_set_an_option_for_a_game_and_its_house_rules(monkeypatch):
    class House(pw.PieceHack):
        pass

    def keep_the_old_default(saved, game):
        old = {"toughness": 1} if "toughness" in game.declared else {}
        return saved.model_copy(update={"options": old | saved.options})

    monkeypatch.setitem(migrations.STEPS, 1, keep_the_old_default)
    file = json.loads(dumps(pw.Match(House, 1))) | {"options": {}}
    assert loads(json.dumps(file | {"version": 1}), House).game.toughness == 1
    assert loads(json.dumps(file), House).game.toughness == 0


TEXT = dumps(short_match())
RESAVED = {
    "UTF-8 with a mark": TEXT.encode("utf-8-sig"),
    "text with a mark": "\ufeff" + TEXT,
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian, no mark": TEXT.encode("utf-16-be"),
    "UTF-16 little-endian, no mark": TEXT.encode("utf-16-le"),
    "UTF-32": TEXT.encode("utf-32"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "blank lines": f"\n\n{TEXT}\n\n",
    "sorted, tabbed and escaped": json.dumps(json.loads(TEXT), indent="\t", sort_keys=True),
    "one line": json.dumps(json.loads(TEXT), separators=(",", ":")),
    "retyped moves": TEXT.replace('"fight"', '" Fight "').replace("5 of crowns", "5 of Crowns"),
}


# They are true in a new game, and the samples were played without them.
ADDED_OPTIONS = {
    "PieceHack": [],
    "ZombiePack": ["surround"],
    "ShambleCon": ["lying_helpers"],
    "SwagCon": ["one_chit_a_turn", "badge_all_turn"],
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_file_that_passed_through_an_editor_loads_the_same(form):
    assert dumps(loads(RESAVED[form])) == TEXT


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("version", [1, 2])
def test_files_of_every_format_still_load(name, version):
    """If this fails, users' files break too. Never write the samples again to make it pass."""
    match = pw.load(SAMPLES / f"{name}-format-{version}.json")
    expected = json.loads((SAMPLES / f"expected-format-{version}.json").read_bytes())[name]
    assert type(match.game) is getattr(pw, name)
    assert expected == {
        "names": list(match.names),
        "variations": [len(line) for line in match.variations],
        "moves": len(match.history),
        "round": match.state.round,
        "seat": match.seat,
    }


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("version", [1, 2])
def test_a_sample_is_saved_again_with_all_that_it_held(name, version):
    path = SAMPLES / f"{name}-format-{version}.json"
    sample = json.loads(path.read_bytes()) | {"version": 2}
    sample["options"] |= dict.fromkeys(ADDED_OPTIONS[name], False)
    assert json.loads(dumps(pw.load(path))) == sample


@pytest.mark.parametrize(
    ("sample", "ended_as"),
    [
        ("queue", lambda state: set(state.zombies) == {(0, 0), (1, 0), (2, 0)}),
        ("lying-helper", lambda state: state.pawns[0] == ["A", "A"]),
        ("two-chits", lambda state: {"coffee", "badge"} <= state.hands[0].keys()),
        ("badge-and-battery", lambda state: state.phase == "crowd"),
    ],
)
def test_a_game_that_turned_on_an_earlier_ruling_replays_as_it_was_played(sample, ended_as):
    path = SAMPLES / f"{sample}-format-1.json"
    assert ended_as(pw.load(path).state)
    assert ended_as(loads(dumps(pw.load(path))).state)


def test_moves_that_are_equal_but_written_differently_are_read_back(tmp_path):
    match, written = pw.Match(Countdown), ["choose 1", "choose True", "choose 0", "choose False"]
    for move in written:
        match.play(move)
    match.save(path := tmp_path / "countdown.json")
    assert [*map(str, pw.load(path, Countdown).history)] == written
