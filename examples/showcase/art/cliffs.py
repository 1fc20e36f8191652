"""The side view: a Tiled map whose tiles carry their own collision shapes."""

import math

from pixels import AMBER, EARTH, GRASS, WATER, WOOD, Pixels, area, oval, speckle
from village import pack_props
from village_props import make_props
from village_tiles import SIZE

# `#` is earth, `/` and `\` are slopes, `a` and `b` make a gentle one, `=` is a plank and `~` water.
PLAN = r"""
##..........................................##
##..........................................##
##..........................................##
##..........................................##
##..........................................##
##...................................g......##
##.................................====.######
##......................................######
##..............g..................====.######
##............===........g..............######
##.................................====.######
##......g........###..................g.######
##.....ab#\......###......F......#############
##.S.ab####\.C...###.............#############
####################~~~~~~~~~~~~~#############
####################~~~~~~~~~~~~~#############
####################~~~~~~~~~~~~~#############
""".split()
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
# How high each is at its left and its right.
SURFACES = {"#": (16, 16), "/": (0, 16), "\\": (16, 0), "a": (0, 8), "b": (8, 16)}
SPAWNS = {"S": "start", "C": "crate", "F": "ferry", "g": "gem"}
PROPS = [("cherry", 3, 14), ("sign", 4.6, 14), ("bush", 9.5, 12), ("pine", 18.6, 11), ("roses", 15.6, 14),
         ("reeds", 20.8, 14.6), ("reeds", 32.2, 14.6), ("lamp", 33.6, 12), ("maple", 42.5, 6), ("roses", 40.9, 6)]


def letter_at(column: int, row: int) -> str:
    return PLAN[max(0, min(row, HEIGHT - 1))][max(0, min(column, WIDTH - 1))]


