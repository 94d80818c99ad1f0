"""The rulebook describes the game that the options make."""

import pytest

import piecepack_widgets as pw


def in_force(game):
    return {rule.id for rule in game.rules_in_force}


def all_text(game):
    return " ".join([*(rule.text for rule in game.rules_in_force), *map(game.word, game.summary)])


@pytest.mark.parametrize(
    ("options", "dropped"),
    [
        ({"crowd_chits": 0}, "no-winner"),
        ({"chits": {"trophy": 0}}, "trophy trophy-in-detail"),
        ({"chits": {"mask": 1}}, "mask mask-in-detail mask-count"),  # the cut takes its only chit
        ({"switched_off": ["trophy"]}, "trophy trophy-in-detail"),
        ({"switched_off": ["mask"]}, "mask mask-in-detail"),
        (
            {"switched_off": ["badge"], "chits": {"cloak": 0}},
            "badge badge-in-detail cloak cloak-in-detail way-out",
        ),
    ],
)
def test_rules_with_nothing_to_govern_are_left_out(options, dropped):
    assert in_force(pw.SwagCon()) - in_force(pw.SwagCon(**options)) == set(dropped.split())


def test_with_no_crowd_chits_to_collect_the_end_asks_for_none():
    game = pw.SwagCon(crowd_chits=0)
    assert game.rule("full-bag").text.endswith("has 20 pieces of swag.")
    assert "0 crowd chits" not in all_text(game)
    assert "nobody wins" not in all_text(game)
    assert "nobody wins" in all_text(pw.SwagCon())
    assert "of 0" not in pw.Match(game, 1).describe()


@pytest.mark.parametrize("options", [{"chits": {"trophy": 0}}, {"switched_off": ["trophy"]}])
def test_without_the_trophy_a_tie_is_shared(options):
    assert pw.SwagCon(**options).rule("ties").text.endswith("swag, they share the win.")
    assert "the Trophy decides" in pw.SwagCon().rule("ties").text


def test_the_booths_without_swag_are_counted():
    assert pw.SwagCon().rule("crowd-booths").text.startswith("Four booths get no swag.")
    text = pw.SwagCon(chits={"trophy": 0, "mask": 0}).rule("crowd-booths").text
    assert text.startswith("6 booths get no swag. Four of them")


def test_the_ruling_on_used_swag_suits_both_ways_of_scoring():
    rule = pw.SwagCon(used_swag_scores=False).rule("used-swag")
    assert "counts for nothing" in rule.text
    assert "whether it scores, so that is an option" in rule.why


def test_the_boards_ruling_owns_up_to_the_names():
    assert "names and pictures of the swag are ours" in pw.SwagCon().rule("board").text
