"""House rules that the manual's examples do not show: combined, and with odd numbers."""

import pickle
import warnings

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit, shamblecon, swagcon, zombiepack
from tests.kit.examples import example
from tests.widgets.hands import click


class Hardy(pw.PieceHack):
    health = 5


class Tough(pw.PieceHack):
    toughness = 1


class Frail(pw.PieceHack):
    health = 2


class PlainlyTough:
    toughness = 1


@pytest.mark.parametrize("parents", [(Hardy, Tough), (Tough, Hardy), (PlainlyTough, Hardy, Frail)])
def test_two_house_rules_keep_the_numbers_of_both(parents):
    assert type("Both", parents, {})().options == pw.PieceHack(health=5, toughness=1).options


def test_a_game_that_was_saved_with_other_numbers_keeps_them(tmp_path):
    both = type("Both", (Hardy, Tough), {})
    pw.Match(both(toughness=0), 1).save(tmp_path / "game.json")
    assert '"toughness"' in (tmp_path / "game.json").read_text(encoding="utf-8")
    assert pw.load(tmp_path / "game.json", both).game.toughness == 0


def swapping(name, for_name):
    kept = (kind for kind in pw.SwagCon.kinds if kind.name != name)
    return type(for_name, (pw.SwagCon,), {"kinds": (*kept, pw.Swag(name=for_name, text="Scores."))})


def test_swag_that_is_added_counted_or_switched_off_combines():
    counted = type("Counted", (pw.SwagCon,), {"chits": {"rocket": 0}})
    quiet = type("Quiet", (pw.SwagCon,), {"switched_off": ("coffee",)})
    game = type("All", (swapping("Trophy", "Horn"), counted, quiet), {})()
    assert (game.chits["horn"], game.chits["rocket"], game.switched_off) == (3, 0, ("coffee",))
    assert "trophy" not in game.chits


def test_two_lists_of_swag_do_not_combine_in_silence():
    with pytest.warns(UserWarning, match="Both has the kinds of Horn, and not of Drum"):
        type("Both", (swapping("Trophy", "Horn"), swapping("Coffee", "Drum")), {})


def always(parent, step, number):
    def change(self, usual, *arguments):
        return number

    return type("Mine", (parent,), {"change": kit.changes(step)(change)})


@pytest.mark.parametrize(
    ("parent", "step", "given", "meant"),
    [
        (pw.ShambleCon, shamblecon.waiting_time, 1.5, 2),
        (pw.SwagCon, swagcon.allowance, 4.5, 4),
        (pw.ZombiePack, zombiepack.spawn, 1.5, 1),
        (pw.ZombiePack, zombiepack.spawn, -1, 0),
        (pw.ZombiePack, zombiepack.strength, 3.5, 4),
        (pw.ZombiePack, zombiepack.strength, 4.0, 4),
    ],
)
def test_a_step_that_counts_things_is_rounded_as_the_manual_says(parent, step, given, meant):
    def logs(number):
        results = pw.simulate(always(parent, step, number), games=2, max_rounds=20, progress=False)
        return [event.text for row in (0, 1) for event in results.match(row).log]

    assert logs(given) == logs(meant) != logs(meant + 1)


def test_a_roll_in_a_position_gives_the_steps_that_it_gives_in_play():
    state = pw.Match(always(pw.SwagCon, swagcon.allowance, 9), position={"roll": [1, 2, 3]}).state
    assert (state.pawn_steps, state.crowd_steps) == (9, 9)


def test_a_step_that_forgets_to_return_its_number_is_named():
    with pytest.raises(TypeError, match=r"change must return a number, and returned None"):
        pw.Match(always(pw.SwagCon, swagcon.allowance, None), position={}).play("roll")


