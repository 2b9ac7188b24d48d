"""The guns as their owner sees them, and as they lie in the world."""

from collections.abc import Callable
from dataclasses import dataclass, field

from . import guns
from .kit.assembly import Model, Rig, assemble, still
from .kit.paints import RUBBER, Finish, Livery, Paint, glow, patch, slots, spot
from .kit.poses import Pose, keys, loop, wave
from .kit.shapes import ROUND6, Solid, hull, spike, tube
from .kit.skeletons import Joint
from .kit.space import Point

SLEEVE, CUFF, GLOVE = Paint(0x687448), Paint(0xB8B8B0), Paint(0x8C6844, Finish.CLOTH)
HEAT = glow(0xFFFFF0)
HELD_SCALE, HELD_DENSITY = 0.6, 12
HELD = [Livery(exposure=0.8)]  # it is seen from its lit side
STOWED = Pose(root=(35, 15, 0), root_move=(-2, -1, -9))


@dataclass(frozen=True)
class Handling:
    """Frames are the game's: the last of raising, of firing, of idling and of lowering."""

    gun: Callable[[], guns.Gun]
    ends: tuple[int, int, int, int]
    shots: tuple[int, ...]  # those that show as it fires: the game has then moved on by one
    kick: float
    action: dict[int, Pose] = field(default_factory=dict)  # keys for its moving part
    at: Point = (12.5, -7.5, -9.3)  # of the grip, from the eye

    def held(self) -> Model:
        gun, (raised, fired, idled, lowered) = self.gun(), self.ends
        skeleton = [
            Joint("root", "", self.at, HELD_SCALE),
            Joint("action", "root", (0, 0, gun.bore)),
            Joint("flash", "root", (gun.length, 0, gun.bore), size=0),
        ]
        right = hand()
        left = right.turned(0, -25, -70).mirrored().at(*gun.foregrip) if gun.foregrip else Solid()
        body = {"root": gun.body + right + left, "action": gun.action, "flash": burst(gun.flame)}
        rest, recoil = Pose(), Pose(root=-5 * self.kick, root_move=(-self.kick, 0, 0.1 * self.kick))
        settled = min(self.shots[-1] + 1 + round(2 * self.kick), fired + 1)
        frames = {
            **keys({0: STOWED, raised + 1: rest}),
            **dict.fromkeys(range(raised + 1, self.shots[0]), rest),
            **keys({self.shots[-1]: recoil, settled: rest, fired + 1: rest}),
            **loop(fired + 1, idled, breathing),
            **keys({idled: rest, lowered: STOWED}),
        }
        for count, frame in enumerate(self.shots):
            frames[frame] = recoil * (1 - count % 2 / 2) + Pose(
                flash_grow=1, flash=(0, 0, 50 * count)
            )
        for frame, pose in keys(self.action).items():
            frames[frame] += pose
        return assemble(body, Rig(skeleton), frames, HELD, HELD_DENSITY, portrait=fired + 1)

    def dropped(self) -> Model:
        gun = self.gun()
        return still(gun.whole().at(5 - gun.length / 2, 0, 9).scaled(1.1, 1.3, 1.2))


def breathing(phase: float) -> Pose:
    """It only shifts, since a turn would make the vertices shiver on their grid of bytes."""
    return Pose(root_move=(0, 0.1 * wave(phase), 0.08 * wave(2 * phase)))


def burst(paint: Paint) -> Solid:
    """A muzzle flash as its owner sees it: long and short rays, white where they meet."""
    tips = (6, 0, 9.5), (5, 3.8, 5.2)
    rays = (spike(paint, (2, 0, 0), tip, 1.7).marked(spot(HEAT, (2, 0, 0), 4.2)) for tip in tips)
    return sum(rays, Solid()).around("roll", 5)


