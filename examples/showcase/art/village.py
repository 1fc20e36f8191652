"""The village: its plan, as a Tiled map."""

import math
from collections.abc import Callable, Sequence
from xml.sax.saxutils import quoteattr

from paint import Point
from pixels import SHADOW, Pixels, area, oval, speckle
from village_folk import bird_file, gardener_file
from village_props import make_props
from village_tiles import GREENS, SIZE, VARIANTS, make_tiles

WIDTH, HEIGHT = 46, 32
SHEET_COLUMNS = 16
FLIP_X = 1 << 31
TILE_LAYERS = ("grass", "clover", "path", "cobbles", "water", "plants", "walls", "upright")
SORT_BY_Y = '<properties><property name="sort_by_y" type="bool" value="true"/></properties>'

Cells = dict[tuple[int, int], int]
Region = Callable[[float, float], bool]

# Lengths are in tiles, from the top left.
RIVER = [(35, -2), (32, 4), (30.4, 7), (29, 11), (29, 16), (30, 19), (33, 22), (39, 25), (48, 24)]
ROADS: list[list[Point]] = [
    [(18, 15), (25, 15), (33, 15), (37, 14), (37.5, 12)], [(13.5, 12), (14, 14), (9, 15), (5, 14)],
    [(22.5, 12), (22, 14)], [(17, 16), (16, 20), (17, 24), (22, 26.5), (27, 26)], [(9, 15), (9.4, 18)],
]
PROPS: dict[str, list[Point]] = {
    "inn": [(13.5, 12)], "cottage": [(22.5, 12)], "barn": [(37.5, 12)], "well": [(17.5, 16)],
    "cherry": [(26.3, 20.4), (33.2, 12.4), (18.2, 8.4), (36.5, 18.6), (29.5, 27.5)], "maple": [(8.2, 11.6), (41, 20)],
    "apple": [(5.5, 27.4), (9.5, 28), (13.3, 27.3)], "oak": [(26, 7.6), (12.6, 6), (36.5, 6.3), (4.6, 19.6)],
    "roses": [(10.6, 12.9), (19.2, 11.9), (25.6, 12.7), (40.5, 12.8), (34.5, 17.6)],
    "bush": [(6.5, 13.2), (14.4, 19.6), (33.3, 8.4), (40.6, 16.6), (19.5, 28.6)],
    "lamp": [(13.4, 17.2), (26.5, 13.9), (31.5, 13.9), (18.5, 24.5)],
    "barrel": [(16.9, 12.3), (17.7, 11.8), (34.6, 12.7)],
    "rock": [(32.5, 17.8), (25.5, 24.7), (26.6, 10.6), (38.5, 28)],
    "reeds": [(27.4, 17.6), (31.2, 18.4), (31.3, 10.5), (28.5, 23.2), (29.2, 24), (38, 21.6), (27.3, 11.9), (35, 26.4)],
}
SIGNS = {
    (20.5, 13.2): "Welcome to Cloverbrook! Two streets, one well, and more hens than anybody has managed to count.",
    (18.5, 18.9): "The meadow has got out of hand again. Whoever has a sickle, please use it. It grows back by itself.",
    (11.5, 17.7): "Prize pumpkins. Admire them from this side of the fence.\n— Odile, café « Chez l’Écureuil »",
    (33.5, 16.7): "Mill Pond. The ducks say that they have not been fed. The ducks have been fed.",
}
BIRDS = [("hen", 14.5, 14.6, 2), ("hen", 24, 13.6, 1.2), ("hen", 15.5, 17.6, 1.5), ("hen", 37, 14.5, 2),
         ("duck", 31.2, 20.8, 1.2), ("duck", 33.5, 22.6, 1.8), ("duck", 29, 12, 0.5)]


def distance_to(line: Sequence[Point], x: float, y: float) -> float:
    def to_segment(a: Point, b: Point) -> float:
        along = ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / math.dist(a, b) ** 2
        t = max(0, min(1, along))
        return math.dist((x, y), (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t))
    return min(map(to_segment, line, line[1:]))


def is_water(x: float, y: float) -> bool:
    return distance_to(RIVER, x, y) < 1.5 or math.hypot((x - 33) / 4.7, (y - 22.3) / 3.4) < 1


def is_plaza(x: float, y: float, rim: float = 0) -> bool:
    return math.hypot((x - 17.5) / (2.9 + rim), (y - 15) / (2.4 + rim / 2)) < 1


def is_path(x: float, y: float) -> bool:
    return is_plaza(x, y, 1.4) or any(distance_to(road, x, y) < 0.85 for road in ROADS)


def is_clover(x: float, y: float) -> bool:
    rim = max(0, 5 - min(x, y, WIDTH - x, HEIGHT - y))
    return math.sin(x * 0.55 + 2 * math.sin(y * 0.4)) + math.sin(y * 0.7 + 1.5 * math.sin(x * 0.3)) + rim > 0.8


TERRAINS: dict[str, Region] = {"clover": is_clover, "path": is_path, "cobbles": is_plaza, "water": is_water}


