"""The third-party notices of a release: every crate in the executable, and the model's sources."""

from __future__ import annotations

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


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
    if target.endswith("-musl"):
        mit = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8")
        terms = mit[mit.index("Permission") :]
        text += "\n\nThe C library is musl:\n\n"
        text += quoted(f"Copyright (c) 2005-2020 Rich Felker, et al.\n\n{terms}")
    return text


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
