import asyncio
import random
from contextlib import suppress
from functools import cached_property
from html import unescape

import ipywidgets as w
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.editing.arrangement import Arrangement, turned
from tests.kit.examples import example
from tests.widgets.hands import buttons, live_widgets, plain, press, until, visible, words

GAMES = [pw.PieceHack(), pw.ZombiePack(players=2), pw.ShambleCon(players=3), pw.SwagCon()]
WALL = [(8, y) for y in range(2, 10)]


def say(pad, event, **content):
    layer = pad.board.layer
    layer._handle_custom_msg({"event": event, "serial": layer.places["serial"], **content}, [])


def paint(widget, brush, cells, pad=None):
    press(widget, brush)
    say(pad or widget._plan, "stroke", cells=cells)


def drag(editor, piece, x, y):
    pad = editor._position
    say(pad, "lift", grip=[each.id for each, _ in pad._shown.handles].index(piece))
    say(pad, "drop", x=x, y=y)


def stamp(editor, tool, x, y):
    press(editor, tool)
    say(editor._position, "click", x=x, y=y)


def turn(editor, label, value, seat=0):
    row = [r for r in editor._position._dials._rows if r._dial.label == label][seat]
    row._list.widget.index = row._values.index(value)


def crossed(pad):
    return {(piece.x, piece.y) for piece in pad.board._marks}


def made_by_its_code(editor, **names):
    press(editor, "Python")
    names |= {"pw": pw}
    code = editor._code.value.split("<pre", 1)[1].split(">", 1)[1].removesuffix("</pre>")
    exec(unescape(code), names)
    return names


# The floor plan.


def test_a_wall_that_shuts_off_half_the_hall_marks_that_half_until_it_is_undone(edit):
    editor = edit(pw.SwagCon)
    paint(editor, "Wall", WALL)
    assert "cannot be reached from the title area" in words(editor)
    assert {(9, 5), (17, 7)} <= crossed(editor._plan)
    assert min(x for x, _ in crossed(editor._plan)) >= 8
    assert not {"Play", "Simulate"} & set(buttons(editor))
    with pytest.raises(ValueError, match="cannot be reached"):
        _ = editor.game
    press(editor, "Undo")
    assert (editor.game, crossed(editor._plan)) == (pw.SwagCon(), set())
    press(editor, "Redo")
    paint(editor, "Aisle", [(8, 3)])
    assert "".join(row[8] for row in editor.game.board.split()) == "DD#.######UU"
    assert made_by_its_code(editor)["game"] == editor.game == editor.match.game


def test_areas_are_added_extended_and_split_and_a_start_moves(edit):
    editor = edit(pw.ShambleCon)
    paint(editor, "Lounge", [(3, 0), (3, 1)])
    paint(editor, "Lounge", [(6, 0)])
    paint(editor, "Company", [(2, 1), (2, 2)])
    paint(editor, "Start 1", [(0, 2)])
    assert [row[:7] for row in editor.game.board.split()[:3]] == [".AAPBBQ", ".AAPBB.", "1.A...."]
    before = editor.game
    paint(editor, "Game room", [(9, 0)])
    assert "all 5 are on the plan" in words(editor)
    assert editor.game == before
    paint(editor, "Small square", [(1, 4), (2, 4)])
    assert "F is in two separate blocks" in words(editor)
    assert crossed(editor._plan) == {(1, 3), (2, 3), (1, 5), (2, 5)}


@pytest.mark.parametrize(("game", "filler"), [(pw.ShambleCon, "."), (pw.SwagCon, "#")])
def test_a_plan_grows_and_stays_playable(edit, game, filler):
    editor = edit(game(players=3) if filler == "#" else game())
    press(editor, "Taller")
    assert set(editor.game.board.split()[-1]) == {filler}
    press(editor, "Shorter")
    assert editor.game.board == game.board


class Spot(pw.State):
    at: str
    coins: int


class Hop(pw.Move):
    place: str


class Maze(pw.Game):
    board = pw.option("S..\n.#.\n..G", "The maze.")

    @cached_property
    def hall(self):
        return kit.Hall(self.board)

    def setup(self, ref):
        if self.hall.route("S", "G") is None:
            raise ValueError(f"The goal at {self.hall.where('G')} is shut in.")
        return Spot(at="S", coins=3)

    def candidates(self, state):
        return [Hop(place) for place in self.hall.beside[state.at]]

    def apply(self, state, move, ref):
        state.at = move.place

    def scene(self, state, view):
        return self.hall.scene(self, state, view, {state.at: 0})


