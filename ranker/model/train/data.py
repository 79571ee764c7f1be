"""The public suites, and the prompts in model/prompts/."""

import gzip
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MODEL_DIR = Path(__file__).parent.parent
ROOT = MODEL_DIR.parent.parent


@dataclass(frozen=True)
class Skill:
    id: str
    source: str
    text: str


@dataclass(frozen=True)
class Case:
    prompt: str
    # positive, near-miss, silent, or absent: a positive prompt whose skill is not installed.
    kind: str
    source: str
    relevant: frozenset[str] = frozenset()
    not_relevant: frozenset[str] = frozenset()
    style: str = ""


def read_lines(path: Path) -> list[dict[str, Any]]:
    raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in raw.splitlines()]


def read_skills(suite: Path, kind: str = "skills") -> list[Skill]:
    rows = read_lines(suite / f"{kind}.jsonl.gz")
    return [Skill(row["id"], row["source"], row["text"]) for row in rows]


def read_cases(suite: Path) -> list[Case]:
    return [
        Case(
            r["prompt"],
            r["kind"],
            r["source"],
            frozenset(r["relevant"]),
            frozenset(r["not_relevant"]),
        )
        for r in read_lines(suite / "queries.jsonl")
    ]


def written(name: str) -> list[dict[str, Any]]:
    return read_lines(MODEL_DIR / "prompts" / f"{name}.jsonl")


def written_for(skills: list[Skill]) -> list[Case]:
    """The prompts written for these skills of the scale collection."""
    sources = {skill.id: skill.source for skill in skills}
    cases = []
    for row in written("scale"):
        skill = row.pop("skill")
        for style, prompt in row.items() if skill in sources else ():
            named = frozenset([skill])
            if style == "near-miss":
                cases.append(
                    Case(prompt, "near-miss", sources[skill], not_relevant=named, style=style)
                )
            else:
                cases.append(Case(prompt, "positive", sources[skill], named, style=style))
    return cases


def written_silent() -> list[Case]:
    return [Case(row["prompt"], "silent", "written") for row in written("silent")]


def written_shop_talk() -> list[Case]:
    """Silent prompts that are thick with technical words."""
    return [Case(row["prompt"], "silent", "written") for row in written("shop-talk")]


def written_short() -> list[Case]:
    rows = written("short")
    return [Case(row["prompt"], "positive", "short", frozenset([row["skill"]])) for row in rows]


def written_turns() -> list[tuple[str, tuple[str, ...]]]:
    paths = sorted((MODEL_DIR / "prompts" / "turns").glob("*.txt"))
    return [turn for path in paths for turn in labelled_lines(path)]


def written_subjects() -> list[tuple[str, bool]]:
    """Short prompts of kinds that the other sources lack, each with whether it sets a subject."""
    lines = labelled_lines(MODEL_DIR / "prompts" / "subjects.txt")
    return [(prompt, labels == ("yes",)) for prompt, labels in lines]


def labelled_lines(path: Path) -> list[tuple[str, tuple[str, ...]]]:
    """A line such as "# debug,ci" gives the labels of the lines after it."""
    lines = []
    labels: tuple[str, ...] = ()
    for line in path.read_text(encoding="utf-8").splitlines():
        if re.fullmatch("# [a-z,]+", line):
            labels = tuple(line[2:].split(","))
        elif line:
            lines.append((line.replace("\\n", "\n"), labels))
    return lines


def written_twins() -> tuple[list[Skill], list[Case]]:
    """Invented skills, each with two requests for it and three turns that only touch on it."""
    skills, cases = {}, []
    lines = (MODEL_DIR / "prompts" / "twins.txt").read_text(encoding="utf-8").splitlines()
    for name, description, *prompts in (line.split(" | ") for line in lines):
        # The source decides the fold, so a skill and its prompts are left out together.
        source, named = f"twins-{len(name) % 5}", frozenset([name])
        skills[name] = one_line_skill(name, source, description)
        cases += [Case(prompt, "positive", source, named) for prompt in prompts[:2]]
        cases += [Case(prompt, "near-miss", source, not_relevant=named) for prompt in prompts[2:]]
    return list(skills.values()), cases


def one_line_skill(name: str, source: str, description: str) -> Skill:
    quoted = json.dumps(description, ensure_ascii=False)
    return Skill(name, source, f"---\ndescription: {quoted}\n---\n")


def everyday_texts() -> list[str]:
    return [text for row in written("everyday") for text in (row["description"], *row["prompts"])]
