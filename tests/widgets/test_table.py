import asyncio
import base64
import gc
import re

import pytest

import piecepack_widgets as pw
from piecepack_widgets.sitting.offer import Offer
from piecepack_widgets.widgets.layer import tip as spot_tip
from tests.kit.examples import example
from tests.saves.helpers import dumps
from tests.widgets.hands import (
    buttons,
    click,
    control,
    live_widgets,
    markup,
    page_says,
    press,
    tip,
    until,
    upload,
    visible,
    words,
)

TWO = pw.ZombiePack(players=2)


def town(drawing, game=pw.ZombiePack, **position):
    return pw.Match(game, 1, position={"town": drawing, **position})


def history(table):
    return list(map(str, table.match.history))


def test_one_click_walks_there_and_one_undo_takes_the_walk_back(play):
    table = play(town("1... ....", steps=5))
    click(table, 3, 0)
    assert history(table) == ["east"] * 3
    assert "2 steps left" in words(table, "pw-status")
    press(table, "Undo")
    assert history(table) == []
    press(table, "Redo")
    assert history(table) == ["east"] * 3


def test_a_walk_goes_round_a_zombie_if_it_can_and_else_stops_to_fight(play):
    table = play(town("1z.. ....", steps=4))
    click(table, 2, 0)
    assert history(table) == ["south", "east", "east", "north"]
    table = play(town("1z.. ....", steps=3))
    click(table, 2, 0)
    assert history(table) == ["east"]
    assert "50% beat it" in words(table)


class Pair(pw.Move):
    half: int


class Halves(pw.State):
    pins: list[int]
    last: int = 0


class HalfDone(pw.Game):
    """Its button makes two moves, and the second is refused."""

    players = 2
    rules = (ONCE := pw.Rule("once", "Only the first half counts."),)

    def setup(self, ref):
        return Halves(pins=[1234, 5678])

    def candidates(self, state):
        return [Pair(1), Pair(2), Pair(3), Pair(4)]

    def why_not(self, state, move):
        if move.half in ((3, 4) if state.last == 1 else (1,)):
            return None
        return self.ONCE.refuse("Not with pin {pin}.", pin=state.pins[state.seat])

    def apply(self, state, move, ref):
        state.last = move.half
        if move.half == 3:
            pw.kit.pass_turn(self, state)

    def scene(self, state, view):
        return pw.Scene(buttons=[pw.Action([Pair(1), Pair(2)], "Both")])


def test_a_click_that_is_cut_short_shows_the_rule_until_the_next_act(play):
    table = play(HalfDone, seats="human")
    press(table, "Both")
    assert "stopped before “pair 2”. Not with pin 1234." in words(table, "pw-notice")
    assert "Only the first half counts." in words(table, "pw-notice")
    press(table, "Undo")
    assert not words(table, "pw-notice")


def test_the_next_player_does_not_read_why_a_click_was_cut_short(play):
    class Forced(HalfDone):
        def candidates(self, state):
            return super().candidates(state)[:3]

        def why_not(self, state, move):
            return None if state.seat else super().why_not(state, move)

    table = play(Forced, seats="human")
    press(table, "Both")
    assert table.match.seat == 1
    assert "Not with pin" not in words(table)


def test_an_illegal_click_changes_nothing_and_cites_the_rule(play):
    table = play(town("1... ....", steps=2))
    click(table, 3, 1)
    assert history(table) == []
    assert "4 steps away, and you have 2. Rule: Roll to move" in words(table, "pw-notice")


def test_a_ruling_is_marked_as_ours_with_its_reason(play):
    table = play(pw.Match(pw.PieceHack, position={"rooms": ["5 of crowns"], "fighting": True}))
    click(table, 1, 0)
    assert re.search("Our ruling: No fleeing .* Why: ", words(table, "pw-notice"))


def test_pointing_at_a_gamble_shows_its_odds(play):
    table = play(pw.Match(pw.PieceHack, position={}))
    assert "26% a creature" in tip(table, 1, 0)
    assert "creature" not in tip(table, 0, 0)


def test_pointing_at_a_zombie_shows_the_odds_of_the_fight_to_come(play):
    table = play(town("1.z. ....", steps=3))
    assert "50% beat it" in tip(table, 2, 0)


def test_a_fight_in_a_rivals_turn_does_not_wipe_the_marks(play):
    table = play(town("1z.. ..2.", TWO, steps=1), "human")
    for move, rolls in (("stop", [0, 0]), ("roll", [1]), ("east", [1, 1]), ("fight", [5])):
        table.match.play(move, rolls=rolls)
    assert [(round(mark.x), round(mark.y)) for mark in table._field.board._marks] == [(3, 1)]


