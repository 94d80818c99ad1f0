"""Figures that rest on games which would no longer go as they did."""

import numpy as np
import pytest

import piecepack_widgets as pw
from tests.lab.toys import KittedRace, Race, Rest, Wait

CHANGED = "the rules or a bot have changed since"


def give_seat_1_a_stride(monkeypatch, game):
    monkeypatch.setattr(game, "stride", lambda self, state: 3 * (state.seat == 1))


@pytest.mark.parametrize(
    "ask",
    [
        lambda old: old.strength(),
        lambda old: old.skill(games=5),
        lambda old: pw.compare(old, old.game.replace(laps=4), games=5),
        lambda old: old.findings[0].ladder("greedy", games=5),
    ],
    ids=["strength", "skill", "compare", "ladder"],
)
def test_an_experiment_on_old_results_says_that_the_rules_have_changed(monkeypatch, ask):
    old = pw.simulate(KittedRace(players=2, head_start=4), games=80)
    assert CHANGED not in repr(ask(old))
    give_seat_1_a_stride(monkeypatch, KittedRace)
    assert CHANGED in repr(ask(old))
    assert CHANGED not in repr(old)


def test_playtests_notice_rules_that_have_changed(monkeypatch, tmp_path):
    played = pw.simulate(Race(players=2), games=4)
    for row in range(4):
        played.match(row).save(tmp_path / f"{row}.json")
    read = pw.playtests(tmp_path, game=Race)
    assert CHANGED not in repr(read.by_round())
    give_seat_1_a_stride(monkeypatch, Race)
    assert CHANGED in repr(read.by_round())


def test_playtests_that_no_longer_replay_put_the_rest_in_doubt(monkeypatch, tmp_path):
    for name, move in (("ran", "run"), ("rested", "rest")):
        match = pw.Match(Race(players=1), 0)
        match.play("run")
        match.play(move)
        match.save(tmp_path / f"{name}.json")
    (tmp_path / "notes.txt").write_text("Not a game.")
    assert "no fair sample" not in repr(pw.playtests(tmp_path, game=Race))
    refusal = Race.rules[0].refuse("No resting.")
    monkeypatch.setattr(Race, "why_not", lambda _, state, move: refusal if move == Rest() else None)
    assert "1 saved game could not be replayed" in repr(pw.playtests(tmp_path, game=Race))


KEPT = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("bot", "caution"),
    [
        (lambda game, state, _: KEPT.choice(game.moves(state)), "keeps something"),
        (lambda game, state, _: np.random.default_rng().choice(game.moves(state)), "asked again"),
    ],
)
def test_a_bot_with_a_numpy_generator_is_pointed_out(bot, caution):
    assert caution in " ".join(pw.simulate(Race(laps=20), bot, games=8).cautions)


def test_a_game_that_is_always_drawn_says_so():
    class Level(Wait):
        players = 2
        stake = pw.option(1, "It makes no difference.", 1, 2)

        def apply(self, state, move, ref):
            state.outcome = pw.kit.highest([0, 0], self.rules[0])

    assert "Shared win" in repr(pw.simulate(Level, games=40))
    assert "Shared win" in repr(pw.sweep(Level, "stake", games=40))
