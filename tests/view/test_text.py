"""Users' text stays text, in any script."""

import os
import pickle
import subprocess
import sys
import warnings

import pandas as pd
import pytest
from matplotlib.text import Text
from PIL import ImageChops

import piecepack_widgets as pw
from piecepack_widgets.lab.canvas import Plot
from piecepack_widgets.render import fonts
from piecepack_widgets.render.still import picture
from piecepack_widgets.shapes import text

MATHS = [r"$1 or $2", r"\(x\)", r"\[x\]", r"\begin{matrix}a\end{matrix}", r"$\nonsense{$", r"\$"]


@pytest.fixture
def cjk_font():
    if not all(run.file for run in fonts.runs("王さ민")):
        reason = "There is no font for Chinese, Japanese and Korean, such as fonts-wqy-microhei."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def drawn(words, **options):
    piece = pw.Piece(text(words, 0, 0, 1, "#000000", **options), 0, 0)
    return picture(pw.Scene([piece], bounds=(-5, -1, 5, 1), background="#ffffff"), 500, 100)


@pytest.mark.usefixtures("cjk_font")
@pytest.mark.parametrize("names", [("小明", "大华"), ("さくら", "ゆうき"), ("민준", "서연")])
def test_different_names_look_different_and_so_are_not_boxes(names):
    first, second = (drawn(f"{name} wins") for name in names)
    assert first.tobytes() != second.tobytes()


@pytest.mark.usefixtures("cjk_font")
def test_mixed_text_is_centred_and_fits_its_width():
    image = drawn("Ann 和王小明王小明 win", width=6, bold=True)
    left, _, right, _ = ImageChops.invert(image).getbbox()
    assert abs(left + right - image.width) < 8
    assert 0.9 * 300 < right - left <= 300


def test_a_wide_letter_is_measured_as_a_square_even_with_no_font_for_it():
    assert fonts.text_width("\U0003134a" * 3) == pytest.approx(3, rel=0.1)


@pytest.mark.usefixtures("cjk_font")
def test_a_plot_finds_the_letters_and_wraps_a_wide_title(caplog):
    plot = Plot("王小明のゲーム민준" * 8, 6, 2)
    plot.panels(1, 1)[0].set_yticks([0], ["さくら wins"])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        plot.png()
    assert not caplog.records
    assert plot.get_tightbbox().x1 <= 6


def test_latin_text_does_not_search_the_machines_fonts():
    code = (
        "import sys, piecepack_widgets as pw\n"
        "pw.Match(pw.ZombiePack(players=2), names=['Zoë — Łukasz', 'Юля'])._repr_png_()\n"
        "assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("words", MATHS)
def test_plots_and_frames_do_not_typeset(words):
    class Priced(pw.PieceHack):
        title = words
        toll: str = pw.option("none", "A toll.")

    options = {"games": 4, "metrics": {words: lambda state: state.round}}
    results = pw.simulate(Priced, **options)
    comparison = pw.compare(Priced, Priced(toll=words), **options)
    sweep = pw.sweep(Priced, {"toll": ["none", words]}, **options)
    for report in (results, comparison, sweep):
        for frame in (report.summary, report.frame, report.frame.head(2)):
            assert "mathjax_ignore" in frame._repr_html_()
    for label in (each for r in (comparison, sweep) for each in r.plot().findobj(Text)):
        assert label._preprocess_math(label.get_text())[1] is False
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(results.frame)), results.frame)


def test_pages_tell_mathjax_to_leave_them_alone():
    step = pw.Lesson(pw.PieceHack, pw.Show("$1 or $2", [], name="a", rules="fight"))["a"]
    for page in (pw.rulebook(pw.PieceHack), step, pw.simulate(pw.PieceHack, games=2)):
        assert page._repr_html_().lstrip().startswith('<div class="tex2jax_ignore mathjax_ignore"')


def test_other_frames_are_ordinary_ones():
    assert type(pw.simulate(pw.PieceHack, games=2).summary) is pd.DataFrame
