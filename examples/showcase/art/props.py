"""What stands on the island. Each has its foot at the origin and faces +Z."""

import math
from random import Random

from bake import occluded
from mesh import Mesh, Place, Vec, blob, box, lathe, moved, polygon
from paint import Color, mix, rgb, smooth

PLASTER = rgb(0xFFF3DE)
TILES = rgb(0xE8604C)
TIMBER = rgb(0x8A5A44)
STONE = rgb(0xB4AAB0)
PAINTWORK = rgb(0x2F7F95)
LAMPLIGHT = rgb(0x806030)


def pine() -> Mesh:
    mesh = lathe([(0.1, -0.2), (0.07, 0.5)], 5, TIMBER)
    for tier, color in enumerate((0x2C8468, 0x35966C, 0x48A870, 0x66BA74)):
        radius, y = 0.62 - 0.125 * tier, 0.32 + 0.38 * tier
        cone = lathe([(0, y + 0.08), (radius, y), (0, y + 0.78 - 0.04 * tier)], 7, rgb(color))
        mesh += moved(cone, Place(yaw=tier).apply)
    return occluded(mesh)


def leafy_tree(seed: int, low: Color, high: Color) -> Mesh:
    random = Random(seed)
    crown = blob(random, Vec(0, 1.2, 0), Vec(0.6, 0.56, 0.6), low)
    crown += blob(random, Vec(0.42, 0.9, 0.16), Vec(0.38, 0.34, 0.38), low)
    crown += blob(random, Vec(-0.38, 0.95, -0.1), Vec(0.36, 0.32, 0.36), low)
    crown = [[(point, mix(low, high, smooth(0.7, 1.7, point.y))) for point, _ in face] for face in crown]
    return occluded(crown + lathe([(0.14, -0.2), (0.08, 0.25), (0.06, 0.9)], 5, TIMBER))


def bush() -> Mesh:
    random = Random(2)
    return occluded(blob(random, Vec(0, 0.12, 0), Vec(0.27, 0.24, 0.27), rgb(0x5FAE58), False)
                    + blob(random, Vec(0.24, 0.06, 0.08), Vec(0.18, 0.17, 0.18), rgb(0x7CBE58), False))


def rock() -> Mesh:
    random = Random(4)
    return occluded(blob(random, Vec(0, 0.08, 0), Vec(0.34, 0.28, 0.27), STONE, False, 0.2)
                    + blob(random, Vec(0.3, 0.02, 0.17), Vec(0.16, 0.13, 0.15), STONE, False, 0.2))


def sheep() -> Mesh:
    face = rgb(0x4A4050)
    mesh = blob(Random(1), Vec(0, 0.21, 0), Vec(0.15, 0.13, 0.2), rgb(0xFFFCF2))
    mesh += box(Vec(0, 0.24, 0.22), Vec(0.09, 0.1, 0.12), face)
    for x, z in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        mesh += box(Vec(x * 0.07, 0.04, z * 0.1), Vec(0.035, 0.18, 0.035), face)
    return mesh


def fence() -> Mesh:
    mesh = box(Vec(0, 0.12, 0), Vec(0.06, 0.44, 0.06), PLASTER)
    for y in (0.25, 0.12):
        mesh += box(Vec(0, y, 0), Vec(0.56, 0.04, 0.025), PLASTER)
    return mesh


def wheat() -> Mesh:
    tuft = lathe([(0.06, -0.05), (0.12, 0.2), (0, 0.36)], 4, PLASTER)
    return [[(point, mix(rgb(0xC98A34), rgb(0xFFDF78), point.y / 0.3)) for point, _ in face] for face in tuft]


