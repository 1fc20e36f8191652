"""What stands in the village. Each stands on the middle of its bottom edge."""

import math

from pixels import (AMBER, BLOSSOM, GRASS, INK, OAK, PINE, PLASTER, SHADOW, SLATE, STONE, TILE, WATER, WOOD, Pixels,
                    Ramp, area, oval, shade, speckle)


def foliage(picture: Pixels, x: float, y: float, half_width: float, half_height: float, ramp: Ramp, seed: int) -> None:
    """Clumps on a spiral, from the rim inward. Each is lit as a ball, and as part of the whole."""
    leaves = Pixels(picture.width, picture.height)
    count = int(half_width * half_height / 13) + 2
    for i in range(count, -1, -1):
        reach, angle = math.sqrt(i / count), i * 2.4 + seed
        across, down = reach * math.cos(angle), reach * math.sin(angle)
        radius = 5.2 + 2 * speckle(seed, i)
        for column, row, u, v in oval(x + across * (half_width - 6), y + down * (half_height - 5), radius, radius - 1):
            leaf = speckle((column + row // 2 % 2) // 2, row // 2, seed)
            if math.hypot(u, v) < 0.8 + 0.3 * leaf:
                light = 0.53 - 0.16 * across - 0.3 * down - 0.1 * u - 0.27 * v + 0.2 * (leaf - 0.5)
                leaves.dot(column, row, shade(ramp[1:], light))
    picture.paste(leaves.outline(ramp[0]))


def trunk(picture: Pixels, x: int, top: int, half_width: int) -> None:
    bottom = picture.height - 5
    for y in range(top, bottom):
        flare = half_width + max(0, y - bottom + 4)
        for column in range(x - flare, x + flare):
            bark = 0.3 * (speckle(column, y // 4) - 0.5)
            light = (0.5 if y > bottom - 9 else 0) - 0.45 * (column - x) / flare
            picture.dot(column, y, shade(WOOD[1:4], light + bark))
    picture.outline(WOOD[0])


def tree(ramp: Ramp, seed: int, has_fruit: bool = False) -> Pixels:
    picture = Pixels(56, 64)
    trunk(picture, 28, 36, 3)
    foliage(picture, 28, 26, 24, 22, ramp, seed)
    for i in range(8 * has_fruit):
        x, y = 27 + 6 * math.sqrt(i + 1) * math.cos(i * 2.4), 26 + 5 * math.sqrt(i + 1) * math.sin(i * 2.4)
        picture.stamp(int(x), int(y), "lr. rrd .d.", {"l": TILE[4], "r": 0xE0484A, "d": TILE[1]})
    return picture.shadow(30, 57, 20, 7)


def pine() -> Pixels:
    picture = Pixels(40, 64)
    trunk(picture, 20, 44, 2)
    for top, height, half_width in ((30, 21, 18), (20, 19, 15), (11, 17, 11), (2, 15, 7)):
        tier = Pixels(40, 64)
        for x, y in area(0, top, 40, height + 2):
            u, v = (x - 19.5) / half_width, (y - top) / height
            if abs(u) < 0.06 + 0.94 * v and v < 1 - 0.22 * u * u - abs(x % 5 - 2) / height:
                needles = speckle(int(u / (v + 0.3) * 7 + 20), (y + x % 2) // 3, top)
                tier.dot(x, y, shade(PINE[1:], 0.02 - 0.42 * u + 0.5 * v + 0.35 * (needles - 0.5)))
        picture.paste(tier.outline(PINE[0]))
    return picture.shadow(21, 58, 15, 6)


def bush(petals: Ramp = ()) -> Pixels:
    picture = Pixels(28, 24)
    foliage(picture, 14, 12, 11, 8, OAK, 5 + len(petals))
    for x, y in ((7, 9), (13, 5), (18, 10), (11, 13), (17, 15)) if petals else ():
        picture.stamp(x, y, ".l. lld .d.", {"l": petals[-2], "d": petals[-3]})
    return picture.shadow(15, 19, 12, 4)


def window(picture: Pixels, x: int, y: int, shutters: Ramp) -> None:
    picture.box(x, y, 10, 11, WOOD[1])
    for i, j in area(0, 0, 8, 9):
        if i != 4 and j != 4:
            picture.dot(x + 1 + i, y + 1 + j, AMBER[3] if j == 0 else AMBER[5] if 4 < i + j < 8 else AMBER[4])
    for left in (x - 3, x + 10):
        picture.block(left, y, 3, 11, shutters[1:4])
    picture.block(x - 1, y + 11, 12, 4, WOOD[1:4])
    picture.stamp(x - 1, y + 9, ".p..w..p.w.. gpgGwgGpgwpg .g..g....g..",
                  {"p": BLOSSOM[2], "w": PLASTER[3], "g": OAK[2], "G": OAK[4]})


def shingles(picture: Pixels, top: int, bottom: int, ramp: Ramp) -> None:
    for x, y in area(0, top, picture.width, bottom - top):
        inset = 3 + (bottom - y) // 5
        if not inset <= x < picture.width - inset:
            continue
        row, down = divmod(y - top, 5)
        column, across = divmod(x + 3 * row, 6)
        light = 2 + (speckle(column, row) + 0.5 * x / picture.width + row / 16 < 0.75)
        if down == 4 or down == 3 and across in (0, 5):
            light = 1
        elif across == 0 or down == 0:
            light -= 1 if light > 2 or across == 0 else 0
        if x < inset + 2 or y < top + 2:
            light = 4
        picture.dot(x, y, ramp[1 if x >= picture.width - inset - 2 or y == top + 2 else light])


def house(width: int, roof: Ramp, shutters: Ramp) -> Pixels:
    picture, middle = Pixels(width, 88), width // 2
    picture.box(8, 48, width - 16, 28, PLASTER[2])
    for x, y in area(8, 48, width - 16, 28):
        if y < 54 + x % 2 or speckle(x // 3, y) < 0.03:
            picture.dot(x, y, PLASTER[0 if y < 52 else 1])
    for x in (8, middle - 12, middle + 9, width - 11):
        picture.block(x, 48, 3, 29, WOOD[1:4])
    picture.box(8, 76, width - 16, 7, STONE[1])
    for x, y in area(0, 0, (width - 16) // 6, 2):
        picture.block(8 + 6 * x + 3 * y, 76 + 3 * y, 6, 4, STONE[1:4] if speckle(x, y) < 0.6 else STONE[2:5])
    for x, y in area(middle - 7, 58, 14, 24):
        arch = math.hypot(x + 0.5 - middle, min(0, y - 64))
        if arch < 7.2:
            picture.dot(x, y, WOOD[1] if arch > 5.6 else shutters[1 if x % 3 == 0 else 2])
    picture.box(middle + 2, 71, 2, 2, AMBER[4])
    picture.block(middle - 9, 81, 18, 4, STONE[2:5])
    for x in ((middle - 1) // 2 - 5, width - (middle - 1) // 2 - 5):
        window(picture, x, 58, shutters)
    shingles(picture, 10, 50, roof)

    for x, y in area(middle - 14, 24, 28, 26):
        depth = y - 24 - abs(x + 0.5 - middle)
        if depth > 0:
            slope = roof[4 if x < middle else 1] if depth < 3 else roof[0] if depth < 4 else PLASTER[1]
            if depth < 4 or abs(x + 0.5 - middle) < 12:
                picture.dot(x, y, slope if depth < 6 else WOOD[2] if y > 47 else PLASTER[2])
    picture.ball(middle, 40, 4.4, 4.4, WOOD[1:3])
    picture.ball(middle, 40, 3, 3, WATER[1:5])
    picture.box(width - 22, 14, 5, 9, roof[1])
    for y in range(4, 20, 3):
        picture.block(width - 28, y, 9, 4, STONE[1:4])
        picture.box(width - 26 + y % 2 * 3, y, 1, 3, STONE[1])
    picture.block(width - 29, 2, 11, 4, STONE[2:5])
    picture.box(width - 27, 3, 7, 1, INK)
    picture.outline()
    for x, y in area(9, 52, width - 10, 35):
        picture.dots.setdefault((x, y), SHADOW)
    return picture


def well() -> Pixels:
    picture = Pixels(36, 48)
    for x, y in area(6, 28, 24, 18):
        curve = int(5 * math.sqrt(1 - ((x - 17.5) / 12) ** 2))
        if 32 <= y < 40 + curve:
            is_joint = (y - curve) % 4 == 3 or (x + (y - curve) // 4 * 3) % 6 == 0
            picture.dot(x, y, STONE[1] if is_joint else shade(STONE[2:5], (28 - x) / 24))
    for x, y, u, v in oval(18, 31, 12, 5.5):
        picture.dot(x, y, STONE[5 if u < 0.3 else 4] if math.hypot(u, v) > 0.68 else WATER[1] if v > 0 else STONE[0])
    for x in (7, 26):
        picture.block(x, 14, 3, 19, WOOD[1:4])
    picture.box(17, 16, 1, 7, WOOD[5])
    picture.block(15, 22, 6, 5, WOOD[2:5])
    shingles(picture, 2, 17, TILE)
    return picture.outline().shadow(20, 43, 15, 5)


def sign() -> Pixels:
    picture = Pixels(20, 22)
    picture.block(8, 2, 4, 17, WOOD[1:4])
    picture.block(2, 4, 16, 10, WOOD[3:])
    picture.stamp(4, 6, "xxx.xx.xxxx ........... xx.xxxx.xx. ........... xxxx.xx....", {"x": WOOD[2]})
    return picture.outline(WOOD[0]).shadow(11, 19.5, 7, 2.4)


def lamp() -> Pixels:
    picture = Pixels(16, 40)
    picture.box(7, 10, 2, 25, STONE[0])
    picture.box(7, 13, 1, 21, STONE[1])
    picture.block(5, 33, 6, 4, STONE[1:4])
    picture.stamp(4, 2, "...ss... .sSSSss. sSSsssss .ywwyyo. .ywwyyo. .yyyyoo. ..yyoo.. ..ssss..",
                  {"s": STONE[0], "S": STONE[1], "w": PLASTER[3], "y": AMBER[4], "o": AMBER[3]})
    return picture.outline().shadow(9, 37.5, 6, 2.4)


def barrel() -> Pixels:
    picture = Pixels(18, 22)
    for x, y in area(3, 5, 12, 14):
        bent = y - (abs(x - 8.5) < 4)
        if bent < 18:
            picture.dot(x, y, shade(STONE[1:4] if bent in (9, 15) else WOOD[1:5], (15 - x) / 12 - 0.2 * (x % 3 == 0)))
    for x, y, u, v in oval(9, 5, 6, 3):
        picture.dot(x, y, WOOD[4] if math.hypot(u, v) > 0.65 else WATER[2])
    return picture.outline(WOOD[0]).shadow(10, 18.5, 8, 3)


def rock() -> Pixels:
    picture = Pixels(24, 18)
    picture.ball(10, 9, 7.5, 6, STONE[1:5])
    picture.ball(17, 12, 4.5, 3.5, STONE[1:5])
    picture.stamp(5, 3, "..443.. .43332. 332.2.. 2......", {str(i): color for i, color in enumerate(GRASS)})
    return picture.outline(STONE[0]).shadow(13, 14.5, 11, 3.4)


def reeds() -> Pixels:
    picture = Pixels(16, 24)
    for x, top, lean in ((3, 9, -2), (6, 3, -1), (8, 8, 0), (10, 5, 1), (12, 11, 2)):
        for y in range(top, 22):
            picture.dot(x + round(lean * ((22 - y) / 16) ** 2), y, shade(OAK[1:5], (24 - y) / 14))
        if top < 9:
            picture.stamp(x + lean, top - 2, "ld ld ld dd", {"l": WOOD[3], "d": WOOD[1]})
    return picture.shadow(8, 21.5, 7, 2)


def make_props() -> dict[str, Pixels]:
    return {"inn": house(104, TILE, PINE), "cottage": house(88, SLATE, TILE), "barn": house(88, AMBER[:5], SLATE),
            "oak": tree(OAK, 1), "apple": tree(OAK, 2, True), "cherry": tree(BLOSSOM, 3), "maple": tree(AMBER, 4),
            "pine": pine(), "well": well(), "bush": bush(), "roses": bush(BLOSSOM[:5]), "sign": sign(),
            "lamp": lamp(), "barrel": barrel(), "rock": rock(), "reeds": reeds()}
