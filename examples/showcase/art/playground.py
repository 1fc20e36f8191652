"""The playground's few models. The rest of it is built-in shapes: see assets/levels/playground.level."""

import math
from random import Random

from glb import Part, glb
from mesh import Mesh, Vec, box, center_of, lathe, loft, moved, ring
from paint import ramp, rgb, smooth

IVORY = rgb(0xFFF4DC)
TEAL = rgb(0x22B0A8)


def hill() -> Mesh:
    """Two knolls on a beach, which runs down under the sea."""
    random = Random(5)

    def lift(point: Vec) -> Vec:
        x, z = point.x + random.uniform(-0.15, 0.15), point.z + random.uniform(-0.15, 0.15)
        knolls = 2.1 * smooth(4.4, 0, math.hypot(x + 0.6, z + 1.4)) + 0.8 * smooth(3, 0, math.hypot(x + 1, z - 2.8))
        return Vec(x, knolls - 0.05 - 2.6 * smooth(4.8, 7.6, math.hypot(point.x, point.z)), z)

    rings = [[lift(point) for point in ring(step * 0.85, 0, 20, step / 2)] for step in range(9, 0, -1)]
    mesh = loft([*rings, [lift(Vec())] * 20], [IVORY])
    bands = [(-1.2, rgb(0xF0D8A8)), (-0.35, rgb(0xFFE8B8)), (-0.15, rgb(0x8CC878)), (2, rgb(0xC0E070))]
    return [[(point, ramp(bands, center_of(face).y)) for point, _ in face] for face in mesh]


def crate() -> Mesh:
    """It fills a unit cube, as a collider does by default."""
    mesh = box(Vec(), Vec(0.9, 0.9, 0.9), rgb(0xF0A848))
    for a, b in ((-0.43, -0.43), (-0.43, 0.43), (0.43, -0.43), (0.43, 0.43)):
        mesh += box(Vec(a, 0, b), Vec(0.14, 1, 0.14), rgb(0xB86838))
        mesh += box(Vec(0, a, b), Vec(0.72, 0.14, 0.14), rgb(0xC87840))
        mesh += box(Vec(a, b, 0), Vec(0.14, 0.14, 0.72), rgb(0xC87840))
    return mesh + box(Vec(), Vec(0.94, 0.1, 0.94), rgb(0xC87840))


def planks() -> Mesh:
    """So does this."""
    return [face for i in range(5)
            for face in box(Vec(0.205 * (i - 2), 0, 0), Vec(0.18, 1, 1), rgb(0xE8A058 if i % 2 else 0xF4B868))]


def beacon() -> Mesh:
    """Its lens looks along +Z."""
    lens = lathe([(0.1, 0), (0.16, 0.42), (0.1, 0.42), (0, 0.36)], 8, IVORY, IVORY, rgb(0xFF4060))
    body = lathe([(0.38, -0.6), (0.3, -0.4), (0.24, -0.2), (0.3, -0.2), (0.3, 0.2), (0.36, 0.2), (0, 0.55)], 8,
                 IVORY, IVORY, TEAL, TEAL, IVORY, rgb(0xF06858))
    return body + moved(lens, lambda p: Vec(p.x, -p.z, p.y))


def make_files() -> dict[str, bytes]:
    gem = lathe([(0, -0.28), (0.2, 0.06), (0.12, 0.18), (0, 0.18)], 6, rgb(0xFFC030), rgb(0xFFE070), rgb(0xFFF4B0))
    models = {"hill": hill(), "crate": crate(), "planks": planks(), "beacon": beacon(), "gem": gem}
    return {f"{name}.glb": glb(Part(mesh)) for name, mesh in models.items()}
