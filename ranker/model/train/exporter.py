"""Talks to model/export.rs, so that terms and features come from the product's own code."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .data import ROOT, Skill

NAME, DESCRIPTION, DISCLAIMER, HEADING, OVERVIEW, PROSE, CODE, ASIDE = range(8)


@dataclass
class Line:
    field: int
    text: str
    terms: list[str]


@dataclass
class Outline:
    skill: Skill
    description: str
    lines: list[Line]
    # Each term's BM25F weight in the skill.
    weights: dict[str, float]


def build(kind: str, name: str) -> Path:
    """Builds an example or a binary with the tables as they now are."""
    command = ["cargo", "build", "--quiet", "--profile", "quick", f"--{kind}", name]
    subprocess.run(command, cwd=ROOT, check=True)
    return ROOT / "target" / "quick" / ("examples" if kind == "example" else "") / name


class Exporter:
    def __init__(self, program: Path | None = None) -> None:
        program = program or build("example", "export")
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.names: dict[str, list[str]] = self.ask("names")[0]

    def ask(self, request: object) -> tuple[Any, np.ndarray]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        answer = json.loads(self.process.stdout.readline())
        count = int(self.process.stdout.readline())
        return answer, np.frombuffer(self.process.stdout.read(4 * count), "<f4")

    def close(self) -> None:
        self.process.communicate()

    def terms(self, texts: list[str]) -> list[list[str]]:
        """Each text's terms. A piece of a word starts with a tilde."""
        return [terms.split() for terms in self.ask({"terms": texts})[0]]

    def outlines(self, skills: list[Skill]) -> list[Outline]:
        answers = self.ask({"outlines": [as_json(skill) for skill in skills]})[0]
        return [
            Outline(
                skill,
                answer["description"],
                [
                    Line(field, text, terms.replace("~", "").split())
                    for field, text, terms in answer["lines"]
                ],
                answer["weights"],
            )
            for skill, answer in zip(skills, answers, strict=True)
        ]

    def run(
        self, request: str, skills: list[Skill], prompts: list[tuple[str, int]]
    ) -> tuple[Any, np.ndarray]:
        return self.ask(
            {request: {"skills": [as_json(skill) for skill in skills], "prompts": prompts}}
        )


def as_json(skill: Skill) -> dict[str, str]:
    return {"id": skill.id, "text": skill.text}
