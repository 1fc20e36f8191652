"""The village's tiles of 16 x 16 pixels."""

import math
from collections.abc import Callable

from pixels import (AMBER, BLOSSOM, EARTH, GRASS, OAK, PLASTER, SHADOW, SLATE, STONE, TILE, WATER, WOOD, Pixels, Ramp,
                    area, oval, shade, speckle)

SIZE = 16
WATER_FRAMES = 4
VARIANTS = 4  # Of each terrain's inner tile.
GREENS = {str(i): color for i, color in enumerate(GRASS)}

Inside = Callable[[int, int], bool]


def terrain(corners: int, roughness: float) -> Inside:
    """The bits of `corners` are top left, top right, bottom left and bottom right. Neighbours agree on their edge."""
    def inside(x: int, y: int) -> bool:
        u, v = (0.5 - 0.5 * math.cos(math.pi * max(0, min(1, (at + 0.5) / SIZE))) for at in (x, y))
        weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
        wobble = math.sin(x * math.tau / 16 + 1) + math.sin(y * math.tau / 16) + 2 * speckle(x % 16 // 2, y % 16 // 2)
        return sum(w for i, w in enumerate(weights) if corners >> i & 1) + roughness * (wobble - 1) > 0.42
    return inside


def near(inside: Inside, x: int, y: int, reach: int) -> bool:
    return any(not inside(x + i, y + j) for i, j in area(-reach, -reach, 2 * reach + 1, 2 * reach + 1)
               if abs(i) + abs(j) <= reach + reach // 2)


def scatter(seed: int, count: int, room: int = 4) -> list[tuple[int, int]]:
    return [(int(speckle(seed, i, 1) * (SIZE - room)), int((i + speckle(seed, i, 2)) / count * (SIZE - room)))
            for i in range(count)]


def grass(variant: int) -> Pixels:
    tile = Pixels(SIZE, SIZE)
    tile.box(0, 0, SIZE, SIZE, GRASS[3])
    for i, (x, y) in enumerate(scatter(variant, variant)):
        tile.stamp(x, y, ("2.2 .2.", ".4.. .4.4 2.2.", "4 2")[(i + variant) % 3], GREENS)
    return tile


def clover(corners: int, variant: int) -> Pixels:
    tile, inside = Pixels(SIZE, SIZE), terrain(corners, 0.09)
    for x, y in area(0, 0, SIZE, SIZE):
        if inside(x, y + x % 2 * 2 - 1):
            tile.dot(x, y, GRASS[2])
    for i, (x, y) in enumerate(scatter(20 + variant + corners, 3)):
        if inside(x, y) and inside(x + 3, y + 2):
            tile.stamp(x, y, ("1.1 .1.", "3.3 .3.", ".3. 3.3 .1.")[(i + variant) % 3], GREENS)
    return tile


def path(corners: int, variant: int) -> Pixels:
    tile, inside = Pixels(SIZE, SIZE), terrain(corners, 0.06)
    for x, y in area(0, 0, SIZE, SIZE):
        if inside(x, y):
            tile.dot(x, y, EARTH[2 if not inside(x, y - 1) else 3 if near(inside, x, y, 2) else 4])
        elif inside(x, y + 1) or inside(x + 1, y) or inside(x - 1, y):
            tile.dot(x, y, GRASS[2])
        elif inside(x, y - 1):
            tile.dot(x, y, GRASS[4])
    for i, (x, y) in enumerate(scatter(40 + variant + corners, 3)):
        if inside(x, y - 1) and inside(x + 3, y + 2):
            tile.stamp(x, y, ("dd", "ll dd", "d", ".l. ldd .s.")[(i + variant) % 4],
                       {"l": EARTH[5], "d": EARTH[3], "s": EARTH[2]})
    return tile


def cobbles(corners: int, variant: int) -> Pixels:
    tile, inside = Pixels(SIZE, SIZE), terrain(corners, 0.05)
    for row, (start, widths) in enumerate(((0, (5, 6, 5)), (3, (6, 4, 6)), (1, (4, 7, 5)), (4, (5, 5, 6)))):
        for width in widths * 2:
            left, top = start - SIZE, 4 * row
            start += width
            is_shared = left < 0 or left + width > SIZE
            if not inside(left + width // 2 if not is_shared else 0 if left < 0 else SIZE, top + 2):
                continue
            chance = speckle(left % SIZE, row, 0 if is_shared else variant)
            tile.box(left, top, width, 4, 0xA39A98)
            tile.box(left, top, width - 1, 3, 0xD8CAB2 if chance < 0.3 else 0xBDB5B2 if chance < 0.5 else STONE[4])
            tile.box(left + 1, top, width - 3, 1, STONE[5] if chance < 0.8 else STONE[4])
            tile.dot(left, top + 2, STONE[3])
            if chance > 0.92:
                tile.box(left + 1, top + 3, 3, 1, GRASS[2])
    return tile


def water(corners: int, variant: int, frame: int) -> Pixels:
    tile, inside = Pixels(SIZE, SIZE), terrain(corners, 0.04)

    def is_wet(x: int, y: int) -> bool:
        return inside(x, y) and inside(x, y - 4)

    for x, y in area(0, 0, SIZE, SIZE):
        if is_wet(x, y):
            laps = math.sin((x + y) * math.tau / 16 + frame * math.tau / WATER_FRAMES)
            color = WATER[1] if not is_wet(x, y - 3) else WATER[3] if near(is_wet, x, y, 3) else WATER[2]
            if near(is_wet, x, y, 2 if laps > 0.6 else 1):
                color = WATER[5] if laps > -0.3 and near(is_wet, x, y, 1) else WATER[4]
            tile.dot(x, y, color)
        elif inside(x, y):
            is_dark = not inside(x, y - 1) or speckle(x // 2, 7) < 0.3 and inside(x, y - 2)
            tile.dot(x, y, EARTH[0] if not inside(x, y - 1) else EARTH[1] if is_dark else EARTH[2])
        elif inside(x, y + 1) or inside(x + 1, y) or inside(x - 1, y) or inside(x, y - 1):
            tile.dot(x, y, GRASS[1])
        elif inside(x, y + 2) or inside(x, y - 2):
            tile.dot(x, y, GRASS[4])
    ripples = ("....... ..33...", "..44... .3..3..", ".3553.. 3....3.", "..3.3.. 1.....1")
    for i, (x, y) in enumerate(scatter(60 + variant + corners, 2, 7)):
        if all(is_wet(x + j, y + k) for j, k in ((-2, -3), (8, -3), (-2, 3), (8, 3))):
            tile.stamp(x, y + 2 * i, ripples[(frame + variant + 2 * i) % 4], {str(j): c for j, c in enumerate(WATER)})
    return tile


def flowers(seed: int, petals: Ramp, frame: int) -> Pixels:
    tile = Pixels(SIZE, SIZE)
    for i, (x, y) in enumerate(scatter(seed, 3, 6)):
        tile.stamp(x, y + 3, "..1.. 21.12", GREENS)
        tile.stamp(x + 1 + (frame + i) % 2, y, ".ll. lyyd .dd." if i else ".l. lyd .d.",
                   {"l": petals[-1], "d": petals[-2], "y": AMBER[4]})
    return tile


def tall_grass(frame: int) -> Pixels:
    tile = Pixels(SIZE, SIZE)
    for root, bottom, height, lean in ((7, 11, 11, 0), (4, 11, 9, -2), (10, 11, 10, 3), (2, 14, 8, -2), (12, 14, 8, 2),
                                       (5, 15, 8, -1), (9, 15, 9, 1)):
        for rise in range(height):
            along = rise / (height - 1)
            x, light = root + round((lean + 0.8 * frame) * along ** 2), 0.2 + 0.75 * along
            tile.dot(x, bottom - rise, shade(GRASS, light) if along < 1 else 0xE4F4B0)
            if along < 0.8:
                tile.dot(x + 1, bottom - rise, shade(GRASS, light - 0.4))
            if along < 0.45:
                tile.dot(x - 1, bottom - rise, GRASS[1])
    return tile


def stubble() -> Pixels:
    tile = Pixels(SIZE, SIZE)
    for x, y in ((1, 5), (9, 3), (2, 12), (10, 11)):
        tile.stamp(x, y, "4.4.4 2.212 .222.", GREENS)
    return tile


def lilies(has_flower: bool, frame: int) -> Pixels:
    tile = Pixels(SIZE, SIZE)
    key = {"w": WATER[1], "p": BLOSSOM[3], "P": BLOSSOM[5], "y": AMBER[4]} | GREENS
    tile.stamp(1, 3 + frame, "..4444.. .433333. 433333.. 33332.22 .222222w ..wwwww.", key)
    tile.stamp(9, 11 - frame, ".443. 43.32 .222w ..ww.", key)
    if has_flower:
        tile.stamp(2, 1 + frame, "..P.. P.P.P pPyPp .ppp.", key)
    return tile


def bed(crop: str) -> Pixels:
    tile, plant = Pixels(SIZE, SIZE), Pixels(SIZE, SIZE)
    for x, y in area(0, 0, SIZE, SIZE):
        ridge = (0x6E4540, EARTH[1], 0x9C6848, EARTH[1], EARTH[1], EARTH[1], 0x6E4540, EARTH[0])
        tile.dot(x, y, ridge[(y + (speckle(x // 2, y // 4) < 0.25)) % 8])
    if crop == "cabbage":
        plant.ball(8, 9, 6, 4, OAK[1:5])
        plant.ball(8, 7, 3.5, 3.2, (*GRASS[3:], 0xE4F4B0))
    elif crop == "pumpkin":
        for x, half_width in ((5, 3), (11, 3), (8, 2.6)):
            plant.ball(x, 9, half_width, 4.2, AMBER[1:5])
        plant.stamp(7, 3, ".1.33 .1322 11...", GREENS)
    else:
        for x, y in ((1, 1), (9, 1), (1, 9), (9, 9)):
            tile.stamp(x, y, "4.5.4 .343. ..2.. .oOo.", GREENS | {"o": AMBER[2], "O": AMBER[3]})
    tile.paste(plant.outline(WOOD[0]))
    return tile


def bridge(is_lower: bool) -> Pixels:
    tile = Pixels(SIZE, SIZE)
    for x in range(0, SIZE, 4):
        top, height = (0, 11) if is_lower else (6, 10)
        tile.box(x, top, 4, height, WOOD[2])
        tile.box(x, top, 3, height, WOOD[4] if x % 8 else 0xC48C58)
        tile.box(x + 1, top + 2 + x % 5, 1, 3, WOOD[3])
    if is_lower:
        tile.box(0, 11, SIZE, 2, WOOD[1])
        tile.box(0, 13, SIZE, 3, SHADOW)
    top = 4 if is_lower else 0
    tile.box(0, top + 1, SIZE, 3, WOOD[0])
    tile.box(0, top + 1, SIZE, 2, WOOD[3])
    tile.box(0, top + 1, SIZE, 1, WOOD[5])
    tile.block(6, top, 4, 10 if is_lower else 8, (WOOD[0], WOOD[2], WOOD[4]))
    return tile


def fence(east: bool, west: bool, south: bool) -> Pixels:
    tile = Pixels(SIZE, SIZE)
    for y in (4, 9):
        left, right = 0 if west else 7, SIZE if east else 9
        tile.box(left, y, right - left, 2, WOOD[3])
        tile.box(left, y, right - left, 1, WOOD[4])
    if south:
        tile.box(7, 0, 2, SIZE, WOOD[3])
    tile.block(6, 2, 4, 12, WOOD[2:5])
    tile.box(6, 2, 4, 2, WOOD[5])
    return tile.outline(WOOD[1]).shadow(9, 14.5, 4, 1.6)


def wall_mark() -> Pixels:
    tile = Pixels(SIZE, SIZE)
    for x, y, u, v in oval(8, 8, 6, 6):
        if math.hypot(u, v) > 0.7 or abs(u - v) < 0.2:
            tile.dot(x, y, TILE[2])
    return tile


def make_tiles() -> dict[str, list[Pixels]]:
    """The frames of each tile, by name."""
    tiles = {f"grass {variant}": [grass(variant)] for variant in range(VARIANTS)}
    for corners, variant in [(corners, 0) for corners in range(1, 15)] + [(15, i) for i in range(VARIANTS)]:
        for draw in (clover, path, cobbles):
            tiles[f"{draw.__name__} {corners} {variant}"] = [draw(corners, variant)]
        tiles[f"water {corners} {variant}"] = [water(corners, variant, frame) for frame in range(WATER_FRAMES)]
    for i, petals in enumerate((PLASTER, BLOSSOM[:5], (TILE[2], 0xF0584E), (SLATE[3], 0xB9C8FF))):
        tiles[f"flowers {i}"] = [flowers(80 + i, petals, frame) for frame in range(2)]
    tiles |= {f"lilies {i}": [lilies(i > 0, frame) for frame in range(2)] for i in range(2)}
    tiles |= {crop: [bed(crop)] for crop in ("cabbage", "pumpkin", "carrot")}
    return tiles | {"tall grass": [tall_grass(0), tall_grass(1)], "stubble": [stubble()], "wall": [wall_mark()],
                    "bridge top": [bridge(False)], "bridge bottom": [bridge(True)],
                    "fence": [fence(True, True, False)], "fence end": [fence(True, False, False)],
                    "fence side": [fence(False, False, True)]}
