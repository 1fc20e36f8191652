"""Writes binary glTF."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import cos, sin
from typing import Any

from mesh import Mesh, Place, Vec

Json = dict[str, Any]


@dataclass
class Part:
    """A mesh, and everywhere that it stands in the model."""

    mesh: Mesh
    places: Sequence[Place] = (Place(),)
    material: Json = field(default_factory=dict)
    texture: tuple[bytes, Callable[[Vec], tuple[float, float]]] | None = None  # A PNG, and the UV of a point.


class Document:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.data = b""

    def add(self, kind: str, item: Json) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def add_view(self, data: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return view

    def add_accessor(self, code: str, rows: Sequence[Sequence[float]], **more: Any) -> int:
        width = len(rows[0])
        view = self.add_view(b"".join(struct.pack(f"<{width}{code}", *row) for row in rows))
        return self.add("accessors", {"bufferView": view, "componentType": {"H": 5123, "f": 5126}[code],
                                      "count": len(rows), "type": f"VEC{width}" if width > 1 else "SCALAR", **more})


def to_linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


def add_part(document: Document, part: Part) -> None:
    # There are no normals, which in glTF asks for flat shading.
    index_of = {corner: i for i, corner in enumerate(dict.fromkeys(corner for face in part.mesh for corner in face))}
    points = [struct.unpack("3f", struct.pack("3f", point.x, point.y, point.z)) for point, _ in index_of]
    colors = [[round(min(value, 1) * 65535) for value in (*map(to_linear, color[:3]), color[3])]
              for _, color in index_of]
    attributes = {
        "POSITION": document.add_accessor("f", points, min=[*map(min, zip(*points))], max=[*map(max, zip(*points))]),
        "COLOR_0": document.add_accessor("H", colors, normalized=True),
    }
    surface: Json = {"metallicFactor": 0}
    if part.texture:
        picture, uv_of = part.texture
        attributes["TEXCOORD_0"] = document.add_accessor("f", [uv_of(point) for point, _ in index_of])
        image = document.add("images", {"bufferView": document.add_view(picture), "mimeType": "image/png"})
        surface["baseColorTexture"] = {"index": document.add("textures", {"source": image})}
    mesh = document.add("meshes", {"primitives": [{
        "attributes": attributes,
        "indices": document.add_accessor("H", [[index_of[corner]] for face in part.mesh for corner in face]),
        "material": document.add("materials", {"pbrMetallicRoughness": surface, **part.material}),
    }]})
    for place in part.places:
        document.json["scenes"][0]["nodes"].append(document.add("nodes", {
            "mesh": mesh,
            "translation": [round(value, 3) for value in (place.position.x, place.position.y, place.position.z)],
            "rotation": [0, round(sin(place.yaw / 2), 6), 0, round(cos(place.yaw / 2), 6)],
            "scale": [round(place.scale, 3)] * 3,
        }))


def glb(*parts: Part) -> bytes:
    document = Document()
    for part in parts:
        add_part(document, part)
    document.add("buffers", {"byteLength": len(document.data)})
    text = json.dumps(document.json, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(document.data), b"BIN") + document.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
