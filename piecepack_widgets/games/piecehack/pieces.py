"""What the rooms hold, and how a creature fights."""

from piecepack_widgets import Outcome, Referee
from piecepack_widgets.kit.piecepack import Tile, die

from . import rulebook as book
from .state import Dungeon, HackGame

_FIGHT_DIE = die("suns", "fight")


def strength(game: HackGame, creature: Tile) -> int:
    return creature.rank + game.toughness


def enter(game: HackGame, state: Dungeon, tile: Tile, ref: Referee) -> None:
    """Let a new room take effect."""
    if tile.suit == "arms":
        state.arms += 1
        ref.say(book.ARMS_ROOM, "You find an arms coin, and hold {n}.", "arms", n=state.arms)
    elif tile.suit == "moons":
        ref.say(book.MOON_ROOM, "The room is empty.", "an empty room")
    elif tile.suit == "crowns":
        state.creature = tile
        rule = book.CROWN_ROOM if tile.rank else book.NULL_CROWN
        ref.say(rule, "A creature of strength {n} attacks.", "a creature", n=game.strength(tile))
    elif state.health < game.health:
        state.health += 1
        ref.say(book.SUN_ROOM, "You regain a sun coin, and hold {n}.", "a sun", n=state.health)
    else:
        ref.say(book.SUN_ROOM, "Your health is full, so the sun gives nothing.", "a sun")


def fight(game: HackGame, state: Dungeon, ref: Referee) -> None:
    creature = state.creature
    assert creature is not None
    roll, bonus = ref.roll(_FIGHT_DIE), state.arms * game.arms_bonus
    total, needed = roll + bonus, game.strength(creature)
    rule = book.KEEP_ARMS if bonus else book.FIGHT
    ref.say(rule, "You roll {roll}{n?, and your arms add {n}}.", roll=roll, n=bonus)
    if total >= needed:
        state.creature = None
        state.crowns += (creature.rank,)
        told = "{total} against {needed}: you beat the creature and take its crown coin."
        ref.say(book.FIGHT, told, "win the fight", total=total, needed=needed)
        if len(state.crowns) >= game.crowns_to_win:
            state.outcome = Outcome("win", (0,), book.VICTORY)
            ref.say(book.VICTORY, "You hold {n:crown coin}, and win.", n=len(state.crowns))
        return
    state.health -= 1
    told = "{total} against {needed}: you miss and lose a sun coin."
    gist = "lose a sun coin" if state.health else "lose the game"
    ref.say(book.MISS, told, gist, total=total, needed=needed)
    if not state.health:
        state.outcome = Outcome("loss", (), book.DEFEAT)
        ref.say(book.DEFEAT, "That was your last sun coin. The dungeon wins.")
