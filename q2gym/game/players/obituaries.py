"""What is said of a dead player, and who scores."""

from ...jit import Record, Value, inline, rule
from ..state import Cause, Entity, EventKind, Gender, Mode


class Line(Value):
    cause: Cause
    text: str


class Lines(Record):
    lines: tuple[Line, ...]
    otherwise: str = ""

    @inline
    def about(self, cause: Cause) -> str:
        for line in self.lines:
            if line.cause == cause:
                return line.text
        return self.otherwise


def _lines(texts: dict[Cause, str], ending: str = "", otherwise: str = "") -> Lines:
    lines = tuple(Line(cause, f"{{subject}} {text}{ending}") for cause, text in texts.items())
    return Lines(lines, otherwise and f"{{subject}} {otherwise}{ending}")


def _own_doing(its: str, itself: str) -> Lines:
    texts = {
        Cause.HELD_GRENADE: "tried to put the pin back in",
        Cause.GRENADE_SPLASH: f"tripped on {its} own grenade",
        Cause.HAND_GRENADE_SPLASH: f"tripped on {its} own grenade",
        Cause.ROCKET_SPLASH: f"blew {itself} up",
        Cause.BFG_BLAST: "should have used a smaller gun",
    }
    return _lines(texts, ".", otherwise=f"killed {itself}")


BY_ITSELF = _own_doing("its", "itself")
BY_HIMSELF = _own_doing("his", "himself")
BY_HERSELF = _own_doing("her", "herself")
BY_SURROUNDINGS = _lines(
    {
        Cause.DROWNING: "sank like a rock",
        Cause.SLIME: "melted",
        Cause.LAVA: "does a back flip into the lava",
        Cause.CRUSH: "was squished",
        Cause.FALLING: "cratered",
        Cause.EXPLOSIVE: "blew up",
        Cause.BARREL: "blew up",
        Cause.EXIT: "found a way out",
        Cause.TARGET_LASER: "saw the light",
        Cause.BOMB: "was in the wrong place",
        Cause.TARGET_SPLASH: "was in the wrong place",
        Cause.TRIGGER_HURT: "was in the wrong place",
    },
    ending=".",
)
BY_ANOTHER = _lines(
    {
        Cause.BLASTER: "was blasted by {object}",
        Cause.SHOTGUN: "was gunned down by {object}",
        Cause.SUPER_SHOTGUN: "was blown away by {object}'s super shotgun",
        Cause.MACHINEGUN: "was machinegunned by {object}",
        Cause.CHAINGUN: "was cut in half by {object}'s chaingun",
        Cause.GRENADE: "was popped by {object}'s grenade",
        Cause.GRENADE_SPLASH: "was shredded by {object}'s shrapnel",
        Cause.ROCKET: "ate {object}'s rocket",
        Cause.ROCKET_SPLASH: "almost dodged {object}'s rocket",
        Cause.HYPERBLASTER: "was melted by {object}'s hyperblaster",
        Cause.RAILGUN: "was railed by {object}",
        Cause.BFG_LASER: "saw the pretty lights from {object}'s BFG",
        Cause.BFG_BLAST: "was disintegrated by {object}'s BFG blast",
        Cause.BFG_FLASH: "couldn't hide from {object}'s BFG",
        Cause.HAND_GRENADE: "caught {object}'s handgrenade",
        Cause.HAND_GRENADE_SPLASH: "didn't see {object}'s handgrenade",
        Cause.TELEFRAG: "tried to invade {object}'s personal space",
        Cause.HELD_GRENADE: "feels {object}'s pain",
    }
)
PLAIN = "{subject} died."


@rule
def announce_death(self: Entity, attacker: Entity) -> None:
    world, profile = self.world, self.player.carried.profile
    text, scorer, points = PLAIN, self, -1
    if world.settings.mode != Mode.SINGLE:
        cause = world.campaign.last_cause
        own = _own_lines(profile.gender) if attacker == self else BY_SURROUNDINGS
        self.enemy = attacker
        if own.about(cause):
            text, self.enemy = own.about(cause), world.nobody
        elif attacker.player and BY_ANOTHER.about(cause):
            text, scorer = BY_ANOTHER.about(cause), attacker
            points = -1 if world.campaign.last_hit_friendly else 1
    if world.deathmatch:
        scorer.player.score += points
    event = world.report(EventKind.OBITUARY, self)
    event.text, event.other = text, attacker.slot
    event.subject, event.object = profile.name, attacker.player.carried.profile.name


@inline
def _own_lines(gender: Gender) -> Lines:
    return (
        BY_HIMSELF
        if gender == Gender.MALE
        else BY_HERSELF
        if gender == Gender.FEMALE
        else BY_ITSELF
    )
