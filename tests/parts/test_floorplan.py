import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets.match.match import public_scene
from piecepack_widgets.parts.floorplan import cell_name, read_plan
from tests.engine.fuzzing import any_text, fuzz, mistyped

PLAN = "AA.B\n#..B\n#..."


def read(text):
    return read_plan(text, "AB#.", "Use letters.")


@pytest.mark.parametrize(
    "text",
    [
        "\n\n    AA.B\n    #..B\n\t#...\n  \n",
        "AA.B  \n#..B\t\n#...\xa0",
        "\ufeffAA.B\r\n#..B\r\n#...\r\n",
        "AA.B\r#..B\r#...",
    ],
)
def test_how_it_was_saved_changes_nothing(text):
    plan = read(text)
    assert (plan.text, plan.width, plan.height) == (PLAN, 4, 3)


def test_blocks():
    assert read(PLAN).blocks("ABC") == {"A": ((0, 0), (1, 0)), "B": ((3, 0), (3, 1))}
    with pytest.raises(ValueError, match=r"A is in two .* row 1, column 1 and at row 2, column 2"):
        read("A.\n.A").blocks("A")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("...\n.?.", r"'\?' at row 2, column 2 is not allowed. Use letters."),
        ("...\n..\n...", "ragged at row 2, column 3"),
        ("....\n...\n...", "ragged at row 1, column 4"),
        ("...\n\n...", "ragged at row 2, column 1"),
        ("...\n\n\n\n...", "ragged at row 2, column 1"),
        pytest.param("." * 101, "101 x 1 cells", id="wide"),
        pytest.param(".\n" * 101, "1 x 101 cells", id="tall"),
        pytest.param("." * 10**7, "at most 100 x 100", id="huge"),
    ],
)
def test_a_bad_plan_names_the_place(text, message):
    with pytest.raises(ValueError, match=f"^board: .*{message}"):
        read(text)


def test_the_largest_plan_has_a_name_for_every_cell():
    cells = read(("." * 100 + "\n") * 100).cells()
    assert len(set(map(cell_name, cells))) == 100 * 100
    assert [cell_name((x, 3)) for x in (2, 25, 26, 99)] == ["c4", "z4", "aa4", "cv4"]


def refusal_of(attempt):
    try:
        attempt()
    except ValueError as error:
        return str(error)
    return None


@fuzz(200)
@given(any_text | st.text("AB#. \n\r") | mistyped(PLAN))
def test_any_text_is_read_or_refused(text):
    if refusal := refusal_of(lambda: read(text).blocks("AB")):
        assert refusal.startswith("board: ")
    else:
        assert read(read(text).text) == read(text)


@pytest.mark.parametrize("name", ["ShambleCon", "SwagCon"])
@fuzz(60)
@given(data=st.data())
def test_any_board_is_playable_or_refused(name, data):
    kind = getattr(pw, name)
    usual = kind().board
    marks = st.sampled_from(sorted(set(usual)))
    board = data.draw(mistyped(usual, marks) | mistyped(usual) | st.text(marks, max_size=30))
    if refusal := refusal_of(lambda: kind(board=board)):
        assert "board" in refusal
        return
    match = pw.Match(kind(board=board), seed=0)
    for _ in range(5):
        assert not list(match.game.faults(match.state))
        if not match.outcome:
            match.play(data.draw(st.sampled_from(match.moves())))
    assert public_scene(match).pieces
