"""Drags, cards, late clicks, forced moves and pacing, as the page reports them."""

import asyncio

import pytest

import piecepack_widgets as pw
from tests.kit.examples import example
from tests.widgets.hands import (
    buttons,
    click,
    control,
    drag,
    markup,
    page_says,
    press,
    send,
    spot_number,
    until,
    words,
)
from tests.widgets.test_table import TWO, history, town


class Count(pw.State):
    total: int = 0


class Add(pw.Move):
    many: int


class Race(pw.Game):
    """From an odd total the only move is to add 1. From 4 it is a roll. Both win at 6."""

    players = 2
    rules = (pw.Rule("count", "Count to six."),)

    def setup(self, ref):
        return Count()

    def candidates(self, state):
        return [Add(1)] if state.total % 2 or state.total == 4 else [Add(1), Add(2)]

    def apply(self, state, move, ref):
        if state.total == 4:
            ref.roll(pw.Die((1, 2), "luck"))
        state.total += move.many
        state.seat = 1 - state.seat
        ref.say(self.rules[0], "The total is {total}.", total=state.total)
        if state.total == 6:
            state.outcome = pw.Outcome("shared", (0, 1), self.rules[0])


def test_a_move_with_no_alternative_needs_no_click_and_is_undone_with_the_one_before(play):
    table = play(Race, "human", seed=1)
    press(table, "Add 1")
    assert history(table) == ["add 1", "add 1"]
    press(table, "Undo")
    assert history(table) == []


def test_a_roll_stays_the_players_own_and_its_dice_outlast_the_forced_move(play):
    table = play(Race, "human", seed=1)
    for _ in range(2):
        press(table, "Add 2")
    assert (table.match.state.total, words(table, "pw-dice")) == (4, "")
    press(table, "Add 1")
    assert (table.match.state.total, "luck" in words(table, "pw-dice")) == (6, True)
    ending = "Player 1 and Player 2 share the win. The total is 6."
    assert words(table, "pw-status").startswith(ending)
    assert words(table).count("share the win") == 1


def test_a_bot_can_leave_a_person_no_choice_but_code_makes_only_its_own_moves(play):
    table = play(Race, [lambda game, state, rng: Add(1), "human"], seed=1)
    press(table, "Step")
    assert table.match.state.total == 2
    other = play(Race, "human", seed=1)
    other.match.play("add 1")
    assert other.match.state.total == 1


def test_the_dice_are_never_an_earlier_moves(play):
    table = play(town("1... ..2.", TWO, steps=1), "human")
    table.match.play("stop", rolls=[0, 0])
    table.match.play("roll", rolls=[3])
    assert words(table, "pw-dice").endswith("3")
    table.match.play("west")
    assert words(table, "pw-dice") == ""


def test_a_click_on_a_frame_that_has_gone_is_dropped(play):
    table = play(town("1... ....", steps=5))
    late = {"spot": spot_number(table, 0, 1), "serial": table._page.serial}
    click(table, 1, 0)
    send(table, "click", **late)
    send(table, "lift", grip=0, serial=late["serial"])
    send(table, "drop", x=2, y=0)
    assert history(table) == ["east"]


def test_a_dragged_piece_goes_there_or_is_told_why_not(play):
    table = play(town("1... ....", steps=3))
    drag(table, 0, 0.2, 0)
    drag(table, 0, 3, 1)
    assert history(table) == []
    assert "4 steps away, and you have 3" in words(table, "pw-notice")
    drag(table, 0, 2, 0)
    assert history(table) == ["east", "east"]


def test_a_piece_that_takes_two_clicks_is_dragged_in_one_go(play):
    match = pw.Match(example("gallery").NineHoles, 1)
    for hole in ("a1", "b1", "c1", "a2", "b2", "c2"):
        match.play(f"peg in {hole}")
    table = play(match, "human")
    (peg,) = (p for p in table._field.frame.scene.pieces if p.id and (p.x, p.y) == (0, 0))
    drag(table, peg.id, 2, 2)
    assert history(table)[6:] == ["peg a1 c3"]


def test_nobody_is_hurried_past_a_secret_at_a_shared_screen(play):
    class Hands(pw.State):
        hands: list

    class Peek(pw.Game):
        players, secrets = 2, pw.kit.Hidden(hands="owner")

        def setup(self, ref):
            return Hands(hands=[[], []])

        def candidates(self, state):
            return [Add(0)] if state.hands[state.seat] else [Add(1)]

        def apply(self, state, move, ref):
            if move.many:
                state.hands[state.seat].append(ref.pick(["ace", "king"]))
            else:
                state.seat = 1 - state.seat

    table = play(Peek, "human", seed=1)
    press(table, "I am Player 1: show my cards")
    press(table, "Add 1")
    assert table.match.state.hands[0][0] in words(table)


def test_escape_puts_a_card_back(play):
    table = play(pw.Match(pw.SwagCon, 1, position={"pawns": ["H"], "hands": ["rocket"]}))
    press(table, "Use the Rocket")
    assert "Cancel" in buttons(table)
    send(table, "escape")
    assert ("Roll" in buttons(table), "Cancel" in buttons(table)) == (True, False)


def test_a_hint_is_marked_on_the_board_though_the_click_there_does_more(play):
    table = play(pw.Match(pw.SwagCon, 1, position={"roll": [2, 3, 4]}))
    press(table, "Hint")
    assert table._field.board._pointer


def test_bots_wait_while_the_rules_cover_the_board(play):
    table = play(pw.SwagCon, "greedy", seed=1)
    press(table, "Rules")
    assert not table._sitting.tick()
    press(table, "Whole log")
    assert table._sitting.tick()


def test_taking_over_a_seat_keeps_the_game_paused(play):
    table = play(pw.SwagCon, "greedy", seed=1)
    press(table, "Pause")
    press(table, "Take over")
    assert table.seats == ("human", "greedy", "greedy")
    assert ("Watch" in buttons(table), buttons(table).count("Take over")) == (True, 2)


@pytest.mark.parametrize("seats", ["human", ["human", "greedy"]])
def test_a_secret_hand_can_be_hidden_and_leaves_nothing_in_the_page(play, seats):
    table = play(pw.ShambleCon(secret_objectives=True), seats, seed=1)
    while table.match.seat:
        table.match.play(table.match.moves()[-1])
    if seats == "human":
        press(table, "I am Red: show my cards")
    titles = [card.title for card in table._field.frame.scene.hand]
    press(table, "Hide my cards")
    slots = table._field.tray.children[1].children
    assert [slot.children[0].value for slot in slots] == [""] * 3
    assert not any(title in words(table, "pw-panels") for title in titles)
    press(table, "I am Red: show my cards")
    assert all(title in words(table, "pw-hand") for title in titles)
    assert "Hide my cards" not in buttons(play(pw.ShambleCon))


def test_bots_wait_for_each_frame_to_be_painted_and_pause_goes_back_to_the_one_seen():
    async def watch():
        table = pw.play(pw.ShambleCon, "random", seed=1)
        table._repr_mimebundle_()
        table._tell_if_seen()
        await asyncio.sleep(0.5)
        assert history(table) == []
        page_says(table, "painted")
        await until(lambda: history(table))
        seen = table._page.serial
        await asyncio.sleep(1)
        assert len(history(table)) == 1
        page_says(table, "painted")
        await until(lambda: len(history(table)) == 2)
        page_says(table, "press", seen)
        control(table, "Pause").click()
        page_says(table, "painted")
        await asyncio.sleep(0.3)
        assert len(history(table)) == 1
        assert "1 of 2" in markup(table)
        table.close()

    asyncio.run(watch())