def is_earth(x: int, y: int) -> bool:
    left, right = SURFACES.get(letter_at(x // SIZE, y // SIZE), (0, 0))
    return SIZE - y % SIZE - 0.6 < left + (right - left) * (x % SIZE + 0.5) / SIZE


def earth_color(x: int, y: int) -> int:
    depth = next((i for i in range(40) if not is_earth(x, y - i - 1)), 40)
    turf = 4 + int(3 * speckle(x % SIZE // 2))
    if depth <= turf:
        return GRASS[5 if depth == 0 else 4 if depth < 3 else 2 if depth < turf else 0]
    if not (is_earth(x - 1, y) and is_earth(x + 1, y)):
        return WOOD[0]
    across = (x + y // 8 % 2 * 5) % SIZE
    is_stone = 0 < across % 8 < 7 and 1 < y % 8 < 7 and speckle(across // 8, y // 8 % 4, x // SIZE % 2) < 0.4
    is_lit = turf + 2 < depth < 20 + 4 * ((x + y) % 2) or not (is_earth(x - 3, y) and is_earth(x + 3, y))
    return (WOOD[1], WOOD[2], EARTH[2])[is_lit + (is_stone and (y % 8 < 4 or across % 8 > 1))]


def planks(width: int, height: int) -> Pixels:
    picture = Pixels(width, height)
    picture.box(0, 0, width, 6, WOOD[0])
    for left in range(0, width, 8):
        picture.block(left, 0, 8, 5, WOOD[3:])
    return picture


def make_tile(column: int, row: int) -> Pixels:
    letter = letter_at(column, row)
    tile = planks(SIZE, SIZE) if letter == "=" else Pixels(SIZE, SIZE)
    for x, y in area(0, 0, SIZE, SIZE):
        if is_earth(column * SIZE + x, row * SIZE + y):
            tile.dot(x, y, earth_color(column * SIZE + x, row * SIZE + y))
        elif letter == "~" and (depth := (row - 14) * SIZE + y - 5 + round(math.sin(x * math.tau / SIZE))) >= 0:
            tile.dot(x, y, WATER[5 - sum(depth + (x + y) % 2 * (edge > 4) * 3 > edge for edge in (0, 2, 9, 20, 34))])
    return tile


def tile_line(number: int, letter: str) -> str:
    if letter == "~":
        return f'<tile id="{number}" type="water"/>'
    left, right = SURFACES.get(letter, (SIZE, SIZE))
    corners = dict.fromkeys([(0, SIZE), (0, SIZE - left), (SIZE, SIZE - right), (SIZE, SIZE)])
    points = " ".join(f"{x},{y}" for x, y in corners)
    shape = f'<object id="1" x="0" y="0"><polygon points="{points}"/></object>'
    one_way = '<properties><property name="one_way" type="bool" value="true"/></properties>'
    if letter == "=":
        shape = f'<object id="1" x="0" y="0" width="{SIZE}" height="6"/>'
    return f'<tile id="{number}">{one_way * (letter == "=")}<objectgroup>{shape}</objectgroup></tile>'


def ridge(top: int, swell: int, colors: tuple[int, int], trees: int) -> Pixels:
    """It repeats sideways."""
    picture = Pixels(320, HEIGHT * SIZE)
    for x in range(picture.width):
        turn = x * math.tau / picture.width
        crest = round(top + swell * (math.sin(2 * turn + top) + 0.5 * math.sin(5 * turn) + 0.2 * math.sin(11 * turn)))
        crest -= round(trees * (0.4 + speckle(x // 10, top)) * (1 - abs(x % 10 - 4.5) / 5))
        for y in range(crest, picture.height):
            picture.dot(x, y, colors[y + (x + y) % 2 * 6 > top + swell + 22])
    return picture


def clouds() -> Pixels:
    picture = Pixels(420, 130)
    for cloud, (x, y) in enumerate(((70, 75), (215, 110), (340, 60))):
        for i in range(-3, 4):
            radius = 15 - 3 * abs(i) + 4 * speckle(cloud, i)
            for column, row, _, _ in oval(x + 11 * i, y - radius / 3, radius * 1.2, radius):
                if row < y:
                    picture.dot(column, row, 0xFFFFFF if row < y - 4 else 0xDCECF8)
    return picture


def sprites() -> dict[str, Pixels]:
    crate, gem = Pixels(SIZE, SIZE), Pixels(9, 10)
    crate.box(0, 0, SIZE, SIZE, WOOD[0])
    crate.block(1, 1, 14, 14, WOOD[3:])
    crate.box(3, 3, 10, 10, WOOD[2])
    for i in range(9):
        crate.box(3 + i, 11 - i, 2, 2, WOOD[4])
    gem.stamp(1, 1, ".55544. 5554443 4444332 .44332. .44332. ..432.. ...2...", dict(zip("2345", AMBER[2:])))
    return {"crate": crate, "gem": gem.outline(AMBER[0]), "ferry": planks(3 * SIZE, 6)}


def make_files() -> dict[str, bytes]:
    sheet = Pixels(16 * SIZE, 8 * SIZE)
    numbers: dict[object, int] = {}
    tile_lines, cells = [], []
    for column, row in area(0, 0, WIDTH, HEIGHT):
        tile = make_tile(column, row)
        key = tuple(tile.dots.items())
        if key and key not in numbers:
            number = numbers[key] = len(numbers)
            sheet.paste(tile, number % 16 * SIZE, number // 16 * SIZE)
            tile_lines.append(tile_line(number, letter_at(column, row)))
        cells.append(numbers.get(key, -1) + 1)

    props = make_props()
    _, prop_ids, prop_lines = pack_props(props, 129)
    standing = [f'<object id="{i + 1}" gid="{prop_ids[name]}" x="{round(x * SIZE)}" y="{round(y * SIZE) + 4}" '
                f'width="{props[name].width}" height="{props[name].height}"/>' for i, (name, x, y) in enumerate(PROPS)]
    marks = [(SPAWNS[PLAN[y][x]], x, y) for x, y in area(0, 0, WIDTH, HEIGHT) if PLAN[y][x] in SPAWNS]
    spawns = [f'<object id="{i + 100}" type="{kind}" x="{x * SIZE + 8}" y="{y * SIZE + 8}"><point/></object>'
              for i, (kind, x, y) in enumerate(marks)]
    backdrops = {"clouds": (clouds(), 0.15), "peaks": (ridge(140, 22, (0x9CB8E0, 0xB4D0E8), 0), 0.3),
                 "woods": (ridge(190, 9, (0x64A8A8, 0x80BCB4), 14), 0.55)}
    rows = ",\n".join(",".join(map(str, cells[start:start + WIDTH])) for start in range(0, len(cells), WIDTH))
    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{WIDTH}" height="{HEIGHT}" '
             f'tilewidth="{SIZE}" tileheight="{SIZE}" backgroundcolor="#a8dcf4" nextobjectid="200">',
             f'<tileset firstgid="1" name="tiles" tilewidth="{SIZE}" tileheight="{SIZE}" tilecount="128" columns="16">',
             f'<image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>', *tile_lines, "</tileset>",
             *(line.replace("props.png", "../village/props.png") for line in prop_lines),
             *(f'<imagelayer name="{name}" parallaxx="{parallax}" repeatx="1"><image source="{name}.png" '
               f'width="{picture.width}" height="{picture.height}"/></imagelayer>'
               for name, (picture, parallax) in backdrops.items()),
             '<objectgroup name="props">', *standing, "</objectgroup>",
             f'<layer name="ground" width="{WIDTH}" height="{HEIGHT}">', f'<data encoding="csv">\n{rows}\n</data>',
             "</layer>", '<objectgroup name="spawns">', *spawns, "</objectgroup>", "</map>", ""]
    pictures = {"tiles": sheet, **sprites(), **{name: picture for name, (picture, _) in backdrops.items()}}
    return {"cliffs.tmx": "\n".join(lines).encode(),
            **{f"{name}.png": picture.picture().png() for name, picture in pictures.items()}}
