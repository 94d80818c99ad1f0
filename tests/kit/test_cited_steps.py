"""A house rule that changes a step's number is cited where it makes a difference."""

import functools
import pickle

import pytest
from joblib.externals.loky.backend.reduction import dumps

import piecepack_widgets as pw
from piecepack_widgets import kit, swagcon, zombiepack
from tests.kit.examples import example

HOUSE = example("house-rules")
TOUGH = pw.Rule("tough", "A zombie takes a 4 to beat.")
BONUS = pw.Rule("bonus", "The Coffee scores double.")
CHASE = {"town": "1......z .......z", "steps": 1}
RUNS = "A house rule makes the pace 4, not 2."


class Tough(pw.ZombiePack):
    rules = (*pw.ZombiePack.rules, TOUGH)

    @kit.changes(zombiepack.strength, TOUGH)
    def tough(self, usual, state, zombie):
        return 4


def cited(events, rule):
    return [event.text for event in events if event.rule.id == rule]


@pytest.mark.parametrize(
    "game",
    [
        HOUSE.Runner(),
        pickle.loads(dumps(HOUSE.Runner())),
        type("Both", (HOUSE.Runner, HOUSE.Grenades), {})(),
        type("Both", (HOUSE.Grenades, HOUSE.Runner), {})(),
        type("Both", (Tough, HOUSE.Runner), {})(),
    ],
)
def test_the_log_cites_the_runner_and_no_other_zombie(game):
    assert cited(pw.Match(game, position=CHASE).play("stop", rolls=[2, 2]), "runner") == [RUNS]


def test_a_house_rule_that_comes_after_it_still_plays_its_own_moves():
    both = type("Both", (HOUSE.Runner, HOUSE.Grenades), {})
    match = pw.Match(both, position={"town": "1.z. ....", "steps": 1})
    assert cited(match.play(HOUSE.Grenade((2, 0))), "grenade")


def test_a_house_rule_with_secrets_leaves_the_next_ones_words_and_picture():
    class Trapped(pw.ZombiePack):
        secret = kit.Hidden(trap="nobody", among=[1, 2])

        def setup(self, ref):
            return kit.extended(super().setup(ref), trap=ref.pick([1, 2]))

    class Chatty(pw.ZombiePack):
        def describe(self, state, view):
            return f"The trap is {state.trap}."

    for parents in ((Trapped, Chatty), (Chatty, Trapped)):
        assert "The trap is ?." in pw.Match(type("Both", parents, {})).describe(0)


class Hiding(pw.ZombiePack):
    secret = kit.Hidden(pool="nobody")


@pytest.mark.parametrize(
    "describe",
    [
        Hiding.describe,
        lambda self, state, view: Hiding.describe(self, state, view),
        lambda self, card: "mine",
        "a haunted house",
    ],
)
def test_a_house_rule_with_secrets_combines_with_any_other_describe(describe):
    both = type("Both", (Hiding, type("Other", (pw.ZombiePack,), {"describe": describe})), {})
    assert "Pool: 12 zombies" in pw.Match(both).describe(0)


def test_a_decorated_describe_is_given_no_secret():
    @functools.wraps(Hiding.describe)
    def describe(self, state, view):
        return f"Next is {state.pool[0]}."

    assert "Next is ?." in pw.Match(type("Mine", (Hiding,), {"describe": describe})).describe(0)


def test_the_die_stays_with_its_own_event_and_the_odds_are_those_of_the_option():
    position = {"town": "z. ..", "pawns": [[0, 0]]}
    match = pw.Match(Tough, position=position)
    assert match.odds("fight") == pw.Match(pw.ZombiePack(target=4), position=position).odds("fight")
    remark, fight, *_ = match.play("fight", rolls=[4, 0, 0])
    assert (remark.text, remark.rolls) == ("A house rule makes the strength 4, not 3.", ())
    assert [face for _, face in fight.rolls] == [4]


def test_a_score_names_its_seat_and_is_told_once_in_a_move():
    class Bonus(pw.SwagCon):
        rules = (*pw.SwagCon.rules, BONUS)

        @kit.changes(swagcon.score, BONUS)
        def doubled(self, usual, state, seat):
            return usual(state, seat) + ("coffee" in state.hands[seat])

    last = {"pawns": ["c3"], "stock": {"coffee": 1, "others": 0}, "roll": [1, 2, 3]}
    match = pw.Match(Bonus, position=last | {"crowd_chits": [4]})
    match.play("pawn A")
    events = match.play("collect")
    assert cited(events, "bonus") == ["A house rule makes Star's score 2, not 1."]
    assert events[-1].text == "Star wins with 2 pieces of swag."

    match = pw.Match(Bonus, position=last | {"crowd_chits": [4], "stock": {}})
    match.play("pawn A")
    assert [event.rule.id for event in match.play("collect")] == ["collect"]  # nobody wins yet


def test_a_number_that_is_the_usual_one_is_not_told_and_a_piece_is_named():
    class Even(pw.SwagCon):
        rules = (*pw.SwagCon.rules, BONUS)

        @kit.changes(swagcon.allowance, BONUS)
        def always_ten_thirds_or_so(self, usual, state, piece, roll):
            return 4 if piece == "pawn" else 10 / 3

    events = pw.Match(Even, position={}).play("roll", rolls=[2, 2, 1])
    assert cited(events, "bonus") == ["A house rule makes the allowance (crowd) 3.33, not 1."]


def test_citing_changes_no_game_and_the_lab_counts_it():
    class Quiet(pw.ZombiePack):
        @kit.changes(zombiepack.strength)
        def tough(self, usual, state, zombie):
            return 4

    told, quiet = (pw.simulate(game, games=10, progress=False) for game in (Tough, Quiet))
    assert told.match(3).history == quiet.match(3).history
    cites = [len(cited(told.match(row).log, "tough")) for row in range(10)]
    assert told.rules.estimate["tough"] == pytest.approx(sum(cites) / 10) != 0
    assert "tough" not in pw.check_game(Tough, moves=100).uncited


def test_only_a_step_that_gives_a_number_takes_a_rule():
    with pytest.raises(TypeError, match="wound changes the state"):
        kit.changes(zombiepack.wound, TOUGH)
    with pytest.raises(TypeError, match=r"After the step comes a pw\.Rule"):
        kit.changes(zombiepack.pace, "tough")


def test_a_step_that_also_changes_the_state_does_so_once():
    @kit.step
    def rearm(game, state):
        state.beaten += 2
        return 2

    class Farming(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, BONUS)

        @kit.changes(rearm, BONUS)
        def more(self, usual, state):
            return usual(state) + 1

        def apply(self, state, move, ref):
            rearm(self, state)
            super().apply(state, move, ref)

    match = pw.Match(Farming)
    assert cited(match.play("start northwest"), "bonus") == [
        "A house rule makes the rearm 3, not 2."
    ]
    assert match.state.beaten == 2
