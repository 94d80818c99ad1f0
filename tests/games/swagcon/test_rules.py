from fractions import Fraction

import pytest

import piecepack_widgets as pw
from piecepack_widgets.games.swagcon.state import Shift, Use, Walk
from tests.games.swagcon.helpers import at, legal, play, refused

# The designer's list, in its order. The swap (mask) has no count there.
CHITS = [4, 4, 4, 3, 2, 2, 2, 3, 3, 3, 3, 4, 2, 2, 2, 4, 4, 3, 3, 3]


@pytest.mark.parametrize(("players", "total"), [(3, 40), (4, 40), (5, 60), (6, 60)])
def test_setup(players, total):
    state = pw.Match(pw.SwagCon(players=players), seed=players).state
    assert list(state.stock.values()) == [n - (players < 5) for n in CHITS]
    assert sum(state.stock.values()) == total
    assert min(state.stock.values()) >= 1
    assert len(set(state.booths.values())) == len(state.booths) == 20
    assert len({*state.booths, *state.crowd_booths}) == 24
    assert state.pawns == ["title"] * players
    assert state.crowds == [("title", "title")] * players
    assert all(state.has_crowd_chit_for(s, b) for s in range(players) for b in state.crowd_booths)


def test_the_first_ten_kinds_are_reusable():
    assert [kind.reusable for kind in pw.SwagCon.kinds] == [True] * 10 + [False] * 10


def test_the_deal_and_the_first_player_are_random():
    states = [pw.Match(pw.SwagCon, seed=seed).state for seed in range(20)]
    assert {state.first for state in states} == {0, 1, 2}
    assert all(state.seat == state.first for state in states)
    assert len({state.crowd_booths for state in states}) > 15


def test_a_turn_is_roll_pawn_crowd():
    match = at()
    assert legal(match) == {"roll"}
    assert refused(match, "pawn c5") == "turn-order"
    (event,) = match.play("roll", rolls=[2, 3, 6])
    assert [(len(die.faces), die.name) for die, _ in event.rolls] == [
        (4, "pawn"),
        (4, "pawn"),
        (6, "crowd"),
    ]
    assert (match.state.pawn_steps, match.state.crowd_steps) == (5, 6)
    assert refused(match, Shift(("title", "c5"))) == refused(match, "roll") == "turn-order"
    play(match, "stop pawn")
    assert refused(match, Walk("c5")) == "turn-order"
    play(match, "stop crowd")
    assert (match.seat, legal(match)) == (1, {"roll"})


def test_odds_of_the_roll():
    odds = at().odds("roll")
    assert list(odds.values()) == [Fraction(n, 16) for n in (1, 2, 3, 4, 3, 2, 1)]


def test_a_round_starts_with_the_first_player():
    match = at(pw.SwagCon(), seat=2, first=2)
    for seat in (2, 0, 1):
        assert (match.seat, match.state.round) == (seat, 1)
        play(match, "roll, stop pawn, stop crowd")
    assert (match.seat, match.state.round) == (2, 2)


def test_a_room_opens_onto_every_square_that_it_touches():
    assert legal(at(roll=[1, 1, 1]), "pawn") == {"pawn c5", "pawn c6", "pawn c7", "pawn c8"}
    match = at(pawns=["H"], roll=[1, 1, 1])
    assert legal(match, "pawn") == {"pawn e4", "pawn f4", "pawn d5", "pawn d6"}
    assert refused(match, "pawn I") == "board"


def test_no_diagonals_and_no_further_than_the_roll():
    match = at(pawns=["c3"], roll=[1, 1, 1])
    assert refused(match, "pawn d4") == "no-diagonals"
    assert refused(match, "pawn e3") == "steps"
    assert refused(match, "pawn f3") == "roll"
    play(match, "pawn d3, pawn e3")
    assert match.state.phase == "crowd"


def test_going_in_and_out_each_cost_a_step_and_entering_does_not_stop_you():
    match = at(pawns=["d5"], roll=[2, 2, 1])
    play(match, "pawn H")
    assert match.state.pawn_steps == 3
    play(match, "pawn f4")
    assert (match.state.pawn_steps, match.state.hands[0]) == (2, {})


def test_every_piece_in_an_aisle_blocks_your_own_too():
    match = at(pawns=["e3", "d3"], crowds=["f3 g3", "e4 f4"], roll=[4, 4, 6])
    assert legal(match, "pawn") == {"pawn B"}
    assert refused(match, "pawn d3") == refused(match, "pawn e4") == "blocking"
    assert refused(match, "pawn f3") == "who-blocks"
    play(match, "stop pawn")
    assert refused(match, "crowd e3 f3") == "who-blocks"
    assert refused(match, "crowd f4 g4") == "blocking"


