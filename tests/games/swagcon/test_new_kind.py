import pickle

import pytest
from joblib.externals.loky.backend.reduction import dumps

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import greedy_bot
from tests.games.swagcon.helpers import at, legal, play, refused, turns

BIG_CON = """
class Skates(pw.Swag):
    text = "Your pawn takes 3 more steps."
    phases = ("pawn",)

    def use(self, game, state, target, ref):
        state.pawn_steps += 3

class BigCon(pw.SwagCon):
    kinds = (*pw.SwagCon.kinds, Skates())
    board = pw.SwagCon.board.replace("##..............##", "##..............YY", 2)
"""


def documented_game():
    """Made as if in a notebook, so that a pickle has to carry the classes."""
    namespace = {"pw": pw, "__name__": "__main__"}
    exec(BIG_CON, namespace)
    return namespace["BigCon"]


@pytest.fixture(params=["as written", "pickled"])
def big_con(request):
    game = documented_game()(players=5)
    return game if request.param == "as written" else pickle.loads(dumps(game))


def test_a_new_kind_has_a_rule_options_and_a_card(big_con):
    assert big_con.rule("skates").ruling
    assert (big_con.chits["skates"], big_con.target) == (3, 21)
    assert big_con.replace(chits={"skates": 5}).opening_stock["skates"] == 5
    match = at(big_con, hands=["skates"], roll=[1, 1, 1])
    (card,) = big_con.scene(match.state, pw.View(0, match.names, acting=True)).hand
    assert (card.title, [str(m) for m in card.attempts[0].moves]) == ("Skates", ["use skates"])
    assert card.art.shapes
    assert play(match, "use skates") == ["skates"]
    assert match.state.pawn_steps == 5
    off = at(big_con.without("skates"), hands=["skates"], roll=[1, 1, 1])
    assert refused(off, "use skates") == "switched-off"


def test_greedy_plays_a_new_kind(big_con):
    assert "use skates" in {str(move) for _, move in turns(big_con, greedy_bot, 0)}


def test_the_standard_game_is_left_alone():
    documented_game()
    assert len(pw.SwagCon().chits) == 20
    assert "skates" not in {rule.id for rule in pw.SwagCon.rules}


def test_a_kind_with_targets_can_replace_another():
    class Map(pw.Swag):
        text = "Jump to a booth with swag."
        reusable, phases = True, "end"

        def targets(self, game, state):
            return "A", "B"

        def why_not(self, game, state, target):
            return None if state.swag_in(target) else self.refuse("It is sold out.")

        def use(self, game, state, target, ref):
            game.move_pawn(state, state.seat, target)

    class MapCon(pw.SwagCon):
        kinds = (*pw.SwagCon.kinds[:-2], Map, pw.Swag(name="Gold star", text="It only scores."))

    game = MapCon()
    assert not {"pizza", "pizza-in-detail"} & {*game.chits, *(rule.id for rule in game.rules)}
    match = at(game, hands=["map gold-star"], stock={"coffee": 0}, roll=[1, 1, 1], phase="end")
    assert legal(match) == {"use map B", "end turn"}
    assert refused(match, "use map A") == "map"
    play(match, "use map B, collect")
    assert "badge" in match.state.hands[0]


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ({"text": "Hi."}, "needs a name"),
        ({"name": "Hat"}, "needs a text"),
        ({"name": "Hat", "text": "Hi.", "chits": 7}, "chits must be"),
        ({"name": "Hat", "text": "Hi.", "phases": ["lunch"]}, "phases must be"),
        ({"name": "Hat", "text": "Hi.", "colour": "red"}, "no 'colour'"),
        ({"name": "Key", "text": "Hi."}, "'key' is already taken"),
        ({"name": "Hat", "text": "Hi."}, "24 booths, and needs 25"),
    ],
)
def test_mistakes_are_named(attributes, words):
    with pytest.raises(ValueError, match=words):
        type("Con", (pw.SwagCon,), {"kinds": (*pw.SwagCon.kinds, pw.Swag(**attributes))})()


def test_a_new_kind_cannot_take_the_name_of_one_that_it_replaces():
    with pytest.raises(ValueError, match="'pizza' is already taken"):
        type("Con", (pw.SwagCon,), {"kinds": (pw.Swag(name="Pizza", text="Hi."),)})


def with_kind(kind):
    return type("Con", (pw.SwagCon,), {"kinds": (*pw.SwagCon.kinds[:-1], kind)})(players=5)


@pytest.mark.parametrize("lone", ["c4", "title", "heart", "H"])
def test_a_lone_target_needs_no_list(lone):
    kind = pw.Swag(name="Map", text="Hi.", targets=lambda *_: lone, use=lambda *_: None)
    assert legal(at(with_kind(kind), hands=["map"]), "use") == {f"use map {lone}"}


def test_targets_that_forget_to_return_are_named():
    kind = pw.Swag(name="Map", text="Hi.", targets=lambda *_: None, use=lambda *_: None)
    with pytest.raises(ValueError, match="Map: targets must return a list"):
        at(with_kind(kind), hands=["map"])


def test_a_string_of_booths_offers_each_letter_and_no_run_of_them():
    kind = pw.Swag(name="Map", text="Hi.", targets=lambda *_: "ABC", use=lambda *_: None)
    match = at(with_kind(kind), hands=["map"])
    assert legal(match, "use") == {"use map A", "use map B", "use map C"}
    run = pw.swagcon.Use("map", "AB")
    assert run not in match.game.candidates(match.state, run)


def test_a_target_that_is_not_text_is_named():
    kind = pw.Swag(name="Map", text="Hi.", targets=lambda *_: [1, 2], use=lambda *_: None)
    with pytest.raises(ValueError, match="targets of 'map' must be text, not 1"):
        at(with_kind(kind), hands=["map"]).moves()


def test_a_pawn_that_is_dropped_on_a_crowd_is_not_stuck_in_it():
    def drop(game, state, target, ref):
        game.move_pawn(state, state.seat, "f4")

    game = with_kind(pw.Swag(name="Drop", text="Hi.", use=drop))
    match = at(game, hands=["drop"], crowds=["title", "f4 g4"], roll=[1, 1, 1])
    play(match, "use drop")
    state = match.state.copy()
    state.pawn_steps = 1
    game.apply(state, pw.swagcon.Walk("g4"), pw.Referee(0))
    assert game.moves(state)


@pytest.mark.parametrize(("piece", "to"), [("pawn", "a1"), ("crowd", ("c3", "a1"))])
def test_a_piece_cannot_be_put_in_a_wall(piece, to):
    match = at()
    with pytest.raises(ValueError, match=f"move_{piece}: .*'a1'"):
        getattr(match.game, f"move_{piece}")(match.state, 0, to)


def test_the_check_first_names_a_new_kind_that_nobody_used():
    kind = pw.Swag(name="Dud", text="Hi.", use=lambda *_: 1 / 0)
    assert "never cited: dud, " in repr(pw.check_game(with_kind(kind), moves=4))
