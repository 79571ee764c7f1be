"""Fits the classifier that tells what kinds of task a skill is for, and how general it is."""

import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import classifier
from .classifier import HALF_BUCKETS, Classifier, Traces
from .conversations import FOLDS, NO_FOLD, Conversations
from .data import MODEL_DIR, Skill, one_line_skill, read_skills
from .exporter import Exporter, as_json

# General, general within one language, and in need of its subject.
GENERALITY = {"g": 1.0, "l": 0.5, "s": 0.0}
PENALTY = 0.06
# A skill's second task is a side line, for which it is right about this often.
SECOND_TASK = 0.6
# Each skill is also shown by its name alone and by its description alone. Otherwise the classifier
# leans on both at once, and a plain name cannot carry an odd description.
HALF_WEIGHT = 0.7
# Five skills in six are for no kind of task, and teach less than the others.
NO_TASK_WEIGHT = 0.4


@dataclass
class Labelled:
    skill: Skill
    # The main one first.
    tasks: list[str]
    generality: float

    def share(self, task: str) -> float:
        return 1 if task == self.tasks[0] else SECOND_TASK * (task in self.tasks)


class Problem:
    def __init__(self, data: Path, conversations: Conversations, exporter: Exporter) -> None:
        self.conversations = conversations
        self.examples = public(data, conversations) + written()
        whole = [it.skill for it in self.examples]
        named = [one_line_skill(it.id, it.source, ".") for it in whole]
        described = [Skill("x", it.source, it.text) for it in whole]
        request: dict[str, object] = {"purposes": [as_json(it) for it in whole + named + described]}
        self.traces = Traces.of(request, HALF_BUCKETS, exporter)
        names = exporter.names["task"]
        self.targets = np.array(
            [[*map(it.share, names), it.generality] for it in self.examples] * 3, "f4"
        )

    def general(self) -> dict[str, str]:
        """The main task of each general skill that the conversations have."""
        theirs = ("popular", *self.conversations.folds)
        general = [it for it in self.examples if it.generality == 1 and it.skill.source in theirs]
        return {it.skill.id: it.tasks[0] for it in general}

    def fold_of(self, skill: Skill) -> int:
        """Skills are left out by whole projects and repositories."""
        if skill.source in ("written", "popular"):
            return NO_FOLD
        return self.conversations.folds.get(skill.source, zlib.crc32(skill.source.encode()) % FOLDS)

    def stand_ins(self, fold: int) -> dict[str, list[Skill]]:
        """For each popular general skill, those of other authors for its task that are left out."""
        general = [it for it in self.examples if it.generality == 1]
        others = [it for it in general if self.fold_of(it.skill) == fold]
        return {
            it.skill.id: [other.skill for other in others if other.tasks[0] == it.tasks[0]]
            for it in general
            if it.skill.source == "popular"
        }

    def fit(self, left_out: int | None) -> Classifier:
        """A fold's model has not seen its own skills, the popular ones, the padding, or a copy."""
        unseen = [it.skill for it in self.examples if self.fold_of(it.skill) == left_out]
        if left_out is not None:
            unseen += self.conversations.popular + self.conversations.padding
        # A name of one word, such as "commit", is too common to be the sign of a copy.
        names = {short(skill.id) for skill in unseen if "-" in short(skill.id)}
        texts = {skill.text for skill in unseen}

        def weight(it: Labelled) -> float:
            is_copy = it.skill.text in texts or short(it.skill.id) in names
            if is_copy and it.skill.source != "written":
                return 0
            return NO_TASK_WEIGHT if it.tasks == ["-"] else 1

        weights = np.outer([1, HALF_WEIGHT, HALF_WEIGHT], [weight(it) for it in self.examples])
        return classifier.fit(self.traces, self.targets, weights.reshape(-1, 1), PENALTY)


def table(model: Classifier) -> bytes:
    return model.table() + hashlib.sha256(model.table()).digest()[:8]


def short(name: str) -> str:
    return name.rsplit(":", 1)[-1]


def rows(name: str) -> list[list[str]]:
    text = (MODEL_DIR / "skills" / name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines()]


def general_names() -> set[str]:
    return {name for name, _, scope, _ in rows("labels.tsv") if scope == "g"}


def names_without_task() -> set[str]:
    return {name for name, tasks, _, _ in rows("labels.tsv") if tasks == "-"}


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
