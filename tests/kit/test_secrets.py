"""What a seat is shown depends only on what it can know, and the check finds what does not."""

from fractions import Fraction

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.bots.roster import move_of
from piecepack_widgets.sitting import acts
from tests.kit.examples import example
from tests.widgets.hands import buttons, click, control, markup, press, words

KIT, GALLERY = example("kit"), example("gallery")
Briscola, Goofspiel = GALLERY.Briscola, GALLERY.Goofspiel


class ByHand(pw.Game):
    """The same hidden number, with a redeal of its own."""

    rules, has_secrets = (KIT.DARE,), True
    setup, candidates = KIT.Daring.setup, KIT.Daring.candidates

    def apply(self, state, move, ref):
        wins = ref.roll(pw.Die(range(1, 7))) >= state.number
        state.outcome = pw.Outcome("win" if wins else "loss", (0,) * wins, KIT.DARE)
        ref.say(KIT.DARE, "You {wins?win|lose} against a {n}.", wins=wins, n=state.number)

    def redeal(self, state, seat, ref):
        state.number = ref.pick(range(2, 7))

    def describe(self, state, view):
        return "A number is hidden."


def shown(match, seats=None):
    table = pw.play(match, seats)
    press(table, "Play in words")
    seen = words(table), buttons(table)
    table.close()
    return seen


@pytest.mark.parametrize("game", [KIT.Daring, ByHand])
def test_the_odds_and_the_table_are_the_same_whatever_the_number(game):
    low, high = (pw.Match(game, 0, draws=[number]) for number in (2, 5))
    assert low.odds("dare") == high.odds("dare")
    assert shown(low) == shown(high)
    assert "secrets" in pw.check_game(game, moves=40).covered


def test_the_odds_of_a_hidden_number_are_exact():
    odds = pw.Match(ByHand).odds("dare")
    assert (odds["You win against a 5."], odds.exact) == (Fraction(1, 5) * Fraction(2, 6), True)


def test_a_number_that_the_deal_rolls_is_not_shown():
    class Rolled(ByHand):
        def setup(self, ref):
            return KIT.Wager(number=ref.roll(pw.Die(range(2, 7))))

    table = pw.play(Rolled)
    assert "die shows" not in markup(table)
    table.close()


def test_a_redeal_with_too_many_ways_to_list_gives_an_estimate():
    class Shuffled(ByHand):
        def redeal(self, state, seat, ref):
            state.number = kit.deal([2, 3, 4, 5, 6] * 4, ref, 20)[0]

    low, high = (pw.Match(Shuffled, 0, draws=[number]).odds("dare") for number in (2, 5))
    assert (low, low.exact, sum(low.values())) == (high, False, 1)
    assert low["You win against a 5."] == pytest.approx(1 / 15, abs=0.015)
    assert repr(low).startswith("about")


def dealt(rivals):
    draws = ["A of suns", "2 of suns", "K of arms", *rivals, "7 of moons"]
    return pw.Match(Briscola, 3, draws=draws)


def test_a_rivals_hand_changes_no_picture_word_or_hint():
    weak = dealt(["2 of arms", "4 of arms", "5 of arms"])
    strong = dealt(["A of moons", "3 of moons", "K of moons"])
    assert shown(weak) == shown(strong)
    assert len({move_of(pw.Search(40), match) for match in (weak, strong)}) == 1
    for seat in (0, None):
        one, other = (Briscola().scene(m.state, pw.View(seat, m.names)) for m in (weak, strong))
        assert one == other
    assert "2 of arms" in weak.describe(1).replace("Carta(rank='2', suit='arms')", "2 of arms")


def test_a_draw_is_told_only_to_its_owner():
    match = dealt(["2 of arms", "4 of arms", "5 of arms"])
    match.play("play A of suns")
    match.play("play 2 of arms", draws=["Q of crowns", "J of crowns"])
    assert "crowns" not in repr(match.log)
    table = pw.play(match)
    log = words(table, "pw-recent")
    assert ("1 draws the Q of crowns" in log, "2 draws the top card" in log) == (True, True)
    table.close()


def test_the_odds_of_a_draw_count_the_rivals_hand_among_the_unseen():
    class Plain(Briscola):
        def candidates(self, state):
            return [KIT.Dare()]

        def apply(self, state, move, ref):
            ref.say(KIT.DARE, "{suit}", suit=kit.draw(state.deck, ref).suit)

    draws = ["A of suns", "2 of suns", "K of arms", "2 of arms", "4 of arms", "5 of arms"]
    match = pw.Match(Plain, 0, draws=[*draws, "7 of moons"])
    left = {"suns": 8, "moons": 9, "crowns": 10, "arms": 9}
    assert match.odds("dare") == {suit: Fraction(n, 36) for suit, n in left.items()}
    assert match.odds("dare", seat=1)["arms"] == Fraction(7, 36)
    with pytest.raises(ValueError, match="seat must be from 0 to 1"):
        match.odds("dare", seat=2)


