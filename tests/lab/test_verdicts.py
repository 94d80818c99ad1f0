"""What the lab concludes, and what it calls things."""

import numpy as np
import pytest

import piecepack_widgets as pw
from tests.lab.toys import END, KittedRace, Race, Run, Wait

SOLO = Race(players=1)


def test_no_tuning_verdict_rests_on_games_left_out():
    tuning = pw.tune(pw.PieceHack, "health", {"win_rate": (0, 0.1)}, games=100, max_rounds=10)
    assert tuning.verdict == "unsure"
    assert "Raise max_rounds" in tuning.cautions[0]


def test_a_length_is_not_reached_by_cutting_the_long_games_off():
    class Patient(Wait):
        spare = pw.option(0, "Nothing reads it.", 0, 1)

    assert pw.tune(Patient, "spare", {"rounds": (1, 3)}, games=50, max_rounds=3).verdict == "unsure"
    assert pw.tune(Patient, "spare", {"rounds": (1, 2)}, games=50, max_rounds=9).verdict == "missed"


def test_no_finding_rests_on_games_left_out():
    results = pw.simulate(pw.PieceHack, games=300, max_rounds=8)
    assert results.summary.high.win_rate < 0.5  # of those that ended, since dying is quicker
    assert [finding.metric for finding in results.findings] == ["unfinished_rate"]
    change = pw.compare(pw.PieceHack, pw.PieceHack(health=2), games=300, max_rounds=6)
    assert "win_rate" not in [finding.metric for finding in change.findings]


class Relay(Race):
    """Everyone wins if the team passes 21 in three rolls each, as it does half the time."""

    def greedy(self, state, rng):
        return Run()

    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        if state.outcome:
            won = sum(state.places) > 21
            state.outcome = pw.Outcome("shared" if won else "loss", (0, 1) * won, END)


@pytest.mark.parametrize("game", [Relay(players=2), pw.ZombiePack(players=2, cooperative=True)])
def test_skill_in_a_team_game_whose_first_run_had_no_win(game):
    runs = (pw.simulate(game, "random", games=2, seed=seed) for seed in range(9))
    winless = next(run for run in runs if set(run.frame.result) == {"loss"})
    skill = winless.skill(games=150)
    assert skill.summary.low.gap > 0.2
    assert ("cooperative = True" in repr(skill)) == isinstance(game, Relay)


def test_more_players_are_no_finding_against_any_seat():
    comparison = pw.compare(Race(players=3), Race(players=6), games=500)
    assert not [each for each in comparison.findings if "turn" in each.metric]
    edge = comparison.summary.loc["edge_turn_1"]
    assert edge.low < 0 < edge.high
    assert "First player, over a fair share" in repr(comparison)


def test_an_edge_that_comes_with_more_players_is_found():
    comparison = pw.compare(Race(players=2), Race(players=4, head_start=4), games=500)
    assert comparison.findings[0].metric == "edge_turn_1"
    assert "rises" in comparison.findings[0].text


def test_a_sweep_of_players_goes_by_fair_shares():
    assert "over a fair share" in repr(pw.sweep(Race, {"players": [2, 5]}, games=20))


def test_a_seat_that_changes_its_name_is_called_by_its_number():
    class Renamed(Race):
        seat_names = ("Ann", "Bo", "Cy", "Di")

    told = repr(pw.compare(Race(draw_for_first=True), Renamed(draw_for_first=True), games=20))
    assert "Seat 1 wins" in told
    assert "Bo" not in told.replace("Bots", "")


def test_long_options_are_labelled_by_how_they_differ():
    rockets = [pw.SwagCon(chits={**pw.SwagCon().chits, "rocket": n}) for n in (2, 0)]
    title = repr(pw.compare(*rockets, games=1, max_rounds=1)).splitlines()[0]
    assert title == "From SwagCon (chits with rocket 2) to SwagCon (chits with rocket 0)"
    plan = pw.SwagCon().board
    halls = [plan, plan[::-1].replace(".", "#", 1)[::-1]]
    lines = plan.splitlines()
    last = max(at for at, line in enumerate(lines) if "." in line)
    where = f"line {last + 1}, column {lines[last].rindex('.') + 1}"
    for report in (
        pw.compare(*(pw.SwagCon(board=hall) for hall in halls), games=1, max_rounds=1),
        pw.sweep(pw.SwagCon, {"board": halls}, games=1, max_rounds=1),
    ):
        assert f"board with '.' at {where}" in repr(report)
        assert f"board with '#' at {where}" in repr(report)


def test_names_of_swag_ignore_case():
    assert pw.SwagCon(chits={"Rocket": 0}, switched_off=["GLOVE"]) == pw.SwagCon(
        chits={"rocket": 0}
    ).without("Glove")
    assert list(pw.simulate(KittedRace, games=9).strength("Boots").summary.index) == ["boots"]
    with pytest.raises(ValueError, match="twice"):
        pw.SwagCon(chits={"Rocket": 0, "rocket": 2})


def test_rates_share_a_scale():
    sweep = pw.sweep(Race, {"head_start": [0, 3]}, games=50)
    first, second, _ = sweep.plot("win_rate_turn_1", "win_rate_turn_2", "rounds").axes
    assert first.get_ylim() == second.get_ylim()


