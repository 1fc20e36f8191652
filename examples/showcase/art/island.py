"""The 3D scene's models and images. assets/levels/island.level says where the props stand."""

import math
from random import Random

import garden
import keeper
import props
from bake import occluded
from glb import Motion, Part, glb
from mesh import Mesh, Place, Vec, blob, center_of, loft, moved, polygon
from paint import Color, Picture, Point, curve, ellipse, glow, mix, ramp, rgb, smooth, stroke

MILL = Vec(-1.9, 1.1, -1.3)
CAMP = (-0.8, 4.4)
POND = (1.5, 1.3)
STREAM = curve(POND, (1.5, 3.4), (2.9, 5.9), 16)
PATHS = [curve((-1.9, -0.5), (-1.7, 1.0), (-0.4, 0.3)) + curve((-0.4, 0.3), (1.4, -0.9), (2.0, -1.3))[1:],
         curve((-1.3, 0.45), (-0.6, 3.9), (1.9, 3.6)) + curve((1.9, 3.6), (4.3, 2.9), (3.6, 0.2))[1:]
         + curve((3.6, 0.2), (3.2, -0.9), (1.9, -1.1))[1:]]
FIELD = Place(Vec(-2.9, 0, 2.7), 0.35)

SIDES = 44
REACH = 7.0  # From the middle of the ground's texture to its edge.
TEXELS = 640
GRASS = rgb(0x8CC653)


def radius_at(angle: float) -> float:
    return 5.8 + 0.4 * math.sin(2 * angle + 2.2) + 0.28 * math.sin(3 * angle + 1) + 0.16 * math.sin(7 * angle)


def height_at(x: float, z: float) -> float:
    return MILL.y * smooth(3.6, 0.9, math.hypot(x - MILL.x, z - MILL.z))


def ground_normal(point: Vec) -> Vec:
    x, z, step = point.x, point.z, 0.01
    return Vec(height_at(x, z) - height_at(x + step, z), step, height_at(x, z) - height_at(x, z + step)).unit()


def on_ground(x: float, z: float) -> Vec:
    return Vec(x, height_at(x, z), z)


def outline(random: Random, scale: float, y: float, roughness: float = 0, sides: int = SIDES) -> list[Vec]:
    points = []
    for i in range(sides):
        angle = (i + random.uniform(-2, 2) * roughness) * math.tau / sides
        radius = radius_at(angle) * scale * (1 + random.uniform(-0.55, 0.55) * roughness)
        height = y + random.uniform(-1.6, 1.6) * roughness
        points.append(Vec(radius * math.sin(angle), height, radius * math.cos(angle)))
    return points


def ground() -> Mesh:
    random = Random(1)
    rings = [outline(random, step / 11, 0, 0.06 if step < 11 else 0) for step in range(11, -1, -1)]
    return loft([[on_ground(point.x, point.z) for point in ring] for ring in rings], [rgb(0xFFFFFF)])


def shore() -> Mesh:
    """A wall that is never drawn, to keep walkers from the edge."""
    return loft([outline(Random(0), 0.97, y) for y in (-0.2, 1)], [GRASS])


def cliff(seed: int, sides: int) -> Mesh:
    """The turf's edge, and the rock under it."""
    random = Random(seed)
    layers = ((0, -7.2), (0.2, -5.8), (0.36, -4.6), (0.52, -3.5), (0.62, -2.6), (0.8, -1.9), (0.87, -1.2), (0.95, -0.7))
    rings = [outline(random, scale, y, 0.15 if scale else 0, sides) for scale, y in layers]
    lip = outline(random, 1.015, -0.26, 0.03, sides)
    rings += [[Vec(point.x * 0.95, point.y, point.z * 0.95) for point in lip]]
    mesh = loft(rings, [GRASS])
    for i in range(7):
        angle, length = i * math.tau / 7 + random.uniform(0, 0.5), random.uniform(1.2, 2.1)
        center = Vec(3.5 * math.sin(angle), -2.7, 3.5 * math.cos(angle))
        mesh += blob(random, center, Vec(1, length, 1), GRASS, False, 0.15)
    strata = [(-6, rgb(0x70669C)), (-3.8, rgb(0x9A7C9C)), (-2.2, rgb(0xC9907E)), (-1.2, rgb(0xE0AA7C)),
              (-0.4, rgb(0xB07454))]
    colors = [ramp(strata, center_of(face).y + random.uniform(-0.3, 0.3)) for face in mesh]
    mesh = [[(point, color) for point, _ in face] for face, color in zip(mesh, colors)]
    return occluded(mesh + loft([rings[-1], lip, outline(random, 1, 0, 0, sides)], [rgb(0x6FB04C)]), 0.12)