def test_a_sealed_bid_is_known_only_to_the_bidder_until_all_are_in():
    matches = [pw.Match(Goofspiel, 1) for _ in range(2)]
    for match, bid in zip(matches, ("bid 1", "bid 7"), strict=True):
        match.play(bid)
    low, high = matches
    assert shown(low, ["random", "human"]) == shown(high, ["random", "human"])
    assert low.odds("bid 3") == high.odds("bid 3")
    assert low.odds("bid 3")["Player 2 takes it"] == Fraction(2, 7)
    assert low.odds("bid 3", seat=0) == {"Player 2 takes it": 1}
    assert move_of(pw.Search(40), low) == move_of(pw.Search(40), high)
    assert "are 7 and 3" in repr(high.play("bid 3"))
    assert (high.state.bids, high.seat, high.state.round) == ([None, None], 0, 2)


def test_the_list_of_variations_does_not_name_a_rivals_bid():
    table = pw.play(Goofspiel, "human")
    for bid in (1, 6):
        control(table, "Move").value = 0
        press(table, "I am Player 1: show my cards")
        click(table, 0.8 * bid, 0)
    assert [label for label, _ in control(table, "Line").options][1] == "Variation 1: move 1"
    table.close()


class LoudBid(Goofspiel):
    def apply(self, state, move, ref):
        ref.say(GALLERY.BID, "The bid is {n}.", n=move.card)
        super().apply(state, move, ref)


class EarlyScore(Goofspiel):
    def apply(self, state, move, ref):
        state.points[state.seat] += move.card
        super().apply(state, move, ref)


class LoudDraw(Briscola):
    def take_trick(self, state, ref):
        super().take_trick(state, ref)
        ref.say(GALLERY.DRAW, "The leader holds {cards}.", cards=state.hands[state.seat])


class Peeking(KIT.Daring):
    def apply(self, state, move, ref):
        ref.say(KIT.DARE, "It is {n}.", n=state.number)


class OpenDie(KIT.Daring):
    def apply(self, state, move, ref):
        state.number = ref.roll(pw.Die(range(2, 7)))


class TellingRefusal(KIT.Daring):
    def candidates(self, state):
        return [KIT.Dare(), GALLERY.Bid(0)]

    def why_not(self, state, move):
        return KIT.DARE.refuse("It is {n}.", n=state.number) if move != KIT.Dare() else None


class OnlyOne(KIT.Daring):
    secrets = kit.Hidden(number="nobody")


class TellingRule(KIT.Daring):
    rules = (KIT.DARE, GALLERY.BID)

    def apply(self, state, move, ref):
        ref.say(self.rules[state.number > 3], "Nothing happens.")


class TellingDie(KIT.Daring):
    def apply(self, state, move, ref):
        ref.roll(pw.Die(range(state.number)))
        ref.say(KIT.DARE, "Nothing happens.")


class SecondClick(ByHand):
    def scene(self, state, view):
        prompt = f"It is {state.number}." if view.selected else ""
        return pw.Scene(prompt=prompt, buttons=[pw.Action([], "Look", select="look")])


class AskForIt(Briscola):
    def why_not(self, state, move):
        if move.card not in state.hands[state.seat]:
            return GALLERY.TRICK.refuse("{x?It is in the deck|No}.", x=move.card in state.deck)
        return None


LEAKY = [LoudBid, EarlyScore, LoudDraw, Peeking, OpenDie, TellingRefusal, OnlyOne]
LEAKY += [TellingRule, TellingDie, SecondClick, AskForIt]


def test_the_check_lets_why_not_count_on_being_given_a_candidate():
    class Trusting(Briscola):
        def why_not(self, state, move):
            assert move.card in state.hands[state.seat]

    assert pw.check_game(Trusting, moves=40)


def test_the_check_says_when_dealing_again_changes_nothing():
    idle = type("Idle", (ByHand,), {"redeal": lambda self, state, seat, ref: None})
    assert "secrets are unchecked" in repr(pw.check_game(idle, moves=20))
    assert "secrets are unchecked" not in repr(pw.check_game(ByHand, moves=20))


@pytest.mark.parametrize("game", LEAKY)
def test_the_check_catches_a_leak_and_its_code_shows_it(game):
    with pytest.raises(AssertionError, match="A secret leaks") as caught:
        pw.check_game(game, moves=120)
    for fault in caught.value.faults:
        with pytest.raises(AssertionError):
            exec(fault.code, {game.__name__: game})