def test_a_finding_gives_the_call_that_shows_its_game():
    from piecepack_widgets.bots.roster import move_of

    [finding] = pw.simulate(pw.PieceHack(health=4), games=100, seed=3).findings

    class Stage:
        PieceHack = pw.PieceHack

        def play(game, seats, seed):
            match = pw.Match(game, seed)
            while not match.outcome:
                match.play(move_of(seats, match))
            return match

    call = repr(finding).partition("To watch it: ")[2]
    assert eval(call, {"pw": Stage}).state == finding.match().state


def gains_the_long_way(game, ability, games):
    on, off = (pw.simulate(each, games=games) for each in (game, game.without(ability)))
    holders = [on.match(row).state.boots for row in range(games)]
    rows = [row for row, seat in enumerate(holders) if seat is not None]
    wins = [sum(holders[row] in run.frame.winners[row] for row in rows) for run in (on, off)]
    return (wins[0] - wins[1]) / len(rows)


class LateBoots(KittedRace):
    """Nobody is said to hold the boots until the second round."""

    def holders(self, state):
        return super().holders(state) if state.round > 1 else {}


class LaterBoots(LateBoots):
    def stride(self, state):
        return super().stride(state) * (state.round > 1)


BOOTS = pw.Rule("boots", "Boots add 2.")


class ToldBoots(LaterBoots):
    """The boots work from the second round, but their rule fires only in the third."""

    rules = (*Race.rules, BOOTS)

    def apply(self, state, move, ref):
        if self.stride(state) and state.round == 3:
            ref.say(BOOTS, "The boots help.")
        super().apply(state, move, ref)


class LastBoots(ToldBoots):
    def stride(self, state):
        return super().stride(state) * (state.round == 3)


@pytest.mark.parametrize(
    "game", [KittedRace(), LateBoots(), LaterBoots(), ToldBoots(), LastBoots()]
)
def test_sharing_the_early_moves_changes_no_strength(game):
    results = pw.simulate(game, games=80)
    assert results.strength("boots").summary.estimate.boots == pytest.approx(
        gains_the_long_way(game, "boots", 80)
    )


def test_an_ability_that_is_never_used_is_not_just_called_worthless():
    strength = pw.simulate(LastBoots(laps=2), games=20).strength("boots")
    assert "No event in these games cited boots" in strength.cautions[-1]


def test_strength_is_the_same_on_workers():
    results = pw.simulate(LastBoots, games=60)
    assert results.strength().summary.equals(results.strength(workers=2).summary)


def test_swag_is_worth_what_whole_replays_say():
    game, games = pw.SwagCon(), 5
    results = pw.simulate(game, games=games)
    summary = results.strength(["rocket", "badge"]).summary
    for kind in summary.index:
        first = {}

        def note_the_first(game, state, rng, kind=kind, first=first):
            holders = game.holders(state)[kind]
            if holders and first.setdefault("round", state.round) == state.round:
                first["seats"] = holders
            return game.greedy(state, rng)

        wins = []
        for row in range(games):
            first.clear()
            winners = pw.simulate(game.without(kind), note_the_first, [row]).frame.winners[row]
            wins += (seat in winners for seat in first.get("seats", ()))
        assert summary.off[kind] == pytest.approx(sum(wins) / len(wins))


def test_games_that_were_picked_make_no_finding():
    frame = pw.simulate(Race(players=2), games=200).frame
    picked = pw.simulate(Race(players=2), games=frame.index[frame.winners == (1,)])
    assert picked.findings == []
    assert "picked by number" in picked.cautions[0]


def test_a_team_has_one_win_rate():
    comparison = pw.compare(pw.ZombiePack, pw.ZombiePack(players=2, cooperative=True), games=100)
    assert "Shared win" not in repr(comparison)
    assert "player wins" not in repr(comparison.after)


def test_the_lack_of_a_finding_is_not_put_down_to_chance_alone():
    skill = pw.simulate(pw.PieceHack, games=5, max_rounds=8).skill(games=40)
    assert "or the games that did not finish" in repr(skill)


def test_tuning_passes_over_a_table_that_lacks_the_seat_in_its_target():
    tuning = pw.tune(Race, {"players": [1, 2, 3]}, {"win_rate_seat_2": 0.3}, games=30)
    assert tuning.trials["players"].tolist() == [3]
    with pytest.raises(ValueError, match="has no metric 'win_rate_seat_2'"):
        pw.tune(Race, {"players": [1, 2]}, {"win_rate_seat_2": 0.3}, games=30)


def test_halls_that_differ_much_are_known_by_file_or_number(tmp_path):
    plan = pw.ShambleCon().board
    mirrored = "\n".join(line[::-1] for line in plan.splitlines())
    (file := tmp_path / "mirror.txt").write_text(mirrored, encoding="utf-8")
    sweep = pw.sweep(pw.ShambleCon, {"board": [plan, file]}, games=1, max_rounds=1)
    assert "board=number 1" in repr(sweep)
    assert "board=mirror.txt" in repr(sweep)
    assert sweep[file].match(0).game.board == mirrored
    assert "mirror.txt" in sweep.to_csv()
    sweep = pw.sweep(pw.ShambleCon, {"board": [plan, mirrored]}, games=1, max_rounds=1)
    assert "board=number 2" in repr(sweep)


def test_a_sweep_takes_whole_numbers_from_linspace():
    sweep = pw.sweep(Race, {"laps": np.linspace(1, 5, 3)}, games=1)
    assert sweep.frame.option_laps.tolist() == sweep.frame.rounds.tolist() == [1, 3, 5]