def test_a_booth_holds_any_number_of_pieces():
    match = at(pawns=["c3", "A", "A", "A"], crowds=[None, "A", "A d3"], roll=[1, 1, 1])
    assert "pawn A" in legal(match)


def test_a_crowds_steps():
    match = at(crowds=["i4 j4"], roll=[1, 1, 3], phase="crowd")
    pivots = {"i3 i4", "i4 i5", "j3 j4", "j4 j5"}
    along, sideways = {"h4 i4", "j4 k4"}, {"i3 j3", "i5 j5"}
    assert legal(match, "crowd") == {f"crowd {lie}" for lie in pivots | along | sideways}
    assert refused(match, Shift(("k4", "l4"))) == "crowd-step"
    assert play(match, "crowd i4 i5, crowd j4 j5") == ["crowds", "crowd-step"]
    assert match.state.crowd_steps == 1


def test_a_crowd_enters_a_booth_a_half_at_a_time():
    match = at(crowds=["c3 d3"], roll=[1, 1, 4], phase="crowd")
    assert "crowd A" not in legal(match)
    play(match, "crowd A c3, crowd A")
    assert legal(match, "crowd") == {"crowd A c3", "crowd A d3"}
    assert match.state.crowd_steps == 2


def test_a_hemmed_in_piece_is_passed_over():
    match = at(pawns=["A"], crowds=[None, "c3 d3"])
    assert play(match, "roll") == ["roll", "blocking"]
    assert match.state.phase == "crowd"


def test_collecting_is_optional_and_ends_only_the_pawns_move():
    match = at(pawns=["c3"], roll=[4, 4, 2])
    play(match, "pawn A")
    assert {"collect", "pawn d3", "stop pawn"} <= legal(match)
    assert play(match, "collect") == ["collect"]
    state = match.state
    assert (state.hands[0], state.stock["coffee"]) == ({"coffee": True}, 3)
    assert (state.phase, state.crowd_steps) == ("crowd", 2)
    assert refused(match, Walk("d3")) == "collect"


def test_the_last_step_may_collect():
    match = at(pawns=["c4"], roll=[1, 1, 1])
    play(match, "pawn c3, pawn A")
    assert legal(match) == {"collect", "stop pawn"}


def test_you_collect_only_on_entering():
    assert refused(at(pawns=["A"], roll=[1, 1, 1]), "collect") == "when-to-collect"


@pytest.mark.parametrize(
    ("position", "rule"),
    [
        ({"hands": ["rocket"]}, "one-of-each"),
        ({"used": ["rocket"]}, "held-kinds"),
        ({"stock": {"rocket": 0}}, "collect"),
    ],
)
def test_what_cannot_be_collected(position, rule):
    match = at(pawns=["m4"], roll=[1, 1, 1], **position)
    play(match, "pawn K")
    assert refused(match, "collect") == rule


def test_pawns_take_no_crowd_chits_and_crowds_no_swag():
    match = at(pawns=["i10"], crowds=["c3 d3"], roll=[1, 1, 2])
    play(match, "pawn U")
    assert refused(match, "collect") == "crowd-chits"
    play(match, "stop pawn, crowd A c3")
    assert refused(match, "collect") == "crowd-chits"


@pytest.mark.parametrize(("lie", "step"), [("i9 i10", "crowd U i10"), ("U i10", "crowd U")])
def test_either_half_collects_a_crowd_chit_and_that_ends_the_move(lie, step):
    match = at(crowds=[lie], roll=[1, 1, 6], phase="crowd")
    assert play(match, f"{step}, collect") == ["crowd-step", "crowd-collects"]
    state = match.state
    assert (state.crowd_chits[:2], state.hands[0], state.seat) == ([("U",), ()], {}, 1)


def test_a_crowd_takes_one_chit_a_booth_and_only_on_entering():
    match = at(crowds=["i9 i10"], crowd_chits=["U"], roll=[1, 1, 6], phase="crowd")
    play(match, "crowd U i10")
    assert refused(match, "collect") == "crowd-chits"
    match = at(crowds=["U i10"], roll=[1, 1, 6], phase="crowd")
    play(match, "crowd U j10")
    assert refused(match, "collect") == "crowd-collects"