def test_a_game_on_the_kit_is_edited_with_no_declaration(edit):
    editor = edit(Maze)
    paint(editor, "Wall", [(2, 1), (1, 2)])
    assert crossed(editor._plan) == {(2, 2)}
    paint(editor, "Aisle", [(0, 0)])
    assert "The board has no place “S”." in words(editor)
    paint(editor, "Room S", [(0, 0)])
    for label in ("Undo", "Undo", "Undo", "Position"):
        press(editor, label)
    say(editor._position, "click", x=0, y=0)
    say(editor._position, "click", x=2, y=0)
    row = editor._position._dials._rows[1].widget
    coins = next(each for each in visible(row) if isinstance(each, w.FloatText))
    coins.value = 40
    coins.value = 2.5
    assert "Coins must be a whole number, not 2.5." in words(editor)
    assert coins.value == 40
    assert editor.match.state == Spot(at="c1", coins=40)
    assert made_by_its_code(editor, Maze=Maze)["match"].state == editor.match.state

    holes = edit(example("gallery").NineHoles)
    stamp(holes, "Owners: Player 2", 1, 1)
    assert holes.match.state.owners == {"b2": 1}


# Positions.


def test_piecehack_is_arranged(edit):
    editor = edit(pw.PieceHack)
    stamp(editor, "Room", 0, 1)
    turn(editor, "Pawn's room", pw.piecepack.Tile("crowns", 4))
    turn(editor, "Arms", 1)
    assert editor.match.odds("fight")["win the fight"] == 0.5
    drag(editor, "pawn", 3, 3)
    assert "The pawn must be in a room" in words(editor)


def test_zombiepack_is_arranged(edit):
    editor = edit(pw.ZombiePack(players=2))
    stamp(editor, "Tile", -1, 0)
    stamp(editor, "Exit", 0, 0)
    stamp(editor, "Zombie", 1, 1)
    drag(editor, 1, 0, 0)
    turn(editor, "Health", 1, seat=1)
    state = editor.match.state
    assert (state.exit, [*state.zombies], state.pawns) == ((0, 0), [(1, 1)], [(2, 0), (0, 0)])
    assert state.health == [3, 1]


def test_shamble_con_is_arranged(edit):
    editor = edit(pw.ShambleCon)
    press(editor, "Position")
    drag(editor, ("pawn", 0, 0), 3, 2)
    drag(editor, ("pawn", 0, 0), 4, 2)
    stamp(editor, "Blue disc", 0, 1)
    turn(editor, "Company", "C")
    turn(editor, "Completed", 1)
    state = editor.match.state
    assert (state.pawns[0], state.done[0], state.cards[1][0]) == (["e3", "C"], ("C",), "A")
    assert (state.fallen, state.discs[1]) == ({"e3": 1, "C": 1}, {"a2"})


def test_swagcon_is_arranged_and_its_code_is_short(edit):
    editor = edit(pw.SwagCon)
    press(editor, "Position")
    drag(editor, ("pawn", 0), 5, 3)
    drag(editor, ("pawn", 1), 5, 3)
    assert "2 pieces are on f4" in words(editor)
    drag(editor, ("crowd", 0), 5, 8)
    stamp(editor, "Give to Star", 2, 0)
    made = made_by_its_code(editor)
    assert made["position"] == {"pawns": ["f4"], "crowds": ["f9 g9"], "hands": ["coffee"]}
    assert made["match"].state == editor.match.state


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_any_use_of_the_controls_gives_a_playable_position_or_a_reason(game):
    rng, shown, changes = random.Random(1), Arrangement(game, {}), 0
    for _ in range(120):
        left, top, right, bottom = map(round, shown.scene.extent())
        cell, dial = (rng.randint(left, right), rng.randint(top, bottom)), rng.choice(shown.dials)
        with suppress(ValueError):
            entries = rng.choice(
                [
                    lambda s, c, _: rng.choice(s.handles)[1].drop(c),
                    lambda s, c, _: rng.choice(s.stamps).click(c),
                    lambda _, c, d: turned(d, rng.choice([*d.choices] or [0, 5])),
                ]
            )(shown, cell, dial)
            position = shown.changed(entries)
            changes += position != shown.position
            shown = Arrangement(game, position)
        assert pw.Match(game, position=shown.position).moves()
    assert changes > 20


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_match_in_play_is_edited_from_where_it_stands(edit, game):
    match = pw.simulate(game, games=[1]).match(1)
    match.goto(next(n.depth for n in match.tree if n.state.round == 4))
    was, now = match.state, edit(match).match.state
    kept = {"rooms", "health", "arms", "seat", "cards", "fallen", "discs", "hands", "booths"}
    assert all(getattr(now, name) == getattr(was, name) for name in kept & vars(was).keys())


