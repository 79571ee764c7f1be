"""The public skills that fitting may use."""

import re
from pathlib import Path

from .data import read_skills
from .exporter import Exporter, Outline

HELD_OUT = ("authors-dev", "swe-skills-bench")


def training_outlines(data: Path, exporter: Exporter) -> list[Outline]:
    """The scale collection, less each skill with the name or description of a test suite's."""
    held = exporter.outlines([skill for suite in HELD_OUT for skill in read_skills(data / suite)])
    taken = {label for outline in held for label in labels(outline)}
    outlines = exporter.outlines(read_skills(data / "scale"))
    kept = [outline for outline in outlines if taken.isdisjoint(labels(outline))]
    return sorted(kept, key=lambda outline: (outline.skill.source, outline.skill.id))


def labels(outline: Outline) -> list[str]:
    name = re.findall(r"""^name:\s*["']?([\w.-]+)["']?\s*$""", outline.skill.text, re.MULTILINE)
    return [outline.skill.id, outline.description, *name[:1]]
