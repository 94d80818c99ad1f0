"""No game is lost, whatever is done to its table."""

import asyncio
import base64
import errno
import os
import random
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import ipywidgets as w
import pytest

import piecepack_widgets as pw
from piecepack_widgets.games import built_in
from piecepack_widgets.sitting.library import Library
from tests.saves.helpers import dumps, essence, loads, play_on
from tests.widgets.hands import (
    buttons,
    click,
    control,
    live_widgets,
    markup,
    press,
    until,
    upload,
    visible,
    words,
)

TWO = pw.ZombiePack(players=2)
SAMPLES = Path(__file__).parents[1] / "saves" / "samples"
RESUME = "Resume your last game"


def begun(play, game=pw.ZombiePack, *args, **kwargs):
    table = play(game, *args, **kwargs)
    click(table, 0, 0)
    assert table.match.history
    return table


def branched(play, **kwargs):
    """Two people, with a variation."""
    table = begun(play, TWO, "human", 5, names=["Ana", "Bo"], **kwargs)
    play_on(table.match, 6)
    control(table, "Move").value = 0
    click(table, 1, 1)
    assert len(table.match.variations) == 2
    return table


def seeds():
    return [match.seed for match in pw.recent()]


def new_game(table, seed=""):
    press(table, "New game")
    control(table, "Seed").value = str(seed)
    press(table, "Start new game")


def downloaded(table):
    press(table, "Save or open")
    return loads(base64.b64decode(re.search('json;base64,([^"]*)', markup(table))[1]))


def seat_lists(widget):
    return [each for each in visible(widget) if getattr(each, "description", "") == "is"]


# The recent games.


def test_a_game_is_kept_once_a_person_moves_and_comes_back_whole(play):
    play(pw.SwagCon)
    press(play(pw.PieceHack, "greedy"), "Step")
    assert list(pw.recent()) == []
    table = branched(play)
    (kept,) = pw.recent()
    assert essence(kept) == essence(table.match)
    assert play(kept).seats == ("human", "human")
    assert "ZombiePack (Players 2) · Ana and Bo · 7 moves, 1 variation" in repr(pw.recent())


def test_the_latest_fifty_are_kept_newest_first_and_no_other_file_is_touched(play, data_folder):
    (data_folder / "mine.json").write_text("precious")
    table = play(pw.ZombiePack)
    for seed in range(53):
        new_game(table, seed)
        click(table, 0, 0)
    assert seeds() == list(range(52, 2, -1))
    assert len(list(data_folder.iterdir())) == 51
    assert (data_folder / "mine.json").read_text(encoding="utf-8") == "precious"
    assert (pw.recent()[-1].seed, [m.seed for m in pw.recent()[1:3]]) == (3, [51, 50])


def test_a_resumed_game_is_listed_once_unless_it_goes_two_ways(play):
    begun(play, seed=1)
    first, second = play(pw.recent()[0]), play(pw.recent()[0])
    first.match.play("roll", rolls=[1])
    assert [len(match.history) for match in pw.recent()] == [2]
    second.match.play("roll", rolls=[2])
    assert [match.log for match in pw.recent()] == [second.match.log, first.match.log]


def test_two_plays_of_one_seed_are_two_games(play):
    begun(play, seed=1)
    begun(play, seed=1)
    assert seeds() == [1, 1]


def test_a_note_from_code_is_kept(play):
    begun(play).match.note = "A bold start"
    assert [match.note for match in pw.recent()] == ["A bold start"]


def test_rerunning_a_cell_that_scripts_a_match_does_not_push_games_out(play):
    for _ in range(3):
        play(play_on(pw.Match(pw.ZombiePack, 1), 5))
    assert seeds() == []


def test_a_damaged_file_does_not_hide_the_others(play, data_folder):
    for seed in (1, 2):
        begun(play, seed=seed)
    assert seeds() == [2, 1]
    max(data_folder.iterdir()).write_text('{"format": ')
    assert seeds() == [1]
    assert "- ZombiePack · just now. It cannot be opened." in repr(pw.recent())
    table = play(pw.ZombiePack)
    press(table, RESUME)
    assert table.match.seed == 1