def test_a_late_press_on_roll_or_a_click_on_your_pawn_does_not_end_the_move(play):
    table = play(pw.Match(pw.ZombiePack, position={"town": "1. .."}, rolls=[3]))
    roll = control(table, "Roll to move")
    on_screen = table._page.serial
    for _ in range(2):
        page_says(table, "press", on_screen)
        roll.click()
    click(table, 0, 0)
    assert history(table) == ["roll"]
    assert "Stop here" in buttons(table)


def test_the_exact_chance_of_winning_is_live(play):
    match = pw.Match(pw.PieceHack(health=1, crowns_to_win=1), draws=["3 of crowns"])
    assert "From here 50.0%" in words(play(match))


@pytest.mark.parametrize("name", ["PieceHack", "ZombiePack", "ShambleCon", "SwagCon"])
def test_every_legal_move_is_a_real_control_and_the_position_is_in_words(play, name):
    table = play(getattr(pw, name), "human", seed=2)
    press(table, "Play in words")
    for turn in range(25):
        if table.match.outcome:
            break
        listed = sorted(table._field.offer.everything, key=lambda action: len(action.moves))
        assert {a.moves[0] for a in listed if a.moves} == set(table.match.moves())
        assert " ".join(table.match.describe(table.match.seat).split()) in words(table)
        before = len(history(table))
        playing = [at for at, action in enumerate(listed) if action.moves]
        row = next(each for each in visible(table) if "pw-moves" in each._dom_classes)
        assert len(buttons(row)) == len(listed)
        row.children[playing[turn % len(playing)]].click()
        assert len(history(table)) > before


def test_a_typed_move_is_forgiven_its_case_and_a_near_miss_is_named(play):
    table = play(town("1... ....", steps=5))
    press(table, "Play in words")
    for typed in (" EAST ", "suoth"):
        control(table, "Type a move")._handle_custom_msg({"event": "submit"}, [])
        control(table, "Type a move").value = typed
    control(table, "Type a move").value = "west"  # typed, but never entered
    assert history(table) == ["east"]
    assert "Did you mean 'south'?" in words(table, "pw-drawer")


def test_a_move_from_code_shows_and_other_tables_are_left_alone(play):
    first, second = play(pw.ZombiePack, seed=1), play(pw.ZombiePack, seed=1)
    before = words(second)
    first.match.play("start northeast")
    assert "Red starts in the northeast." in words(first, "pw-recent")
    assert words(second) == before


def test_undo_goes_back_past_the_bots_to_the_persons_last_decision(play):
    table = play(TWO, ["human", "greedy"], seed=1)
    click(table, 0, 0)
    click(table, 1, 1)
    assert (len(history(table)), table.match.seat) == (1, 1), "a click cannot move for a bot"
    press(table, "Step")
    assert len(history(table)) == 2
    press(table, "Undo")
    assert history(table) == []


def test_what_moved_since_your_last_turn_is_marked(play):
    table = play(town("1....z ..2...", TWO, steps=1), "human")
    assert not table._field.board._marks
    table.match.play("stop", rolls=[0, 0])
    table.match.play("roll", rolls=[1])
    table.match.play("west", rolls=[1, 1])
    marked = {(round(mark.x), round(mark.y)) for mark in table._field.board._marks}
    assert marked == {(1, 1), (4, 0)}
    assert "changed since your last turn" in words(table)


def test_bots_play_pause_and_finish():
    async def watch():
        table = pw.play(pw.PieceHack, "greedy", seed=3)
        await until(lambda: history(table))
        press(table, "Pause")
        paused_at = history(table)
        await asyncio.sleep(1)
        assert history(table) == paused_at
        control(table, "Speed").value = 0.0
        press(table, "Watch")
        await until(lambda: table.match.outcome)
        assert "Play again" in buttons(table)
        control(table, "Move").value = 3
        await asyncio.sleep(0.2)
        assert len(history(table)) == 3, "the bots wait while someone looks back"
        press(table, "Watch")
        await until(lambda: table.match.outcome)
        assert len(table.match.variations) == 1
        press(table, "Watch")
        assert history(table) == [], "a finished game is watched from its start"
        table.close()

    asyncio.run(watch())


def test_a_click_in_the_middle_of_an_animation_counts():
    async def hurry():
        table = pw.play(town("1... ....", steps=5))
        click(table, 3, 0)
        assert not table._field.board._settled
        click(table, 3, 1)
        assert history(table) == ["east", "east", "east", "south"]
        await until(lambda: table._field.board._settled)
        assert set(table._field.offer.scene.pieces) <= table._field.board._painter._drawn
        table.close()

    asyncio.run(hurry())