def test_a_position_that_a_new_wall_spoils_is_not_lost(edit):
    editor = edit(pw.Match(pw.SwagCon, position={"pawns": ["f4"]}))
    press(editor, "Floor plan")
    paint(editor, "Wall", [(5, 3)])
    with pytest.raises(ValueError, match="does not fit the plan"):
        _ = editor.match
    paint(editor, "Aisle", [(5, 3)])
    assert editor.match.state.pawns[0] == "f4"


# From the editor, and back to it.


def test_one_click_plays_it_and_closing_frees_everything():
    before = live_widgets()
    editor = pw.edit(pw.ZombiePack(players=2))
    turn(editor, "To move", 1)
    press(editor, "Play")
    assert (editor.table.match.state, editor.table.seats) == (
        editor.match.state,
        ("greedy", "human"),
    )
    press(editor, "Back to the editor")
    press(editor, "Simulate")
    editor.close()
    assert live_widgets() == before


def test_work_is_kept_playable_or_not_and_new_work_does_not_replace_it(edit):
    first = edit(pw.SwagCon)
    assert "Resume your design" not in buttons(first)
    paint(first, "Wall", WALL)
    paint(edit(pw.SwagCon), "Wall", [(2, 2)])
    assert "Resume your design" not in buttons(edit(pw.ShambleCon))
    third = edit(pw.SwagCon)
    next(each for each in visible(third) if isinstance(each, w.Dropdown)).index = 1
    press(third, "Resume your design")
    assert third._workshop.design == first._workshop.design
    assert not pw.recent()


def test_a_damaged_design_is_passed_over(edit, data_folder):
    paint(edit(pw.SwagCon), "Wall", WALL)
    pw.recent()  # which waits for the write
    [file] = data_folder.iterdir()
    file.write_bytes(file.read_bytes()[:50])
    assert "Resume your design" not in buttons(edit(pw.SwagCon))


def test_a_stroke_in_the_explorer_moves_its_plots_and_its_heat_map():
    async def exploring():
        explorer = pw.explore(pw.SwagCon, games=6)
        pad = explorer._floor.pad
        press(explorer, "Floor plan")
        await until(lambda: not explorer._timers)
        heat = crossed(pad)
        paint(explorer, "Wall", WALL, pad)
        assert "cannot be reached" in plain(explorer._trouble.value)
        assert (17, 7) in crossed(pad)
        paint(explorer, "Aisle", [(8, 3)], pad)
        await until(lambda: not explorer._timers)
        assert len(heat & set(WALL)) > 2
        assert crossed(pad) & set(WALL) == {(8, 3)}
        assert explorer.results.frame.equals(pw.simulate(explorer.game, games=6).frame)
        press(explorer, "Reset the options")
        assert explorer._floor.plan == pw.SwagCon.board
        explorer.close()

    asyncio.run(exploring())


def test_a_piece_that_is_let_go_off_the_board_is_not_moved_by_the_next_click(edit):
    editor = edit(pw.ZombiePack)
    say(editor._position, "lift", grip=0)
    say(editor._position, "click", x=1, y=1)
    assert "Undo" not in buttons(editor)


def test_a_design_comes_back_under_the_options_in_the_cell(edit):
    paint(first := edit(pw.ShambleCon), "Lounge", [(3, 0)])
    press(second := edit(pw.ShambleCon(players=4)), "Resume your design")
    assert second.game == first.game.replace(players=4)


def test_an_unplayable_plan_that_is_typed_in_the_explorer_can_be_mended_by_painting():
    explorer = pw.explore(pw.SwagCon)
    shut_in = pw.SwagCon.board.replace("@@..", "@@#.")
    explorer._form.controls["board"].value = shut_in
    press(explorer, "Floor plan")
    paint(explorer, "Aisle", [(2, 4)], explorer._floor.pad)
    assert explorer.game.board == shut_in.replace("@@#.", "@@..", 1)
    explorer.close()


@pytest.mark.parametrize(
    "game",
    [pw.ZombiePack(players=2, cooperative=True), pw.ZombiePack(players=3, treehouse=True)],
)
def test_a_town_that_a_pawn_has_left_is_edited_as_it_stands(edit, game):
    def has_a_gap(state):
        return state.phase != "place" and None in state.pawns and not state.outcome

    found = 0
    for seed in range(8):
        match, rng = pw.Match(game, seed), random.Random(seed)
        while not (match.outcome or has_a_gap(match.state)):
            match.play(game.greedy(match.state, rng))
        if has_a_gap(was := match.state):
            found += 1
            editor = edit(match)
            now = editor.match.state
            assert "earlier" not in words(editor)
            assert [pawn is None for pawn in now.pawns] == [pawn is None for pawn in was.pawns]
            assert (now.health, now.escaped, now.seat) == (was.health, was.escaped, was.seat)
    assert found


