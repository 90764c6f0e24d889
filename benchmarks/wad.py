"""Our wall faces as a Doom map, so that zdbsp and ViZDoom get the same walls as we do."""

import struct
from pathlib import Path

import numpy as np

import maze
from maze.base.arrays import distinct_rows
from maze.geometry.outline import outline_of

UNITS = 64  # a wall height


def write_wad(source: maze.Maze, start: tuple[float, float], path: Path) -> None:
    """In the text format, UDMF, since the binary one stops at 65,535 lines."""
    corners = np.round(outline_of(source).faces.ends.reshape(-1, 2) * UNITS)
    first, vertex = distinct_rows(corners)
    records = [
        'namespace="zdoom";',
        f"thing{{x={start[0]:.1f};y={start[1]:.1f};type=1;single=true;skill3=true;}}",
        f'sector{{heightceiling={UNITS};texturefloor="FLAT5_4";textureceiling="F_SKY1";lightlevel=200;}}',
        *(f"vertex{{x={x:.1f};y={y:.1f};}}" for x, y in corners[first].tolist()),
    ]
    for side, (a, b) in enumerate(vertex.reshape(-1, 2).tolist()):
        records.append(f"linedef{{v1={a};v2={b};sidefront={side};blocking=true;}}")
        records.append('sidedef{sector=0;texturemiddle="BRICK7";}')
    text = "\n".join(records).encode()
    lumps = [(b"MAP01", 0), (b"TEXTMAP", len(text)), (b"ENDMAP", 0)]
    directory = b"".join(struct.pack("<ii8s", 12, size, name) for name, size in lumps)
    path.write_bytes(struct.pack("<4sii", b"PWAD", len(lumps), 12 + len(text)) + text + directory)
