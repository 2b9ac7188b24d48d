"""What one hit does to its victim."""

from ...engine.contents import Mask
from ...engine.space import Solid
from ...jit import double, inline, rule
from ..ai import being_hurt
from ..report import effect, sound
from ..state import (
    Cause,
    Channel,
    Effect,
    Entity,
    EventKind,
    Flag,
    Hit,
    MatchFlag,
    Mode,
    MoveType,
    Quality,
    Urge,
)
from ..traces import trace_box
from .armor import absorb_with_armor, absorb_with_power_armor

KNOCKBACK, OWN_KNOCKBACK = 500, 1600  # the second is what makes rocket jumps work
MIN_MASS = 50
MIN_HEALTH = -999
FATAL = 100000
UNPUSHABLE = (MoveType.NONE, MoveType.BOUNCE, MoveType.PUSH, MoveType.STOP)


@rule
def hurt(victim: Entity, hit: Hit) -> None:
    if not victim.damageable:
        return
    damage = _adjusted_damage(victim, hit)
    knockback = 0 if Flag.NO_KNOCKBACK in victim.flags else hit.knockback
    _push(victim, hit, knockback)
    sparks = Effect.BULLET_SPARKS if Quality.BULLET in hit.quality else Effect.SPARKS
    ignored = damage if _is_protected(victim, hit, sparks) else 0
    by_power_armor = absorb_with_power_armor(victim, hit, damage - ignored)
    by_armor = absorb_with_armor(victim, hit, damage - ignored - by_power_armor, sparks)
    lost = damage - ignored - by_power_armor - by_armor
    if lost:
        effect(
            victim.world, Effect.BLOOD if victim.is_creature() else sparks, hit.point, hit.normal
        )
        _lose_health(victim, hit, lost)
        if victim.health <= 0:
            _kill(victim, hit.with_damage(lost))
            return
    if victim.is_monster:
        being_hurt.survive(victim, hit.with_damage(lost))
    elif victim.player:
        player = victim.player
        player.power_armor_lost += by_power_armor
        player.armor_lost += by_armor + ignored
        player.health_lost += lost
        player.knockback += knockback
        player.hit_point = hit.point
    elif lost and victim.pain:
        victim.pain(victim, hit.with_damage(lost))


@rule
def hurt_by_world(victim: Entity, cause: Cause, damage: int) -> None:
    world = victim.world.worldspawn
    quality = Quality.PIERCING if cause == Cause.DROWNING else Quality.PLAIN
    hurt(victim, Hit(world, world, cause, damage, victim.origin, quality=quality))


@rule
def crush(crusher: Entity, victim: Entity, damage: int) -> None:
    hurt(victim, Hit(crusher, crusher, Cause.CRUSH, damage, victim.origin, knockback=1))


@rule
def clear_space(self: Entity) -> None:
    """Kill what is in its box. Quirk: a wall, or a victim who stays solid, shields the rest."""
    hit = Hit(self, self, Cause.TELEFRAG, FATAL, self.origin, quality=Quality.UNSTOPPABLE)
    while True:
        victim = trace_box(
            self.origin, self.origin, self.box, Mask.PLAYER, self.world.nobody
        ).entity
        hurt(victim, hit)
        if victim.solid != Solid.NONE:
            return


@rule
def are_teammates(one: Entity, other: Entity) -> bool:
    """Quirk: all who are not players have the same empty team name."""
    world, mine, theirs = one.world, one.player.carried.profile, other.player.carried.profile
    if world.settings.mode == Mode.SINGLE:
        return False
    if world.has(MatchFlag.TEAMS_BY_MODEL):
        return mine.model == theirs.model
    return world.has(MatchFlag.TEAMS_BY_SKIN) and mine.skin == theirs.skin


@inline
def _adjusted_damage(victim: Entity, hit: Hit) -> int:
    world, damage = victim.world, hit.damage
    friendly = victim != hit.attacker and are_teammates(victim, hit.attacker)
    if friendly and world.has(MatchFlag.NO_FRIENDLY_FIRE):
        damage, friendly = 0, False
    world.campaign.last_cause, world.campaign.last_hit_friendly = hit.cause, friendly
    if world.skill == 0 and victim.player and not world.deathmatch:
        damage = int(damage * 0.5) or 1  # quirk: so a harmless hit does 1
    unaware = victim.is_monster and victim.health > 0 and not victim.enemy
    if unaware and hit.attacker.player and Quality.SPLASH not in hit.quality:
        damage *= 2
    strength = world.variation.monster_strength
    if strength and 0 < damage < FATAL and victim.is_monster != hit.attacker.is_monster:
        damage = max(int(0.5 + (damage / strength if victim.is_monster else damage * strength)), 1)
    return damage


@inline
def _push(victim: Entity, hit: Hit, knockback: int) -> None:
    if knockback and Quality.NO_PUSH not in hit.quality and victim.move_type not in UNPUSHABLE:
        force = OWN_KNOCKBACK if victim.player and victim == hit.attacker else KNOCKBACK
        speed = double(force) * knockback / max(victim.mass, MIN_MASS)
        victim.velocity += hit.direction.unit() * speed


@inline
def _is_protected(victim: Entity, hit: Hit, sparks: Effect) -> bool:
    world = victim.world
    if Quality.UNSTOPPABLE in hit.quality:
        return False
    is_god = Flag.GOD in victim.flags
    if is_god:
        effect(world, sparks, hit.point, hit.normal)
    invulnerable = victim.player.invulnerable_until > world.frame
    if invulnerable and victim.pain_until < world.time:
        sound(victim, "items/protect4.wav", Channel.ITEM)
        victim.pain_until = world.after(2)
    return is_god or invulnerable


@inline
def _lose_health(victim: Entity, hit: Hit, lost: int) -> None:
    """Only health that the victim still had is reported: a crusher's 100000 is no feat."""
    if victim.health > 0 and lost > 0:
        _report(EventKind.HIT, victim, hit, min(lost, victim.health))
        if lost >= victim.health:
            _report(EventKind.KILL, victim, hit, 1)
    victim.health -= lost


@inline
def _report(kind: EventKind, victim: Entity, hit: Hit, amount: int) -> None:
    event = victim.world.report(kind, victim)
    event.other, event.code, event.number = hit.attacker.slot, hit.cause, amount
    event.subject, event.object = victim.classname, hit.attacker.classname
    event.on_foe = _is_foe(victim, hit.attacker)


@inline
def _is_foe(victim: Entity, attacker: Entity) -> bool:
    if victim.player:
        is_rival = victim != attacker and not are_teammates(victim, attacker)
        return victim.world.deathmatch and is_rival
    return victim.is_monster and Urge.FRIENDLY not in victim.mind.urges


@rule
def _kill(victim: Entity, hit: Hit) -> None:
    """A corpse is killed again by every hit."""
    if victim.is_creature():
        victim.flags |= Flag.NO_KNOCKBACK
    victim.health, victim.enemy = max(victim.health, MIN_HEALTH), hit.attacker
    if victim.is_monster:
        being_hurt.succumb(victim, hit)
    if victim.die:
        victim.die(victim, hit)
