"""Sizes and counts are read from the PDF itself. Lengths are in millimetres, from the top left."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pytest
from pypdfium2 import raw

import piecepack_widgets as pw
from piecepack_widgets import kit, shapes
from tests.kit.examples import example

MM = 25.4 / 72
GAMES = [
    pw.PieceHack(),
    pw.ZombiePack(players=3, treehouse=True),
    pw.ShambleCon(players=4),
    pw.SwagCon(players=6),
]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    @cache
    def printed(game, paper="A4", **settings):
        path = tmp_path_factory.mktemp("pdf") / "game.pdf"
        pw.print_and_play(game, path, paper=paper, **settings)
        assert path.stat().st_size < 5_000_000
        return list(pdfium.PdfDocument(path.read_bytes()))

    return printed


def words(*pages):
    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pages)


def headed(pages, heading):
    return [page for page in pages if heading in words(page)]


def boxes(page):
    """The left, top, width and height of everything that is filled, or stroked."""
    found = []
    for each in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = (MM * edge for edge in each.get_bounds())
        found.append((left, MM * page.get_height() - top, right - left, top - bottom))
    return found


def of_size(page, width, height, within=0.06):
    return [b for b in boxes(page) if abs(b[2] - width) < within and abs(b[3] - height) < within]


def middles(page, text):
    found, letters = [], page.get_textpage()
    search = letters.search(text, match_case=True, match_whole_word=True)
    while hit := search.get_next():
        left, bottom, *_ = letters.get_charbox(hit[0], loose=True)
        *_, right, top = letters.get_charbox(sum(hit) - 1, loose=True)
        found.append((MM * (left + right) / 2, MM * (page.get_height() - (top + bottom) / 2)))
    return found


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_it_has_every_rule_with_the_credit_and_the_rulings_marked(printed, game):
    pages = printed(game)
    text = words(*pages).replace("\ufffe", "-")
    assert game.designer in text
    for rule in game.rules_in_force:
        assert f"{rule.title}.{' Our ruling' * rule.ruling} {rule.text.split()[0]}" in text
    assert text.count(f"{game.title} in short") == game.players
    [sheet] = headed(pages, "Playtest of")
    assert all(name in words(sheet) for name in pw.Match(game).names)


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_page_is_vector_at_its_size_with_a_true_line(printed, game, paper, size):
    pages = printed(game, paper)
    for page in pages:
        assert [MM * side for side in page.get_size()] == pytest.approx(size, abs=0.01)
        assert not list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        assert any(abs(w - 100) < 0.5 and h < 0.5 for _, _, w, h in boxes(page))
        ink = np.asarray(page.render(scale=MM, grayscale=True).to_pil().convert("L")) < 255
        assert ink.sum() == ink[7:-7, 7:-7].sum()  # a printer cannot reach the edge
    # Whatever is cut up is on a front, and has a back of its own.
    cut_up = [
        at
        for at, page in enumerate(pages)
        if re.match("Cards and p|The board|A piecep", words(page))
    ]
    assert cut_up == list(range(cut_up[0], len(pages), 2))
    assert cut_up[0] % 2 == 0
    assert re.search(rf" {cut_up[0] + 1} to \d+", words(pages[0]))
    assert f" to {len(pages)}" in words(pages[0])


def test_the_numbers_are_those_of_the_variant(printed):
    text = words(*printed(pw.PieceHack(health=5, crowns_to_win=2)))
    assert "You start with 5 sun coins" in text
    assert "Win with 2 crown coins" in text
    assert "pw.PieceHack(health=5, crowns_to_win=2)" in text


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_piecepack_has_its_standard_sizes_and_its_backs_line_up(printed, paper):
    pages = printed(pw.PieceHack(), paper)
    counts = Counter()
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        for name, side in (("tile", 50.8), ("coin", 19.05)):
            faces, backs = (of_size(page, side, side) for page in (front, back))
            turned = [(MM * back.get_width() - x - side, y) for x, y, *_ in backs]
            assert np.allclose([face[:2] for face in faces], turned, atol=0.1)
            counts[name] += len(faces)
        counts["side of a die"] += len(of_size(front, 12.7, 12.7))
    assert counts == {"tile": 24, "coin": 24, "side of a die": 24}
    assert not headed(printed(pw.PieceHack(), piecepack=False), "Tiles (24)")


def test_coins_are_added_where_one_piecepack_has_too_few(printed):
    def coins(game):
        return sum(len(of_size(p, 19.05, 19.05)) for p in printed(game, piecepack=False)[::2])

    assert coins(pw.ZombiePack(players=2)) == 0
    assert coins(pw.ZombiePack(players=2, health=5, zombies=15)) == 4 + 3
    pyramids = words(*headed(printed(GAMES[1]), "Pyramids (18)")).split("Summary")[0]
    assert (pyramids.count("health"), pyramids.count("arms")) == (9, 9)


def test_shamble_con_has_a_figure_that_can_lie_down_for_every_zombie_and_pawn(printed):
    pages = printed(GAMES[2])
    assert words(*headed(pages, "The backs of")).count("down") == 200 + 4 * 4
    [cards] = headed(pages, "Objective cards (15)")
    backs = pages[pages.index(cards) + 1]
    assert len(re.findall(r"\([A-O]\)", words(cards))) == 15
    for kind in ("company", "concession", "game room"):
        fronts = [x for x, _ in middles(cards, f"A {kind}")]
        assert sorted(210 - x for x, _ in middles(backs, kind.capitalize())) == pytest.approx(
            fronts, abs=0.3
        )
        assert len(fronts) == 5


@pytest.mark.parametrize(
    ("game", "rockets", "chits"),
    [(GAMES[3], 3, 60), (pw.SwagCon(players=3, chits={"rocket": 0}), 0, 38)],
)
def test_swagcon_has_the_chits_of_its_variant(printed, game, rockets, chits):
    pages = printed(game)
    assert headed(pages, f"Swag chits ({chits})")
    backs = words(*headed(pages, "The backs of"))
    assert backs.count("Rocket: used") == rockets
    assert sum(backs.count(kind.name) for kind in game.kinds) == chits
    assert headed(pages, "Booth signs (24)")


def test_the_sheets_of_a_board_overlap_by_what_their_marks_say(printed):
    sheets = headed(printed(GAMES[2]), "The board: row 1 of")
    columns, shift = {}, 0
    for sheet in sheets:
        upright = sorted(x + w / 2 for x, _, w, h in boxes(sheet) if w < 0.8 and h > 100)
        edge, dashed = upright[0], upright[-2]
        for letter in "abcdefghijklmnop":
            for x, y in middles(sheet, letter):
                if 20 < y < 40 and edge < x < upright[-1]:
                    columns[letter] = shift + x - edge
        shift += dashed - edge
    gaps = [later - earlier for earlier, later in pairwise(columns.values())]
    assert gaps == pytest.approx([39] * 15, abs=0.3)  # three figures of 13 mm


def test_a_users_text_is_never_markup(printed):
    odd = '#panic("x") *bold* $x^2$ <b> @ref \\ ]] // _it_'

    class Odd(pw.PieceHack):
        title, blurb, summary = odd, odd, (odd,)
        rules = (*pw.PieceHack.rules, pw.Rule("odd", odd, section=odd))
        more = kit.Components(
            odd,
            parts=[
                kit.Part(odd, pw.Card(odd, odd), size=(150, 30)),
                kit.Part("Art", shapes.text(odd), size=(150, 30)),
            ],
        )

    [sheet] = headed(pages := printed(Odd()), "Cards and pieces #panic")
    assert words(sheet).count(odd) == 6
    assert words(pages[0]).startswith(f"{odd} {odd}")


def test_a_letter_that_no_font_has_is_named(tmp_path):
    class Rare(pw.PieceHack):
        title = "Game \U0010fffd"

    with pytest.warns(UserWarning, match="No font on this machine has \U0010fffd"):
        pw.print_and_play(Rare, tmp_path / "rare.pdf")


@pytest.mark.parametrize("name", ["NineHoles", "Briscola"])
def test_a_game_with_no_components_gets_its_rules_and_its_opening(printed, name):
    game = getattr(example("gallery"), name)()
    pages = printed(game)
    assert game.rules_in_force[0].text[:25] in words(pages[0])
    assert words(pages[-2]).startswith("The opening position")
    assert len(boxes(pages[-2])) > 25


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ((pw.PieceHack, "game.pdf", "A3"), "'A4' or 'Letter', not 'A3'"),
        ((pw.PieceHack, "game.ipynb"), "must end in .pdf"),
        (
            (
                pw.ShambleCon(
                    board="\n".join(r + "." * 80 for r in pw.ShambleCon.board.split())
                    + ("\n" + "." * 96) * 20
                ),
                "game.pdf",
            ),
            "more than 60 sheets",
        ),
    ],
)
def test_what_cannot_be_printed_is_refused_and_harms_no_file(arguments, told, tmp_path):
    game, name, *paper = arguments
    (tmp_path / name).write_bytes(b"older")
    with pytest.raises(ValueError, match=told):
        pw.print_and_play(game, tmp_path / name, *paper)
    assert (tmp_path / name).read_bytes() == b"older"


@pytest.mark.parametrize(
    "wrong", [{"front": "Ghost"}, {"count": -1}, {"size": 500}, {"size": (20,)}, {"margin": 10}]
)
def test_a_wrong_part_is_refused_by_its_name(wrong):
    with pytest.raises(ValueError, match=r"^Ghosts: "):
        kit.Part("Ghosts", **{"front": kit.card_back(), **wrong})
