"""A click that could mean many things."""

import piecepack_widgets as pw
from tests.widgets.hands import buttons, click, press, tip, visible, words

BOOTH_J = 10, 4


def beside_rivals(*hands, **more):
    position = {"pawns": ["j5", "J", "J"], "hands": ["glove", *hands], "roll": [1, 2, 3]}
    return pw.play(pw.Match(pw.SwagCon, 1, position=position, **more), ["human"] * 3)


def menu_of(table):
    return next(each for each in visible(table) if "pw-menu" in each._dom_classes)


def test_moves_that_differ_in_their_last_word_share_a_heading():
    table = beside_rivals("rocket key coffee", "badge pizza", names=["Al", "<i>Bo</i>", "Cy"])
    click(table, *BOOTH_J)
    assert words(menu_of(table)) == "Glove: bump <i>Bo</i> and take the…"
    assert buttons(menu_of(table)) == [
        "Walk to booth J and collect the Battery (1 step)",
        *("Rocket", "Key", "Coffee"),
        "Glove: bump Cy and take the Badge",
        "Glove: bump Cy and take the Pizza",
    ]
    press(table, "Key")
    assert [*table.match.state.hands[0]] == ["glove", "key"]
    table.close()


def test_equal_endings_under_two_headings_are_two_moves():
    table = beside_rivals("rocket badge coffee", "rocket badge coffee")
    click(table, *BOOTH_J)
    rockets = [each for each in visible(table) if getattr(each, "description", "") == "Rocket"]
    assert rockets[1].tooltip == "Glove: bump Diamond and take the Rocket"
    rockets[1].click()
    assert ["rocket" in hand for hand in table.match.state.hands] == [True, True, False]
    table.close()


def test_a_later_menu_has_nothing_of_an_earlier_one():
    position = {"pawns": ["j5", "J"], "hands": ["glove wrench", "rocket key coffee"]}
    position |= {"used": ["mask pizza"], "roll": [1, 2, 3]}
    table = pw.play(pw.Match(pw.SwagCon, 1, position=position))
    click(table, *BOOTH_J)
    press(table, "Wrench")
    assert words(menu_of(table)) == ""
    assert buttons(menu_of(table)) == [f"Wrench: turn the {k} face up" for k in ("Mask", "Pizza")]
    table.close()


def test_pointing_says_the_shared_words_once():
    table = beside_rivals("rocket key coffee badge cloak")
    assert "take the Rocket, Key or Coffee, or 2 more" in tip(table, *BOOTH_J)
    table.close()