def windmill() -> Mesh:
    mesh = lathe([(1.0, -0.5), (0.94, 0.35), (0.86, 0.38), (0.8, 0.9), (0.74, 1.3), (0.66, 2), (0.58, 2.6)], 8,
                 STONE, STONE, PLASTER, PLASTER, PLASTER, PLASTER)
    mesh += lathe([(0.74, 1.02), (1.04, 1.16), (1.04, 1.22), (0.7, 1.22)], 8, TIMBER, TIMBER, rgb(0xC89868))
    mesh += lathe([(1.0, 1.44), (1.03, 1.44), (1.03, 1.49), (1.0, 1.49), (1.0, 1.44)], 8, TIMBER)
    mesh += lathe([(0.5, 2.58), (0.76, 2.52), (0.66, 2.95), (0.38, 3.3), (0.04, 3.52), (0, 3.85)], 8,
                  TIMBER, TILES, TILES, TILES, TIMBER)
    mesh += box(Vec(0, 2.8, 0.75), Vec(0.16, 0.16, 0.8), TIMBER) + box(Vec(0, 0.3, 0.8), Vec(0.36, 0.9, 0.2), PAINTWORK)
    for side in range(8):
        post = box(Vec(0, 1.34, 1.01), Vec(0.04, 0.26, 0.04), TIMBER)
        mesh += moved(post, Place(yaw=(side + 0.5) * math.tau / 8).apply)
        if side % 2 == 0:
            mesh += moved(box(Vec(0, 1.92, 0.6), Vec(0.2, 0.3, 0.1), PAINTWORK), Place(yaw=side * math.tau / 8).apply)
    return occluded(mesh)


def windmill_windows() -> Mesh:
    pane = box(Vec(0, 1.92, 0.61), Vec(0.13, 0.23, 0.1), LAMPLIGHT)
    return [face for side in range(4) for face in moved(pane, Place(yaw=side * math.tau / 4).apply)]


def sails() -> Mesh:
    """About the hub, in the XY plane."""
    arm = box(Vec(0, 1.02, 0), Vec(0.07, 2.04, 0.06), TIMBER)
    arm += box(Vec(0.26, 1.24, -0.02), Vec(0.48, 1.5, 0.012), PLASTER)
    arm += box(Vec(0.5, 1.24, 0), Vec(0.025, 1.54, 0.03), TIMBER)
    for rung in range(6):
        arm += box(Vec(0.22, 0.48 + 0.304 * rung, 0), Vec(0.58, 0.025, 0.03), TIMBER)
    mesh = box(Vec(0, 0, 0.02), Vec(0.22, 0.22, 0.16), TILES)
    for _ in range(4):
        arm = moved(arm, lambda p: Vec(-p.y, p.x, p.z))
        mesh += arm
    return mesh


def cottage() -> Mesh:
    mesh = box(Vec(0, -0.05, 0), Vec(1.78, 0.4, 1.28), STONE) + box(Vec(0, 0.5, 0), Vec(1.7, 0.8, 1.2), PLASTER)
    for yaw in (0, math.pi):
        half = polygon([Vec(0.85, 0.9, 0.6), Vec(0.85, 0.9, -0.6), Vec(0.85, 1.5, 0)], PLASTER)
        half += box(Vec(0.85, 0.62, 0), Vec(0.05, 0.3, 0.34), PAINTWORK)
        for row in range(4):
            course = box(Vec(0, 0, 0.1 + 0.2 * row), Vec(2, 0.09, 0.23), mix(TILES, rgb(0xF88458), row % 2 * 0.6))
            half += moved(course, lambda p: Vec(p.x, 1.56 + p.y - p.z * 0.8 - row * 0.035, p.z))
        for x in (-0.52, 0.52):
            half += box(Vec(x, 0.54, 0.6), Vec(0.28, 0.26, 0.05), PAINTWORK)
            half += box(Vec(x, 0.39, 0.63), Vec(0.36, 0.05, 0.1), TIMBER)
        mesh += moved(half, Place(yaw=yaw).apply)
    mesh += box(Vec(0, 0.36, 0.62), Vec(0.32, 0.62, 0.08), TIMBER)
    mesh += box(Vec(0.5, 1.55, -0.2), Vec(0.24, 0.7, 0.24), STONE)
    return occluded(mesh)


