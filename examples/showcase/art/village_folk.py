"""Those who move about the village."""

import math

from pixels import AMBER, OAK, PLASTER, SLATE, STONE, TILE, WATER, WOOD, Frame, Pixels, area, aseprite

KEY = {"Y": AMBER[5], "y": 0xF0C66A, "z": 0xC48C48, "r": 0xE0484A, "R": TILE[1], "h": 0x9C4A36, "H": 0x6B3238,
       "s": 0xFFD6B0, "S": 0xE8A888, "p": 0xF59A94, "e": 0x2E2238, "b": SLATE[2], "B": SLATE[1], "l": SLATE[3],
       "w": PLASTER[3], "W": PLASTER[1], "k": WOOD[2], "K": WOOD[1], "o": AMBER[3], "g": OAK[2], "G": OAK[3],
       "f": WATER[4]}

HAT = "....YYYYYy.... ...YYYYYyyy... ...rrrrrrRR... .YYYYYYYYyyyy. YYYYYYYyyyyyyz .yyyzzzzzzzzz."
HEADS = {"down": "..HHHHHHHHHH.. ..hhShhhSShh.. ..hsessssesh.. ..hsessssesh.. ..hpssssssph.. ..h.SssssS.h..",
         "up": "..HHHHHHHHHH.. ..hhhhhhhhHH.. ..hhhhhhhhhH.. ..hhhhhhhhhH.. ..hHhhhhhhHH.. ..h.HHHHHH.h..",
         "right": "..HHHHHHHHH... ..hhhhhhSShh.. ..hhhhsssess.. ..hhhSsssess.. ..Hhhhsspsss.. .hh.HHSssss..."}
BODIES = {"down": "wrrrRw wbrRbW lybbyB lbbbbB lbBBbB", "up": "wrrrRW wbwwbW lbbbbB lbbbbB lbbbbB",
          "right": "RrrrrR .wwwb. .lbby. .lbbB. .lbbB."}
AIMS = {"down": math.pi / 2, "up": -math.pi / 2, "right": 0}


def gardener(facing: str, stride: int = 0, dip: int = 0, blinks: bool = False) -> Pixels:
    """`stride` is from -2 to 2, and `dip` lowers all but the legs."""
    picture = Pixels(40, 40)
    is_side = facing == "right"
    for side in (-1, 1):
        swing = side * stride
        if is_side:
            picture.stamp(18 + swing, 26 - (swing < -1), ".bb. .bb. .kkk" if side > 0 else ".BB. .BB. .KKK", KEY)
        else:
            picture.stamp(19 + 2 * side, 26 - max(0, swing), "bB bB kK", KEY)
    picture.stamp(17, 21 + dip, BODIES[facing], KEY)
    if is_side:
        picture.stamp(19 - stride // 2, 22 + dip, "wW wW", KEY)
        picture.stamp(19 - stride, 24 + dip, "sS", KEY)
    for side in () if is_side else (-1, 1):
        arm = ("wW ss", "wW wW ss", "wW wW sS ss")[1 + (side * stride > 1) - (side * stride < -1)]
        picture.stamp(19 + 4 * side, 22 + dip, arm, KEY)
    head = HEADS[facing].replace("e", "s", HEADS[facing].count("e") // 2 * blinks)
    picture.stamp(13, 9 + dip, f"{HAT} {head}", KEY)
    return picture.outline().shadow(20, 29.5, 7, 2.5)


def cut(facing: str, progress: int) -> Pixels:
    """The gardener, and the trail of a sickle in the first, second or last third of its sweep."""
    picture, body = Pixels(40, 40), gardener(facing, (-2, 2, 2)[progress], progress > 0)
    tip = (-0.4, 0.8, 1.3)[progress]
    for x, y in area(0, 0, 40, 40):
        reach = math.hypot(x - 19.5, (y - 22.5) * (0.9 if facing == "up" else 1.05))
        angle = (math.atan2(y - 22.5, x - 19.5) - AIMS[facing] + math.pi) % math.tau - math.pi
        behind = (tip - angle) / (0.9, 2, 1)[progress]
        if 0 < behind < 1 and 16 - (5, 6, 3)[progress] * (1 - behind) < reach < 16.5:
            picture.dot(x, y, 0xFFFFFF if reach > 14 else WATER[4])
        if abs(angle - tip) * reach < 1 and 5 < reach < 16:
            picture.dot(x, y, WOOD[2] if reach < 10 else STONE[2])
    body.paste(picture) if facing != "up" else picture.paste(body)
    return body if facing != "up" else picture


def gardener_file() -> bytes:
    clips = {}
    for facing in HEADS:
        clips[f"idle_{facing}"] = [Frame(gardener(facing), 700), Frame(gardener(facing, dip=1), 500),
                                   Frame(gardener(facing), 700), Frame(gardener(facing, dip=1, blinks=True), 140),
                                   Frame(gardener(facing, dip=1), 360)]
        clips[f"walk_{facing}"] = [Frame(gardener(facing, stride, abs(stride) // 2), 85, "step" * (abs(stride) == 2))
                                   for stride in (1, 2, 0, -1, -2, 0)]
        clips[f"cut_{facing}"] = [Frame(cut(facing, 0), 60), Frame(cut(facing, 1), 80, "cut"),
                                  Frame(cut(facing, 2), 110)]
    for action in ("idle", "walk", "cut"):
        clips[f"{action}_left"] = [Frame(frame.pixels.mirrored(), frame.milliseconds, frame.event)
                                   for frame in clips[f"{action}_right"]]
    return aseprite(clips, (20, 30))


def hen(head: tuple[int, int], legs: str) -> Pixels:
    picture = Pixels(18, 18)
    picture.stamp(2, 6, "w........ ww....ww. wwwwwwwww WwWwwwwww .WwWWwwwW ..WWWWWW.", KEY)
    picture.stamp(*head, ".rr.. wwww. wwewo wwwr.", KEY)
    picture.outline(WOOD[1])
    picture.stamp(5, 13, legs, KEY)
    return picture.shadow(8, 14.5, 6, 2)


def duck(bob: int, wake: str) -> Pixels:
    picture = Pixels(18, 18)
    picture.stamp(2, 5 + bob, ".......GG... ......GGeg.. ......Gggooo w......ww... wWkWWWkkk... .WKkkWkkK...", KEY)
    picture.outline(SLATE[0])
    picture.stamp(0, 12, wake, KEY)
    return picture


def bird_file() -> bytes:
    standing = ".o.o. .o.oo"
    return aseprite({
        "hen_idle": [Frame(hen((8, 3), standing), 600), Frame(hen((10, 6), standing), 90),
                     Frame(hen((11, 9), standing), 160), Frame(hen((10, 6), standing), 90)],
        "hen_walk": [Frame(hen((9, 3), "o...o o...."), 130), Frame(hen((8, 4), "..o.. ..oo."), 130)],
        "duck_idle": [Frame(duck(0, ".f..........f. ..ffff..ffff.."), 500),
                      Frame(duck(1, "f............f .ff..ffff..ff."), 500)],
        "duck_walk": [Frame(duck(0, "ff..........f. ..ff.fffffff.."), 200),
                      Frame(duck(0, ".ff.........f. ff..ffffff.f.."), 200)]}, (8, 14))
