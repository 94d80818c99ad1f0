"""Lessons and tutorials in a real JupyterLab."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES, built_in
from tests.browser.lab import PATIENCE
from tests.browser.playing import make_click
from tests.teaching import clicks

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
TAUGHT = [name for name in NAMES if built_in(name)().supplies("lesson")]
FIELD = "stepper._desk.field"


def start(lab, arguments):
    lab.rerun(f"import piecepack_widgets as pw\nstepper = pw.learn({arguments}); stepper")
    lab.exec(Path(clicks.__file__).read_text(encoding="utf-8"))
    lab.wait_drawn()
    return lab


def sees(lab, selector, text=""):
    found = lab.page.locator(selector).filter(has_text=text).filter(visible=True).first
    expect(found).to_be_visible(timeout=PATIENCE)
    return found


def press(lab, label):
    """Once the kernel has answered, so that the next look at the stepper is not too early."""
    lab.exec("offer_before = stepper._desk.field.offer")
    lab.click(label)
    lab.wait_until("stepper._desk.field.offer is not offer_before")


def click_through(lab, moves):
    """Play by clicks until the task is over. `moves` is an expression in the kernel."""
    while lab.eval(
        "bool(stepper._desk.study.attempt) and stepper._desk.study.attempt.verdict == 'open'"
    ):
        rest = f"{moves}[len(stepper._desk.study.attempt.played):]"
        point, label = lab.eval(f"next_click({FIELD}.offer, {rest})[1:]")
        make_click(lab, FIELD, point, label)


def chapter_to_try(lesson):
    """The first with a task that legal moves can fail. In a game of pure luck, the first."""
    for number, pages in enumerate(lesson._pages, 1):
        if any(isinstance(p.step, pw.YourTurn) and clicks.wrong_route(p) for p in pages):
            return number
    return 1


@pytest.mark.parametrize("name", TAUGHT)
def test_a_chapter_is_completed_by_clicks_with_a_wrong_answer_first(desk, name):
    lesson = built_in(name)().lesson()
    number = chapter_to_try(lesson)
    lab = start(desk, f"pw.{name}, {number}")
    mistakes = 0
    for page in lesson._pages[number - 1]:
        expect(sees(lab, ".pw-instruction", page.step.text)).to_be_attached()
        if isinstance(page.step, pw.YourTurn):
            if point := lab.eval(f"refused_point({FIELD}.offer)"):
                lab.click_board(*point, FIELD)
                sees(lab, ".pw-refusal .pw-citation")
                mistakes += 1
            if clicks.wrong_route(page):
                lab.exec("wrong = wrong_route(stepper._desk.study.page)")
                click_through(lab, "wrong")
                sees(lab, ".pw-wrong", "Not quite.")
                lab.screenshot(f"lesson-{name}-wrong")
                press(lab, "Take it back")
                if lab.eval("bool(stepper._desk.study.attempt.played)"):
                    press(lab, "Retry")
                mistakes += 1
            click_through(lab, "[node.move for node in stepper._desk.study.page.played]")
            sees(lab, ".pw-right", "Solved!")
            lab.screenshot(f"lesson-{name}-solved")
        elif page.played:
            press(lab, "Show me")
            sees(lab, ".pw-effects", page.events[-1].text)
        if page is not lesson._pages[number - 1][-1]:
            press(lab, "Next")
    assert mistakes
    sees(lab, ".pw-steps .pw-button", "✓")
    assert not lab.errors


def test_other_dice_a_real_table_and_the_keyboard(desk):
    lab = start(desk, "pw.ZombiePack, 'Fighting'")
    press(lab, "Show me")
    lab.click(lab.page.locator(".pw-what-if").get_by_role("button", name="2", exact=True))
    sees(lab, ".pw-effects", "Red rolls 2 and misses by 1.")
    lab.click("Play on from here")
    expect(lab.page.locator(".pw-lesson")).to_be_hidden()  # its board has the same button
    lab.click("Spend 1 arms coin and win")
    lab.wait_until("stepper.table.match.state.arms == [2]")
    lab.click("Back to the lesson")
    press(lab, "6 ★")
    lab.button("Play in words").press("Enter")
    for label in ("Attack the zombie 1 south 2 east", "Roll to fight", "Spend 1 arms coin and win"):
        lab.exec("offer_before = stepper._desk.field.offer")
        lab.press("Enter", lab.page.locator(".pw-moves").get_by_role("button", name=label))
        lab.wait_until("stepper._desk.field.offer is not offer_before")
    sees(lab, ".pw-right", "Solved!")
    assert not lab.errors


def test_a_tutorial_shows_pictures_unrun_and_survives_reruns_and_a_restart(lab):
    shutil.copy(NOTEBOOKS / "01_piecehack.ipynb", lab.server.root)
    lab.open("01_piecehack.ipynb")
    assert sees(lab, ".jp-OutputArea img").evaluate("picture => picture.naturalWidth") > 400
    lab.run_all()
    lab.run_all()
    lab.restart_kernel()
    lab.run_all()
    lab.page.evaluate(
        """() => { const book = jupyterapp.shell.currentWidget.content;
            const learns = cell => cell.model.sharedModel.source.includes('pw.learn');
            return book.scrollToItem(book.widgets.findIndex(learns), 'start'); }"""
    )
    lab.click("Next")
    sees(lab, ".pw-progress", "Step 2 of")


def test_the_review_of_a_game_fits_the_window_and_leads_back_to_its_worst_move(desk):
    lab = desk.rerun(
        "import piecepack_widgets as pw\n"
        "match = pw.Match(pw.ZombiePack, position={'town': '1z z.', 'steps': 3, 'health': 1})\n"
        "match.play('east'); match.play('fight', rolls=[2]); match.play('lose sun')\n"
        "table = pw.play(match); table"
    )
    lab.click("Review")
    sees(lab, ".pw-review-caption", "Spend 1 arms coin and win")
    sees(lab, ".pw-decisions", "Blunder")
    expect(lab.button("Try it again")).to_be_in_viewport(ratio=1)
    lab.screenshot("review")
    lab.click("Try it again")
    lab.click("Spend 1 arms coin and win")
    lab.wait_until("len(match.variations) == 2")
