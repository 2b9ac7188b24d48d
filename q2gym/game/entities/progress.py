"""Targets that mark a player's progress: secrets, goals, help, exits, and bits for other levels."""

from ...engine.geometry import Vec3
from ...jit import rule
from ..classes import entity_class
from ..combat.damage import hurt
from ..ending import end_level
from ..firing import fire_targets
from ..report import sound, tell
from ..slots import free
from ..state import Cause, Channel, Entity, EventKind, Hit, MatchFlag, Mode

FIRST_HELP = 1
UNIT_BITS = 0xFF
SILENT_SECRET = Vec3(280, -2048, -624)  # in the retail map mine3


@entity_class("target_secret", "target_goal")
def achievement(self: Entity) -> None:
    """noise (misc/secret.wav)."""
    world = self.world
    if world.deathmatch:
        free(self)
        return
    tally = world.secrets if self.classname == "target_secret" else world.goals
    tally.total += 1
    self.noise, self.hidden, self.use = world.keys.noise or "misc/secret.wav", True, _achieve
    if world.map_name == "mine3" and self.origin == SILENT_SECRET:
        self.message = "You have found a secret area."


@rule
def _achieve(self: Entity, user: Entity, activator: Entity) -> None:
    world, is_secret = self.world, self.classname == "target_secret"
    sound(self, self.noise, Channel.VOICE)
    tally = world.secrets if is_secret else world.goals
    tally.found += 1
    world.report(EventKind.SECRET if is_secret else EventKind.GOAL, activator)
    if not is_secret and tally.found == tally.total:
        world.music = 0
    fire_targets(self, activator)
    free(self)


@entity_class("target_help")
def help_text(self: Entity) -> None:
    """Its `message` goes on the help screen."""
    if self.world.deathmatch or not self.message:
        free(self)
    else:
        self.use = _update_help


@rule
def _update_help(self: Entity, user: Entity, activator: Entity) -> None:
    campaign = self.world.campaign
    if self.has(FIRST_HELP):
        campaign.first_help = self.message
    else:
        campaign.second_help = self.message
    campaign.help_count += 1


@entity_class("target_changelevel")
def level_exit(self: Entity) -> None:
    """`map` is `[*]name[$entry][+next]`, where * starts a new unit."""
    if not self.map:
        free(self)
        return
    if self.world.map_name == "fact1" and self.map == "fact3":
        self.map = "fact3$secret1"
    self.hidden, self.use = True, _leave


@rule
def _leave(self: Entity, user: Entity, activator: Entity) -> None:
    world = self.world
    if world.ended_at or (world.settings.mode == Mode.SINGLE and world.entities[1].health <= 0):
        return
    if world.deathmatch and not world.has(MatchFlag.ALLOW_EXIT) and user != world.worldspawn:
        # Quirk: the user is normally a trigger, which does not mind.
        hurt(user, Hit(self, self, Cause.EXIT, 10 * user.max_health, user.origin, knockback=1000))
        return
    if world.deathmatch and activator.player:
        tell(world.worldspawn, "{subject} exited the level.", activator.player.carried.profile.name)
    if self.starts_unit:
        world.campaign.triggers &= ~UNIT_BITS
    world.report(EventKind.EXIT, activator).text = self.map
    end_level(self)


@entity_class("target_crosslevel_trigger")
def crosslevel_trigger(self: Entity) -> None:
    """When used, it sets its spawnflags among the campaign's bits."""
    self.hidden, self.use = True, _set_bits


@rule
def _set_bits(self: Entity, user: Entity, activator: Entity) -> None:
    self.world.campaign.triggers |= self.spawnflags
    free(self)


@entity_class("target_crosslevel_target")
def crosslevel_target(self: Entity) -> None:
    """It fires if all its spawnflags are set, `delay` (1) after each arrival in the level."""
    self.hidden, self.delay = True, self.delay or 1
    self.schedule(_check_bits, self.delay)


@rule
def _check_bits(self: Entity) -> None:
    if self.spawnflags == self.spawnflags & self.world.campaign.triggers & UNIT_BITS:
        fire_targets(self, self)  # quirk: which waits for the delay again
        free(self)