def hand() -> Solid:
    """A right one, closed about the origin, with its forearm."""
    fist = hull(
        GLOVE,
        ROUND6,
        (-5, 1.7, 1.7, -2),
        (-2, 2.9, 2.6, -1.6),
        (1.6, 2.8, 2.4, -1.6),
        (3, 2, 1.4, -1.6),
    ).marked(
        slots(None, "z", 2, x=(-0.5, 4), z=(-3.2, 0)), patch(SLEEVE, x=(-3.5, -1), z=(-3, -0.2))
    )
    thumb = tube(GLOVE, 5, (-3.4, 1, -0.4, 1.3), (-0.6, 2.5, 1.2, 1.05), (2.6, 2.2, 1.2, 0.7))
    forearm = hull(
        SLEEVE, ROUND6, (-20, 3.6, 3.4, -8.5), (-7, 3, 2.8, -3), (-4.4, 2.2, 2.1, -2)
    ).marked(patch(CUFF, x=(-8.5, -7.3)), patch(RUBBER, x=(-6, 0)))
    return fist.opened(last=False) + thumb.opened(last=False) + forearm.opened()


def _spin(first: int, last: int, step: float) -> dict[int, Pose]:
    return {frame: Pose(action=(0, 0, step * (frame - first))) for frame in range(first, last + 1)}


def _slide(first: int, back: int, last: int, distance: float) -> dict[int, Pose]:
    return {first: Pose(), back: Pose(action_move=-distance), last: Pose()}


BROKEN_OPEN = Pose(action=22, action_move=(0.5, 0, 3), root=(-8, 12, -15))
HANDLINGS = {
    "blast": Handling(
        guns.blaster, (4, 8, 52, 55), (6,), 1.5, _slide(5, 6, 8, 2), (14.5, -7, -8.2)
    ),
    "shotg": Handling(guns.shotgun, (7, 18, 36, 39), (9,), 2.2, _slide(11, 14, 17, 4)),
    "shotg2": Handling(
        guns.super_shotgun,
        (6, 17, 57, 61),
        (8,),
        3,
        {10: Pose(), 13: BROKEN_OPEN, 14: BROKEN_OPEN, 17: Pose()},
    ),
    "machn": Handling(guns.machinegun, (3, 5, 45, 49), (4, 5), 0.8, _slide(3, 4, 5, 1.5)),
    "chain": Handling(guns.chaingun, (4, 31, 61, 64), tuple(range(5, 22)), 0.6, _spin(5, 32, 24)),
    "launch": Handling(
        guns.grenade_launcher, (5, 16, 59, 64), (7,), 2, {9: Pose(), 15: Pose(action=(0, 0, 60))}
    ),
    "rocket": Handling(
        guns.rocket_launcher, (4, 12, 50, 54), (6,), 2.2, _slide(7, 9, 12, -4), (12, -8.5, -9.5)
    ),
    "hyperb": Handling(
        guns.hyperblaster, (5, 20, 49, 53), tuple(range(6, 12)), 0.6, _spin(6, 21, 30)
    ),
    "rail": Handling(guns.railgun, (3, 18, 56, 61), (5,), 3, _slide(4, 6, 18, 3)),
    "bfg": Handling(guns.bfg, (8, 32, 55, 58), (18,), 3.5, _spin(9, 33, 40), (13, -8.5, -10)),
}


def held_grenade() -> Model:
    """The pin is out at frame 5, the arm is back at 11, and the hand is empty from 12."""
    skeleton = [
        Joint("root", "", (15, -7, -6.5), HELD_SCALE),
        Joint("grenade", "root", (1, 0.5, 2.5)),
    ]
    rest, gone = Pose(), Pose(grenade_grow=-1)
    throw = keys(
        {
            0: rest,
            4: Pose(root=(-10, 25, -20), root_move=(-1, 3, 1.5)),
            6: Pose(root=(-20, 20, 0), root_move=(-1, 2, 2)),
            11: Pose(root=(-55, 0, 0), root_move=(-4, -2, 4)),
            12: gone + Pose(root=(-10, 12, 0), root_move=(4, 2, 3)),
            15: gone + STOWED,
        }
    )
    body = {"root": hand(), "grenade": guns.grenade()}
    return assemble(
        body,
        Rig(skeleton, Pose()),
        throw | loop(16, 48, breathing),
        HELD,
        HELD_DENSITY,
        portrait=16,
    )