def waterfall() -> Mesh:
    x, z = next(point for point in curve(POND, (1.5, 3.4), (2.9, 5.9), 400)
                if math.hypot(*point) > radius_at(math.atan2(*point)) - 0.06)
    random = Random(3)
    mesh: Mesh = []
    for strand in range(-3, 3):
        length = random.uniform(4.4, 6)
        tint = mix(rgb(0x62CCE4), rgb(0xE4FAFF), strand % 2 * 0.4 + random.uniform(0, 0.25))
        edges = [[Vec((strand + side) * 0.115 * (1 + 0.5 * t), 0.015 - 6 * max(t, 0) ** 2, 1.25 * t + 0.1)
                  for side in (0, 1)] for t in (step / 12 for step in range(-4, 13))]
        colors = [(-length, rgb(0xFFFFFF, 0)), (-length / 2, mix(tint, rgb(0xFFFFFF), 0.6)), (-0.1, tint),
                  (0.015, rgb(0x48BCDC))]
        for (a, b), (d, c) in zip(edges, edges[1:]):
            mesh += [[(point, ramp(colors, point.y)) for point, _ in face] for face in polygon([a, d, c, b], tint)]
    return moved(mesh, Place(Vec(x, 0, z), 0.47).apply)


def water() -> Mesh:
    """The pond, and the stream from its edge to the waterfall."""
    rim = [point for point in ellipse(*POND, 1.18, 0.98) if point[1] < POND[1] or abs(point[0] - POND[0]) > 0.36]
    gap = next(i for i, point in enumerate(rim) if point[0] < POND[0])
    rim = rim[gap:] + rim[:gap]
    banks = stroke([point for point in STREAM if 2.4 < point[1] < 5.1], 0.7)
    left, right = [rim[0], *banks[:len(banks) // 2]], [rim[-1], *banks[len(banks) // 2:][::-1]]
    outlines = [rim[::-1]] + [[a, b, d, c] for a, b, c, d in zip(left, left[1:], right, right[1:])]
    return [face for shape in outlines for face in polygon([Vec(x, 0, z) for x, z in shape], rgb(0xFFFFFF))]


def ripples() -> Picture:
    """A normal map that tiles."""
    size, waves = 64, ((1, 2, 0.0), (-2, 3, 1.0), (3, 1, 2.5), (-1, 5, 4.0), (5, -3, 0.7))

    def normal(x: float, y: float) -> Color:
        slope = Vec(0, 0, 1)
        for across, along, phase in waves:
            angle = (across * x + along * y) * math.tau / size + phase
            slope += Vec(across, along, 0).unit() * (0.14 * math.cos(angle))
        unit = slope.unit()
        return unit.x / 2 + 0.5, unit.y / 2 + 0.5, unit.z / 2 + 0.5, 1

    return Picture(size, size, normal)


def field() -> list[Part]:
    random = Random(7)
    stalks = [FIELD.apply(Vec(column * 0.2 + random.uniform(-0.03, 0.03), 0, row * 0.3))
              for row in range(-2, 3) for column in range(-5, 6)]
    posts = [(FIELD.apply(Vec(i * 0.55, 0, 1.1)), FIELD.yaw) for i in range(-2, 3)]
    posts += [(FIELD.apply(Vec(1.4, 0, i * 0.55 + 0.27)), FIELD.yaw + math.pi / 2) for i in range(-1, 2)]
    return [
        Part(props.wheat(), [Place(on_ground(point.x, point.z), random.uniform(0, math.tau), random.uniform(0.85, 1.15))
                             for point in stalks]),
        Part(props.fence(), [Place(on_ground(point.x, point.z), yaw) for point, yaw in posts]),
    ]


def fern_places() -> list[Place]:
    """In clumps, clear of the paths and the water."""
    random = Random(4)
    clumps = ((-3.7, 4.2), (-1.6, 5.7), (1.3, 5.7), (-3.9, 0.6), (3.3, 4.1), (4.3, 0.9), (0.1, 1.7), (-0.2, -1.2),
              (-2.2, 0.9), (-4.6, -0.6), (3.9, -1.0), (-1.6, -3.6), (1.5, -3.6))
    spots = [(x + 0.24 * math.sin(2.2 * i + z), z + 0.24 * math.cos(2.2 * i + z)) for x, z in clumps for i in range(3)]
    return [Place(on_ground(x, z), random.uniform(0, math.tau), random.uniform(0.55, 1.1)) for x, z in spots]


def paint_ground() -> Picture:
    random = Random(9)
    picture = Picture(TEXELS, TEXELS, lambda x, y: GRASS)

    def fill(shape: list[Point], color: Color) -> None:
        picture.fill([((x / REACH + 1) * TEXELS / 2, (z / REACH + 1) * TEXELS / 2) for x, z in shape], color)

    for patch in range(46):
        x, z, size = random.uniform(-5.4, 5.4), random.uniform(-5.4, 5.4), random.uniform(0.5, 1.4)
        fill(ellipse(x, z, size, size * 0.8)[patch % 8::8], rgb(0xB8DA5C if patch % 2 else 0x62B058, 0.3))
    for meadow in range(26):
        x, z = random.uniform(-5, 5), random.uniform(-3, 5.5)
        petals = rgb((0xFFFFFF, 0xFFE066, 0xFFB0C0)[meadow % 3])
        for _ in range(9):
            fill(ellipse(random.gauss(x, 0.25), random.gauss(z, 0.25), 0.03, 0.03), petals)
    corners = [FIELD.apply(Vec(x * 1.2, 0, z * 0.85)) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    fill([(point.x, point.z) for point in corners], rgb(0xC9964E))
    for size, code in ((0.85, 0xA4B45C), (0.76, 0xB09C78), (0.3, 0x584848)):
        fill(ellipse(*CAMP, size, size), rgb(code))
    for width, color in ((0.56, rgb(0xC4CC6C)), (0.42, rgb(0xF2D8A0))):
        for path in PATHS:
            fill(stroke(path, width), color)
    for margin, code in ((0.16, 0xEADCA8), (0.03, 0xE0FAF4), (-0.02, 0x6AD4E0), (-0.2, 0x48BCDC), (-0.5, 0x38A6D4)):
        fill(ellipse(*POND, 1.15 + margin, 0.95 + margin), rgb(code))
        if margin > -0.3:
            fill(stroke(STREAM, 0.66 + 2 * margin), rgb(code))
    for x, z in ((1.0, 1.0), (0.85, 1.3), (2.05, 1.6)):
        fill(ellipse(x, z, 0.11, 0.11), rgb(0x7CC860))
    return picture


def islet() -> list[Part]:
    rock = cliff(11, 11) + polygon(outline(Random(0), 1, 0, 0, 11), GRASS)
    return [Part(moved(rock, lambda p: Vec(p.x * 0.17, p.y * 0.26, p.z * 0.17))),
            Part(props.pine(), [Place(Vec(-0.25, 0, -0.1), 0, 0.8), Place(Vec(0.35, 0, -0.3), 1, 0.5)]),
            Part(props.rock(), [Place(Vec(0.35, 0, 0.35), 0, 0.7)])]


def make_files() -> dict[str, bytes]:
    lit = {"emissiveFactor": [1, 0.55, 0.14]}
    brass = {"pbrMetallicRoughness": {"metallicFactor": 1, "roughnessFactor": 0.35}}
    glass = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"roughnessFactor": 0.1}, "emissiveFactor": [1, 0.6, 0.2]}
    turn = Motion("Turn", 9, "rotation", lambda phase: (0, 0, math.sin(phase / 2), math.cos(phase / 2)))
    frame, panes, flame = props.lantern()
    models = {
        "island": [Part(ground(), normal_of=ground_normal, texture=paint_ground().png(),
                        uv_of=lambda p: (0.5 + p.x / REACH / 2, 0.5 - p.z / REACH / 2)),
                   Part(cliff(2, SIDES)), *field(), garden.ferns(fern_places())],
        "footing": [Part(ground())],
        "shore": [Part(shore())],
        "water": [Part(water(), uv_of=lambda p: (p.x, p.z))],
        "waterfall": [Part(waterfall(),
                           material={"alphaMode": "BLEND", "doubleSided": True, "emissiveFactor": [0.1, 0.16, 0.2]})],
        "islet": islet(),
        "windmill": [Part(props.windmill()), Part(props.windmill_windows(), material=lit),
                     Part(props.sails(), [Place(Vec(0, 2.8, 1.15))], motion=turn)],
        "washing": garden.washing(),
        "cottage": [Part(props.cottage()), Part(props.cottage_windows(), material=lit)],
        "lantern": [Part(frame, material=brass), Part(panes, material=glass),
                    Part(flame, material={"emissiveFactor": [1, 0.9, 0.6]})],
        "campfire": [Part(props.campfire()), Part(props.embers(), material={"emissiveFactor": [1, 0.25, 0.02]})],
        "maple": [Part(props.leafy_tree(1, rgb(0xE8703C), rgb(0xFFC048)))],
        "cherry": [Part(props.leafy_tree(2, rgb(0xEE7C98), rgb(0xFFD0D4)))],
    }
    for prop in (props.cloud, props.pine, props.bush, props.rock, props.sheep, props.bridge, props.post):
        models[prop.__name__] = [Part(prop())]
    return {
        **{f"{name}.glb": glb(*parts) for name, parts in models.items()},
        "keeper.glb": keeper.model(),
        "ripples.png": ripples().png(),
        "leaves.png": garden.leaves().png(),
        "glow.png": glow(64).png(),
    }
