"""What happened to a player in a step, counted from the world's events."""

from ..game.state import MAX_EVENTS, Entity, Event, EventKind, Flash, Trait
from ..jit import Struct, inline, rule


class Counts(Struct):
    step: int
    kill: int  # foes that it killed
    damage_dealt: int  # health that living foes lost to it
    damage_taken: int  # health that it lost, to anything
    death: int
    pickup: int  # items other than keys
    key: int
    secret: int
    objective: int
    shot: int  # times that it fired
    hit: int  # frames in which it hurt a foe
    frag: int  # its score's growth, which in deathmatch a suicide or a team kill takes back
    progress: int  # map units gained toward its goal, if they are measured
    exit: int  # this and the next are left to whoever knows what counts
    success: int


@rule
def count_step(player: Entity, counts: Counts) -> None:
    """Add the latest step."""
    world, damage_before = player.world, counts.damage_dealt
    counts.step += 1
    for number in range(max(world.first_event, world.event_count - MAX_EVENTS), world.last_event):
        event = world.events[number % MAX_EVENTS]
        if event.kind in (EventKind.HIT, EventKind.KILL):
            _count_hit(player, event, counts)
        elif event.kind == EventKind.PICKUP and event.slot == player.slot:
            is_key = Trait.KEY in world.item(event.code).traits
            counts.key += is_key
            counts.pickup += not is_key
        elif event.kind == EventKind.PLAYER_FLASH:
            counts.shot += event.slot == player.slot and event.code not in (
                Flash.LOGIN,
                Flash.LOGOUT,
            )
        elif event.slot == player.slot or world.settings.player_count == 1:
            counts.secret += event.kind == EventKind.SECRET
            counts.objective += event.kind == EventKind.GOAL
    counts.hit += counts.damage_dealt > damage_before


@inline
def _count_hit(player: Entity, event: Event, counts: Counts) -> None:
    is_kill = event.kind == EventKind.KILL
    if event.slot == player.slot:
        counts.death += is_kill
        counts.damage_taken += 0 if is_kill else event.number
    elif event.other == player.slot and event.on_foe:
        counts.kill += is_kill
        counts.damage_dealt += 0 if is_kill else event.number
