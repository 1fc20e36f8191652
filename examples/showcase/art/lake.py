"""The 2D scene's pictures, at 72 pixels to the unit. The landscape's layers tile from side to side."""

import math
from collections.abc import Callable
from random import Random

from paint import (Color, Picture, Point, Shader, curve, ellipse, glow, gradient, mix, radial, rectangle, rgb,
                   smooth, stroke, vertical)

WIDTH = 1920
LAMPLIGHT = rgb(0xFFD27A)


def rolling(random: Random, level: float, *waves: tuple[int, float]) -> Callable[[float], float]:
    """A height that repeats with the picture, from pairs of a count of waves and their height."""
    phases = [random.uniform(0, math.tau) for _ in waves]
    return lambda x: level + sum(size * math.sin(x / WIDTH * math.tau * count + phase)
                                 for (count, size), phase in zip(waves, phases))


def land(height: Callable[[float], float]) -> list[Point]:
    return [(0, -99), *((x, height(x)) for x in range(0, WIDTH + 1, 4)), (WIDTH, -99)]


def jagged(random: Random, start: Point, end: Point, roughness: float, depth: int = 5) -> list[Point]:
    if depth == 0:
        return [start, end]
    reach = math.dist(start, end) * roughness
    middle = ((start[0] + end[0]) / 2 + random.uniform(-reach, reach),
              (start[1] + end[1]) / 2 + random.uniform(-reach, reach) / 2)
    return jagged(random, start, middle, roughness, depth - 1) + jagged(random, middle, end, roughness, depth - 1)[1:]


def pine(random: Random, x: float, y: float, height: float) -> list[Point]:
    tiers = max(3, round(height ** 0.5 * 0.85))
    sides = []
    for side in (-1, 1):
        points: list[Point] = []
        for tier in range(1, tiers + 1):
            down = tier / tiers
            reach = height * (0.02 + 0.19 * down) * random.uniform(0.78, 1.15)
            level = y + height * (1 - 0.88 * down) + random.uniform(-0.2, 0.2) * height / tiers
            points += [(x + side * reach, level), (x + side * reach * 0.42, level + 0.18 * height / tiers)]
        trunk = x + side * height * 0.016
        sides.append([*points, (trunk, y + height * 0.12), (trunk, y - height * 0.1)])
    return [(x, y + height), *sides[0], *sides[1][::-1]]


