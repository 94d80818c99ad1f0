"""The explorer: change an option, and watch the estimate of what it does sharpen."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from weakref import WeakValueDictionary

import ipywidgets as w

from ...bots.basic import Bot
from ...bots.roster import BOTS, bot_name, bot_names, default_bot
from ...editing.painting import floor_of
from ...engine.about import full_title
from ...engine.form_words import title_in_form_words
from ...engine.game import AnyGame, GameLike
from ...engine.wording import brief, listing
from ...lab.cautions import weak_bots_note
from ...lab.crew import Crew, GrowingSample
from ...lab.findings import Finding, findings_of_variant
from ...lab.pair import Pair
from ...lab.plan import OwnMetrics, make_plan, whole_number
from ...lab.results import Results
from ...lab.sample import Sample
from ...lab.statistics import ENOUGH_GAMES
from ...lab.wording import CAVEAT, counted, games_text
from ...match.forks import with_new_dice
from ...match.match import Match
from ...match.poster import Still
from ...render.html import macros
from ...sitting.library import Library
from ...sitting.seating import one_person
from ..cell import is_cell_named
from ..option_form import OptionForm
from ..print_form import PrintForm
from ..surface import WHOLE_LABEL, Surface, box, html, reveal, styled
from ..table.side_table import SideTable
from ..table.table import Table
from .charts import charts
from .findings import FindingList
from .floor_plan import FloorPlan
from .rows import rows_file
from .still import explorer_still, preview_sample

# In seconds. The kernel hears the controls only in the rests between slices of work.
_SLICE, _REST, _SETTLE = 0.05, 0.01, 0.08
_FIRST_SHOWING, _SLOWEST_SHOWING = 0.1, 1.0
_LONGEST_REST = 0.1  # after a longer one, it was another cell that had the kernel
_LONGEST_RUN = 60  # or an explorer that nobody can see would slow the kernel for good
_MOST_GAMES = 20_000
_SLOW_START = 3  # seconds with no game finished
_SLOW = "These bots are slow here, and a simpler one answers sooner."

# So that a cell which is run again can stop the explorer that it has replaced.
_IN_CELL: WeakValueDictionary[str, Explorer] = WeakValueDictionary()
_MARKUP = macros("piecepack_widgets.widgets.explorer", "explorer")


class Explorer(Surface):
    """Controls for a game's options, and plots of the variant against the game as given.

    `game` is the variant, `results` its games so far, and `table` the table that is open.
    """

    def __init__(
        self,
        library: Library,
        game: GameLike | Match,
        bots: str | Bot | None = None,
        games: int = 1000,
        seed: int = 0,
        max_rounds: int = 500,
        *,
        metrics: OwnMetrics | None = None,
    ) -> None:
        if not (bots is None or isinstance(bots, str) or callable(bots)):
            raise ValueError(f"bots must be one bot, for every seat, not {brief(bots)}.")
        plan = make_plan(game, bots, seed, max_rounds, metrics)
        game = plan.game
        self._games = whole_number("games", games, _MOST_GAMES)
        self.game: AnyGame = game
        super().__init__("playfield.css", "table.css", "editor.css", "explorer.css")
        self.results: Results | None = None
        self._shown: list[Sample] = []  # the variant's is last
        self._crew, self._why_stopped = Crew(), ""
        library.meet(game)
        self._side = SideTable(self, library, "Close the table", self._close_table)
        self._base = self._variant = GrowingSample(plan, self._games)
        self._found = FindingList(self, lambda row: self._watch(lambda _: row))
        self._is_running = False

        self._bots = {name: BOTS[name] for name in bot_names(game)}
        chosen = bots if isinstance(bots, str) else default_bot(game)
        if callable(bots):
            chosen = f"yours: {bot_name(bots)}"
            self._bots[chosen] = bots
        self._bot = w.Dropdown(
            options=[*self._bots], value=chosen, description="Bots", style=WHOLE_LABEL
        )
        self._on_value(self._bot, lambda _: self._changed())
        self._form = OptionForm(self, game, self._changed)
        self._floor = FloorPlan(self, game, library.cell, self._form) if floor_of(game) else None
        self._print = PrintForm(self, self._form.game)
        self._lay_out()
        self._changed()
        if is_cell_named():
            self._take_over(library.cell)

    def _take_over(self, cell: str) -> None:
        earlier, _IN_CELL[cell] = _IN_CELL.get(cell), self
        if earlier and earlier._is_running:
            earlier._guarded(earlier._finish)("Stopped, as its cell was run again.")

    def _lay_out(self) -> None:
        button = self._button
        self._trouble, self._status = html("pw-trouble"), html("pw-grow")
        self._charts, self._details = html("pw-charts"), html("pw-charts")
        self._download = button("Download the rows (CSV)", self._send_rows)
        self._toggle = button("Stop", self._stop_or_go_on)
        self._play = button("Play this variant", self._play_variant, "mod-primary")
        choosers: dict[str, Callable[[Sample], int]] = {
            "a typical game": Sample.typical_row,
            "the shortest": lambda sample: int(sample.games["moves"].argmin()),
            "the longest": lambda sample: int(sample.games["moves"].argmax()),
        }
        self._watches = [
            button(f"Watch {which}", partial(self._watch, choose))
            for which, choose in choosers.items()
        ]
        title = _MARKUP.title(self.game.title)
        reset = button("Reset the options", self._form.reset)
        controls = [styled(self._form.widget, "pw-scrolling"), box([self._bot, reset], "pw-line")]
        self._pad_buttons = [button("Options", partial(self._show_floor, False))]
        self._pad_buttons.append(button("Floor plan", partial(self._show_floor, True)))
        shelf = box(self._pad_buttons, "pw-shelf")
        reveal(shelf, self._floor)
        controls[1:1] = [self._floor.widget] if self._floor else []
        printing = button("Print", self._show_or_hide_printing)
        reveal(self._print.widget, False)
        plots = [
            self._charts,
            self._found.widget,
            self._details,
            html("pw-aside", value=CAVEAT),
        ]
        answers = [
            box([self._status, self._toggle], "pw-progress"),
            box(plots, "pw-stack", "pw-scrolling"),
            self._trouble,
        ]
        self._answers = box(answers, "pw-stack", "pw-answers")
        settings = box([shelf, *controls], "pw-stack", "pw-settings")
        self._bench = box([settings, self._answers], "pw-workbench")
        buttons = [self._play, *self._watches, self._download, printing]
        parts = [
            html("pw-explorer-title", value=title),
            box(buttons, "pw-line", "pw-explorer-buttons"),
            self._print.widget,
            self._side.offer,
            *([self._floor.earlier.widget] if self._floor else []),
            self._bench,
        ]
        self._show_floor(False)
        self._arrange(styled(self._side.widget, "pw-opened"), box(parts, "pw-stack", "pw-explorer"))

    def _show_floor(self, is_shown: bool) -> None:
        if self._floor:
            self._floor.reveal(is_shown)
            reveal(self._form.widget, not is_shown)
            self._bench._dom_classes = ("pw-workbench", *["pw-painting"] * is_shown)
            for at, page in enumerate(self._pad_buttons):
                page.button_style = "primary" * (at == is_shown)

    def _take_floor_plan(self, plan: str | None, is_shown: bool) -> None:
        """For the editor, which offers the kept designs itself."""
        if self._floor:
            self._floor.take(plan)
            reveal(self._floor.earlier.widget, False)
            self._show_floor(is_shown)

    @property
    def _painted_floor_plan(self) -> str | None:
        return self._floor.plan if self._floor else None

    def _show_or_hide_printing(self) -> None:
        reveal(self._print.widget, self._print.widget.layout.display == "none")
        self._refresh_printing()

    def _refresh_printing(self) -> None:
        if self._print.widget.layout.display != "none":
            self._print.refresh()

    # Simulating.

    @property
    def _runs(self) -> list[GrowingSample]:
        return [self._base] if self._variant is self._base else [self._base, self._variant]

    def _changed(self) -> None:
        """Drop the old run, and start on the new setting."""
        self._halt("")
        self._put_results_away()
        self._refresh_printing()
        bot = self._bots[self._bot.value]
        if bot != self._base.plan.bots[0]:
            self._base = GrowingSample(self._base.plan.with_bot(bot), self._games)
        try:
            game, base = self._form.game(), self._base.plan
            is_same = game == base.game
            if self._floor and not is_same:
                Match(game, 0)  # a game may read its plan only in setting up
            self._variant = (
                self._base if is_same else GrowingSample(base.with_game(game), self._games)
            )
        except ValueError as error:
            if self._floor:
                self._floor.follow(error)
            self._form.show_fault(str(error))
            self._trouble.value = _MARKUP.impossible(str(error))
            self._status.value = ""
            self._enable(False)
            return
        if self._floor:
            self._floor.follow(game)
        self._form.show_fault("")
        self.game, self._trouble.value = game, ""
        self._go_on()

    def _put_results_away(self) -> None:
        self.results, self._shown = None, []
        self._show_findings(None)
        self._answers.add_class("pw-stale")

    def _go_on(self) -> None:
        self._show_findings(None)
        self._is_running = self._timers.start("games", self._simulating(), _SETTLE)
        self._show_status()

    def _halt(self, why: str) -> None:
        self._timers.stop("games")
        self._crew.pause(self._runs)
        self._is_running, self._why_stopped = False, why

    def _stop_or_go_on(self) -> None:
        if self._is_running:
            self._finish("Stopped.")
        else:
            self._go_on()

    @property
    def _played(self) -> int:
        """The games that both runs have finished."""
        return min(map(len, self._runs))

    def _simulating(self) -> Iterator[float]:
        gap = show_at = _FIRST_SHOWING
        spent = 0.0
        for run in self._runs:
            if run.resume():
                self._put_results_away()
                self._show_status()
            yield _REST
        while self._played < self._games and spent < _LONGEST_RUN:
            began = time.monotonic()
            try:
                self._crew.work(self._runs)
            except Exception:
                self._finish("Stopped by the error above.")
                raise
            if self._played < len(self.results or ()):  # the workers' games were not to be trusted
                self._put_results_away()
            if spent >= show_at and self._played > len(self.results or ()):
                self._show()
                gap = min(2 * gap, _SLOWEST_SHOWING)
                show_at = spent + gap
            elif spent > _SLOW_START and not self.results:
                self._show_status(is_slow=True)
            rested_at = time.monotonic()
            yield _REST
            spent += rested_at - began + min(time.monotonic() - rested_at, _LONGEST_REST)
        self._finish("Paused after a minute of play." + f" {_SLOW}" * (self._played < ENOUGH_GAMES))

    def _finish(self, why_if_early: str) -> None:
        """Findings wait until now: testing again at every showing would breed false ones."""
        self._halt(why_if_early)
        for run in self._runs:
            run.rest()
        if self._played:
            pair = self._show()
            self._show_findings(findings_of_variant(self._shown[-1], pair))
        else:
            self._put_results_away()
        self._show_status()

    def close(self) -> None:
        if hasattr(self, "_crew"):
            self._crew.dismiss()
        super().close()

    # Showing.

    def _show(self) -> Pair | None:
        self._shown = shown = [run.sample(self._played) for run in self._runs]
        self.results, pair = Results(shown[-1]), Pair(*shown) if shown[1:] else None
        self._charts.value, self._details.value = charts(shown[-1], pair)
        self._answers.remove_class("pw-stale")
        if self._floor:
            self._floor.show_heat(shown[-1].seen.footprints)
        self._show_status()
        return pair

    def _send_rows(self) -> None:
        if self._shown:
            self._page.download(*rows_file(self._shown))

    def _show_status(self, is_slow: bool = False) -> None:
        shown, players = len(self.results or ()), self._variant.plan.players_in_words
        each = "" if self._variant is self._base else " of each"
        each += self._variant.plan.start_in_words
        if shown == self._games:
            told = f"{games_text(shown)}{each}, by {players}."
        elif shown:
            told = f"{shown:,} of {games_text(self._games)}{each}, by {players}. "
            told += "Sharpening\u2026" if self._is_running else self._why_stopped
        elif self._is_running:
            told = "Playing the first games\u2026" + f" {_SLOW}" * is_slow
        else:
            told = f"No games yet. {self._why_stopped}".strip()
        if findings := self._found.findings:
            told += f" {counted(len(findings), 'finding')} below."
        self._status.value = _MARKUP.status(told, shown, self._games)
        self._toggle.description = "Stop" if self._is_running else "Go on"
        self._enable(True)

    def _enable(self, playable: bool) -> None:
        self._play.disabled = not playable
        self._toggle.disabled = not playable or len(self.results or ()) == self._games
        for button in (*self._watches, self._download):
            button.disabled = not self.results

    def _show_findings(self, findings: list[Finding] | None) -> None:
        """None means not yet."""
        told = (
            "Findings appear here when the run ends."
            if findings is None
            else "No findings from these games."
        )
        if findings:
            told = " ".join(weak_bots_note(self._shown[-1], False))
        self._found.show(findings or (), told)

    # The table.

    @property
    def table(self) -> Table | None:
        return self._side.table

    def _play_variant(self) -> None:
        self._timers.stop("replay")
        if start := self._variant.plan.start:
            so_far = start.match_so_far(self.game)
            match, own = with_new_dice(so_far, so_far.tree.node), so_far.seat
        else:
            match, own = Match(self.game), 0
        seats = one_person(self.game, own, self._seated_bot)
        self._side.open(match, seats, f"Your own game of {title_in_form_words(self.game)}.")

    @property
    def _seated_bot(self) -> str | Bot:
        name: str = self._bot.value
        return name if name in BOTS else self._bots[name]

    def _watch(self, choose: Callable[[Sample], int]) -> None:
        if self._shown:
            self._close_table()
            self._side.say("Setting the game up again\u2026")
            steps = self._replaying(self._shown[-1], choose(self._shown[-1]), self._seated_bot)
            self._timers.start("replay", steps)

    def _replaying(self, sample: Sample, row: int, bot: str | Bot) -> Iterator[float]:
        deadline = time.monotonic() + _SLICE
        try:
            for _match in sample.replaying(row):
                if time.monotonic() > deadline:
                    yield _REST
                    deadline = time.monotonic() + _SLICE
        except Exception:
            self._side.close()
            raise
        moves = counted(len(_match.history), "move")
        told = f"Game {row} of {title_in_form_words(sample.game)}, which took {moves}."
        _match.goto(sample.plan.start.moves if sample.plan.start else 0)
        self._side.open(_match, bot, told)

    def _close_table(self) -> None:
        self._timers.stop("replay")
        self._side.close()

    # Where no kernel runs.

    def _still(self) -> Still | None:
        try:
            sample = preview_sample(self._variant.plan, self._games)
        except Exception:
            return None  # the live run meets a game's error too, and shows it
        return explorer_still(sample)

    def __repr__(self) -> str:
        return (
            f"The explorer for {full_title(self.game)}. "
            f"Options: {listing(self.game.declared) or 'none'}."
        )
