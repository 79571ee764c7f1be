"""Copies of an executable with other tables in them.

The tables have fixed sizes, so writing over them gives what a build would, in no time.
"""

import shutil
from pathlib import Path

from .data import MODEL_DIR, ROOT

FOLDER = ROOT / "target" / "model"

# By the name of the file in model/.
Tables = dict[str, bytes]


def with_tables(program: Path, tables: Tables, label: str) -> Path:
    """The program must have been built with the tables that are in model/ now."""
    image = program.read_bytes()
    for name, new in tables.items():
        old = (MODEL_DIR / name).read_bytes()
        if len(old) != len(new) or old not in image:
            raise SystemExit(f"{program} does not hold a {name} of {len(new)} bytes")
        image = image.replace(old, new)
    copy = FOLDER / f"{program.name}-{label}"
    FOLDER.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(image)
    shutil.copymode(program, copy)
    return copy
