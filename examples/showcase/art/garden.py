"""Thin things: washing that billows by morph targets, ferns cut out by their texture, and falling leaves."""

import math
from collections.abc import Sequence
from itertools import product

from glb import Motion, Part
from mesh import Mesh, Place, Vec, box, lathe, polygon
from paint import Picture, curve, mix, rgb
from props import PAINTWORK, PLASTER, TILES, TIMBER

LINE_HEIGHT = 0.95
FERN_RADIUS = 0.36


def washing() -> list[Part]:
    """It has the clip Billow."""
    frame = box(Vec(0, LINE_HEIGHT, 0), Vec(1.8, 0.015, 0.015), PLASTER)
    for x in (-0.9, 0.9):
        frame += box(Vec(x, 0.4, 0), Vec(0.05, 1.25, 0.05), TIMBER)
    cloths: Mesh = []
    for left, columns, rows, colors in ((-0.78, 7, 6, [PLASTER] * 4 + [PAINTWORK]), (-0.12, 4, 5, [TILES, PLASTER]),
                                        (0.3, 6, 4, [rgb(0xFFD060)])):
        for column, row in product(range(columns), range(rows)):
            cloths += polygon([Vec(left + 0.08 * (column + x), LINE_HEIGHT - 0.1 * (row + y), 0)
                               for x, y in ((0, 0), (0, 1), (1, 1), (1, 0))], colors[row % len(colors)])

    def wave(point: Vec, phase: float) -> Vec:
        drop = LINE_HEIGHT - point.y
        return Vec(0.04, 0.06, 0.25) * (drop * math.sin(7 * point.x + 4 * drop + phase))

    # Two waves a quarter apart add up to one that travels.
    return [Part(frame),
            Part(cloths, material={"doubleSided": True, "emissiveFactor": [0.2, 0.13, 0.08]},
                 morphs=[lambda p: wave(p, 0), lambda p: wave(p, math.pi / 2)],
                 motion=Motion("Billow", 1.5, "weights", lambda phase: (math.cos(phase), -math.sin(phase))))]


def fronds() -> Picture:
    """A fern from above."""
    picture = Picture(128, 128, lambda x, y: rgb(0x3C9C58, 0))
    for frond in range(8):
        place = Place(Vec(64, 0, 64), frond * math.tau / 8 + 0.15 * math.sin(5 * frond), 1 - frond % 2 * 0.15)
        for step in range(8):
            base, reach = 7 * step, 1.5 + 12 * math.sin(math.pi * (step + 1) / 9)
            leaflets = [place.apply(Vec(x, 0, base + z)) for x, z in ((0, -3), (reach, 7), (0, 8), (-reach, 7))]
            picture.fill([(point.x, point.z) for point in leaflets], mix(rgb(0x1F7858), rgb(0x6CC870), step / 7))
    return picture


def ferns(places: Sequence[Place]) -> Part:
    arch = lathe([(FERN_RADIUS * 1.05, 0.2), (0.25, 0.27), (0.11, 0.2), (0, 0)], 8, rgb(0xFFFFFF))
    return Part(arch, places, {"alphaMode": "MASK", "alphaCutoff": 0.4, "doubleSided": True}, texture=fronds().png(),
                uv_of=lambda p: (0.5 + p.x / FERN_RADIUS / 2, 0.5 + p.z / FERN_RADIUS / 2))


def leaves() -> Picture:
    """A petal and a leaf, side by side, each 16 pixels square."""
    picture = Picture(32, 16)
    for left, bulge, code in ((0, 12, 0xFFC8D4), (16, 8, 0xFFA840)):
        foot, tip = (left + 8, 1), (left + 8, 15)
        picture.fill(curve(foot, (left + 8 + bulge, 9), tip) + curve(tip, (left + 8 - bulge, 9), foot), rgb(code))
    return picture