def cottage_windows() -> Mesh:
    half = box(Vec(0.86, 0.62, 0), Vec(0.05, 0.23, 0.27), LAMPLIGHT)
    for x in (-0.58, -0.46, 0.46, 0.58):
        half += box(Vec(x, 0.54, 0.61), Vec(0.1, 0.2, 0.05), LAMPLIGHT)
    return half + moved(half, Place(yaw=math.pi).apply)


def lantern() -> tuple[Mesh, Mesh, Mesh]:
    """Its frame, panes and flame, about the flame. It hangs from 0.13 above that."""
    brass = rgb(0xE8B058)
    frame = lathe([(0, -0.075), (0.058, -0.075), (0.05, -0.055), (0, -0.055)], 6, brass)
    frame += lathe([(0, 0.045), (0.068, 0.045), (0.012, 0.09), (0.008, 0.135), (0, 0.135)], 6, brass)
    panes = lathe([(0.044, -0.055), (0.056, 0.045)], 6, rgb(0xFFE0A0, 0.45))
    return frame, panes, lathe([(0, -0.05), (0.026, -0.02), (0, 0.04)], 5, PLASTER)


def post() -> Mesh:
    """To hang a lantern from."""
    return box(Vec(0, 0.45, 0), Vec(0.06, 1.2, 0.06), TIMBER) + box(Vec(0.1, 0.98, 0), Vec(0.34, 0.04, 0.04), TIMBER)


def campfire() -> Mesh:
    random = Random(5)
    mesh: Mesh = []
    for i in range(10):
        stone = blob(random, Vec(0, 0.03, 0.32), Vec(0.1, 0.075, 0.075), rgb(0x8C8490), False, 0.2)
        mesh += moved(stone, Place(yaw=i * math.tau / 10).apply)
    stick = lathe([(0.04, 0), (0.03, 0.22), (0, 0.23)], 5, rgb(0x4A3028))
    for i in range(5):
        mesh += moved(moved(stick, lambda p: p + Vec(0, 0, 0.2 - 0.75 * p.y)), Place(yaw=i * math.tau / 5).apply)
    log = lathe([(0, -0.36), (0.09, -0.36), (0.09, 0.36), (0, 0.36)], 7, rgb(0xE0B880), TIMBER)
    for yaw in (0.5, 1.8):
        mesh += moved(moved(log, lambda p: Vec(-p.y, p.x + 0.07, p.z - 0.72)), Place(yaw=yaw).apply)
    return mesh


def embers() -> Mesh:
    return blob(Random(3), Vec(), Vec(0.19, 0.06, 0.19), rgb(0x401008), False, 0.2)


def bridge() -> Mesh:
    mesh: Mesh = []
    for plank in range(-4, 5):
        mesh += box(Vec(plank * 0.15, 0, 0), Vec(0.135, 0.05, 0.55), mix(rgb(0xC89868), TIMBER, plank % 2 * 0.3))
        for z in (-0.26, 0.26):
            mesh += box(Vec(plank * 0.15, 0.26, z), Vec(0.15, 0.04, 0.04), TILES)
            if plank % 2 == 0:
                mesh += box(Vec(plank * 0.15, 0.1, z), Vec(0.04, 0.3, 0.04), TILES)
    return moved(mesh, lambda p: p + Vec(0, 0.2 - 0.45 * p.x * p.x, 0))


def cloud() -> Mesh:
    random = Random(6)
    mesh: Mesh = []
    puffs = (0, 0, 1), (1.05, 0.15, 0.74), (-1.05, -0.1, 0.68), (1.8, 0, 0.44), (-1.72, 0.1, 0.4), (-0.3, 0.75, 0.58)
    for x, z, size in puffs:
        mesh += blob(random, Vec(x, size * 0.3, z), Vec(size, size * 0.85, size), PLASTER, True, 0.05)
    mesh = moved(mesh, lambda p: Vec(p.x, max(p.y, p.y * 0.25), p.z))
    return [[(point, mix(rgb(0xE8C0D8), rgb(0xFAEEF0), point.y + 0.1)) for point, _ in face] for face in mesh]