def test_a_cell_that_loads_a_game_and_moves_keeps_it_once_however_often_it_runs(play):
    saved = dumps(begun(play).match)
    for _ in range(3):
        play(loads(saved)).match.play("roll")
    assert [len(match.history) for match in pw.recent()] == [2]


def test_a_class_with_the_name_of_one_of_ours_is_not_offered_our_game(play):
    library = Library(built_in)
    begun(play)
    assert library.last_game(pw.ZombiePack())
    assert not library.last_game(type("ZombiePack", (pw.ZombiePack,), {})())


def test_a_game_that_newer_ones_pushed_out_is_kept_again_as_it_leaves_its_table(play, data_folder):
    table = begun(play, seed=1)
    pw.recent()
    next(data_folder.iterdir()).unlink()
    new_game(table)
    assert seeds() == [1]


def test_a_game_is_kept_with_the_seats_of_the_table_that_a_person_moves_at(play):
    table = begun(play, TWO, "human")
    play(table.match, "random")
    click(table, 1, 1)
    assert play(pw.recent()[0]).seats == ("human", "human")


def test_a_listed_game_can_be_resumed_once_its_rules_arrive(play, monkeypatch):
    class Late(pw.ZombiePack):
        pass

    begun(play, Late, seed=3)
    monkeypatch.setattr("piecepack_widgets.sitting.library._MET", {})  # as in a new kernel
    table = play(pw.PieceHack)
    press(table, "Recent games")
    press(table, "Resume")
    assert "cannot be resumed. Its rules are not loaded" in words(table)
    play(Late)
    press(table, "Resume")
    assert table.match.seed == 3


def test_a_script_that_leaves_its_table_open_exits_quietly(tmp_path):
    script = (
        "import sys, piecepack_widgets as pw\n"
        "table = pw.play(pw.ZombiePack, autosave=sys.argv[1])\n"
        "table.match.play('start northwest')\n"
        "import atexit; atexit.register(table.close)"
    )
    command = [sys.executable, "-c", script, tmp_path / "game.json"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True)
    assert done.stderr == b""


def test_the_list_resumes_a_game_and_the_table_has_the_same_list(play):
    wanted = essence(branched(play).match)
    begun(play, seed=9)
    table = play(pw.PieceHack)
    press(table, "Recent games")
    rows = [each for each in visible(table) if each._dom_classes == ("pw-game",)]
    assert [words(row).partition(" ")[0] for row in rows] == ["ZombiePack"] * 2
    press(rows[1], "Resume")
    assert (essence(table.match), table.seats) == (wanted, ("human", "human"))
    press(table, "Recent games")
    assert (words(table).count("It is on this table."), buttons(table).count("Resume")) == (1, 1)


def test_a_users_own_game_is_kept_and_a_changed_rule_is_explained(play):
    class Mine(pw.ZombiePack):
        pass

    begun(play, Mine)
    assert type(pw.recent()[0].game) is Mine

    class Mine(pw.ZombiePack):  # the cell is edited, and run again
        def why_not(self, state, move):
            return self.rules[0].refuse("Not there.") if "northwest" in str(move) else None

    table = play(Mine)
    press(table, RESUME)
    assert "cannot be resumed. Move 1, 'start northwest', cannot be played" in words(table)
    assert (table.match.history, list(pw.recent())) == ((), [])


# Whatever replaces a game.


def play_again(table):
    while not table.match.outcome:
        table.match.play(table.match.game.greedy(table.match.state, random.Random(1)))
    wanted = essence(table.match)
    press(table, "Play again")
    return wanted


def open_a_file(table):
    press(table, "Save or open")
    upload(table, "other.json", dumps(pw.Match(pw.PieceHack)).encode())


@pytest.mark.parametrize("replace", [new_game, open_a_file, play_again])
def test_a_replaced_game_is_kept_and_is_one_click_away(play, replace):
    table = branched(play)
    before = essence(table.match)
    wanted = replace(table) or before
    assert table.match.history == ()
    assert [essence(match) for match in pw.recent()] == [wanted]
    press(table, RESUME)
    assert (essence(table.match), table.seats) == (wanted, ("human", "human"))
    assert RESUME not in buttons(table)