def test_swag_that_a_later_parent_adds_is_not_lost_in_silence():
    few, horn = type("Few", (pw.SwagCon,), {"crowd_chits": 2}), swapping("Trophy", "Horn")
    with pytest.warns(UserWarning, match="kinds of Few, and not of Horn. Put first"):
        type("Both", (few, horn), {})
    game = type("Both", (horn, few), {})()
    assert (game.chits["horn"], game.crowd_chits) == (3, 2)


def test_a_mixins_rules_join_the_others():
    class Marked:
        rules = (pw.Rule("marked", "Marked."),)

    class Named(pw.PieceHack):
        rules = (*pw.PieceHack.rules, pw.Rule("named", "Named."))

    assert {"marked", "named"} < {rule.id for rule in type("Both", (Marked, Named), {}).rules}


def test_zombies_are_deployed_only_on_tiles():
    state = pw.Match(pw.ZombiePack, position={"town": "1. .."}).state
    assert zombiepack.deploy(state, kit.beside(state.pawn)) == 2


def test_flags_are_not_taken_for_the_seats_that_are_out():
    with pytest.raises(TypeError, match="out lists the seats"):
        kit.pass_turn(pw.SwagCon(), pw.State(), out=[False, True, False])


def test_a_change_to_another_games_step_is_not_ignored_in_silence():
    with pytest.warns(UserWarning, match=r"changes zombiepack\.strength, which is a step of anoth"):
        always(pw.PieceHack, zombiepack.strength, 9)


def test_a_method_that_is_written_as_a_step_but_not_marked_says_so():
    with pytest.warns(UserWarning, match=r"mark it with @kit\.changes\(zombiepack\.pace\)"):
        type("Mine", (pw.ZombiePack,), {"pace": lambda self, state, zombie, roll: 2 * roll})
    with warnings.catch_warnings(action="error"):
        type("Mine", (pw.ZombiePack,), {"pace": lambda self, state: 2})
        helper = {"pace": lambda self, state, zombie, roll: 2, "f": lambda self: self.pace(0, 0, 0)}
        type("Mine", (pw.ZombiePack,), helper)


def test_a_change_that_forgets_usual_is_refused_where_it_is_written():
    with pytest.raises(TypeError, match=r"must take \(self, usual, state, zombie, roll\)"):
        kit.changes(zombiepack.pace)(lambda self, state, zombie, roll: 2 * roll)


def test_missed_turns_need_a_number_for_each_seat():
    with pytest.raises(ValueError, match="missed needs a number for each of 3 seats"):
        kit.pass_turn(pw.SwagCon(), pw.State(), missed=[0, 0])


def test_the_seats_that_are_out_may_come_from_a_generator():
    game, state = pw.SwagCon(players=4), pw.State()
    kit.pass_turn(game, state, out=(seat for seat in (1, 2)))
    assert state.seat == 3
    state.bids = [None] * 4
    state.bids[0] = 5
    sealed = kit.Sealed("bids", among=range(9))
    assert sealed.choose(game, state, 7, out=iter([1, 2])) == [5, None, None, 7]


@pytest.mark.parametrize("bag", [(1, 2), {1, 2}, range(2), "ab", {1: 2}])
def test_only_a_list_is_drawn_from(bag):
    with pytest.raises(TypeError, match=f"in a list, not in a {type(bag).__name__}"):
        kit.draw(bag, pw.Referee(0))


def rest_of_the_turn(when, **declared):
    """Whether a move that is legal in one phase is on offer once both pieces have stopped."""
    wave = type("Wave", (pw.Move,), declared)()

    class Waving(pw.SwagCon):
        def candidates(self, state):
            return [*super().candidates(state), *[wave] * (state.phase == when)]

    match = pw.Match(Waving, 1)
    for move in ("roll", "stop pawn", "stop crowd"):
        match.play(move)
    return list(map(str, match.moves()))


def test_a_turn_of_swagcon_waits_for_an_added_move_in_the_phases_that_it_names():
    assert rest_of_the_turn("end", phases=("end",)) == ["end turn", "wave"]
    assert rest_of_the_turn("never", phases=("end",)) == ["roll"]
    assert rest_of_the_turn("end", phases=()) == ["roll"]