def test_an_exception_in_the_rules_is_shown_and_the_match_stays_whole():
    class Broken(pw.ZombiePack):
        def apply(self, state, move, ref):
            state.health[0] = 0
            raise KeyError("<gremlin>")

    table = pw.play(Broken, seed=1)
    before = table.match.state
    click(table, 0, 0)
    assert "KeyError: &#39;&lt;gremlin&gt;&#39;" in markup(table)
    assert table.match.state == before
    table.close()


def test_a_faulty_bot_is_reported_once_and_paused():
    calls = []

    def cheat(game, state, rng):
        calls.append(state)
        return "fly"

    async def watch():
        table = pw.play(pw.PieceHack, [cheat], seed=3)
        await until(lambda: "Something went wrong" in words(table))
        await asyncio.sleep(1)
        assert (len(calls), history(table)) == (1, [])
        table.close()

    asyncio.run(watch())


def test_a_different_move_from_the_past_starts_a_variation_and_the_log_follows(play):
    table = play(town("1... ....", steps=5))
    click(table, 2, 0)
    control(table, "Move").value = 1
    assert words(table, "pw-recent").count("steps east") == 1
    click(table, 1, 1)
    assert history(table) == ["east", "south"]
    assert control(table, "Line").label == "Variation 1: move 2, south"
    control(table, "Line").value = 0
    assert history(table) == ["east", "east"]
    assert "steps south" not in words(table, "pw-recent")


def test_a_new_game_takes_options_seats_and_names_and_explains_a_clash(play):
    table = play(pw.ZombiePack)
    press(table, "New game")
    control(table, "Players").value = 3
    assert "Tick Treehouse for three players." in words(table, "pw-drawer")
    assert "Start new game" not in buttons(table)
    control(table, "Treehouse").value = True
    assert control(table, "Zombies").value == 24
    control(table, "Green").value = "Zoë"
    control(table, "Seed").value = "12"
    press(table, "Start new game")
    match = table.match
    assert (match.game, match.seed) == (pw.ZombiePack(players=3, treehouse=True), 12)
    assert (match.names, table.seats) == (("Red", "Blue", "Zoë"), ("human", "greedy", "greedy"))


def test_with_no_game_the_table_offers_all_four_and_keeps_each(play):
    table = play(seed=1)
    table.match.play(table.match.moves()[0])
    first = table.match
    for title in ("ZombiePack", "Shamble-Con", "SwagCon", "PieceHack"):
        press(table, title)
        assert table.match.game.title == title
        press(table, "New game")
        press(table, "Rules")
        assert "Rule summary" in words(table, "pw-drawer")
    assert table.match is first


def test_the_hint_names_a_legal_move_and_can_play_it(play):
    table = play(town(".1.. ....", exit=[2, 0], steps=1))
    press(table, "Hint")
    assert history(table) == []
    assert "Hint: Walk east" in words(table, "pw-notice")
    press(table, "Play the hint")
    assert history(table) == ["east"]


def test_a_hint_has_the_words_of_a_move_that_takes_two_clicks():
    match, named = pw.Match(pw.SwagCon, seed=1), set()
    while not match.outcome:
        move = match.game.greedy(match.state, None)
        offer = Offer(match.game, match.state, pw.View(match.seat, match.names, acting=True))
        action = offer.action_for(move)
        assert (list(action.moves), action.select) == ([move], None)
        assert action.label or str(move) == "stop crowd"
        named.add(action.label.split(" ")[0])
        match.play(move)
    assert {"Walk", "Move", "Magnet:"} <= named


def test_an_error_does_not_show_a_bots_secret_until_it_is_opened():
    def blabbing(game, state, rng):
        raise KeyError(f"I hold {state.cards[state.seat]}")

    match = pw.Match(pw.ShambleCon(secret_objectives=True), position={"seat": 1})
    table = pw.play(match, ["human", blabbing])
    press(table, "Step")
    summary, details = table._failure.value.split("</summary>")
    assert "KeyError" in summary
    assert ("I hold" in summary, "I hold" in details) == (False, True)
    table.close()


def test_hot_seat_asks_before_it_shows_a_secret_hand(play):
    table = play(pw.ShambleCon(secret_objectives=True), "human", seed=1)
    press(table, "Play in words")
    for _ in range(2):
        name = table.match.names[table.match.seat]
        assert (table._field.frame.view.seat, table._field.offer.everything) == (None, [])
        assert " ".join(table.match.describe(None).split()) in words(table)
        press(table, f"I am {name}: show my cards")
        assert table._field.frame.view.seat == table.match.seat
        press(table, "Let a bot finish my turn")
        assert table.match.names[table.match.seat] != name
    press(table, "Undo")
    assert table._field.frame.view.seat is None, "the next player cannot undo to peek"


