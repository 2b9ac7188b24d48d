"""The skeleton of whatever stands on two legs, and the ways in which it moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .assembly import Rig
from .poses import Frames, Pose, firing, holding, keys, loop, spread, tread, wave
from .skeletons import ROOT, Channels, Joint, Limb, posed
from .space import Point, placed, rotation, unit

FALL_FRAMES = 13  # so that a kill is soon plain to see
# Hands are placed from their shoulders, in lengths of the arm.
AT_EASE = Pose(left_arm=(0.2, 0.2, -0.85), right_arm=(0.2, -0.2, -0.85))
ON_GUARD = Pose(left_arm=(0.5, 0.16, -0.58), right_arm=(0.5, -0.16, -0.58))
PORT_ARMS = Pose(
    right_arm=(0.3, 0.2, -0.62),
    right_arm_turn=(8, 32, 0),
    left_arm=(0.4, 0, -0.6),
    left_arm_grip=1,
    chest=(0, -14, 0),
    head=(0, 14, 0),
)
FLUNG = Pose(left_arm=(0.35, 0.7, 0.2), right_arm=(0.2, -0.75, 0), right_arm_turn=(-50, -50, 0))
SPRAWLED = Pose(
    left_arm=(-0.1, 0.75, 0.45),
    right_arm=(-0.05, -0.65, -0.6),
    right_arm_turn=(70, -90, 0),
    left_leg=(0, 0.22, 0.03),
    right_leg=(0, -0.12, 0.2),
    right_leg_bend=(0, -2, 0),
    left_leg_turn=(35, 35, 0),
    right_leg_turn=(35, -50, 0),
    head=(0, 45, 0),
    grounded=1,
)


@dataclass(frozen=True)
class Biped:
    """The bones are `hips`, `chest`, `head`, the four limbs, and a flash at each gun's muzzle."""

    leg: float
    hip: float  # half the width
    torso: float  # from the hips up to the shoulders
    shoulder: float  # half the width
    arm: float
    neck: Point  # from the hips
    stance: Pose
    floor: float = -24
    ankle: float = 3.5
    knees: int = 1  # -1 for those that bend backward
    straightness: float = 0.95  # of the legs
    barrels: tuple[float, float] = (0, 0)  # left and right: how far the muzzle is from the elbow
    rifle: Point | None = None  # or from the right hand, of a gun that is held
    extras: tuple[Joint | Limb, ...] = ()

    @cached_property
    def rig(self) -> Rig:
        ankles, grip = self.floor + self.ankle, ("right_arm_end", (7, 0.5, 0))
        skeleton: list[Joint | Limb] = [
            ROOT,
            Joint("hips", "root", (0, 0, ankles + self.leg * self.straightness)),
            Joint("chest", "hips"),
            Joint("head", "chest", self.neck),
        ]
        for side, y, barrel in (("right", -1, self.barrels[1]), ("left", 1, self.barrels[0])):
            hip, home = (0, y * self.hip, 0), (0, y * self.hip * 1.6, ankles)
            shoulder, holds = (0, y * self.shoulder, self.torso), grip if y > 0 else None
            skeleton += [
                Limb(f"{side}_leg", "hips", hip, self.leg, (self.knees, y * 0.2, 0), home),
                Limb(f"{side}_arm", "chest", shoulder, self.arm, (-1, y * 0.5, -0.6), grip=holds),
                Joint(f"{side}_flash", f"{side}_arm_end", self.rifle, size=0)
                if self.rifle
                else Joint(f"{side}_flash", f"{side}_arm_lower", (0, 0, -barrel), size=0),
            ]
        return Rig([*skeleton, *self.extras], self.rest, self.floor)

    @cached_property
    def rest(self) -> Pose:
        feet = Pose(
            left_leg=0.12, right_leg=-0.12, left_leg_turn=(0, 8, 0), right_leg_turn=(0, -18, 0)
        )
        return self.stance + feet

    def lowered(self, share: float, ahead: float = 0) -> Pose:
        """The hips, moved by shares of the leg."""
        return Pose(hips_move=(ahead * self.leg, 0, -share * self.leg))

    @cached_property
    def crouched(self) -> Pose:
        feet = Pose(left_leg=0.15, right_leg=-0.15, right_leg_turn=30)
        return self.rest + self.lowered(0.6, -0.1) + feet + Pose(chest=42, head=-32)

    def aiming(
        self, side: str, muzzle: Point, pose: Pose | None = None, yaw: float = 0, pitch: float = 0
    ) -> Pose:
        """With a gun in line with `muzzle`, which is ahead, to the right and up as in the game."""
        turn = 14 if side == "right" and not self.rifle else -14
        pose = (pose or self.rest) + Pose(chest=(0, turn + yaw / 2, 0), head=(0, yaw / 2 - turn, 0))
        chest = posed(self.rig.skeleton[:3], Channels([pose]))["chest"][0]
        y, axes = (1 if side == "left" else -1), rotation((pitch, yaw, 0))
        shoulder = placed(np.array([(0, y * self.shoulder, self.torso)]), chest)[0]
        way = np.multiply(muzzle, (1, -1, 1)) - shoulder
        if self.rifle:
            hand = (way - axes @ self.rifle) / self.arm
            hand[0] = max(hand[0], 0.3)
            return pose | Pose(right_arm=_point(hand), right_arm_turn=(pitch, yaw, 0))
        _, aside, up = np.clip(way @ axes / (self.arm / 2), -0.95, 0.95)
        ahead = max(1 - aside**2 - up**2, 0.04) ** 0.5
        elbow = axes @ unit(np.array([ahead, aside, up - 0.05]))
        bend = elbow - axes[:, 0] * 0.999
        return pose | Pose(
            **{
                f"{side}_arm": _point((elbow + axes[:, 0]) / 2),
                f"{side}_arm_bend": _point(3 * unit(bend) - (-1, y * 0.5, -0.6)),
            }
        )

    def shot(self, side: str) -> Pose:
        """The flash and the kick, to add to an aim."""
        return Pose(chest=-4, **{f"{side}_flash_grow": 1, f"{side}_arm": -0.03})

    def fire(
        self,
        first: int,
        last: int,
        side: str,
        muzzle: Point,
        shots: Sequence[int],
        pose: Pose | None = None,
    ) -> Frames:
        start, end = max(shots[0] - 2, min(first + 1, shots[0])), (shots[-1] + last) // 2
        aim = holding(self.rest, self.aiming(side, muzzle, pose), first, start, end, last)
        return firing(aim, self.shot(side), shots)

    def strike(
        self, first: int, last: int, *blows: tuple[str, int], overhead: bool = False
    ) -> Frames:
        """Each blow is a side, and the frame at which it lands."""
        poses = {first: self.rest, last: self.rest}
        for side, frame in blows:
            drawn, landed = self._swing(side, overhead)
            poses |= {max(frame - 2, first): drawn, frame: landed}
        return keys(poses)

    def stand(self, first: int, last: int, pose: Pose | None = None) -> Frames:
        breaths = max(round((last - first) / 20), 1)

        def motion(phase: float) -> Pose:
            breath = wave(phase * breaths) * min((last - first) / 15, 1)
            sway = Pose(
                chest=(1.5 * breath, 0, 0),
                head=(-breath, min((last - first) / 3, 18) * wave(phase), 0),
            )
            return (pose or self.rest) + sway + self.lowered(0.012 * (1 + breath))

        return loop(first, last, motion)

    def look_about(self, first: int, last: int) -> Frames:
        rest, turn = self.rest, Pose(chest=(0, 20, 0), head=(-5, 40, 0))
        left, right = rest + turn, rest + turn * -1
        return spread(first, last, {0: rest, 0.2: left, 0.4: left, 0.6: right, 0.8: right, 1: rest})

    def walk(self, first: int, last: int, distance: float, pose: Pose | None = None) -> Frames:
        """Two steps that cover `distance`. If that is fast, it runs."""
        runs = distance / (last + 1 - first) > 0.36 * self.leg
        planted, lift = (0.4, 0.42) if runs else (0.55, 0.2)
        reach = min(distance * planted / 2 / self.leg, 0.55 if runs else 0.45)
        base = (pose or self.stance) + Pose(chest=14 if runs else 4, head=-10 if runs else -3)
        swing = 0 if self.rifle else 0.3 if runs else 0.2

        def motion(phase: float) -> Pose:
            left, right = (tread(phase + lag, reach, lift, planted) for lag in (0, 0.5))
            stride, bounce = wave(phase + 0.25), wave(2 * phase + (0 if runs else 0.2))
            return (
                base
                + self.lowered(0.3 * reach**2 + 0.03 * bounce)
                + Pose(
                    left_leg=left,
                    right_leg=right,
                    left_leg_turn=120 * left[2] * (0.5 - left[0]),
                    right_leg_turn=120 * right[2] * (0.5 - right[0]),
                    hips=(0, -8 * stride, 2 * wave(phase)),
                    chest=(0, 15 * stride, -3 * wave(phase)),
                    head=(0, -7 * stride, 0),
                    left_arm=-swing * stride,
                    right_arm=swing * stride,
                )
            )

        return loop(first, last, motion)

    def struck(self, twist: int = 1, pose: Pose | None = None) -> Pose:
        arms = Pose(
            left_arm=(0, 0.4, 0.45), right_arm=(0, -0.3, 0.25), right_arm_turn=(-35, -20, 0)
        )
        trunk = Pose(chest=(-24, 22 * twist, 8 * twist), head=(-22, 15 * twist, 0))
        reeling = (pose or self.rest) + self.lowered(0.06, -0.14) + arms + trunk
        return reeling | Pose(left_arm_grip=0)

    def flinch(self, first: int, last: int, twist: int = 1, pose: Pose | None = None) -> Frames:
        """Knocked back, and if there is time, doubled over."""
        rest, struck = pose or self.rest, self.struck(twist, pose)
        poses = {0: struck * 0.7 + rest * 0.3, 0.25: struck, 1: rest}
        if last - first > 8:
            bent = rest + self.lowered(0.28, -0.1) + Pose(chest=(38, -12 * twist, 0), head=15)
            poses |= {0.12: struck, 0.45: bent, 0.7: bent + Pose(head=(-20, 25, 0))}
        return spread(first, last, poses)

    def duck(self, first: int, last: int) -> Frames:
        low, half = self.crouched, (self.crouched + self.rest) * 0.5
        return spread(first, last, {0: half, 0.2: low, 0.7: low, 1: half * 0.5 + self.rest * 0.5})

    def lying(self, way: int = -1) -> Pose:
        """On its face (1) or its back (-1)."""
        return SPRAWLED + Pose(root=(88 * way, 0, 0), root_move=0.1 * way * self.leg)

    def fall(self, first: int, last: int, way: int = -1, twist: int = 1) -> Frames:
        """It reels, sags, and is down on its face (1) or its back (-1) within `FALL_FRAMES`."""
        reeling = (
            FLUNG
            + self.lowered(0.05, -0.15)
            + Pose(chest=(-28, 20 * twist, 0), head=-30, left_leg=0.2, right_leg=-0.25)
        )
        kneeling = (
            AT_EASE
            + self.lowered(0.48)
            + Pose(
                chest=(18, -15 * twist, 0),
                head=30,
                left_leg=-0.4,
                right_leg=-0.45,
                left_leg_turn=70,
                right_leg_turn=70,
                right_arm_turn=50,
            )
        )
        down = self.lying(way) + Pose(root=(0, 18 * twist, 0))
        tipping = (down + (kneeling if way > 0 else reeling)) * 0.5 | Pose(grounded=0.8)
        bounce = down + Pose(chest=-7 * way, head=-14 * way, left_leg=-0.15 * way)
        end = min(last, first + FALL_FRAMES)
        sag = (
            {0.4: kneeling, 0.5: kneeling + Pose(chest=8)}
            if way > 0
            else {0.4: reeling + self.lowered(0.22, -0.1)}
        )
        poses = {
            0: (reeling + self.rest) * 0.5,
            0.15: reeling,
            **sag,
            0.66: tipping,
            0.78: down,
            0.88: bounce,
            1: down,
        }
        return spread(first, end, poses) | dict.fromkeys(range(end, last + 1), down)

    def _swing(self, side: str, overhead: bool) -> tuple[Pose, Pose]:
        """A blow with one arm: drawn back, and landed."""
        y, arm = (1 if side == "left" else -1), f"{side}_arm"
        back = (-0.1, 0.3 * y, 0.8) if overhead else (-0.25, 0.5 * y, -0.15)
        drawn = self.rest + Pose(chest=(-12, 35 * y, 0), head=(8, -30 * y, 0))
        landed = (
            self.rest
            + self.lowered(0.14, 0.2)
            + Pose(chest=(22, -35 * y, 0), head=(-16, 30 * y, 0))
        )
        hit = (0.92, -0.2 * y, -0.3 if overhead else 0)
        return drawn | Pose(**{arm: back}), landed | Pose(**{arm: hit})


def _point(vector: np.ndarray) -> Point:
    x, y, z = vector.tolist()
    return x, y, z
