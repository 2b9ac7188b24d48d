"""How one entity sets off others: its `target`, `killtarget`, `message` and `delay`."""

from ..jit import inline, rule
from .report import centre_print, sound
from .slots import Named, allot, free
from .state import Channel, Entity

MAX_DEPTH = 64  # a map whose triggers fire each other in a circle would never finish


@rule
def fire_targets(source: Entity, activator: Entity) -> None:
    world = source.world
    if source.delay:
        _postpone(source, activator)
    elif world.firing_depth < MAX_DEPTH:
        world.firing_depth += 1
        _fire_now(source, activator)
        world.firing_depth -= 1


@rule
def fire_path_target(source: Entity, activator: Entity) -> None:
    if source.pathtarget:
        target, source.target = source.target, source.pathtarget
        fire_targets(source, activator)
        source.target = target


@inline
def _fire_now(source: Entity, activator: Entity) -> None:
    world = source.world
    if source.message and not activator.is_monster:
        centre_print(activator, "{subject}", source.message)
        sound(activator, source.noise or "misc/talk1.wav", Channel.AUTO)
    for victim in Named(world, source.killtarget):
        free(victim)
        if not source.in_use:
            return
    for target in Named(world, source.target):
        if target.use and target != source and not _is_own_portal(source, target):
            target.use(target, source, activator)
        if not source.in_use:
            return


@inline
def _is_own_portal(source: Entity, target: Entity) -> bool:
    """Doors open and shut their portals themselves."""
    is_door = source.classname in ("func_door", "func_door_rotating")
    return is_door and target.classname == "func_areaportal"


@inline
def _postpone(source: Entity, activator: Entity) -> None:
    proxy = allot(source.world, "DelayedUse")
    proxy.activator, proxy.message = activator, source.message
    proxy.target, proxy.killtarget = source.target, source.killtarget
    proxy.schedule(_fire_postponed, source.delay)


@rule
def _fire_postponed(proxy: Entity) -> None:
    fire_targets(proxy, proxy.activator)
    free(proxy)