def test_only_a_player_with_a_choice_is_asked_at_the_turns_end():
    for hand, seat in (("trophy coffee badge key rocket", 1), ("magnet", 0)):
        match = at(hands=[hand], roll=[1, 1, 1], phase="crowd")
        play(match, "stop crowd")
        assert match.seat == seat


def test_only_your_own_swag_works_and_at_once():
    match = at(pawns=["c3"], hands=[None, "magnet"], roll=[1, 1, 1])
    assert refused(match, Use("magnet", "star d3")) == "when-to-use"
    play(match, "pawn A, collect, use coffee crowd")
    assert match.state.crowd_steps == 2


def last_chit(game=None, **position):
    """Seat 0 takes the last swag, a Coffee."""
    match = at(game, pawns=["c3"], roll=[1, 1, 1], stock={"coffee": 1, "others": 0}, **position)
    assert "no-swag-left" in play(match, "pawn A, collect")
    return match


@pytest.mark.parametrize(
    ("hands", "chits", "result", "winners", "rule"),
    [
        (["key mask", "key"], [4, 4], "win", (0,), "winner"),
        (["key mask", ""], [3, 4], "win", (1,), "winner"),
        (["key mask", "key"], [3, 3], "no_winner", (), "no-winner"),
        (["key", "key mask"], [4, 4], "shared", (0, 1), "ties"),
        (["key", "key trophy"], [4, 4], "win", (1,), "trophy"),
        (["trophy", "key trophy", "mask wand"], [4, 4, 4], "shared", (0, 1), "ties"),
        (["key mask", "key trophy"], [4, 4], "win", (0,), "winner"),
        (["key", "key trophy", "mask wand"], [4, 3, 4], "shared", (0, 2), "ties"),
    ],
)
def test_who_wins(hands, chits, result, winners, rule):
    outcome = last_chit(hands=hands, crowd_chits=chits).outcome
    assert (outcome.result, outcome.winners, outcome.rule.id) == (result, winners, rule)


def test_used_swag_scores_unless_the_option_says_not():
    position = {"used": [None, "mask wand"], "crowd_chits": [4, 4]}
    assert last_chit(**position).outcome.winners == (1,)
    strict = pw.SwagCon(players=5, used_swag_scores=False)
    assert last_chit(strict, **position).outcome.winners == (0,)
    assert "counts for nothing" in strict.rule("used-swag").text
    assert at(strict, hands=["all"], used=["mask"], crowd_chits=[4]).outcome is None


def all_but(kind):
    return [key for key in pw.SwagCon.swag if key != kind]


@pytest.mark.parametrize(("chits", "ends"), [(3, False), (4, True)])
def test_the_twentieth_kind_ends_the_game_only_with_four_crowd_chits(chits, ends):
    match = at(pawns=["c3"], hands=[all_but("coffee")], crowd_chits=[chits], roll=[1, 1, 1])
    cited = play(match, "pawn A, collect")
    assert (cited[-3:] == ["full-bag", "at-once", "winner"]) == bool(match.outcome) == ends


@pytest.mark.parametrize(("hand", "ends"), [("key", False), ("all", True)])
def test_the_fourth_crowd_chit_ends_the_game_only_with_twenty_kinds(hand, ends):
    match = at(crowds=["o9 o10"], hands=[hand], crowd_chits=[3], roll=[1, 1, 1], phase="crowd")
    play(match, "crowd X o10, collect")
    assert bool(match.outcome) == ends


def test_a_theft_can_end_the_game():
    hands = [all_but("key"), "key"]
    match = at(pawns=["c3", "d3"], hands=hands, crowd_chits=[4], roll=[1, 1, 1])
    play(match, "use glove heart key")
    assert match.outcome.winners == (0,)


def test_a_removal_can_end_the_game():
    match = at(hands=["balloon"], stock={"balloon": 2, "others": 0}, crowd_chits=[0, 4])
    play(match, "use balloon")
    assert match.outcome.winners == (1,)


def test_finish_round_gives_everyone_as_many_turns():
    match = last_chit(pw.SwagCon(finish_round=True), first=2, crowd_chits=[4])
    play(match, "stop crowd")
    assert (match.outcome, match.seat) == (None, 1)
    play(match, "roll, stop pawn, stop crowd")
    assert (match.outcome.winners, match.state.round) == ((0,), 1)


@pytest.mark.parametrize("needed", [0, 2])
def test_crowd_chits_option(needed):
    game = pw.SwagCon(crowd_chits=needed)
    assert last_chit(game, crowd_chits=[needed]).outcome.winners == (0,)
    assert (f"{needed} crowd chits" if needed else "not needed") in game.rule("winner").text