def test_a_download_opens_again_and_a_bad_file_leaves_the_game_alone(play):
    table = play(TWO, "human", seed=5, names=["Ana", "Bo"])
    click(table, 0, 0)
    press(table, "Save or open")
    saved = base64.b64decode(re.search('base64,([^"]*)', markup(table))[1])
    other = play(pw.PieceHack, seed=1)
    before = other.match
    press(other, "Save or open")
    upload(other, "cut.json", saved[:-40])
    assert "cut.json was not opened" in words(other)
    assert other.match is before
    upload(other, "game.json", saved)
    assert (other.match.describe(), history(other)) == (table.match.describe(), history(table))


def test_a_users_own_game_opens_at_its_own_table(play):
    class Mine(pw.PieceHack):
        pass

    table = play(Mine, seed=1)
    press(table, "Save or open")
    upload(table, "mine.json", dumps(pw.Match(Mine, 99)).encode())
    assert (type(table.match.game), table.match.seed) == (Mine, 99)


def test_autosave_offers_to_resume_and_writes_nothing_until_then(play, tmp_path):
    path = tmp_path / "game.json"
    first = play(pw.ZombiePack, seed=5, autosave=path)
    click(first, 1, 1)
    saved = path.read_text(encoding="utf-8")
    second = play(pw.ZombiePack, seed=6, autosave=path)
    click(second, 0, 0)
    assert (history(second), path.read_text(encoding="utf-8")) == ([], saved)
    first.match.play("roll")  # the table that Run All left behind
    press(second, "Resume the saved game")
    assert history(second) == history(first)
    press(second, "Stop here")
    assert pw.load(path).history == second.match.history


@pytest.mark.parametrize("content", ["my notes", dumps(pw.Match(pw.PieceHack, 1))])
def test_starting_afresh_keeps_the_old_file(play, tmp_path, content):
    (tmp_path / "game.json").write_text(content)
    table = play(pw.ZombiePack, autosave=tmp_path / "game.json")
    press(table, "Start afresh")
    click(table, 0, 0)
    assert (tmp_path / "game.previous.json").read_text(encoding="utf-8") == content
    assert len(pw.load(tmp_path / "game.json").history) == 1


def test_names_stay_text(play):
    name = '<img src=x onerror="1">{seat}'
    table = play(TWO, "human", seed=1, names=[name, "B & B"])
    click(table, 0, 0)
    for drawer in ("Play in words", "Whole log", "Save or open"):
        press(table, drawer)
        assert "<img" not in markup(table)
    assert f"{name} starts in the northwest." in words(table, "pw-recent")


def test_a_game_with_no_scene_is_played_with_buttons(play):
    class Pile(pw.State):
        stones: int = 3

    class Take(pw.Move):
        many: int

    class Nim(pw.Game):
        def setup(self, ref):
            return Pile()

        def candidates(self, state):
            return [Take(1), Take(2)]

        def apply(self, state, move, ref):
            state.stones -= move.many

    table = play(Nim)
    press(table, "Take 2")
    assert "Stones: 1" in words(table)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seats": ["human"]}, "seats must list 2 players"),
        ({"seats": ["human", "gredy"]}, "no bot 'gredy'"),
        ({"names": ["Al"]}, "2 names"),
        ({"autosave": "no/such/folder/game.json"}, "folder that exists"),
    ],
)
def test_bad_arguments_are_named_and_leave_no_widgets(arguments, cause):
    before = live_widgets()
    with pytest.raises(ValueError, match=cause):
        pw.play(TWO, **arguments)
    assert live_widgets() == before


def test_closing_frees_every_widget_and_the_match_goes_on():
    gc.collect()
    before = live_widgets()
    table = pw.play(seed=1)
    for label in ("SwagCon", "New game", "Play in words", "Shamble-Con", "Save or open"):
        press(table, label)
    table.close()
    assert live_widgets() == before
    assert table.match.play(table.match.moves()[0])


def test_a_table_and_a_match_show_a_picture_and_words_with_no_kernel(play):
    table = play(pw.ZombiePack, seed=1)
    data, _ = table._repr_mimebundle_()
    assert table.match._repr_png_()[0].startswith(b"\x89PNG")
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["text/plain"] == table.match.describe()


def test_a_house_rule_heads_the_rules_and_a_tip_says_whose_odds_it_gives(play):
    table = play(town("1z.. ....", example("house-rules").Grenades, steps=3))
    press(table, "Rules")
    assert 0 < words(table).index("House rules") < words(table).index("Rule summary")
    offer = table._field.offer
    assert "Odds for “Attack the zombie east”" in spot_tip(offer, offer.spot_at((1, 0)))
