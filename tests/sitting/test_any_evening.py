"""Any order of acts at a sitting loses no move, and shows no seat another's secret."""

import copy
import os
import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import piecepack_widgets as pw
from piecepack_widgets.games import built_in
from piecepack_widgets.sitting import acts
from piecepack_widgets.sitting.folder import wait_for_writes
from piecepack_widgets.sitting.library import Library
from piecepack_widgets.sitting.sitting import Sitting

PLAY = pw.Rule("play", "Pass, roll, or roll and go again.")


class Hands(pw.State):
    cards: tuple[int, ...] = ()


class Go(pw.Move):
    how: str


class Hidden(pw.Game):
    """Each seat's card shows as "secret N" in everything that the game says to that seat."""

    players, has_secrets, rules = 3, True, (PLAY,)

    def setup(self, ref):
        return Hands(cards=tuple(ref.pick(range(9)) for _ in range(3)))

    def candidates(self, state):
        return [Go("pass"), Go("roll"), Go("again"), Go("peek")]

    def why_not(self, state, move):
        if move.how == "peek":
            return PLAY.refuse("You have secret {seat} already.", seat=state.seat)
        return None

    def apply(self, state, move, ref):
        face = 0 if move.how == "pass" else ref.roll(pw.Die(range(6)))
        ref.say(PLAY, "{seat:name} gets {face}.", seat=state.seat, face=face)
        if move.how != "again":
            state.seat = (state.seat + 1) % 3
            state.round += state.seat == 0
            ref.say(PLAY, "The turn passes.")
        if state.round > 3:
            state.outcome = pw.Outcome("win", (0,), PLAY)

    def redeal(self, state, seat, ref):
        state.cards = tuple(
            c if s == seat else ref.pick(range(9)) for s, c in enumerate(state.cards)
        )

    def describe(self, state, view):
        return "" if view.seat is None else f"secret {view.seat}: {state.cards[view.seat]}"

    def scene(self, state, view):
        twice = pw.Action([Go("again"), Go("pass")])
        return pw.Scene(hand=[pw.Card(self.describe(state, view))], buttons=[twice])


def own_bot(game, state, rng):
    return rng.choice(game.moves(state))


def moves_in(match):
    """Each move with its game, its time, and the way to it."""
    return {
        (match.seed, node.time, tuple((n.move, str(n.chance)) for n in node.path()))
        for node in match.tree
        if node.move
    }


def all_that_shows(frame, earlier):
    scenes = [frame.scene, *frame.since(earlier).scenes]
    shown = [frame.words, frame.prompt, frame.log(99), frame.offer.read("go peek")]
    return repr([*shown, [scene.hand for scene in scenes]])


seatings = st.lists(st.sampled_from(["human", "human", "random", own_bot]), min_size=3, max_size=3)
choices = st.integers(0, 30)
simple_acts = st.sampled_from(
    [
        *(acts.Undo(), acts.Redo(), acts.Pause(), acts.Watch(), acts.StepOnce()),
        *(acts.ResumeLast(), acts.DismissLast(), acts.ResumeAutosave(), acts.StartAfresh()),
    ]
)


