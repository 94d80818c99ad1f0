"""The shipped tutorials, as the command leaves them."""

from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from piecepack_widgets import cli

TUTORIAL = "tutorials/01_piecehack.ipynb"
PLAY = "pw.play(pw.PieceHack"


def lay_out_and_sign(server):
    data = server.log.parent / "JUPYTER_DATA_DIR"
    data.mkdir(exist_ok=True)
    notary = NotebookNotary(data_dir=str(data))
    written = cli.lay_out(cli.shipped_notebooks(), (server.root / TUTORIAL).parent).written
    cli.sign(written, notary)
    notary.store.close()


def go_to_cell(lab, text):
    """JupyterLab keeps only the cells near the screen in the page."""
    lab.page.evaluate(
        """async text => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(
                cell => cell.model.type === 'code' && cell.model.sharedModel.source.includes(text));
            await notebook.scrollToItem(notebook.activeCellIndex, 'start');
        }""",
        text,
    )
    return lab.page.locator(".jp-CodeCell.jp-mod-active")


def expect_picture(cell):
    picture = cell.locator(".jp-OutputArea img")
    expect(picture).to_be_visible()
    assert picture.evaluate("async image => { await image.decode(); return image.naturalWidth; }")


def test_pictures_show_unrun_and_the_live_table_survives_a_reload(lab):
    lay_out_and_sign(lab.server)
    lab.open(TUTORIAL)
    for text in ('lesson()["start"]', "pw.learn(", PLAY):
        expect_picture(cell := go_to_cell(lab, text))

    lab.command("notebook:run-cell")
    cell.get_by_role("button", name="Play in words").click()
    expect(cell).to_contain_text("1 room explored")
    cell.get_by_label("Type a move").fill("east")
    cell.get_by_label("Type a move").press("Enter")
    expect(cell).to_contain_text("2 rooms explored")

    lab.reload()
    cell = go_to_cell(lab, PLAY)
    expect(cell.locator("canvas").last).to_be_visible()
    lab.wait_drawn()
    expect(cell).to_contain_text("2 rooms explored")
    cell.get_by_role("button", name="Undo", exact=True).click()
    expect(cell).to_contain_text("1 room explored")


def top_of(lab, locator):
    """In pixels below the top of the notebook's pane."""
    pane = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    return locator.bounding_box()["y"] - pane["y"]


def follow_skip_links(lab):
    for heading in ("The whole lesson", "Play"):
        lab.page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(0, 'start')")
        lab.page.locator(f'p a[href$="#{heading.replace(" ", "-")}"]').click()
        target = lab.page.locator("h2", has_text=heading).first
        expect(target).to_be_in_viewport()
        lab.page.wait_for_timeout(600)  # cells that come into view may yet push it away
        assert -5 < top_of(lab, target) < 80, heading


def test_links_land_and_an_example_comes_to_life_under_its_words(lab):
    lay_out_and_sign(lab.server)
    lab.open("tutorials/02_zombiepack.ipynb")
    follow_skip_links(lab)

    expect_picture(go_to_cell(lab, '["miss"]'))
    lab.command("notebook:run-cell-and-select-next")
    lab.wait_drawn()
    lab.page.wait_for_timeout(600)
    expect(lab.page.locator(".pw-example .pw-instruction")).to_be_in_viewport(ratio=1)
    expect(lab.page.locator(".pw-example canvas").last).to_be_in_viewport(ratio=0.9)
    lab.click("Show me")
    lab.click(lab.page.locator(".pw-what-if").get_by_role("button", name="5", exact=True))
    expect(lab.page.locator(".pw-effects")).to_contain_text("Red rolls 5 and beats the zombie.")

    lab.run_all()
    follow_skip_links(lab)
    assert not lab.errors