def test_an_added_move_is_not_passed_over_in_silence():
    with pytest.warns(UserWarning, match=r"though Wave was legal.*phases = \('end',\)"):
        assert rest_of_the_turn("end") == ["roll"]


def test_a_phase_that_is_misspelt_is_refused():
    with pytest.raises(ValueError, match="Wave: phases must be among 'roll'"):
        rest_of_the_turn("end", phases=("End",))


def test_a_click_on_a_booth_does_not_collect_past_an_added_move(play):
    class Smash(pw.Move):
        pass

    class Vandals(pw.SwagCon):
        def candidates(self, state):
            return [*super().candidates(state), *[Smash()] * (state.on_offer in state.booths)]

    def last_move(game):
        table = play(pw.Match(game, 1, position={"pawns": ["c4"], "roll": [2, 2, 3]}), "human")
        click(table, *table.match.game.hall.centre("A"))
        return str(table.match.history[-1])

    assert (last_move(pw.SwagCon), last_move(Vandals)) == ("collect", "pawn A")


def test_a_zombiepack_rule_may_add_steps():
    class Sprint(pw.ZombiePack):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            state.steps += 3 * (move == zombiepack.Roll() and state.steps == 5)

    match = pw.Match(Sprint, position={}, rolls=[5])
    match.play("roll")
    assert (match.state.steps, list(match.game.faults(match.state))) == (8, [])


def test_a_field_that_a_house_rule_adds_is_kept_and_saved(tmp_path):
    manual = example("house-rules")
    match = pw.simulate(manual.Shouting, games=1).match(0)
    match.save(tmp_path / "shouts.json")
    assert pw.load(tmp_path / "shouts.json", game=manual.Shouting).state.shouts == 0


class Looting(pw.ZombiePack):
    def setup(self, ref):
        return kit.extended(super().setup(ref), loot=[])

    def apply(self, state, move, ref):
        state.loot.append(str(move))
        super().apply(state, move, ref)


def test_two_house_rules_each_add_their_fields():
    class Both(example("house-rules").Shouting, Looting):
        pass

    match = pw.Match(Both, position={"shouts": 2, "loot": ["axe"], "steps": 1})
    before = match.state
    match.play("stop")
    assert (match.state.shouts, match.state.loot) == (2, ["axe", "stop"])
    assert pickle.loads(pickle.dumps(match.state)) == match.state != before
    match.undo()
    assert match.state == before
    pw.check_game(Both, moves=60)


def test_an_added_field_may_not_hide_another():
    with pytest.raises(ValueError, match="already has 'health'"):
        kit.extended(pw.Match(pw.ZombiePack).state, health=1)
    with pytest.raises(ValueError, match="loot must be a list"):
        pw.Match(Looting, position={"loot": 3})


def after_a_miss(game, health):
    match = pw.Match(game, position={"town": "1z ..", "steps": 1, "health": health})
    match.play("east")
    match.play("fight", rolls=[2])
    match.play("lose sun")
    return match


def test_a_deep_wound_kills_and_one_that_is_shrugged_off_leads_to_another_roll():
    class Deep(pw.ZombiePack):
        @kit.changes(zombiepack.wound)
        def twice(self, usual, state, ref):
            state.health[state.seat] -= 1
            usual(state, ref)

    class Shielded(pw.ZombiePack):
        @kit.changes(zombiepack.wound)
        def never(self, usual, state, ref):
            pass

    dead = after_a_miss(Deep, 1)
    assert (dead.outcome.result, dead.state.health) == ("loss", [0])
    unhurt = after_a_miss(Shielded, 1)
    assert (unhurt.moves(), unhurt.state.health) == ([zombiepack.Fight()], [1])