def corners_of(inside: Region, x: int, y: int) -> int:
    return sum(inside(x + i % 2, y + i // 2) << i for i in range(4))


def plan_tiles(ids: dict[str, int]) -> dict[str, Cells]:
    layers: dict[str, Cells] = {name: {} for name in TILE_LAYERS}
    plants, upright, walls = layers["plants"], layers["upright"], layers["walls"]
    for x, y in area(0, 0, WIDTH, HEIGHT):
        variant, flip = int(speckle(x, y) * VARIANTS), FLIP_X * (speckle(x, y, 1) < 0.5)
        layers["grass"][x, y] = ids[f"grass {variant}"] | flip
        for name, inside in TERRAINS.items():
            if corners := corners_of(inside, x, y):
                layers[name][x, y] = ids[f"{name} {corners} {variant if corners == 15 else 0}"]
        wet, chance = corners_of(is_water, x, y), speckle(x, y, 2)
        if wet.bit_count() > 1 or min(x, y - 2, WIDTH - 1 - x, HEIGHT - 1 - y) < 3:
            walls[x, y] = ids["wall"]
        if wet == 15 and chance < 0.22:
            plants[x, y] = ids[f"lilies {variant % 2}"] | flip
        elif wet or corners_of(is_path, x, y):
            continue
        elif min(math.hypot((x - 21.5) / 3.2, (y - 21) / 4.2), math.hypot(x - 38, y - 16) / 1.8) < 0.85 + 0.3 * chance:
            plants[x, y], upright[x, y] = ids["stubble"] | flip, ids["tall grass"] | flip
        elif chance < 0.16 + 0.5 * math.sin(x * 0.9) * math.sin(y * 0.8):
            plants[x, y] = ids[f"flowers {int(speckle(x // 4, y // 4) * 4)}"] | flip
    for x, y in area(27, 14, 4, 2):
        plants[x, y] = ids["bridge top" if y == 14 else "bridge bottom"]
        walls.pop((x, y), None)
    for x, y in area(6, 18, 8, 6):
        is_end = x in (6, 13)
        fence = "fence" if not is_end else "fence end" if y in (18, 23) else "fence side"
        crop = ("pumpkin", "carrot", "cabbage", "carrot")[(y - 19) % 4]
        if is_end or y in (18, 23):
            upright[x, y] = ids[fence] | FLIP_X * (x == 13)
        else:
            plants[x, y] = ids[crop]
        walls[x, y] = ids["wall"]
    return layers


def plant_forest() -> list[tuple[str, float, float]]:
    trees = []
    for column, row in area(0, 0, WIDTH // 2 + 1, HEIGHT // 2 + 2):
        x, y = 2 * column + row % 2 - speckle(column, row), 2 * row + speckle(column, row, 1)
        if min(x, y - 2.5, WIDTH - x, HEIGHT + 1.5 - y) < 2.8 and distance_to(RIVER, x, y) > 2.4:
            trees.append((("pine", "pine", "oak", "pine", "oak", "maple")[int(speckle(column, row, 2) * 5.4)], x, y))
    return trees


def footprint(name: str, picture: Pixels, x: float, y: float) -> list[tuple[int, int]]:
    if picture.width > 80:
        return list(area(int(x) - 2, int(y) - 4, 5, 4))
    return [] if name == "reeds" else [(int(x), int(y - 0.4))]


def cloud_shadows() -> Pixels:
    picture = Pixels(512, 384)
    for cloud, (x, y) in enumerate(((110, 70), (380, 150), (200, 300))):
        for i in range(14):
            across, down = 150 * (speckle(cloud, i) - 0.5), 56 * (speckle(cloud, i, 1) - 0.5)
            for column, row, u, v in oval(x + across, y + down, 34 - abs(across) / 5, 22 - abs(across) / 7):
                if math.hypot(u, v) < 0.88 or (column + row) % 2:
                    picture.dot(column, row, SHADOW)
    return picture


def particles() -> dict[str, bytes]:
    puff, leaf = Pixels(8, 8), Pixels(4, 4)
    puff.ball(4, 4, 4, 4, (0xDCE0EC, 0xFFFFFF, 0xFFFFFF))
    leaf.stamp(0, 0, "..55 .543 4431 31..", GREENS)
    return {"puff.png": puff.picture().png(), "leaf.png": leaf.picture().png()}


def properties(**values: str | float) -> str:
    return "<properties>" + "".join(
        f'<property name="{name}" type="{"string" if isinstance(value, str) else "float"}" '
        f"value={quoteattr(str(value))}/>"
        for name, value in values.items()) + "</properties>"


def pack_tiles(tiles: dict[str, list[Pixels]]) -> tuple[Pixels, dict[str, int], list[str]]:
    """The picture, each tile's number in a map, and the tileset's lines."""
    frames = [frame for tile in tiles.values() for frame in tile]
    sheet = Pixels(SHEET_COLUMNS * SIZE, math.ceil(len(frames) / SHEET_COLUMNS) * SIZE)
    for i, frame in enumerate(frames):
        sheet.paste(frame, i % SHEET_COLUMNS * SIZE, i // SHEET_COLUMNS * SIZE)
    ids = {name: frames.index(tile[0]) + 1 for name, tile in tiles.items()}
    lines = [f'<tileset firstgid="1" name="tiles" tilewidth="{SIZE}" tileheight="{SIZE}" '
             f'tilecount="{SHEET_COLUMNS * sheet.height // SIZE}" columns="{SHEET_COLUMNS}">',
             f'<image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>']
    for name, tile in tiles.items():
        steps = "".join(f'<frame tileid="{ids[name] - 1 + i}" duration="{1000 // len(tile)}"/>'
                        for i in range(len(tile)))
        animation = f"<animation>{steps}</animation>" * (len(tile) > 1)
        lines.append(f'<tile id="{ids[name] - 1}" type="{name.rstrip("0123456789 ")}">{animation}</tile>')
    return sheet, ids, lines + ["</tileset>"]


def pack_props(props: dict[str, Pixels], first: int) -> tuple[Pixels, dict[str, int], list[str]]:
    sheet, x, y = Pixels(384, 200), 0, 0
    lines = [f'<tileset firstgid="{first}" name="props" tilewidth="104" tileheight="88" tilecount="{len(props)}" '
             'columns="0" objectalignment="bottom">']
    for i, (name, prop) in enumerate(props.items()):
        if x + prop.width > sheet.width:
            x, y = 0, 88 if y == 0 else 152
        sheet.paste(prop, x, y)
        lines.append(f'<tile id="{i}" type="{name}" x="{x}" y="{y}" width="{prop.width}" height="{prop.height}">'
                     f'<image source="props.png" width="{sheet.width}" height="{sheet.height}"/></tile>')
        x += prop.width
    return sheet, {name: first + i for i, name in enumerate(props)}, lines + ["</tileset>"]


def tile_layer(name: str, cells: Cells) -> list[str]:
    rows = ",\n".join(",".join(str(cells.get((x, y), 0)) for x in range(WIDTH)) for y in range(HEIGHT))
    return [f'<layer name="{name}" width="{WIDTH}" height="{HEIGHT}" visible="{int(name != "walls")}">',
            *[SORT_BY_Y] * (name == "upright"),
            f'<data encoding="csv">\n{rows}\n</data>', "</layer>"]


def make_files() -> dict[str, bytes]:
    props = make_props()
    tile_sheet, ids, tile_lines = pack_tiles(make_tiles())
    prop_sheet, prop_ids, prop_lines = pack_props(props, SHEET_COLUMNS * tile_sheet.height // SIZE + 1)
    layers = plan_tiles(ids)
    objects: list[str] = []

    def place(x: float, y: float, attributes: str, content: str = "") -> None:
        objects.append(f'<object id="{len(objects) + 1}" {attributes} x="{round(x * SIZE)}" y="{round(y * SIZE)}">'
                       f"{content}</object>")

    standing = [(name, x, y) for name, places in PROPS.items() for x, y in places]
    for name, x, y in standing + [("sign", x, y) for x, y in SIGNS] + plant_forest():
        place(x, y, f'gid="{prop_ids[name]}" width="{props[name].width}" height="{props[name].height}"',
              properties(text=SIGNS[x, y]) if name == "sign" else "")
        for cell in footprint(name, props[name], x, y):
            layers["walls"][cell] = ids["wall"]
            layers["plants"].pop(cell, None)
            layers["upright"].pop(cell, None)
    prop_count = len(objects)
    place(22, 15.3, 'name="start"', "<point/>")
    for kind, x, y, roaming in BIRDS:
        place(x, y, 'type="bird"', properties(kind=kind, roaming=roaming) + "<point/>")
    for name in ("inn", "cottage", "barn"):
        x, y = PROPS[name][0]
        place(x + (props[name].width / 2 - 23.5) / SIZE, y - 5.4, 'type="chimney"', "<point/>")

    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{WIDTH}" height="{HEIGHT}" '
             f'tilewidth="{SIZE}" tileheight="{SIZE}" nextobjectid="{len(objects) + 1}">', *tile_lines, *prop_lines,
             *(line for name, cells in layers.items() for line in tile_layer(name, cells)),
             '<objectgroup name="props">', SORT_BY_Y, *objects[:prop_count], "</objectgroup>",
             '<objectgroup name="spawns">', *objects[prop_count:], "</objectgroup>",
             '<imagelayer name="clouds" opacity="0.5" parallaxx="1.15" parallaxy="1.15" repeatx="1" repeaty="1">',
             '<image source="clouds.png" width="512" height="384"/>', "</imagelayer>", "</map>", ""]
    return {"village.tmx": "\n".join(lines).encode(), "tiles.png": tile_sheet.picture().png(),
            "props.png": prop_sheet.picture().png(), "clouds.png": cloud_shadows().picture().png(),
            "gardener.aseprite": gardener_file(), "birds.aseprite": bird_file(), **particles()}
