"""The island's keeper: a skinned figure who faces +Z, with the clips Idle, Walk and Leap."""

from collections.abc import Callable
from math import cos, sin
from random import Random

from glb import Clip, Joint, Part, glb
from mesh import Mesh, Vec, blob, box, lathe, moved
from paint import rgb, smooth

SKIN = rgb(0xFFD0A8)
COAT = rgb(0x3C78D0)
SCARF = rgb(0xF04C40)
STRAW = rgb(0xFFD060)
LEATHER = rgb(0x60402F)
DARK = rgb(0x302838)

SIDES = (("L", 1), ("R", -1))
JOINTS = [Joint("Hips", None, Vec(0, 0.27, 0)), Joint("Chest", "Hips", Vec(0, 0.36, 0)),
          Joint("Head", "Chest", Vec(0, 0.53, 0)), Joint("Hat", "Head", Vec(0, 0.82, 0))]
for side, x in SIDES:
    JOINTS += [Joint(f"Arm.{side}", "Chest", Vec(0.135 * x, 0.48, 0)),
               Joint(f"Forearm.{side}", f"Arm.{side}", Vec(0.15 * x, 0.38, 0)),
               Joint(f"Hand.{side}", f"Forearm.{side}", Vec(0.165 * x, 0.27, 0)),
               Joint(f"Thigh.{side}", "Hips", Vec(0.06 * x, 0.27, 0)),
               Joint(f"Shin.{side}", f"Thigh.{side}", Vec(0.06 * x, 0.14, 0)),
               Joint(f"Foot.{side}", f"Shin.{side}", Vec(0.06 * x, 0.03, 0))]

Pose = tuple[float, dict[str, tuple[float, float]]]


def bend(lower: str, upper: str, y: float, reach: float) -> Callable[[Vec], dict[str, float]]:
    """Shares the points within `reach` of a height between two joints."""
    def weights(point: Vec) -> dict[str, float]:
        share = smooth(y - reach, y + reach, point.y)
        return {lower: 1 - share, upper: share}

    return weights


def body() -> Mesh:
    mesh = lathe([(0, 0.21), (0.155, 0.19), (0.125, 0.31), (0.122, 0.345), (0.115, 0.46), (0.06, 0.52)], 8,
                 DARK, COAT, LEATHER, COAT, COAT)
    mesh += lathe([(0.09, 0.47), (0.125, 0.5), (0.1, 0.55), (0, 0.55)], 8, SCARF)
    mesh += box(Vec(0.045, 0.43, 0.118), Vec(0.055, 0.14, 0.025), SCARF)
    return mesh + box(Vec(0, 0.39, -0.14), Vec(0.17, 0.17, 0.09), rgb(0xB87848))


def head() -> Mesh:
    mesh = blob(Random(1), Vec(0, 0.65, 0), Vec(0.135, 0.125, 0.128), SKIN, True, 0)
    mesh += blob(Random(2), Vec(0, 0.67, -0.035), Vec(0.14, 0.115, 0.12), rgb(0xA04C28), True, 0.04)
    mesh += box(Vec(0, 0.625, 0.128), Vec(0.03, 0.026, 0.03), rgb(0xF8A888))
    for _, x in SIDES:
        mesh += box(Vec(0.052 * x, 0.655, 0.112), Vec(0.022, 0.04, 0.02), DARK)
    hat = lathe([(0, 0.73), (0.215, 0.72), (0.125, 0.755), (0.11, 0.79), (0.065, 0.87), (0, 0.98)], 9,
                STRAW, STRAW, SCARF, STRAW, STRAW)
    return mesh + moved(hat, lambda p: p + Vec(0, 0.2 * p.z, -0.15 * (p.y - 0.73)))


def limbs(side: str, x: int) -> list[Part]:
    arm = lathe([(0, 0.29), (0.042, 0.29), (0.038, 0.35), (0.038, 0.41), (0.042, 0.48), (0, 0.51)], 6, COAT)
    arm += blob(Random(1), Vec(0, 0.27, 0), Vec(0.04, 0.04, 0.04), SKIN, False, 0)
    leg = lathe([(0.042, 0.04), (0.046, 0.11), (0.038, 0.115), (0.04, 0.17), (0.046, 0.27)], 6,
                LEATHER, LEATHER, DARK, DARK)
    leg += box(Vec(0, 0.025, 0.02), Vec(0.08, 0.05, 0.13), LEATHER)
    return [Part(moved(arm, lambda p: p + Vec(x * (0.135 + (0.48 - p.y) / 7), 0, 0)),
                 joints_of=bend(f"Forearm.{side}", f"Arm.{side}", 0.38, 0.05)),
            Part(moved(leg, lambda p: p + Vec(0.06 * x, 0, 0)),
                 joints_of=bend(f"Shin.{side}", f"Thigh.{side}", 0.14, 0.05))]


def holding_lantern(lift: float, swing: float) -> dict[str, tuple[float, float]]:
    """The hand undoes the arm's pitch, so that what it holds hangs down."""
    return {"Arm.R": (-lift, -0.6), "Forearm.R": (-0.7, 0), "Hand.R": (lift + 0.7 + swing, 0)}


def idle(phase: float) -> Pose:
    breath = sin(2 * phase)
    return 0.004 * breath, {"Chest": (0.03 * breath, 0.08 * sin(phase)), "Head": (-0.08, 0.4 * sin(phase)),
                            "Hat": (-0.3 + 0.08 * breath, 0), "Arm.L": (0.06 * breath, 0), "Forearm.L": (-0.25, 0),
                            **holding_lantern(1.25 + 0.05 * breath, 0.08 * cos(2 * phase))}


def walk(phase: float) -> Pose:
    """The left foot lands a quarter of the way through, and the right at three quarters."""
    stride = sin(phase)
    turns = {"Chest": (0.1, 0.14 * stride), "Head": (-0.1, -0.12 * stride), "Hat": (-0.45 + 0.25 * sin(2 * phase), 0),
             "Arm.L": (0.8 * stride, 0), "Forearm.L": (-0.5, 0), **holding_lantern(1.1, 0.25 * sin(2 * phase))}
    for side, x in SIDES:
        turns[f"Thigh.{side}"] = (-0.75 * x * stride, 0)
        turns[f"Shin.{side}"] = (1.1 * max(0, x * cos(phase + 0.5)), 0)
    return -0.035 * stride * stride, turns


def leap(phase: float) -> Pose:
    return 0, {"Chest": (0.1, 0), "Hat": (-0.7 + 0.1 * sin(phase), 0), "Arm.L": (-2.4, 0), "Arm.R": (0.9, 0),
               "Thigh.L": (0.5, 0), "Shin.L": (0.7, 0), "Thigh.R": (-1.1, 0), "Shin.R": (1.1, 0)}


def model() -> bytes:
    return glb(Part(body(), joints_of=bend("Hips", "Chest", 0.34, 0.1)),
               Part(head(), joints_of=bend("Head", "Hat", 0.88, 0.07)),
               *(part for side, x in SIDES for part in limbs(side, x)),
               joints=JOINTS, clips=[Clip("Idle", 4, idle), Clip("Walk", 0.5, walk), Clip("Leap", 0.3, leap)])
