"""The gallery and the four house rules are short, sound, and do what their rules say."""

import pickle

import pytest
from joblib.externals.loky.backend.reduction import dumps

import piecepack_widgets as pw
from tests.kit.examples import blocks, example
from tests.widgets.hands import click, press, words

HOUSE, GALLERY = example("house-rules"), example("gallery")
HOUSE_RULES = {
    "Runner": "runner",
    "Grenades": "grenade",
    "Rough": "tackle",
    "LightBags": "hand-limit",
}


def lines_of(page, name):
    (block,) = (block for block in blocks(page) if f"class {name}(" in block)
    return [line for line in block.splitlines() if line.strip()]


@pytest.fixture
def play():
    tables = []
    yield lambda *args: tables.append(pw.play(*args)) or tables[-1]
    assert not any(table._failure.value for table in tables)
    for table in tables:
        table.close()


@pytest.mark.parametrize("name", ["NineHoles", "Briscola", "Goofspiel"])
def test_a_gallery_game_is_sound_and_can_be_measured(name):
    game = getattr(GALLERY, name)
    assert pw.check_game(game, moves=400).ended
    results = pw.simulate(pickle.loads(dumps(game())), games=10, progress=False)
    assert results.match(0).outcome


def test_the_grid_game_is_about_30_lines():
    assert len(lines_of("gallery", "NineHoles")) <= 30


def test_briscola_shares_out_120_points_in_20_tricks():
    results = pw.simulate(GALLERY.Briscola, games=5, progress=False)
    for match in map(results.match, range(5)):
        assert (len(match.history), sum(match.state.points), match.state.round) == (40, 120, 21)


@pytest.mark.parametrize(("name", "rule"), HOUSE_RULES.items())
def test_a_house_rule_is_under_20_lines_sound_in_the_rulebook_and_in_the_lab(name, rule):
    game = getattr(HOUSE, name)()
    assert len(lines_of("house-rules", name)) < 20
    assert pw.check_game(game, moves=300)
    assert f"(our ruling): {game.rule(rule).text}" in repr(pw.rulebook(game))
    assert pw.simulate(pickle.loads(dumps(game)), games=2, max_rounds=30, progress=False).match(1)


def test_two_house_rules_combine_even_if_their_methods_share_a_name():
    class Tough(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, pw.Rule("fight", "A zombie takes a 5 to beat."))

        @pw.kit.changes(pw.zombiepack.strength)
        def runs(self, usual, state, zombie):
            return 5

    class Both(HOUSE.Runner, Tough):
        pass

    game, steps = Both(), pw.zombiepack
    assert (steps.strength(game, None, 0), steps.pace(game, None, 0, 2)) == (5, 4)
    assert game.rule("runner").ruling
    assert "5 to beat" in game.rule("fight").text
    loud = type("Loud", (HOUSE.LoudCon, HOUSE.LightBags), {})()
    ids = {rule.id for rule in loud.rules_in_force}
    assert ids & {"megaphone", "hand-limit", "trophy"} == {"megaphone", "hand-limit"}


def test_the_runner_goes_twice_as_far_and_the_others_do_not():
    for game in (HOUSE.Runner(), pickle.loads(dumps(HOUSE.Runner()))):
        match = pw.Match(game, position={"town": "1......z .......z", "steps": 1})
        match.play("stop", rolls=[2, 2])
        assert {zombie: x for (x, _), zombie in match.state.zombies.items()}[0] == 3
        assert sorted(match.state.zombies)[1] == (6, 0)


def test_a_grenade_is_clicked_on_a_zombie_and_clears_its_tile(play):
    table = play(pw.Match(HOUSE.Grenades, position={"town": "1.zz.. ..z.z.", "steps": 1}))
    click(table, 2, 0)
    state = table.match.state
    assert (list(state.zombies), state.arms, state.steps) == ([(4, 1)], [2], 1)


def test_a_grenade_is_named_by_its_way_from_the_pawn():
    match = pw.Match(HOUSE.Grenades, position={"town": "1... ..z.", "steps": 1})
    scene = match.game.scene(match.state, pw.View(0, match.names, acting=True))
    assert "Grenade 1 south 2 east" in [action.label for action in scene.actions()]


def test_a_tackle_is_clicked_on_a_rival_and_sends_it_back(play):
    position = {"pawns": ["d3", "e3"]}
    table = play(pw.Match(HOUSE.Rough, position=position), "human")
    click(table, 4, 2)
    press(table, "Pawn 1: tackle at e3")
    state = table.match.state
    assert (state.pawns, state.actions) == ([["d3"], ["p9"]], [1])
    assert not list(table.match.game.faults(state))


def test_a_tackle_ends_a_rivals_wait():
    match = pw.Match(HOUSE.Rough, position={"pawns": ["g1", "C"], "wait": [0, 3]})
    match.play("1 tackle C")
    assert (match.state.wait, list(match.game.faults(match.state))) == ([0, 0], [])


def test_a_full_bag_drops_a_chit_to_take_another(play):
    position = {"pawns": ["c3"], "hands": ["key glove"], "roll": [1, 1, 1]}
    table = play(pw.Match(HOUSE.LightBags(limit=2), position=position), "human")
    click(table, 2, 1)
    assert table.match.why_not("collect").rule.id == "hand-limit"
    press(table, "Drop key")
    press(table, "Collect the Coffee")
    assert list(table.match.state.hands[0]) == ["glove", "coffee"]
    assert "drops the key" in words(table)