def test_dice_options():
    game = pw.SwagCon(pawn_dice=(12, 3, 3), crowd_dice=(2, 8))
    match = at(game)
    match.play("roll", rolls=[12, 3, 1, 2, 8])
    assert (match.state.pawn_steps, match.state.crowd_steps) == (16, 10)
    assert "one 12-sided die and two 3-sided dice for your pawn" in game.rule("roll").text


def test_chits_may_be_partial_and_set_the_target():
    game = pw.SwagCon(chits={"key": 4, "mask": 1, "wand": 0})
    state = pw.Match(game, seed=0).state
    assert (state.stock["key"], state.stock["coffee"], len(state.stock)) == (3, 3, 18)
    assert len(state.crowd_booths) == 4
    assert "18 pieces" in game.rule("full-bag").text
    assert pw.SwagCon(**game.options) == game


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 2}, "players"),
        ({"pawn_dice": ()}, "pawn_dice must list 1 to 3"),
        ({"crowd_dice": (6,) * 4}, "crowd_dice must list 1 to 3"),
        ({"pawn_dice": (13,)}, "pawn_dice"),
        ({"crowd_chits": 5}, "crowd_chits"),
        ({"chits": {"key": 5}}, "key may have at most 4"),
        ({"chits": {"hat": 1}}, "chits has no entry 'hat'"),
        ({"chits": dict.fromkeys(pw.SwagCon.swag, 1)}, "at least one kind"),
        ({"switched_off": ["hat"]}, "switched_off"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(ValueError, match=words):
        pw.SwagCon(**options)


def test_the_rulebook_keeps_our_rulings_apart():
    game = pw.SwagCon(switched_off=["key"], finish_round=True)
    assert len({rule.id for rule in game.rules}) == len(game.rules)
    for rule in game.rules_in_force:
        assert rule.ruling == bool(rule.why)
        assert "{" not in rule.text
    assert game.rule("board").ruling
    assert all(kind.ruling.ruling and not kind.rule.ruling for kind in game.kinds)
    assert not any("{" in game.word(line) for line in game.summary)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"pawns": ["a1"]}, "no place 'a1'"),
        ({"pawns": ["c3", "c3"]}, "2 pieces are on c3"),
        ({"pawns": ["c3"] * 6}, "at most 5"),
        ({"crowds": ["c3 e3"]}, "cannot lie on c3 and e3"),
        ({"crowds": ["c3"]}, "cannot lie"),
        ({"hands": ["hat"]}, "no swag 'hat'"),
        ({"hands": ["key"] * 3}, "2 Key chits, not 3"),
        ({"used": ["key"]}, "never turned face down"),
        ({"crowd_chits": [5]}, "0 to 4"),
        ({"crowd_chits": ["A"]}, "one each from booths"),
        ({"booths": {"A": "key", "B": "key"}}, "Too many booths"),
        ({"stock": {"others": 0}}, "already ended"),
        ({"roll": [5, 1, 1]}, "4, 4 and 6 sides"),
        ({"phase": "crowd"}, "needs a roll"),
    ],
)
def test_impossible_positions(position, words):
    with pytest.raises(ValueError, match=words):
        at(**position)


def test_a_position_can_choose_its_booths():
    state = at(booths={"A": "crowd", "X": "coffee"}).state
    assert state.crowd_booths == ("A", "U", "V", "W")
    assert (state.booths["X"], state.booths["B"]) == ("coffee", "badge")


@pytest.mark.parametrize(("parent", "fields"), [("Walk", ["p9"]), ("Roll", []), ("EndTurn", [])])
def test_a_subclass_of_a_move_is_refused_as_its_parent_is(parent, fields):
    match, kind = at(roll=[1, 1, 1]), getattr(pw.swagcon, parent)
    mine = type("Mine", (kind,), {})(*fields)
    assert match.game.why_not(match.state, mine).text == match.why_not(kind(*fields)).text


def test_a_subclass_of_a_step_goes_where_its_house_rule_allows_and_is_saved(tmp_path):
    class Jump(Walk):
        pass

    class Jumping(pw.SwagCon):
        def candidates(self, state):
            return [*super().candidates(state), Jump("G")]

        def why_not(self, state, move):
            return None if isinstance(move, Jump) else super().why_not(state, move)

    match = at(Jumping(), roll=[1, 1, 1])
    play(match, "jump G")
    assert (match.state.pawns[0], match.state.pawn_steps) == ("G", 1)
    match.save(tmp_path / "game.json")
    assert pw.load(tmp_path / "game.json", Jumping).history == (Jump("G"),)