def test_a_position_that_cannot_be_set_up_is_edited_from_just_before(edit):
    position = {"pawns": ["c4", "e4"], "hands": ["cloak"], "roll": [2, 3, 4]}
    match = pw.Match(pw.SwagCon, position=position)
    match.play("pawn d4")
    match.play("pawn e4")
    editor = edit(match)
    assert editor.match.state.pawns[:2] == ["d4", "e4"]
    assert "begins 1 move earlier" in words(editor)
    assert "2 pieces are on e4" in words(editor)

    match = pw.Match(pw.ZombiePack(players=2))
    match.play(match.moves()[0])
    editor = edit(match)
    assert editor.match.state.pawns == [None, None]
    assert "begins 1 move earlier" in words(editor)


@pytest.mark.parametrize("game", GAMES)
def test_an_edited_match_has_the_same_turn(edit, game):
    match, rng = pw.Match(game, 3), random.Random(3)
    while match.state.round < 3:
        match.play(game.greedy(match.state, rng))
    was, now = match.state, edit(match).match.state
    assert (now.seat, now.first, now.round) == (was.seat, was.first, was.round)


def test_zombies_keep_the_numbers_that_house_rules_know_them_by(edit):
    match = pw.Match(pw.ZombiePack, position={"town": "1z.z ...z", "steps": 2})
    match.play("east")
    match.play("fight", rolls=[5])
    editor = edit(match)
    assert editor.match.state.zombies == match.state.zombies == {(3, 0): 1, (3, 1): 2}
    stamp(editor, "Zombie", 2, 0)
    drag(editor, ("zombie", 2), 0, 0)
    assert editor.match.state.zombies == {(0, 0): 2, (2, 0): 0, (3, 0): 1}


def test_zombies_that_have_attacked_do_not_move_again_in_the_editor(edit):
    match = pw.Match(pw.ZombiePack(players=2), position={"town": "1..z ..2.", "steps": 1})
    match.play("stop", rolls=[1, 2])
    assert (match.state.seat, match.state.phase) == (1, "fight")
    edited = edit(match).match
    edited.play("fight", rolls=[5])
    assert (edited.state.seat, edited.state.phase) == (1, "roll")


def test_a_match_is_never_mixed_with_a_new_deal(edit):
    match = pw.Match(example("gallery").Briscola, seed=4)
    match.play(match.moves()[0])
    assert repr(edit(match).match.state) == repr(match.state)

    class Noted(example("gallery").Briscola):
        def setup(self, ref):
            return pw.kit.extended(super().setup(ref), notes=set())

        def apply(self, state, move, ref):
            state.notes.add(move)
            super().apply(state, move, ref)

    match = pw.Match(Noted, seed=4)
    match.play(match.moves()[0])
    with pytest.raises(ValueError, match="its notes cannot be written"):
        edit(match)


def test_a_deal_that_cannot_be_written_down_is_not_replaced_in_silence(edit):
    briscola = example("gallery").Briscola

    class Fated(briscola):
        def setup(self, ref):
            return pw.kit.extended(super().setup(ref), omen=complex(ref.pick(range(99)), 1))

    assert "The editor cannot keep" not in words(edit(pw.Match(briscola, seed=4)))
    assert "The editor cannot keep" not in words(edit(pw.Match(pw.SwagCon, seed=4)))
    assert "omen, which it has put back as in a new game" in words(edit(pw.Match(Fated, seed=4)))


def test_the_players_keep_their_names(edit):
    match = pw.Match(pw.ShambleCon, names=["Zoë", "O'Neil"], position={"pawns": "c3"})
    editor = edit(match)
    assert "O'Neil" in words(editor)
    assert editor.match.names == made_by_its_code(editor)["match"].names == match.names


@pytest.mark.parametrize("game", [*GAMES[1:], example("gallery").NineHoles()])
def test_no_panel_or_tool_goes_by_a_name_that_the_players_have_replaced(edit, game):
    usual = pw.Match(game).names
    match = pw.Match(game, 1, names=["Zoë", "{name}", "Ito"][: game.players])
    for _ in range(2):
        match.play(match.moves()[0])
    editor = edit(match)
    shown = " ".join([words(editor), *buttons(editor)])
    assert "Zoë" in shown
    assert not [name for name in usual if name in shown]


def test_two_players_of_one_name_each_have_their_tool(edit):
    editor = edit(pw.Match(pw.SwagCon, names=["Sam", "Sam", "Ito"], position={"round": 2}))
    stamp(editor, "Give to Sam 2", 2, 0)
    assert [len(hand) for hand in editor.match.state.hands] == [0, 1, 0]
