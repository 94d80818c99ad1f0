"""What a reader sees of the explorer with no kernel."""

import piecepack_widgets as pw
from piecepack_widgets.lab.plan import make_plan
from piecepack_widgets.lab.wording import estimate_text
from piecepack_widgets.shapes import Label
from piecepack_widgets.widgets.explorer.still import drawing, preview_sample
from tests.lab.toys import Race


def words(game, bots=None, games=1000, max_rounds=500):
    art, _ = drawing(preview_sample(make_plan(game, bots, 0, max_rounds, None), games))
    return [shape.text for shape in art.shapes if isinstance(shape, Label)]


def test_it_plots_the_games_that_it_names():
    game = pw.PieceHack(health=2)
    shown, results = words(game, games=30), pw.simulate(game, games=30)
    assert "A preview from only 30 games, by the greedy bot." in shown
    assert estimate_text(results._sample.metrics["win_rate"].estimate, "rate") in shown
    assert {"How games end", "How long they last"} <= set(shown)
    assert shown[shown.index("Health") + 1] == "2"


def test_long_games_are_cut_to_a_few():
    sample = preview_sample(make_plan(Race(players=6, laps=30), None, 0, 500, None), 1000)
    assert 0 < sample.games["moves"].sum() <= 5000


def test_a_slow_bot_is_not_run_and_not_credited():
    assert "A preview from only 5 games, by the greedy bot." in words(pw.PieceHack, "search", 5)


def test_it_says_when_no_game_finished():
    assert "No game has finished." in words(Race, max_rounds=1)


def test_it_says_when_one_game_is_too_long():
    class Endless(Race):
        def apply(self, state, move, ref):
            pass

    assert "These games are too long for a preview." in words(Endless)


def test_a_broken_game_still_gets_its_widget():
    class Broken(Race):
        def apply(self, state, move, ref):
            raise KeyError("oops")

    explorer = pw.explore(Broken)
    data, _ = explorer._repr_mimebundle_()
    assert set(data) == {"text/plain", "application/vnd.jupyter.widget-view+json"}
    explorer.close()
