#!/usr/bin/env python3
"""Stand in for Microsoft's linker, with lld and MinGW's import libraries.

Microsoft's libraries cannot be installed on Linux. MinGW's describe the same system DLLs, and
`runtime.s` adds the few symbols that only Microsoft's C runtime has. `.ci/windows/test` sets LLD
and WINDOWS_RUNTIME.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

MINGW = Path("/usr/x86_64-w64-mingw32/lib")
STATIC_RUNTIME = "/defaultlib:libcmt"
DROPPED = ("/defaultlib", "/natvis", "/pdbaltpath", "/debug", "legacy_stdio_definitions.lib")
OPTIONS = [
    "-lldmingw",
    "/nodefaultlib",
    "/subsystem:console",
    # As Microsoft's linker gives, so that code which needs more fails here too.
    "/stack:1048576",
    # Wine can then map the executable, where it would read all of it at each start.
    "/filealign:4096",
    "/alternatename:__image_base__=__ImageBase",
]
C_LIBRARIES = ["libmingw32.a", "libmingwex.a", "libmsvcrt.a", "libkernel32.a"]


def expanded(arguments: list[str]) -> Iterator[str]:
    """rustc puts a long command line in a file, one quoted argument a line."""
    for argument in arguments:
        if argument.startswith("@"):
            lines = Path(argument[1:]).read_text(encoding="utf-16").splitlines()
            yield from (line.strip('"') for line in lines)
        else:
            yield argument


def for_mingw(argument: str) -> str:
    library = MINGW / f"lib{argument.lower().removesuffix('.lib')}.a"
    return str(library) if argument.endswith(".lib") and library.exists() else argument


def main() -> int:
    arguments = list(expanded(sys.argv[1:]))
    if STATIC_RUNTIME not in arguments:
        sys.exit("with Microsoft's linker, this would need the Visual C++ redistributable")
    given = [it for it in arguments if not it.lower().startswith(DROPPED)]
    runtime = Path(os.environ["WINDOWS_RUNTIME"])
    # A dependency builds a DLL of itself, which is never loaded but has to link.
    start, entry = ("dllcrt2.o", "DllMain") if "/DLL" in given else ("crt2.o", "main")
    given.append(f"/entry:{entry}CRTStartup")
    added = [MINGW / name for name in (start, *C_LIBRARIES)]
    added += [runtime / name for name in ("runtime.o", "vcruntime.a", "libgcc.a")]
    command = [os.environ["LLD"], "-flavor", "link", *OPTIONS, *map(for_mingw, given)]
    return subprocess.run([*command, *added], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