def test_a_rule_that_replaces_another_takes_its_place_in_the_book():
    class Harsh(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, pw.Rule("miss", "After a miss, lose a sun coin."))

    assert Harsh().rule("miss").section == pw.ZombiePack().rule("miss").section != ""


def test_a_house_rule_may_name_the_file_of_its_hall(tmp_path):
    plan = pw.SwagCon().board.replace("##..", "###.", 1)
    (tmp_path / "hall.csv").write_text("\n".join(map(",".join, plan.split())), encoding="utf-8")

    class Elsewhere(pw.SwagCon):
        board = tmp_path / "hall.csv"

    assert Elsewhere().board == plan != pw.SwagCon().board


def test_swag_of_two_words_answers_to_its_name():
    drink = pw.Swag(name="Energy Drink", text="It only scores.")

    class Thirsty(pw.SwagCon):
        kinds = (*pw.SwagCon.kinds[1:], drink)

    game = Thirsty(chits={"Energy Drink": 2}, switched_off=["energy drink"])
    assert (game.chits["energy-drink"], game.switched_off) == (2, ("energy-drink",))


def test_fallen_zombies_may_be_listed():
    match = pw.Match(pw.ShambleCon, position={"fallen": ["c3", "c3"]})
    assert match.state.fallen == {"c3": 2}


def test_a_number_that_a_house_rule_changes_is_not_credited_to_the_designer():
    class Hardy(pw.PieceHack):
        health = 5

    assert Hardy().rules_in_force == pw.PieceHack(health=5).rules_in_force
    assert "As designed: You start with 3" in Hardy().rule("setup").why
    assert Hardy(health=3).rules_in_force == pw.PieceHack().rules_in_force


def test_the_designers_numbers_are_found_without_making_the_house_rule_again():
    class Strict(pw.PieceHack):
        health = 5

        def __init__(self, label, **options):
            super().__init__(**options)
            assert "5 sun coins" in self.rule("setup").text

    assert "As designed: You start with 3" in Strict("ours").rule("setup").why


@pytest.mark.parametrize("blank", [{}, {"size": property(lambda self: 1 / 0)}])
def test_a_blank_that_a_designers_base_class_leaves_is_no_ruling(blank):
    rules = (pw.Rule("size", "The board has {size} squares."),)
    base = type("Base", (pw.PieceHack,), {"designer": "Us", "rules": rules, **blank})
    rule = type("Small", (base,), {"size": 9})().rule("size")
    assert (rule.text, rule.ruling) == ("The board has 9 squares.", False)


class Bandaged(pw.ZombiePack):
    def setup(self, ref):
        return kit.extended(super().setup(ref), bandages=[2] * self.players)

    def why_not(self, state, move):
        return super().why_not(state, move) if state.bandages[state.seat] else "No bandage."


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"bandage": [1, 1]}, "The house rule adds bandages"),
        ({"bandages": [1], "seat": 1}, "bandages has 1 item, and there are 2 seats"),
    ],
)
def test_a_bad_position_names_the_house_rules_field(position, message):
    with pytest.raises(ValueError, match=message):
        pw.Match(Bandaged(players=2), position=position)


@pytest.mark.parametrize(("worth", "pops"), [(1, True), (3, False)])
def test_the_bot_judges_a_pop_by_the_house_rules_score(worth, pops):
    class Party(pw.SwagCon):
        @kit.changes(swagcon.score)
        def prized(self, usual, state, seat):
            return usual(state, seat) + (worth - 1) * ("balloon" in state.hands[seat])

    game = Party(crowd_chits=0)
    state = pw.Match(game, 1).state
    state.seat, state.phase = 0, "end"
    state.stock = dict.fromkeys(state.stock, 0) | {"balloon": 1, "pizza": 1}
    state.hands = [{"balloon": True, "badge": True, "cloak": True}, {"badge": True}, {}]
    state.hands[1] |= {"cloak": True} if worth > 1 else {}  # then only the Balloon leads
    assert (str(game.greedy(state, None)) == "use balloon") is pops