def test_a_game_left_on_the_shelf_is_kept(play):
    table = play()
    press(table, "ZombiePack")
    click(table, 0, 0)
    left = table.match
    press(table, "SwagCon")
    assert [essence(match) for match in pw.recent()] == [essence(left)]
    press(table, "ZombiePack")
    assert table.match is left
    assert RESUME not in buttons(table)


def test_a_match_from_code_is_kept_when_the_table_replaces_it(play):
    new_game(play(play_on(pw.Match(pw.ZombiePack, 4), 5)))
    assert seeds() == [4]


def test_a_cell_that_is_run_again_offers_its_last_game_and_is_not_held_up_by_it(play):
    wanted = essence(branched(play).match)
    table = play(TWO, seed=6)
    assert "Ana and Bo · 7 moves" in words(table, "pw-last-game")
    click(table, 0, 0)
    press(table, RESUME)
    assert (essence(table.match), table.seats) == (wanted, ("human", "human"))
    press(table, RESUME)
    assert (table.match.seed, table.seats) == (6, ("human", "greedy"))
    assert RESUME not in buttons(play(pw.SwagCon))


def test_the_explorer_and_the_stepper_offer_back_the_game_that_they_replace():
    async def use():
        explorer = pw.explore(pw.ZombiePack, games=3)
        await until(lambda: "Watch the longest" in buttons(explorer))
        press(explorer, "Play this variant")
        click(explorer.table, 0, 0)
        mine = explorer.table.match
        press(explorer, "Watch the longest")
        await until(lambda: explorer.table)
        press(explorer, "Play this variant")
        press(explorer, "Close the table")
        press(explorer, RESUME)
        assert (explorer.table.match, explorer.table.seats) == (mine, ("human",))
        explorer.close()

        stepper = pw.learn(pw.ZombiePack, "Fighting")
        press(stepper, "Play on from here")
        played = play_on(stepper.table.match, 2)
        press(stepper, "Back to the lesson")
        press(stepper, "Play on from here")
        press(stepper, RESUME)
        assert stepper.table.match is played
        stepper.close()
        assert [essence(each) for each in pw.recent()] == [essence(played), essence(mine)]

        stepper = pw.learn(pw.ZombiePack, "Fighting")
        press(stepper, RESUME)
        assert essence(stepper.table.match) == essence(played)
        stepper.close()

    before = live_widgets()
    asyncio.run(use())
    assert live_widgets() == before


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_game_outlives_a_process_that_exits_at_once_or_is_killed():
    script = (
        "import os, piecepack_widgets as pw\n"
        "pw.play(pw.ZombiePack, seed={}).match.play('start northwest')\n"
    )
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", script.format(1)], cwd=root, check=True)
    kill = f"pw.recent(); os.kill(os.getpid(), {signal.SIGKILL:d})"
    subprocess.run([sys.executable, "-c", script.format(2) + kill], cwd=root, check=False)
    assert seeds() == [2, 1]


# The folder.


