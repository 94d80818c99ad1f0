"""Refereeing real dice and tiles, notes, and the Print drawer."""

import asyncio

import ipywidgets as w
import pytest

import piecepack_widgets as pw
from piecepack_widgets.sitting import acts
from tests.kit.examples import example
from tests.widgets.hands import buttons, click, press, until, visible, words


def answers(table):
    return buttons(table._asking._answers.widget)


def note_box(table):
    return next(each for each in visible(table) if isinstance(each, w.Textarea))


@pytest.mark.parametrize(
    "game",
    [
        pw.PieceHack(),
        pw.ZombiePack(players=2),
        pw.ShambleCon(objectives=1, actions=4, secret_objectives=True),
        pw.SwagCon(),
        example("gallery").Briscola(),
    ],
    ids=repr,
)
def test_a_game_from_another_table_can_be_refereed_move_for_move(play, game):
    real = pw.simulate(game, games=1).match(0)
    table = play(game, chance="ask", seed=99)
    sitting = table._sitting
    assert set(table.seats) == {"human"}
    for node in real.tree.node.path()[:70]:
        if node.move and len(table.match.history) < node.depth:
            table._act(acts.ShowCards())
            table._play(pw.Action([node.move]))
        rolls = [face for _, face in node.rolls]
        draws = [d.result for d in node.draws if len(set(map(str, d.options))) > 1]
        while question := sitting.frame().controls.question:
            assert len(table.match.history) == max(node.depth - 1, 0)
            result = (rolls if "die show" in question.prompt else draws).pop(0)
            press(table._asking.widget, question.answers[result])
        assert not rolls + draws
        assert table.match.tree.line[node.depth].state == node.state


def test_the_deal_is_asked_in_the_games_words_and_the_seeds_deal_never_shows(play):
    table = play(pw.ShambleCon, chance="ask", names=["Ada", "Bo"])
    assert "Which company card has Ada?" in words(table)
    assert "holds" not in words(table)
    assert not any(piece.id for piece in table._field.frame.scene.pieces)
    for letter in "ABF":
        press(table, letter)
    assert answers(table) == list("CEGI")
    for letter in "CDH":
        press(table, letter)
    assert answers(table) == ["Ada", "Bo"]
    press(table, "Bo")
    assert (table.match.state.cards, table.match.seat) == ([list("ABF"), list("CDH")], 1)


def test_answers_and_then_the_move_can_be_taken_back(play, tmp_path):
    table = play(pw.Match(pw.SwagCon, position={}), chance="ask", autosave=tmp_path / "game.json")
    press(table, "Roll")
    press(table, "4")
    for _ in range(2):
        press(table, "Take it back")
    assert (table.match.history, "Roll" in buttons(table)) == ((), True)
    for label in ("Roll", "1", "3", "6"):
        press(table, label)
    state = pw.load(tmp_path / "game.json").state
    assert (state.pawn_faces, state.crowd_faces) == ((1, 3), (6,))


def test_the_computer_decides_only_what_is_left(play):
    table = play(pw.Match(pw.SwagCon, position={}), chance="ask")
    for label in ("Roll", "4", "Let the computer decide"):
        press(table, label)
    assert table.match.state.pawn_faces[0] == 4
    assert len(table.match.history) == 1


def test_a_bot_waits_for_its_real_dice(play):
    table = play(pw.Match(pw.ZombiePack, position={}), "greedy", chance="ask")
    assert table._sitting.tick()
    assert not table._sitting.tick()
    assert (table.match.history, answers(table)) == ((), list("012345"))
    press(table, "2")
    assert table.match.state.steps == 2


def test_a_move_from_code_ends_the_question_and_a_new_game_asks_for_its_deal(play):
    table = play(pw.Match(pw.PieceHack, position={}), chance="ask")
    click(table, 1, 0)
    assert len(answers(table)) == 23
    table.match.play("west", draws=["2 of moons"])
    assert not answers(table)
    press(table, "New game")
    press(table, "Start new game")
    assert len(answers(table)) == 24


def test_chance_has_two_settings():
    with pytest.raises(ValueError, match="'roll' or 'ask', not 'real'"):
        pw.play(pw.PieceHack, chance="real")


def test_a_note_goes_on_the_move_on_the_screen_and_is_kept(play):
    table = play(pw.ZombiePack, seed=1)
    for move in ("start northwest", "roll"):
        table.match.play(move)
    press(table, "Note")
    note_box(table).value = "<i>Lucky</i>"
    table.match.undo()
    assert note_box(table).value == ""
    note_box(table).value = "Which corner?"
    table.match.redo()
    press(table, "Note")
    assert "<i>Lucky</i>" in words(table)
    assert [node.note for node in pw.recent()[0].tree] == ["", "Which corner?", "<i>Lucky</i>"]


def test_bots_that_move_on_do_not_take_a_note_that_is_being_typed():
    async def typing():
        table = pw.play(pw.SwagCon, "greedy", seed=1)
        table._transport.speed.value = 0.3
        press(table, "Note")
        note_box(table).value = "Half a"
        await until(lambda: len(table.match.history) > 2)
        note_box(table).value += " sentence"
        press(table, "Note")
        table.close()
        return [node.note for node in table.match.tree if node.note]

    assert asyncio.run(typing()) == ["Half a sentence"]


def test_print_hands_the_game_on_the_table_to_the_browser(play):
    table, files = play(pw.PieceHack(health=2)), []
    table._page.download = lambda *file: files.append(file)
    press(table, "Print")
    assert "PieceHack (Health 2)" in words(table)
    press(table, "Download the PDF")
    [(name, contents)] = files
    assert (name, contents[:5]) == ("piecehack.pdf", b"%PDF-")


def test_a_deal_that_was_entered_is_kept_and_can_be_corrected(play, tmp_path):
    table = play(pw.ShambleCon, chance="ask", autosave=tmp_path / "game.json")
    for label in (*"ABFCDH", "Red"):
        press(table, label)
    assert pw.load(tmp_path / "game.json").state == pw.recent()[0].state == table.match.state
    press(table, "Undo")
    assert "Which game room card has Blue? H" in words(table)
    for label in ("Take it back", "N", "Blue"):
        press(table, label)
    assert (table.match.state.cards, table.match.seat) == ([list("ABF"), list("CDN")], 1)
    table.match.play(table.match.moves()[0])
    assert pw.load(tmp_path / "game.json").state == table.match.state


def test_people_have_all_the_seats_of_a_game_that_is_chosen_later(play):
    press(table := play(chance="ask"), "SwagCon")
    assert table.seats == ("human",) * 3
