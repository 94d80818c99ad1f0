import io

import pytest
from markupsafe import escape
from PIL import Image, ImageChops, ImageStat

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES, built_in
from piecepack_widgets.teaching.tour import Piecepack
from scripts import refresh

STALE = "Run: python scripts/refresh.py rules"


def captions(game):
    return " ".join(
        f.caption for section in pw.rulebook(game)._book.sections for f in section.figures
    )


@pytest.mark.parametrize("name", NAMES)
def test_every_rule_in_force_is_there_with_credit_and_pictures(name):
    game = built_in(name)()
    book = pw.rulebook(game)
    text, html = repr(book), book._repr_html_()
    for rule in game.rules_in_force:
        assert f"({'our ruling' if rule.ruling else 'rule'}): {rule.text}" in text
        assert f"{'Our ruling' if rule.ruling else 'Rule'}: {escape(rule.title)}<" in html
        assert escape(rule.text) in html
        assert escape(rule.why) in html
    assert f"By {game.designer}." in html
    assert "<img " in html


@pytest.mark.parametrize(
    ("name", "time", "component"),
    [
        ("PieceHack", "5 to 15", "24 tiles"),
        ("ZombiePack", "10 to 20", "12 coins"),
        ("ShambleCon", "30", "200 zombies"),
        ("SwagCon", "20 to 40", "40 chits of 20 kinds"),
    ],
)
def test_a_rulebook_has_the_components_the_playing_time_and_the_empty_board(name, time, component):
    html = pw.rulebook(built_in(name))._repr_html_()
    assert f"Playing time: {time} minutes" in html
    assert html.index("Components") < html.index(component) < html.index("The empty board.")


def test_swagcons_counts_are_given_for_every_table():
    text = repr(pw.rulebook(pw.SwagCon(players=3)))
    assert "For five or six players there are 60 chits of 20 kinds: Coffee 4" in text
    assert "40 chits of 20 kinds: Coffee 3" in text


def test_no_caption_for_two_players_ends_the_game_as_if_for_one():
    assert "Nobody is left" not in captions(pw.ZombiePack(players=2))


def test_numbers_and_rules_follow_the_options():
    text = repr(pw.rulebook(pw.ZombiePack(target=5, exact_movement=True)))
    assert "5 or more beats" in text
    assert "Beat a zombie with 5 or more" in text
    assert "must use every step" in text
    assert "steps to spare" not in text


def test_pictures_are_played_with_the_options():
    assert "You set out with 3 sun coins" in captions(pw.PieceHack())
    changed = captions(pw.PieceHack(toughness=2, health=5))
    assert "You set out with 5 sun coins" in changed
    assert "against 6" in changed  # the 4 of crowns
    assert "against 4" not in changed


def test_a_game_for_two_keeps_the_pictures_of_a_solo_lesson():
    assert all(section.figures for section in pw.rulebook(pw.ZombiePack(players=2))._book.sections)


def test_a_game_with_no_lesson_shows_its_opening_and_its_text_stays_text():
    class Mine(Piecepack):
        title = "<i>Mine</i>"
        rules = (pw.Rule("odd", "Use <script> & *stars*."),)

    book = pw.rulebook(Mine)
    html = book._repr_html_()
    assert html.count("<img ") == 1
    assert "<script>" not in html
    assert "<i>Mine" not in html
    assert html.startswith('<div class="tex2jax_ignore mathjax_ignore"')
    assert r"Use \<script\> \& \*stars\*." in book._markdown("mine")[0]


def test_the_pages_in_docs_are_up_to_date():
    files = refresh.rules_pages()
    assert sorted(path.name for path in refresh.RULES.iterdir()) == sorted(files), STALE
    for name, content in files.items():
        path = refresh.RULES / name
        if isinstance(content, str):
            assert path.read_text(encoding="utf-8") == content, STALE
            continue
        # The bytes vary with Pillow's version, so compare what the eye would see.
        with Image.open(path) as old, Image.open(io.BytesIO(content)) as new:
            assert old.size == new.size, STALE
            difference = ImageChops.difference(old.convert("L"), new.convert("L"))
        changed = difference.point(lambda level: level > 60)
        assert ImageStat.Stat(changed).mean[0] < 0.001, f"{name}. {STALE}"


def test_house_rules_come_first_and_head_the_summary():
    class Tough(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, pw.Rule("tough", "Every zombie needs 1 more."))

    text = repr(pw.rulebook(Tough))
    assert text.index("* Tough (house rule): Every zombie") < text.index("* Roll, then")
    assert text.index("\nHouse rules\n- Tough") < text.index("\nSetting up\n")
    assert "house rule" not in repr(pw.rulebook(pw.ZombiePack)).lower()


def test_signing_a_variant_keeps_its_parents_credit():
    class Ours(pw.ZombiePack):
        designer = "Class 5"

    class Later(Ours):
        pass

    for game in (Ours, Later):
        assert "Class 5. It is based on ZombiePack, by frater_corvus." in repr(pw.rulebook(game))
