"""The third-party notices of a release: every crate in the executable, and the model's sources."""

from __future__ import annotations

import json
import platform
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Where Debian and Ubuntu keep them. A Linux release is built on one of the two.
GLIBC_TERMS = [Path("/usr/share/doc/libc6/copyright"), Path("/usr/share/common-licenses/LGPL-2.1")]


def notices(target: str) -> str:
    sections = ["# Third-party notices", model(), runtime(target), *crates(target)]
    return "\n\n".join(sections) + "\n"


def model() -> str:
    sources = (ROOT / "ranker/model/SOURCES.md").read_text(encoding="utf-8")
    return (
        "## The model\n\n"
        "The tables in the executable are distilled from sentence-transformers/all-MiniLM-L6-v2 "
        "(Apache-2.0; see LICENSE-APACHE), and were trained or measured on skills and prompts by "
        "the authors of these GitHub repositories. They hold none of that text.\n\n"
        + sources[sources.index("| Repository") :].strip()
    )


def runtime(target: str) -> str:
    text = (
        "## The runtime\n\nThe Rust standard library, by The Rust Project Developers, is used "
        "under Apache-2.0; see LICENSE-APACHE."
    )
    return f"{text}\n\n{glibc()}" if target.endswith("-linux-gnu") else text


def glibc() -> str:
    """The LGPL asks for its text, the library's source, and a way to link with another copy."""
    fields = "--showformat=${source:Package} ${source:Version}"
    source = subprocess.check_output(["dpkg-query", fields, "--show", "libc6-dev"], text=True)
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return "\n\n".join(
        [
            "## The C library",
            "The executable contains unchanged parts of the GNU C Library, which are under the GNU "
            "Lesser General Public License 2.1 or later, and of libgcc, which are under the GCC "
            f"Runtime Library Exception. The C library is the source package `{source}` of "
            f"{system}. That source and skillcue's own lie beside the archives of this release.",
            "You may change the library and link skillcue with your copy: `cargo build --release` "
            "in skillcue's source takes the `libc.a` of the machine, and with `SKILLCUE_DYNAMIC=1` "
            "its shared library. You may reverse engineer the executable to debug such changes.",
            *(quoted(path.read_text(encoding="utf-8")) for path in GLIBC_TERMS),
        ]
    )


def crates(target: str) -> Iterator[str]:
    """A table of the crates, then each licence text once, with the crates that ship it."""
    rows = ["## Crates\n", "| Crate | Licence | Authors |", "|---|---|---|"]
    users: defaultdict[str, list[str]] = defaultdict(list)
    for package in dependencies(target):
        label = f"{package['name']} {package['version']}"
        authors = ", ".join(author.partition(" <")[0] for author in package["authors"])
        rows.append(f"| {label} | {package['license']} | {authors} |")
        for text in licence_texts(Path(package["manifest_path"]).parent):
            users[text].append(label)
    yield "\n".join(rows)
    for text, labels in users.items():
        yield f"### {', '.join(labels)}\n\n{quoted(text)}"


def dependencies(target: str) -> list[Package]:
    """What the executable depends on, less tests' and build scripts' crates and our own."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    edges = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    reached, waiting = set(), [metadata["resolve"]["root"]]
    while waiting:
        for edge in edges[waiting.pop()]:
            if edge["pkg"] not in reached and any(it["kind"] is None for it in edge["dep_kinds"]):
                reached.add(edge["pkg"])
                waiting.append(edge["pkg"])
    return [it for it in metadata["packages"] if it["id"] in reached and it["source"]]


def licence_texts(folder: Path) -> list[str]:
    found = [path for path in sorted(folder.iterdir()) if LICENCE_FILE.match(path.name)]
    files = [file for path in found for file in (path, *sorted(path.glob("*"))) if file.is_file()]
    texts = (file.read_text(encoding="utf-8", errors="replace").strip("\n") for file in files)
    return list(dict.fromkeys(texts))


def quoted(text: str) -> str:
    return f"````text\n{text.rstrip()}\n````"