def mountains(seed: int, peaks: list[Point], shade: Shader, light: Shader) -> Picture:
    random = Random(seed)
    picture = Picture(WIDTH, int(max(y for _, y in peaks)) // 8 * 8 + 16)
    for x, y in sorted(peaks, key=lambda peak: -peak[1]):
        left = jagged(random, (x, y), (x - y * random.uniform(1.3, 1.8), -4), 0.09)
        right = jagged(random, (x, y), (x + y * random.uniform(1.3, 1.8), -4), 0.09)
        bends = [(x + y * step / 6 * (0.22 + (-1) ** step * random.uniform(0.1, 0.3)), y - (y + 4) * step / 6)
                 for step in range(7)]
        spine = [point for start, end in zip(bends, bends[1:]) for point in jagged(random, start, end, 0.14, 2)]
        picture.fill(left[::-1] + [(u + 1, v - 1) for u, v in spine], shade)
        picture.fill(spine[::-1] + right, light)
    return picture


def forest() -> Picture:
    random = Random(12)
    picture = Picture(WIDTH, 136)
    for level, size, top, mist in ((58, 20, 0x4A3580, 0x9C5A94), (24, 30, 0x33286B, 0x68428A)):
        height = rolling(random, level, (2, level * 0.42), (5, level * 0.2), (11, 3))
        paint = vertical((0, rgb(mist)), (level * 1.4, rgb(top)))
        picture.fill(land(height), paint)
        for _ in range(520):
            x = random.uniform(0, WIDTH)
            picture.fill(pine(random, x, height(x) - 5, size * random.uniform(0.6, 1.25)), paint)
    return picture


def cabin(picture: Picture, x: float, y: float, paint: Shader) -> None:
    def halo(u: float, v: float) -> Color:
        return rgb(0xFF9D5C, 0.4 * smooth(70, 0, math.hypot(u - x, v - y - 14)) ** 2)

    picture.fill(ellipse(x, y + 14, 70, 70), halo)
    picture.fill(rectangle(x - 27, y - 8, 54, 38), paint)
    picture.fill([(x - 37, y + 25), (x, y + 55), (x + 37, y + 25)], paint)
    picture.fill(rectangle(x + 14, y + 34, 7, 21), paint)
    for left in (-19, -12, 6, 13):
        picture.fill(rectangle(x + left, y + 8, 6, 12), LAMPLIGHT)
    picture.fill(ellipse(x, y + 35, 3.5, 3.5), LAMPLIGHT)
    picture.fill(rectangle(x + 20, 9, 118, 3), paint)
    for post in range(58, 140, 19):
        picture.fill(rectangle(x + post, 0, 2.5, 17), paint)
    picture.fill(rectangle(x + 134, 0, 2, 36), paint)
    picture.fill(ellipse(x + 135, 37, 3, 3.5), LAMPLIGHT)


def shore() -> Picture:
    random = Random(5)
    picture = Picture(WIDTH, 192)
    paint = vertical((0, rgb(0x241E55)), (90, rgb(0x1B1948)))
    for middle, reach, tallest in ((400, 250, 165), (1560, 190, 130), (1090, 46, 62)):
        def height(x: float) -> float:
            return reach * 0.09 * (1 - ((x - middle) / reach) ** 2)

        picture.fill([(x, height(x)) for x in range(middle - reach, middle + reach + 1, 2)], paint)
        for _ in range(reach // 9):
            offset = random.uniform(-0.85, 0.5)
            size = tallest * (1 - abs(offset + 0.15)) * random.uniform(0.55, 1)
            picture.fill(pine(random, middle + offset * reach, height(middle + offset * reach) - 5, size), paint)
    cabin(picture, 575, 14, paint)
    return picture


def reeds() -> Picture:
    random = Random(8)
    picture = Picture(WIDTH, 232)
    for color, lift in ((rgb(0x151640), 12), (rgb(0x0A0B22), 0)):
        def height(x: float) -> float:
            bank = smooth(340, 660, abs(x - WIDTH / 2 + 45))
            return lift - 6 + 70 * bank + 7 * math.sin(x / WIDTH * math.tau * 7)

        picture.fill(land(height), color)
        for blade in range(1000):
            x = random.uniform(0, WIDTH)
            y, lean = height(x) - 4, random.uniform(-0.35, 0.5)
            cattail = blade % 16 == 0 and y > 30
            size = random.uniform(70, 135) if cattail else random.uniform(0.2, 1) ** 2 * (22 + max(y, 0) * 1.15)
            path = curve((x, y), (x, y + size * 0.6), (x + lean * size * (0.4 if cattail else 1), y + size))
            picture.fill(stroke(path, 3.4, 0.8 if cattail else 0), color)
            if cattail:
                picture.fill(stroke(path[-4:-1], 6.5, 5.5), color)
    return picture


def clouds() -> Picture:
    random = Random(21)
    picture = Picture(WIDTH, 256)
    for x, y, size in ((250, 210, 0.9), (760, 125, 1.0), (1330, 175, 1.1), (1700, 80, 0.8), (1080, 40, 0.7)):
        for _ in range(7):
            across, up = x + random.uniform(-130, 130) * size, y + random.uniform(-22, 22) * size
            reach, thickness = random.uniform(70, 190) * size, random.uniform(5, 15) * size
            low, high = rgb(0xFFB09A, 0.41 - y / 1300), rgb(0xB060A0, 0.16)
            top = curve((across - reach, up), (across - reach * 0.2, up + thickness * 2), (across + reach, up), 24)
            bottom = curve((across + reach, up), (across, up - thickness * 0.5), (across - reach, up))
            picture.fill(top + bottom, vertical((up, low), (up + thickness, high)))
    return picture


def moon() -> Picture:
    picture = Picture(192, 192)
    picture.fill([(96 + 92 * math.cos(i * math.tau / 180), 96 + 92 * math.sin(i * math.tau / 180)) for i in range(180)],
                 vertical((0, rgb(0xFFD9BC)), (150, rgb(0xFFF8E6))))
    craters = (62, 126, 21), (122, 70, 26), (128, 138, 11), (56, 66, 10), (92, 104, 7), (154, 108, 7), (84, 34, 6)
    for x, y, size in craters:
        picture.fill(ellipse(x, y, size, size), rgb(0xE0A8A8, 0.2))
        picture.fill(ellipse(x + size * 0.1, y - size * 0.12, size * 0.82, size * 0.82), rgb(0xFFF4E0, 0.22))
    return picture


def airship() -> Picture:
    """At twice the scale of the rest, since it turns."""
    picture = Picture(400, 320)
    coral, cream, wood, rope = rgb(0xF0625D), rgb(0xFFEBD0), rgb(0x5B3350), rgb(0x2A1C45)

    def girth(x: float) -> float:
        along = (x - 212) / 172
        return 78 * math.sqrt(max(1 - along * along, 0)) * (1 + 0.13 * along) + 0.01

    def envelope(x: float, y: float) -> Color:
        up = max(-1, min((y - 224) / girth(x), 1))
        cloth = mix(coral, cream, 0.5 + math.cos(math.asin(up) * 7) * girth(x) / 14)
        shaded = mix(cloth, rgb(0x5A3A86), 0.62 * smooth(0.75, -0.8, up + (x - 212) / 500))
        return mix(shaded, rgb(0xFFAE66), 0.6 * smooth(105, 10, math.hypot((x - 220) / 1.6, y - 120)))

    for side, color in ((1, rgb(0xD9555F)), (-1, rgb(0x96436F))):
        picture.fill([(120, 224 + side * 50), (52, 224 + side * 80), (14, 224 + side * 76), (44, 224)], color)
    for top, bottom in ((120, 160), (175, 160), (175, 218), (255, 218), (255, 276), (312, 276)):
        picture.fill(stroke([(top, 190), (bottom, 88)], 2), rope)
    stations = [212 - 172 * math.cos(i * math.pi / 60) for i in range(61)]
    picture.fill([(x, 224 + girth(x)) for x in stations] + [(x, 224 - girth(x)) for x in stations[::-1]], envelope)
    picture.fill(ellipse(383, 224, 6, 11), rgb(0xF2B866))

    picture.fill(rectangle(176, 84, 66, 36), wood)
    picture.fill([(168, 118), (178, 128), (240, 128), (250, 118)], rope)
    for left in (183, 202, 221):
        picture.fill(rectangle(left, 96, 14, 17), LAMPLIGHT)
    picture.fill(rectangle(118, 74, 36, 5), rope)
    hull = curve((140, 94), (146, 46), (210, 48)) + curve((214, 48), (284, 46), (304, 100))
    picture.fill(hull + curve((300, 99), (220, 82), (144, 93)), vertical((48, rgb(0x3A2450)), (96, rgb(0x9A5058))))
    picture.fill(stroke(curve((138, 94), (220, 82), (308, 101)), 5), rgb(0xF2B866))
    picture.fill(stroke([(200, 50), (200, 26)], 2), rope)
    picture.fill(ellipse(200, 18, 9, 11), lambda x, y: mix(rgb(0xFFFBE0), LAMPLIGHT, math.hypot(x - 200, y - 18) / 11))
    return picture


def make_files() -> dict[str, bytes]:
    far_peaks: list[Point] = [(90, 200), (330, 262), (560, 326), (790, 236), (1010, 160),
                              (1260, 128), (1500, 210), (1730, 280)]
    near_peaks: list[Point] = [(40, 150), (260, 186), (470, 130), (720, 156), (900, 100),
                               (1420, 104), (1640, 168), (1830, 120)]
    pictures = {
        "sky": gradient((0, rgb(0xFFDCA4)), (0.14, rgb(0xFDAE8C)), (0.3, rgb(0xD9718F)), (0.5, rgb(0x80488F)),
                        (0.74, rgb(0x382F6E)), (1, rgb(0x161A45))),
        "water": gradient((0, rgb(0x14164A, 0.88)), (0.5, rgb(0x40308A, 0.42)), (0.97, rgb(0x8A56A8, 0.14)),
                          (1, rgb(0xE890B0, 0.42))),
        "clouds": clouds(),
        "moon": moon(),
        "far_peaks": mountains(3, far_peaks, vertical((30, rgb(0xEE9892)), (150, rgb(0x8A5096)), (300, rgb(0x483682))),
                               vertical((30, rgb(0xF7A994)), (170, rgb(0xD47C9C)), (320, rgb(0xF2A6AC)))),
        "near_peaks": mountains(9, near_peaks, vertical((20, rgb(0xC87394)), (150, rgb(0x5E408A))),
                                vertical((20, rgb(0xD27C96)), (170, rgb(0x8E569A)))),
        "forest": forest(),
        "shore": shore(),
        "reeds": reeds(),
        "airship": airship(),
        "glow": glow(128),
        "spark": radial(32, (0.13, rgb(0xFFFFFF)), (0.28, rgb(0xFFFFFF, 0.3)), (0.55, rgb(0xFFFFFF, 0.07)),
                        (1, rgb(0xFFFFFF, 0))),
    }
    return {f"{name}.png": picture.png() for name, picture in pictures.items()}