def test_the_check_lets_an_open_move_change_only_a_secret():
    class Liar(KIT.Daring):
        def candidates(self, state):
            return [GALLERY.Bid(0), GALLERY.Bid(1)]

        def apply(self, state, move, ref):
            state.number = ref.pick(range(2, 7)) if move.card else state.number
            ref.say(KIT.DARE, "You {n?change it|stand pat}.", n=move.card)

    assert "secrets" in pw.check_game(Liar, moves=200).covered


def test_a_helper_called_describe_does_not_turn_secrecy_off():
    class Helped(KIT.Daring):
        def describe(self, number):
            return str(number)

    assert "Number: ?" in pw.Match(Helped).describe(0)


def test_the_odds_of_a_trick_with_two_draws_are_exact_and_take_few_runs():
    class Counted(Briscola):
        def apply(self, state, move, ref):
            runs.append(move)
            super().apply(state, move, ref)

    runs, match = [], pw.Match(Counted, 1)
    match.play(match.moves()[0])
    odds = match.odds(match.moves()[0])
    assert (odds.exact, list(odds.values()), len(runs)) == (True, [1], 2)


def test_a_wrong_declaration_is_explained():
    with pytest.raises(ValueError, match='seen by "owner", by "nobody"'):
        kit.Hidden(hands="me")

    class Misspelt(KIT.Daring):
        secrets = kit.Hidden(numbr="nobody")

    with pytest.raises(ValueError, match="'numbr', and the state has no such field"):
        pw.Match(Misspelt).describe()


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        (("round",), "No kit.Hidden names 'round', so this Secret would be told to all"),
        (("number", 0), r"names state\.number\[0\], and nothing lies there"),
    ],
)
def test_a_secret_that_names_no_hidden_item_is_refused(where, cause):
    class Blabbing(KIT.Daring):
        def apply(self, state, move, ref):
            ref.say(KIT.DARE, "It is {n}.", n=kit.Secret(state, *where))

    with pytest.raises(ValueError, match=cause):
        pw.Match(Blabbing).play("dare")


def test_secrets_that_hang_on_no_option_are_refused():
    class Mistyped(KIT.Daring):
        secrets = kit.Hidden(number="nobody", only_if="blnd")

    with pytest.raises(ValueError, match="only_if is 'blnd', and Mistyped has no such option"):
        pw.Match(Mistyped).describe(0)


def test_a_choice_of_words_does_not_turn_on_a_secret_for_those_who_cannot_see_it():
    class Whispering(Goofspiel):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            bid = kit.Secret(state, "bids", 0, instead="in secret")
            ref.say(self.rules[0], "The bid is made {bid?boldly|meekly}.", bid=bid)

    match = pw.Match(Whispering, 0)
    event = match.play(match.moves()[-1])[-1]
    assert event.told_to(0).text == "The bid is made boldly."
    assert event.told_to(1).text == event.text == "The bid is made in secret."


def test_a_list_of_secrets_is_refused():
    class Listing(KIT.Daring):
        def apply(self, state, move, ref):
            ref.say(KIT.DARE, "It is {n}.", n=[kit.Secret(state, "number")])

    with pytest.raises(TypeError, match="a fact of its own"):
        pw.Match(Listing).play("dare")


def test_the_check_finds_a_die_that_is_rolled_into_a_hand():
    class Cups(pw.State):
        cups: list

    class Shaking(pw.Game):
        players, rules, secrets = 2, (KIT.DARE,), kit.Hidden(cups="owner")

        def setup(self, ref):
            return Cups(cups=[[7], [8]])

        def candidates(self, state):
            return [KIT.Dare()]

        def apply(self, state, move, ref):
            state.cups[state.seat] = [ref.roll(pw.Die(range(1, 7)))]
            ref.say(KIT.DARE, "The cup is shaken.")
            kit.pass_turn(self, state)

    with pytest.raises(AssertionError, match="A die decides a secret"):
        pw.check_game(Shaking, moves=40)


def test_a_typed_move_does_not_wait_for_the_next_person(play):
    table = play(Goofspiel, "human", 0)
    press(table, next(label for label in buttons(table) if "show my cards" in label))
    press(table, "Play in words")
    control(table, "Type a move").value = "bid 7"
    table.match.play("bid 7")
    assert control(table, "Type a move").value == ""


def test_a_seat_that_goes_to_a_bot_does_not_show_the_other_persons_cards(play):
    table = play(Briscola, "human", 0)
    press(table, next(label for label in buttons(table) if "show my cards" in label))
    leaver = table.match.seat
    seats = ["random" if seat == leaver else "human" for seat in (0, 1)]
    table._act(acts.Reseat(seats, table.match.names))
    assert table._field.frame.view.seat is None
    press(table, "Show my cards")
    assert table._field.frame.view.seat == 1 - leaver