class Evening(RuleBasedStateMachine):
    @initialize(seats=seatings, has_autosave=st.booleans())
    def sit_down(self, seats, has_autosave):
        self.folder = Path(tempfile.mkdtemp())
        os.environ["PIECEPACK_WIDGETS_DATA"] = str(self.folder / "data")
        self.autosave = self.folder / "game.json" if has_autosave else None
        self.seeds = iter(range(999))
        self.owed = set()  # every move of a game in which a person has moved
        self.played_in = set()
        self.sittings = []
        self.open(pw.Match(Hidden, next(self.seeds)), seats)

    def open(self, match, seats=None):
        library = Library(built_in, "c0")
        self.sitting = Sitting(
            match, seats, library, autosave=self.autosave, last=library.last_game()
        )
        self.sittings.append(self.sitting)
        self.onlooker = self.sitting.join(lambda by_code: None)
        self.frames = [self.sitting.frame()]
        self.at_the_screen = None

    def send(self, act):
        assert self.sitting.act(act, self.sitting.frame().number)

    @property
    def match(self):
        return self.sitting.match

    @precondition(lambda self: self.sitting.frame().view.acting)
    @rule(choice=choices)
    def click(self, choice):
        actions = self.sitting.frame().offer.everything
        assert self.sitting.seats[self.match.seat] == "human"
        self.send(acts.Play(actions[choice % len(actions)]))
        self.played_in.add(self.match)

    @precondition(lambda self: self.sitting.frame().controls.interruption)
    @rule(choice=choices)
    def reply(self, choice):
        if replies := self.sitting.frame().controls.interruption.replies:
            act = replies[choice % len(replies)].act
            self.send(act)
            if act == acts.ShowCards():
                self.at_the_screen = (self.match, self.match.seat)

    @rule(choice=choices, act=st.sampled_from([acts.ShowCards(), acts.PlayAgain()]) | st.none())
    def act_on_a_frame_that_has_gone(self, choice, act):
        now, old = self.sitting.frame(), self.frames[choice % len(self.frames)]
        if old.number != now.number:
            assert not self.sitting.act(act or acts.Play(pw.Action([Go("pass")])), old.number)
            assert self.sitting.frame() is now

    @precondition(lambda self: not self.sitting.frame().view.acting)
    @rule()
    def click_out_of_turn(self):
        before = self.match.tree.node
        self.send(acts.Play(pw.Action([Go("pass")])))
        assert self.match.tree.node is before

    @rule(act=simple_acts | st.builds(acts.Jump, choices, st.none() | st.integers(0, 3)))
    def use_a_control(self, act):
        self.send(act)

    @precondition(lambda self: self.sitting.frame().view.acting)
    @rule()
    def pass_the_turn_and_take_it_back(self):
        self.send(acts.Play(pw.Action([Go("pass")])))
        self.played_in.add(self.match)
        self.at_the_screen = None
        self.send(acts.Undo())

    @rule(seats=seatings, name=st.sampled_from(["", "Zoë"]))
    def change_seats(self, seats, name):
        self.send(acts.Reseat(seats, [name, "", ""]))

    @rule(is_seen=st.booleans())
    def let_the_bots_play(self, is_seen):
        before, may_play = self.match.tree.node, is_seen and self.sitting.frame().controls.is_due
        self.sitting.set_seen(self.onlooker, is_seen)
        self.sitting.tick()
        assert (self.match.tree.node is not before) == may_play

    @precondition(lambda self: not self.match.outcome)
    @rule()
    def move_from_code(self):
        self.match.play("go roll")
        self.played_in.add(self.match)

    @rule(seats=seatings)
    def new_game(self, seats):
        self.send(acts.Open(pw.Match(Hidden, next(self.seeds)), seats))

    @rule(seats=seatings, is_closed=st.booleans())
    def run_the_cell_again(self, seats, is_closed):
        if is_closed:
            self.sitting.leave(self.onlooker)
        self.open(pw.Match(Hidden, next(self.seeds)), seats)

    @rule(choice=choices, is_here=st.booleans())
    def reopen_a_recent_game(self, choice, is_here):
        if kept := pw.recent():
            match = kept[choice % len(kept)]
            self.send(acts.Open(match)) if is_here else self.open(match)

    @rule(choice=choices)
    def take_a_recent_game_two_ways(self, choice):
        kept = [match for match in pw.recent() if not match.outcome]
        if kept:
            match = kept[choice % len(kept)]
            for twin, move in ((copy.copy(match), "go pass"), (match, "go again")):
                self.open(twin, "human")
                twin.play(move)
                self.played_in.add(twin)
                self.no_move_is_lost()

    @rule()
    def open_a_game_from_elsewhere(self):
        match = pw.Match(Hidden, next(self.seeds))
        match.play("go roll")
        self.send(acts.Open(match, "human"))
        self.played_in.add(match)

    @rule(choice=choices)
    def go_back_to_an_earlier_table(self, choice):
        still_open = [sitting for sitting in self.sittings if sitting._onlookers]
        self.sitting = still_open[choice % len(still_open)]
        self.onlooker, self.frames = self.sitting._onlookers[0], [self.sitting.frame()]
        viewer = self.frames[0].view.seat  # that was checked when the table was last in use
        self.at_the_screen = (self.match, viewer)

    @rule()
    def come_back_tomorrow(self):
        if self.match in self.played_in:
            kept = [moves_in(each) for each in pw.recent()]
            assert any(moves_in(self.match) <= each for each in kept)
            assert all(kept.count(each) == 1 for each in kept)
        self.sitting.leave(self.onlooker)
        self.open(pw.Match(Hidden, next(self.seeds)))

    @invariant()
    def no_move_is_lost(self):
        if self.match in self.played_in:
            self.owed |= moves_in(self.match)
        assert self.owed <= set().union(*map(moves_in, pw.recent()))
        assert all("cannot" not in note for note in self.sitting.frame().controls.warnings)

    @invariant()
    def no_secret_shows_to_another_seat(self):
        frame, seats = self.sitting.frame(), self.sitting.seats
        people = [seat for seat in range(3) if seats[seat] == "human"]
        if self.at_the_screen != (self.match, self.match.seat):
            self.at_the_screen = None
        allowed = people if len(people) == 1 else [self.match.seat] * bool(self.at_the_screen)
        shown = all_that_shows(frame, self.frames[-1])
        seen = {seat for seat in range(3) if f"secret {seat}" in shown}
        assert seen <= (set() if frame.controls.doubt else set(allowed) & set(people))
        assert not frame.view.acting or seen == {self.match.seat}
        assert "secret" not in all_that_shows(self.sitting.public_frame(), None)
        self.frames.append(frame)

    def teardown(self):
        wait_for_writes()
        if hasattr(self, "folder"):
            shutil.rmtree(self.folder)


TestAnyEvening = Evening.TestCase
TestAnyEvening.settings = settings(max_examples=40, stateful_step_count=45)
