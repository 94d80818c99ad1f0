"""Secrets that are turned up for a moment, as in the manual's game of memory."""

import asyncio

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.examples import example
from tests.widgets.hands import buttons, click, press, until, words

KIT = example("kit")
COINS = {"a1": "2 of suns", "b1": "3 of moons", "c1": "3 of suns", "d1": "2 of moons"}
SHARE = "We all watch: stop asking"


def fault_of(game):
    with pytest.raises(AssertionError) as caught:
        pw.check_game(game, moves=150)
    [fault] = caught.value.faults
    with pytest.raises(AssertionError):
        exec(fault.code, {game.__name__: game})
    return fault.text


def test_the_log_may_name_a_coin_while_it_is_turned_up():
    assert pw.check_game(KIT.Memory, moves=150).ended


def test_the_log_may_not_name_a_coin_before_that():
    class Telltale(KIT.Memory):
        def apply(self, state, move, ref):
            ref.say(KIT.TURN, "The last is the {coin}.", coin=[*state.coins.values()][-1])
            super().apply(state, move, ref)

    assert "The log tells of a secret" in fault_of(Telltale)


def test_pieces_on_a_board_are_not_seen_by_an_owner():
    class Ownerless(KIT.Memory):
        secrets = kit.Hidden(coins="owner", back=lambda game, coin: coin.suit)

        def apply(self, state, move, ref):
            kit.pass_turn(self, state)

    assert "has no entry for any seat" in fault_of(Ownerless)


def test_backs_need_declaring():
    class Blank(KIT.Memory):
        secrets = kit.Hidden(coins="nobody")

    with pytest.raises(ValueError, match=r"backs needs a kit\.Hidden with a back="):
        Blank().scene(pw.Match(Blank).state, pw.View(0, ("A", "B")))


def test_the_board_rests_on_both_coins_before_they_are_turned_back():
    async def watch():
        table = pw.play(pw.Match(KIT.Memory, position={"coins": COINS}), "human")
        press(table, SHARE)
        click(table, 0, 0)
        board = table._field.board
        await until(lambda: board._settled)
        click(table, 1, 0)
        for wait in table._timers._running["animation"]:
            if wait > 0.5:
                faces = {pw.piecepack.coin_face(rank) for rank in (2, 3)}
                assert faces <= {piece.art for piece in board._pieces if piece.opacity == 1}
                break
        else:
            pytest.fail("The animation never paused.")
        table.close()

    asyncio.run(watch())


def test_people_who_all_watch_are_not_asked_again_until_one_hides():
    table = pw.play(pw.Match(KIT.Memory, position={"coins": COINS}), "human")
    press(table, SHARE)
    for x in (0, 1, 2):
        click(table, x, 0)
    assert (table.match.seat, table.match.state.turned) == (1, ["c1"])
    press(table, "Hide my cards")
    press(table, "I am Player 2: show my cards")
    click(table, 0, 0)
    assert "Pass the screen to Player 1" in words(table)
    table.close()


def test_people_who_all_watch_are_asked_once_a_seat_sees_more():
    class Peeking(KIT.Memory):
        secrets = kit.Hidden(
            coins=lambda game, state, viewer, at, coin: at in state.turned and viewer == state.seat,
            back=lambda game, coin: coin.suit,
        )

    table = pw.play(pw.Match(Peeking, position={"coins": COINS}), "human")
    press(table, SHARE)
    click(table, 0, 0)
    assert "I am Player 1: show my cards" in buttons(table)
    assert SHARE not in buttons(table)
    table.close()


def test_people_with_hands_or_sealed_bids_are_always_asked():
    for game in (example("gallery").Briscola, example("gallery").Goofspiel):
        table = pw.play(game, "human")
        assert SHARE not in buttons(table)
        table.close()


def test_turning_some_coins_up_does_not_excuse_telling_of_another():
    class Generous(KIT.Memory):
        def apply(self, state, move, ref):
            *state.turned, _, last = [*state.coins][-6:]
            ref.say(KIT.TURN, "Four are shown.")
            state.turned = []
            ref.say(KIT.TURN, "The last is the {coin}.", coin=state.coins[last])

    assert "The log tells of a secret" in fault_of(Generous)


def test_people_who_all_watch_are_asked_once_the_log_tells_one_a_secret():
    class Glancing(KIT.Memory):
        secrets = kit.Hidden(
            coins=lambda game, state, viewer, at, coin: at in state.turned and viewer == state.seat,
            back=lambda game, coin: coin.suit,
        )

        def apply(self, state, move, ref):
            state.turned = [move.place]
            ref.say(KIT.TURN, "It is {coin}.", coin=kit.Secret(state, "coins", move.place))
            state.turned = []
            kit.pass_turn(self, state)

    table = pw.play(pw.Match(Glancing, position={"coins": COINS}), "human")
    press(table, SHARE)
    click(table, 0, 0)
    table.match.play("turn b1")
    assert "Pass the screen to Player 1" in words(table)
    assert "of suns" not in words(table)
    table.close()
