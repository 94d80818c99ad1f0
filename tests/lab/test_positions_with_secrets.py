"""Games from a set-up position that leaves the hands to the deal."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.examples import example
from tests.kit.test_chosen_secrets import Liar, Passing
from tests.kit.test_hidden_places import Cups
from tests.kit.test_sealed_from_a_hand import Drafting
from tests.widgets.hands import press

SHOW = pw.Rule("show", "Show your card. An even one wins.")
HANDICAP = {"round": 2}


class Dealt(pw.State):
    hands: list
    points: list


class Show(pw.Move):
    pass


class Evens(pw.Game):
    players, rules = 2, (SHOW,)
    secrets = kit.Hidden(hands="owner", among=range(10))

    def setup(self, ref):
        return Dealt(hands=[[ref.pick(range(10))], [ref.pick(range(10))]], points=[0, 0])

    def candidates(self, state):
        return [Show()]

    def apply(self, state, move, ref):
        state.points[winner := state.hands[0][0] % 2] += state.points[1] + 1
        state.outcome = pw.Outcome("win", (winner,), SHOW)
        ref.say(SHOW, "The card is shown.")


def bots_beside(seeds, folder):
    """The share of games that the first seat wins, of those that `compare` has the bots play."""
    for number, seed in enumerate(seeds):
        match = pw.Match(Evens, seed, position=HANDICAP, names=[f"Ada {number}", "Bo"])
        match.play("show")
        match.save(folder / f"{number}.json")
    bots = pw.compare(pw.playtests(folder, game=Evens), games=200, progress=False).after
    assert [bots.match(row).outcome.winners for row in range(9)] == [*bots.frame.winners[:9]]
    return (bots.frame.winners == (0,)).mean()


@pytest.mark.parametrize("seed", range(4))
def test_bots_beside_playtests_of_one_deal_get_the_hand_that_the_people_had(seed, tmp_path):
    card = pw.Match(Evens, seed, position=HANDICAP).state.hands[0][0]
    assert bots_beside([seed], tmp_path) == 1 - card % 2


def test_bots_beside_playtests_of_many_deals_get_many(tmp_path):
    assert bots_beside(range(6), tmp_path) == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("moves", [0, 3])
@pytest.mark.parametrize(
    ("game", "position"),
    [
        (example("gallery").Briscola, HANDICAP),
        (pw.ShambleCon(secret_objectives=True), {"pawns": "c3"}),
    ],
)
def test_each_game_can_be_watched(game, position, moves):
    match = pw.Match(game, 5, position=position)
    for _ in range(moves):
        match.play(match.moves()[0])
    results = pw.simulate(match, games=6, max_rounds=25, progress=False)
    for row in range(6):
        shown = results.match(row)
        assert len(shown.history) == results.frame.moves[row]
        shown.goto(moves)
        assert shown.describe(match.seat) == match.describe(match.seat)


def watched_from(game, moves):
    """Twelve games from one position, each taken back to it and checked against it."""
    match = pw.Match(game, 3)
    for _ in range(moves):
        match.play(match.moves()[0])
    results = pw.simulate(match, games=12, progress=False)
    for row in range(12):
        shown = results.match(row)
        assert shown.outcome.winners == results.frame.winners[row]
        shown.goto(moves)
        assert shown.describe(match.seat) == match.describe(match.seat)
        assert [event.text for event in shown.log] == [event.text for event in match.log]
        yield shown


@pytest.mark.parametrize("moves", [1, 2, 5])
@pytest.mark.parametrize("game", [example("gallery").Goofspiel(players=3), Drafting(players=3)])
def test_a_game_can_be_watched_with_the_sealed_choices_that_it_was_given(game, moves):
    assert len({shown.history[-1] for shown in watched_from(game, moves)}) > 1


class Discarding(Passing):
    def act(self, state, value, rival, ref):
        state.hands[state.seat].remove(value)
        state.hands[state.seat].append(kit.draw(state.rest, ref) if state.rest else value)
        ref.say(self.rules[0], "Throws away a {card}.", card=value)


class Shaking(Liar):
    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        kit.pass_turn(self, state)
        if state.round > 2:
            state.outcome = kit.highest([*map(sum, state.hands)], self.rules[0])


@pytest.mark.parametrize("seed", range(4))
def test_a_shell_game_can_be_watched_wherever_the_pea_was_put(seed):
    match = pw.Match(Cups, seed)
    match.play("pick 1")
    results = pw.simulate(match, games=30, progress=False)
    shown = [*map(results.match, range(30))]
    assert [each.outcome.winners for each in shown] == [*results.frame.winners]
    assert len({each.state.sea.index("ship") for each in shown}) > 4


@pytest.mark.parametrize(("game", "moves"), [(Passing, 0), (Discarding, 2), (Shaking, 4)])
def test_a_game_with_equal_cards_or_hidden_dice_can_be_watched(game, moves):
    assert len({str(shown.state.hands) for shown in watched_from(game, moves)}) > 6


def test_a_game_whose_hands_no_deal_leads_to_is_not_shown():
    class Sorted(Passing):
        def setup(self, ref):
            state = super().setup(ref)
            state.hands = [*map(sorted, state.hands)]
            return state

    results = pw.simulate(pw.Match(Sorted, 3), games=6, progress=False)
    with pytest.raises(ValueError, match="secrets were dealt afresh"):
        [*map(results.match, range(6))]


def test_a_bot_does_not_bid_alike_in_every_game_from_one_position():
    table = pw.play(
        pw.Match(example("gallery").Goofspiel, 0, position={"first": 1, "seat": 1}), "random"
    )
    openings = set()
    for _ in range(6):
        while not table.match.outcome:
            press(table, "Step")
        openings.add(table.match.history)
        press(table, "Play this position again")
        assert (table.match.history, table.match.seat) == ((), 1)
    table.close()
    assert len(openings) == 6


def test_an_error_in_play_mentions_a_list_that_the_position_left_short():
    with pytest.raises(IndexError, match="points has 1 item, and there are 2 seats"):
        pw.Match(Evens, position={"points": [3]}).play("show")
