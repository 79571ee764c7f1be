"""Fits the classifier that tells what kinds of task a skill is for, and how general it is."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import classifier
from .classifier import HALF_BUCKETS, Classifier, Traces
from .conversations import Conversations
from .data import MODEL_DIR, Skill, one_line_skill, read_skills
from .exporter import Exporter, as_json

# General, general within one language, and in need of its subject.
GENERALITY = {"g": 1.0, "l": 0.5, "s": 0.0}
PENALTY = 0.04


@dataclass
class Labelled:
    skill: Skill
    # The main one first.
    tasks: list[str]
    generality: float


class Problem:
    def __init__(self, data: Path, conversations: Conversations, exporter: Exporter) -> None:
        self.conversations = conversations
        self.examples = public(data, conversations) + written()
        request: dict[str, object] = {"purposes": [as_json(it.skill) for it in self.examples]}
        self.traces = Traces.of(request, HALF_BUCKETS, exporter)
        names = exporter.names["task"]
        self.targets = np.array(
            [[*(name in it.tasks for name in names), it.generality] for it in self.examples], "f4"
        )

    def general(self) -> dict[str, str]:
        """The main task of each general skill that the conversations have."""
        theirs = ("popular", *self.conversations.folds)
        general = [it for it in self.examples if it.generality == 1 and it.skill.source in theirs]
        return {it.skill.id: it.tasks[0] for it in general}

    def fit(self, left_out: int | None) -> Classifier:
        """A fold's model has seen neither its projects' skills nor the popular ones, nor a copy."""
        folds = self.conversations.folds
        unseen = [skill for skill in self.conversations.own if folds[skill.source] == left_out]
        unseen += self.conversations.popular if left_out is not None else []
        names = {short(skill.id) for skill in unseen}
        ids = {skill.id for skill in unseen}
        weights = [
            it.skill.source == "written"
            or not (it.skill.id in ids or "-" in short(it.skill.id) and short(it.skill.id) in names)
            for it in self.examples
        ]
        return classifier.fit(self.traces, self.targets, np.array(weights, "f4")[:, None], PENALTY)


def table(model: Classifier) -> bytes:
    return model.table() + hashlib.sha256(model.table()).digest()[:8]


def short(name: str) -> str:
    return name.rsplit(":", 1)[-1]


def rows(name: str) -> list[list[str]]:
    text = (MODEL_DIR / "skills" / name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines()]


def public(data: Path, conversations: Conversations) -> list[Labelled]:
    suites = {
        "popular": conversations.popular,
        "conversations": conversations.own,
        "toolkit": read_skills(data / "toolkit") + read_skills(data / "toolkit", "agents"),
        "scale": read_skills(data / "scale"),
    }
    # Of several with one name in a suite, the first was labelled.
    skills = {(suite, it.id): it for suite, members in suites.items() for it in reversed(members)}
    return [
        Labelled(skills[suite, name], tasks.split(","), GENERALITY[scope])
        for name, tasks, scope, suite in rows("labels.tsv")
    ]


def written() -> list[Labelled]:
    return [
        Labelled(
            one_line_skill(name, "written", description),
            tasks.split(","),
            GENERALITY[scope],
        )
        for name, tasks, scope, description in rows("written.tsv")
    ]