def test_keeping_can_be_turned_off_or_moved(play, data_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIECEPACK_WIDGETS_DATA", "off")
    table = begun(play, seed=1)
    assert (seeds(), list(tmp_path.iterdir())) == ([], [])
    assert "PIECEPACK_WIDGETS_DATA is off" in repr(pw.recent())
    new_game(table)
    press(table, RESUME)
    monkeypatch.setenv("PIECEPACK_WIDGETS_DATA", "new/földer")
    press(table, "Roll to move")
    assert seeds() == [1]
    assert pw.load(next((tmp_path / "new" / "földer").iterdir())).seed == 1
    assert list(data_folder.iterdir()) == []


def test_a_folder_that_cannot_be_made_gives_one_note_and_play_goes_on(play, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PIECEPACK_WIDGETS_DATA", str(tmp_path / "file" / "games"))
    table = play(pw.ZombiePack, seed=1)
    assert words(table).count("cannot be kept") == 1
    play_on(table.match, 5)
    assert [len(match.history) for match in pw.recent()] == [5], "it is held in memory"
    assert words(table).count("cannot be kept") == 1


def test_a_disk_that_fills_is_noted_loses_nothing_and_is_tried_again(data_folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    async def use():
        table = begun(pw.play)
        pw.recent()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            press(table, "Roll to move")
            await until(lambda: "No space left" in words(table))
        assert [len(pw.load(path).history) for path in data_folder.iterdir()] == [1]
        press(table, "Stop here")
        await until(lambda: "No space left" not in words(table))
        assert [len(match.history) for match in pw.recent()] == [3]
        assert len(list(data_folder.iterdir())) == 1
        table.close()

    asyncio.run(use())


def test_no_click_waits_for_the_disk(tmp_path, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait(60))

    async def use():
        table = begun(pw.play, seed=1, autosave=tmp_path / "game.json")
        press(table, "Roll to move")
        new_game(table)
        press(table, RESUME)
        assert len(table.match.history) == 2
        assert not (tmp_path / "game.json").exists()
        disk.set()
        table.close()

    asyncio.run(use())
    assert len(pw.load(tmp_path / "game.json").history) == 2


# Seats.


def test_a_saved_game_for_two_people_reopens_with_two_people(play):
    saved = dumps(begun(play, TWO, "human").match)
    table = play(TWO)
    press(table, "Save or open")
    upload(table, "two.json", saved.encode())
    assert table.seats == play(loads(saved)).seats == ("human", "human")
    assert play(loads(saved), ["random", "human"]).seats == ("random", "human")


def test_a_game_with_unknown_seats_waits_shows_no_cards_and_asks(tmp_path):
    async def use():
        match = pw.load(SAMPLES / "ShambleCon-format-1.json")
        table, before = pw.play(match, autosave=tmp_path / "game.json"), essence(match)
        await asyncio.sleep(1)
        assert essence(match) == before
        assert table._field.frame.view.seat is None
        assert "does not say who plays each seat" in words(table)
        assert not {"Watch", "Step", "Hint"} & set(buttons(table))
        assert '"seats"' not in (tmp_path / "game.json").read_text(encoding="utf-8")
        seat_lists(table)[1].label = "a person"
        press(table, "Go on with these seats")
        press(table, "I am José: show my cards")
        assert "Who is playing" not in words(table)
        table.close()

    asyncio.run(use())
    assert pw.play(pw.load(tmp_path / "game.json")).seats == ("human", "human")


@pytest.mark.parametrize("name", ["my_bot", "greedy", "human"])
def test_a_custom_bot_is_saved_by_name_and_only_its_own_table_runs_it(play, name):
    calls = []

    def bot(game, state, rng):
        calls.append(state.seat)
        return game.moves(state)[0]

    bot.__name__ = name
    begun(play, TWO, ["human", bot])
    stranger = play(pw.recent()[0])
    assert f"a bot that is not here: '{name}' for Blue" in words(stranger)
    assert "Step" not in buttons(stranger)
    again = play(TWO, ["human", bot])
    press(again, RESUME)
    assert (calls, again.seats) == ([], ("human", bot))
    press(again, "Step")
    assert calls == [1]


def test_names_are_used_in_the_present_game_and_two_equal_ones_are_refused(play):
    table = begun(play, TWO, "human", 1)
    press(table, "New game")
    control(table, "Red").value = " blue"
    control(table, "Blue").value = ""
    for button in ("Use these seats in this game", "Start new game"):
        press(table, button)
        assert "Two seats are called blue" in words(table, "pw-drawer")
    assert (table.match.names, len(table.match.history)) == (("Red", "Blue"), 1)
    control(table, "Red").value = "Zoë"
    press(table, "Use these seats in this game")
    assert "Zoë starts in the northwest" in words(table, "pw-recent")
    assert essence(pw.recent()[0]) == essence(table.match)


def test_the_download_says_what_a_save_gives_away(play):
    table = play(pw.PieceHack)
    press(table, "Save or open")
    assert "secret cards and the dice to come" in words(table, "pw-drawer")


# Autosave.


@pytest.mark.parametrize("seats", ["human", "greedy"])
def test_a_game_that_is_replaced_twice_is_in_the_recent_games(play, tmp_path, seats):
    table = play(pw.ZombiePack, seats, 1, autosave=tmp_path / "game.json")
    for seed in (2, 3, 4):
        click(table, 0, 0) if seats == "human" else press(table, "Step")
        new_game(table, seed)
    assert [pw.load(path).seed for path in sorted(tmp_path.iterdir())] == [3, 2]
    assert seeds() == ([3, 2, 1] if seats == "human" else [2, 1])


def test_a_backup_that_the_recent_games_cannot_hold_is_numbered(play, tmp_path):
    (tmp_path / "game.json").write_text("my notes")
    table = play(pw.ZombiePack, autosave=tmp_path / "game.json")
    for _ in range(2):
        new_game(table)
        click(table, 0, 0)
    assert (tmp_path / "game.previous-2.json").read_text(encoding="utf-8") == "my notes"


def test_the_offer_gives_the_games_real_length_wherever_it_was_left(play, tmp_path):
    table = play(pw.ZombiePack, seed=1, autosave=tmp_path / "game.json")
    play_on(table.match, 9)
    control(table, "Move").value = 0
    again = play(pw.ZombiePack, autosave=tmp_path / "game.json")
    assert "There is a saved ZombiePack game of 9 moves." in words(again)
    assert RESUME not in buttons(again), "one game is offered once"
    assert len(downloaded(again).variations[0]) == 9


def test_two_tables_with_one_path_keep_both_games_and_say_so(play, tmp_path):
    first, second = (play(pw.ZombiePack, seed=s, autosave=tmp_path / "game.json") for s in (1, 2))
    for _ in range(3):
        play_on(first.match, 1)
        play_on(second.match, 1)
    saved = {path.name: essence(pw.load(path)) for path in tmp_path.iterdir()}
    assert saved == {"game.json": essence(first.match), "game-2.json": essence(second.match)}
    assert "written to game.json, and its game stays there" in words(second)
    assert "now saved as game-2.json" in words(second)
    assert "Another table" not in words(first)


def test_a_file_that_another_kernel_changed_is_not_overwritten(play, tmp_path):
    table = begun(play, seed=1, autosave=tmp_path / "game.json")
    theirs = pw.load(tmp_path / "game.json")
    theirs.play("roll", rolls=[1])
    theirs.save(tmp_path / "game.json")
    table.match.play("roll", rolls=[2])
    assert pw.load(tmp_path / "game.json").log == theirs.log
    assert pw.load(tmp_path / "game-2.json").log == table.match.log


@pytest.mark.parametrize("replace", [new_game, open_a_file])
def test_new_game_and_open_happen_while_the_offer_to_resume_shows(play, tmp_path, replace):
    begun(play, seed=1, autosave=tmp_path / "game.json")
    table = play(pw.ZombiePack, seed=2, autosave=tmp_path / "game.json")
    replace(table)
    assert "Resume the saved game" not in buttons(table)
    assert table._field.frame.view.acting
    play_on(table.match, 1)
    assert downloaded(table).seed == pw.load(tmp_path / "game.json").seed == table.match.seed != 2
    press(table, RESUME)
    assert table.match.seed == 1


def test_a_game_loaded_from_its_autosave_file_is_not_asked_about(play, tmp_path):
    begun(play, autosave=tmp_path / "game.json")
    table = play(pw.load(tmp_path / "game.json"), autosave=tmp_path / "game.json")
    press(table, "Roll to move")
    assert [len(pw.load(path).history) for path in tmp_path.iterdir()] == [2]


# Moves from code.


def test_300_moves_in_one_cell_send_a_few_frames_and_the_last_is_right(monkeypatch):
    sent = []
    monkeypatch.setattr("time.monotonic", lambda: 0)  # however slow the machine is

    async def cell():
        table = pw.play(pw.ShambleCon, "human", 1)
        monkeypatch.setattr(w.Widget, "_send", lambda *args, **kwargs: sent.append(args))
        play_on(table.match, 300)
        monkeypatch.undo()
        await until(lambda: "300 of 300" in words(table) and table._field.board._settled)
        assert table._field.frame.words == table.match.describe(table.match.seat)
        assert set(table._field.frame.scene.pieces) <= table._field.board._painter._drawn
        table.close()

    asyncio.run(cell())
    assert 0 < len(sent) < 40


def test_a_click_on_a_frame_that_code_has_overtaken_is_dropped():
    async def cell():
        table = pw.play(pw.Match(pw.ZombiePack, position={"town": "1... ....", "steps": 5}))
        table.match.play("east")
        table.match.play("east")
        click(table, 1, 1)
        assert len(table.match.history) == 2
        assert "3 steps left" in words(table)
        table.close()

    asyncio.run(cell())
