from playwright.sync_api import expect

IMPORT = "import piecepack_widgets as pw\n"


def drag(lab, pad, start, end, index=0):
    """In one jump, as a quick hand does."""
    first, last = (lab.board_point(*point, pad, index) for point in (start, end))
    lab.page.mouse.move(*first)
    lab.page.mouse.down()
    lab.page.mouse.move(*last)
    lab.page.mouse.up()


def test_a_wall_is_painted_a_pawn_is_dragged_and_the_work_comes_back(desk):
    code = IMPORT + "editor = pw.edit(pw.SwagCon)\neditor"
    lab = desk.rerun(code)
    assert lab.page.locator(".pw-editor").bounding_box()["height"] < 647
    lab.click("Wall")
    drag(lab, "editor._plan", (8, 2), (8, 9))
    expect(lab.page.get_by_role("alert")).to_contain_text("cannot be reached")
    lab.screenshot("editor-flaw")
    lab.press("u")
    expect(lab.button("Play")).to_be_enabled()
    drag(lab, "editor._plan", (8, 2), (8, 7))
    lab.wait_until("editor.game.board.count('#') == pw.SwagCon.board.count('#') + 6")

    lab.click("Position")
    lab.wait_drawn(1)
    pawn = lab.eval("[p[1:3] for p, _ in editor._position._shown.handles if p.id == ('pawn', 0)]")
    drag(lab, "editor._position", pawn[0], (5, 3), 1)
    lab.wait_until("editor.match.state.pawns[0] == 'f4'")
    lab.screenshot("editor-position")

    lab.exec("made = editor.match.game, editor.match.state")
    lab.rerun(code).click("Resume your design")
    lab.wait_until("(editor.match.game, editor.match.state) == made")


def test_real_dice_are_typed_a_note_is_kept_and_the_game_is_printed(desk):
    match = "pw.Match(pw.SwagCon, position={})"
    lab = desk.rerun(IMPORT + f"table = pw.play({match}, chance='ask')\ntable")
    lab.click("Roll")
    for asked, face in (("the “pawn” die", "3"), ("the next “pawn”", "3"), ("“crowd” die", "5")):
        expect(lab.page.locator(".pw-turn")).to_contain_text(asked)
        lab.press(face)
    lab.wait_until("table.match.tree.node.chance[0] == [3, 3, 5]")

    lab.click("Note")
    expect(lab.page.locator(".pw-root textarea")).to_be_focused()
    lab.page.keyboard.type("Our 1st run")
    lab.wait_until("table.match.note == 'Our 1st run'")
    lab.click("Note")
    expect(lab.page.locator(".pw-said")).to_have_text("Our 1st run")
    lab.screenshot("note-in-the-log")

    lab.click("Print")
    with lab.page.expect_download() as download:
        lab.click("Download the PDF")
    assert download.value.suggested_filename == "swagcon.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF-")


def test_real_dice_can_be_typed_sooner_than_they_are_asked_for(desk):
    match = "pw.Match(pw.SwagCon, position={})"
    lab = desk.rerun(IMPORT + f"table = pw.play({match}, chance='ask')\ntable")
    lab.click("Roll")
    expect(lab.page.locator(".pw-turn")).to_contain_text("the “pawn” die")
    lab.wait_for_whole_frame()
    lab.page.keyboard.type("345")
    lab.wait_until("table.match.tree.node.chance[0] == [3, 4, 5]")


def test_the_explorer_hands_over_a_printout(desk):
    lab = desk.run_instead(IMPORT + "explorer = pw.explore(pw.SwagCon, games=20)\nexplorer")
    lab.click("Print")
    with lab.page.expect_download() as download:
        lab.click("Download the PDF")
    lab.screenshot("explorer-print")
    assert download.value.suggested_filename == "swagcon.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF-")
