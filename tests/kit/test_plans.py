"""A floor plan as people really paste, type or save it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.engine.fuzzing import any_text, fuzz, mistyped

PLAN = "AA.B\n#..B\n#..."


def read(text):
    return kit.Hall(text, rooms="AB", legend="Use letters.")


def cells(rows, between, dress="{}"):
    return [between.join(map(dress.format, row)) for row in rows]


def numbered(rows, between, first=1):
    return [f"{at}{between}{row}" for at, row in enumerate(rows, first)]


def letters(rows):
    return "abcdefghijklmnopqr"[: len(rows[0])]


FORMS = {
    "indented": lambda rows: ["", *(f"\t  {row}\xa0 " for row in rows), " "],
    "tabs": lambda rows: cells(rows, "\t"),
    "commas": lambda rows: cells(rows, ","),
    "commas and spaces": lambda rows: cells(rows, ", "),
    "semicolons": lambda rows: ["sep=;", *cells(rows, ";")],
    "spaces": lambda rows: cells(rows, " "),
    "quoted": lambda rows: cells(rows, ",", '"{}"'),
    "guarded from being formulas": lambda rows: [r.replace("@", "'@") for r in cells(rows, ",")],
    "a row in each cell": lambda rows: [f'"{row}",,' for row in rows],
    "margins": lambda rows: [",,,", *(f",,{row}," for row in cells(rows, ",")), ",,,"],
    "a Markdown table": lambda rows: [f"| {row} |" for row in cells(rows, " | ")],
    "a code block": lambda rows: ["```text", *rows, "```"],
    "double spaced": lambda rows: [f"{row}\r\n" for row in rows],
    "a word processor's dots": lambda rows: [row.replace("...", "\u2026") for row in rows],
    "a title": lambda rows: ["My hall", *rows],
    "a title of one word": lambda rows: ["Hall", "====", *rows],
    "a title as wide as the plan": lambda rows: ["The new floor plan"[: len(rows[0])], *rows],
    "a title in capitals": lambda rows: ["VENDOR HALL V2.", "", *rows],
    "a comment with no space": lambda rows: ["#hall", *rows],
    "a title of one long word": lambda rows: ["Nightshift", *rows],
    "a title with dots": lambda rows: ["Hall...", *rows],
    "a comment": lambda rows: ["# hall, second try", *rows],
    "a title in a spreadsheet": lambda rows: ["Hall plan,,,", "By Zoë,2026,,", *cells(rows, ",")],
    "a key below": lambda rows: [*rows, "", "# = wall", ". = aisle"],
    "a key to the rooms": lambda rows: [*rows, "A = food", ". = aisle"],
    "a sentence above": lambda rows: ["# This is the plan of my second hall, for four.", *rows],
    "a Markdown table with a rule": lambda rows: [
        f"|{row}|" for row in (cells(rows, "|")[0], "---|---", *cells(rows, "|")[1:])
    ],
    "column letters": lambda rows: cells([letters(rows).upper(), *rows], ","),
    "column letters below": lambda rows: cells([*rows, letters(rows).upper()], ","),
    "a numbered list": lambda rows: numbered(rows, ". "),
    "ranks counted upwards": lambda rows: numbered(rows[::-1], " ")[::-1],
    "a chess diagram": lambda rows: [
        *numbered(cells(rows, " ")[::-1], " ")[::-1],
        "  " + " ".join(letters(rows)),
    ],
    "labels on all four sides": lambda rows: [
        f"   {letters(rows)}",
        *(f"{at:2} {row} {at}" for at, row in enumerate(rows, 1)),
        f"   {letters(rows)}",
    ],
    "row numbers": lambda rows: numbered(rows, " "),
    "coordinates": lambda rows: [f"   {letters(rows)}", *numbered(rows, " ")],
    "a spreadsheet's headings": lambda rows: [
        "\t" + "\t".join(letters(rows).upper()),
        *numbered(cells(rows, "\t"), "\t"),
    ],
    "a data frame": lambda rows: [
        "," + ",".join(map(str, range(len(rows[0])))),
        *numbered(cells(rows, ","), ",", 0),
    ],
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("game", [pw.ShambleCon, pw.SwagCon])
def test_how_a_plan_was_written_changes_nothing(game, form, tmp_path):
    text = "\r\n".join(FORMS[form](game.board.splitlines()))
    (tmp_path / "hall.csv").write_text(text, encoding="utf-8-sig")
    assert game(board=text) == game(board=tmp_path / "hall.csv") == game()


def test_a_game_from_a_file_is_saved_with_its_plan(tmp_path):
    (path := tmp_path / "hall.txt").write_text("1ABF.\n.....\n.CDH3")
    pw.Match(pw.ShambleCon(board=path)).save(tmp_path / "game.json")
    path.unlink()
    assert pw.load(tmp_path / "game.json").game.board == "1ABF.\n.....\n.CDH3"


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(ValueError, match=r"looks like the name of a file.*Path\('my hall.csv'\)"):
        pw.SwagCon(board="my hall.csv")
    with pytest.raises(ValueError, match=r"^board: .*hall.csv cannot be read \(No such"):
        pw.SwagCon(board=tmp_path / "hall.csv")
    (tmp_path / "hall.csv").write_text(pw.SwagCon.board, encoding="utf-16")
    with pytest.raises(ValueError, match="Save it as UTF-8"):
        pw.SwagCon(board=tmp_path / "hall.csv")


@pytest.mark.parametrize("row", [0, -1])
@pytest.mark.parametrize("slip", ["", "?", " ", "..", "abc"])
@pytest.mark.parametrize("between", ["", ","])
@pytest.mark.parametrize("game", [pw.ShambleCon, pw.SwagCon])
def test_a_mistyped_first_or_last_row_is_never_taken_for_a_title(game, between, slip, row):
    rows = [list(line) for line in game.board.splitlines()]
    rows[row][5] = slip
    with pytest.raises(ValueError, match=rf"^board: .*row {row % len(rows) + 1}, column"):
        game(board="\n".join(map(between.join, rows)))


@pytest.mark.parametrize("row", [0, -1])
@pytest.mark.parametrize("note", ["{}  <- north", "My big hall plan: {}", "{},the north side"])
@pytest.mark.parametrize("game", [pw.ShambleCon, pw.SwagCon])
def test_a_row_with_a_note_beside_it_is_never_dropped(game, note, row):
    rows = game.board.splitlines()
    rows[row] = note.format(rows[row])
    with pytest.raises(ValueError, match=rf"^board: .*row {row % len(rows) + 1}, column"):
        game(board="\n".join(rows))


def test_a_word_as_wide_as_the_plan_is_no_row_of_rooms():
    assert kit.Hall(f"Hall\n{PLAN}\n\nKeep").plan == PLAN


@pytest.mark.parametrize("row", ["abcd", "Zabc", "Cdfg", "ddke", "mhdc", "iijc"])
def test_a_clean_row_of_small_rooms_is_kept(row):
    assert kit.Hall(f"{row}\n{PLAN}").height == kit.Hall(f"{PLAN}\n{row}").height == 4


@pytest.mark.parametrize("title", ["V2", "A", "ABC", "HALL", "Hall A, B and C"])
@pytest.mark.parametrize("apart", ["", ",,,", "-----"])
def test_a_title_that_could_be_marks_is_known_by_the_empty_line_after_it(title, apart):
    for plan in (pw.ShambleCon.board, "1ABF..\n......\n.CDH.3"):
        assert pw.ShambleCon(board=f"{title}\n{apart}\n{plan}").board == plan


@pytest.mark.parametrize("row", ["IKLMO", "ABCDE"])
def test_a_row_that_an_empty_line_sets_apart_is_kept(row):
    assert kit.Hall(f"{row}\n\n.....\n..#..").height == 3


@pytest.mark.parametrize("lost", [1, 2, 5, 9])
@pytest.mark.parametrize("game", [pw.ShambleCon, pw.SwagCon])
def test_a_short_row_that_an_empty_line_sets_apart_is_refused(game, lost):
    *rows, last = game.board.splitlines()
    with pytest.raises(ValueError, match=f"ragged at row {len(rows) + 1}"):
        game(board="\n".join([*rows, "", last[:-lost]]))


@pytest.mark.parametrize("row", ["KLM", "KKLL", "K,M"])
def test_a_short_row_of_rooms_is_not_taken_for_a_note(row):
    with pytest.raises(ValueError, match="ragged at row 3"):
        kit.Hall(f"AA....\n......\n{row}")


def test_a_line_that_may_be_a_title_is_refused_with_the_remedy():
    with pytest.raises(ValueError, match=r"row 1, .* If it is a title, leave an empty line"):
        pw.ShambleCon(board=f"V2\n{pw.ShambleCon.board}")


def test_rooms():
    assert read(PLAN).rooms == {"A": ((0, 0), (1, 0)), "B": ((3, 0), (3, 1))}
    with pytest.raises(ValueError, match=r"A is in two .* row 1, column 1 and at row 2, column 2"):
        read("A.\n.A")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("...\n.?.", r"'\?' at row 2, column 2 is not allowed. Use letters."),
        ("...\n..\n...", "ragged at row 2, column 3"),
        ("....\n...\n...", "ragged at row 1, column 4"),
        (".,.,.\n.,,.", "an empty cell at row 2, column 2"),
        (".,.,\n,.,.", "an empty cell at row 2, column 1"),
        pytest.param("." * 101, "101 x 1 cells", id="wide"),
        pytest.param(".\n" * 101, "1 x 101 cells", id="tall"),
        pytest.param("." * 10**7, "at most 100 x 100", id="huge"),
    ],
)
def test_a_bad_plan_names_the_place(text, message):
    with pytest.raises(ValueError, match=f"^board: .*{message}"):
        read(text)


def test_the_largest_plan_has_a_name_for_every_cell():
    hall = read(("." * 100 + "\n") * 100)
    assert len(hall.squares) == 100 * 100
    assert [hall.place_at[x, 3] for x in (2, 25, 26, 99)] == ["c4", "z4", "aa4", "cv4"]


def refusal_of(attempt):
    try:
        attempt()
    except ValueError as error:
        return str(error)
    return None


@fuzz(200)
@given(any_text | st.text("AB#. ,\t\n\r") | mistyped(PLAN))
def test_any_text_is_read_or_refused(text):
    if refusal := refusal_of(lambda: read(text)):
        assert refusal.startswith("board: ")
    else:
        assert read(read(text).plan).plan == read(text).plan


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
    assert match.game.scene(match.state, pw.View(None, match.names)).pieces


def test_a_small_plan_may_be_numbered_unless_its_numbers_could_be_marks():
    assert kit.Hall("1 . . .\n2 . # .").plan == "...\n.#."
    assert kit.Hall("1 . .\n2 . .\nA B C", rooms="12ABC").plan == "1..\n2..\nABC"


@pytest.mark.parametrize("plan", ["*..*\n....\n....", "....\n....\n3..4"])
def test_an_outer_row_with_wrong_marks_is_not_taken_for_a_title(plan):
    with pytest.raises(ValueError, match="column 1 is not allowed"):
        kit.Hall(plan)


def test_a_named_room_is_found_in_any_case():
    assert kit.Hall("K..", names={"K": "Kitchen"}).place("kitchen") == "Kitchen"


@pytest.mark.parametrize("title", ["# My hall", "# My Hall", "## Hall 2 ##"])
def test_a_title_with_as_many_marks_as_a_row(title):
    plan = "AA...BB\nAA.#.BB\n.......\nCC...DD"
    assert kit.Hall(f"{title}\n{plan}").plan == plan


@pytest.mark.parametrize(
    "row", ["#abcdef# Stage", "North #abcdef#", "North VVFFCCAW", "ABCDEFGH top"]
)
def test_a_row_of_rooms_with_a_note_beside_it_is_refused_and_not_dropped(row):
    with pytest.raises(ValueError, match="row 1"):
        kit.Hall(f"{row}\n........\n........\n#MNOPQR#")


@pytest.mark.parametrize("title", ["FIRST FLOOR", "Coffee", "Balloon hall", "Committee room"])
def test_a_title_with_a_word_as_wide_as_the_plan(title):
    plan = "\n".join(["." * len(title.split()[0])] * 3)
    assert kit.Hall(f"{title}\n{plan}").plan == plan


@pytest.mark.parametrize("game", [pw.SwagCon, pw.ShambleCon])
def test_column_letters_need_nothing_between_them(game):
    rows = game().board.split()
    assert game(board="\n".join([letters(rows), *rows])) == game()
