"""While a button is down, the page is given the first picture of the move that it would make."""

import pytest

import piecepack_widgets as pw
from tests.widgets.hands import send, spot_number, words

EDGE = {"town": "1... ....", "steps": 5}


def recorded(widget, monkeypatch):
    sent = []
    monkeypatch.setattr(
        widget, "send", lambda content, buffers: sent.append([*map(bytes, buffers)])
    )
    return sent


def press(table, monkeypatch, x, y):
    sent = recorded(table._field.board.layer, monkeypatch)
    send(table, "press", spot=spot_number(table, x, y), number=0.5)
    return sent


@pytest.mark.parametrize("seed", range(4))
def test_a_press_plays_nothing_and_drafts_what_the_click_draws(seed, monkeypatch):
    match = pw.Match(pw.ZombiePack, seed, position=EDGE)
    table = pw.play(match)
    board, before = table._field.board, table._field.frame
    [draft] = press(table, monkeypatch, -1, 0)  # where a tile is drawn at random
    assert not match.tree.root.children
    assert table._field.frame is before
    painted = recorded(board._painter.canvas._canvas_manager, monkeypatch)
    twin = pw.Match(pw.ZombiePack, seed, position=EDGE)
    twin.play("west")
    monkeypatch.setattr(
        table, "_draw", lambda *_: board.answer(table._sitting.frame().since(before).scenes)
    )
    send(table, "click", spot=spot_number(table, -1, 0), is_drawn=True)
    assert match.state == twin.state
    assert painted == [draft]


def test_a_draft_that_was_drawn_for_a_late_click_is_painted_over(monkeypatch):
    table = pw.play(pw.Match(pw.ZombiePack, 1, position=EDGE))
    assert press(table, monkeypatch, 1, 0)
    painted = recorded(table._field.board._painter.canvas._canvas_manager, monkeypatch)
    for is_drawn in (False, True):
        send(table, "click", spot=spot_number(table, 1, 0), is_drawn=is_drawn, serial=0)
        assert len(painted) == is_drawn
    assert not table.match.history


def test_a_draft_is_wiped_where_it_was_drawn_though_the_board_has_been_resized(monkeypatch):
    table = pw.play(pw.Match(pw.ZombiePack, 1, position=EDGE))
    board = table._field.board
    assert press(table, monkeypatch, 1, 0)
    drafted = board._painter._drafted
    board.resize(300, 900)
    repairs = []
    monkeypatch.setattr(board._painter, "_draw", lambda pieces, boxes, *_: repairs.extend(boxes))
    send(table, "click", spot=spot_number(table, 1, 0), is_drawn=True, serial=0)
    assert repairs == drafted != []


def test_real_tiles_are_not_guessed_at(monkeypatch):
    table = pw.play(pw.Match(pw.ZombiePack, 1, position=EDGE), chance="ask")
    assert press(table, monkeypatch, -1, 0) == []


def test_a_faulty_rule_shows_at_the_click_and_not_at_the_press(monkeypatch):
    class Faulty(pw.ZombiePack):
        def apply(self, state, move, ref):
            if str(move) == "south":
                raise KeyError("a slip")
            super().apply(state, move, ref)

    table = pw.play(pw.Match(Faulty, 1, position=EDGE))
    assert press(table, monkeypatch, 0, 1) == []
    assert "a slip" not in words(table)
    send(table, "click", spot=spot_number(table, 0, 1))
    assert "a slip" in words(table)
