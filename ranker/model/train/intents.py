"""Fits the classifier that tells what kinds of task a prompt asks for, and if it sets a subject."""

import random
from dataclasses import dataclass

import numpy as np

from . import classifier
from .classifier import HALF_BUCKETS, Classifier, Traces
from .contenders import Sources
from .conversations import NO_FOLD, Turn
from .data import Case, written_shop_talk, written_subjects, written_turns
from .exporter import Exporter
from .purposes import names_without_task

# What a model wrote is tidier than what people type, and has the tasks in other proportions.
WRITTEN_WEIGHT = 0.5
# Long specifications are few. So are twins, which differ only in whether they set a subject.
SCARCE_WEIGHT = 2.0
PENALTY = 0.5
# The outputs for tasks need twice that penalty, which half the weight gives them.
TASK_WEIGHT = 0.5
WRITTEN_TASK_WEIGHT = 0.3
# People often react to the last reply before they ask, or ask for two things, and a model's turns
# seldom do. So each written turn is also joined to others, most of them small talk.
JOINS = 2
JOINED_WEIGHT = 0.15
SMALL_TALK = ("continue",), ("change",), ("ask",)
SMALL_TALK_SHARE = 0.75
# A request for a skill that is for no kind of task asks for none. Without these, any talk of
# invoices or rosters would pass for the report of a bug.
NO_TASK_WEIGHT = 0.15
# A turn on which a skill for some task would be harmless is a little like that task.
HARMLESS_SHARE = 0.25


@dataclass
class Example:
    prompt: str
    fold: int
    weight: float
    # Each is None where it is not known.
    tasks: dict[str, float] | None
    sets_subject: bool | None


class Problem:
    """The real turns come first, in their order."""

    def __init__(self, sources: Sources, general: dict[str, str], exporter: Exporter) -> None:
        """`general` has the main task of each skill that needs no subject."""
        folds = sources.conversations.folds
        examples = [
            Example(
                it.prompt, folds[it.project], 1, asked(it, general), bool(it.relevant - {*general})
            )
            for it in sources.conversations.turns
        ]
        examples += [
            Example(prompt, NO_FOLD, weight, dict.fromkeys(tasks, 1.0), None)
            for turns, weight in ((written_turns(), WRITTEN_TASK_WEIGHT), (joined(), JOINED_WEIGHT))
            for prompt, tasks in turns
        ]
        examples += [
            Example(it.prompt, sources.folds[it.source], weight_of(it), None, it.kind == "positive")
            for it in sources.cases
            if it.kind == "positive" or it.source.startswith("twins")
        ]
        examples += [
            Example(it.prompt, NO_FOLD, WRITTEN_WEIGHT, None, False) for it in written_shop_talk()
        ]
        examples += [
            Example(p, NO_FOLD, 2 * SCARCE_WEIGHT, None, it) for p, it in written_subjects()
        ]
        no_task = names_without_task()
        examples += [
            Example(it.prompt, sources.folds[it.source], NO_TASK_WEIGHT, {}, None)
            for it in sources.cases
            if it.style in ("short", "plain", "task", "detail") and it.relevant <= no_task
        ]
        request: dict[str, object] = {"intents": [it.prompt for it in examples]}
        self.traces = Traces.of(request, 2 * HALF_BUCKETS, exporter)
        self.folds = np.array([it.fold for it in examples])

        names = exporter.names["task"]
        self.targets = np.array(
            [
                [*((it.tasks or {}).get(n, 0) for n in names), bool(it.sets_subject)]
                for it in examples
            ],
            "f4",
        )
        is_known = np.array(
            [
                [TASK_WEIGHT * (it.tasks is not None)] * len(names) + [it.sets_subject is not None]
                for it in examples
            ]
        )
        # Some people paste one template again and again, which is one lesson and not many.
        openings = [it.prompt[:12] + it.prompt[30:90] for it in examples]
        _, group, sizes = np.unique(openings, return_inverse=True, return_counts=True)
        weights = np.array([it.weight for it in examples]) / np.sqrt(sizes[group])
        self.weights = (weights[:, None] * is_known).astype("f4")

    def fit(self, left_out: int | None) -> Classifier:
        weights = self.weights * (self.folds != left_out)[:, None]
        return classifier.fit(self.traces, self.targets, weights, PENALTY)


def joined() -> list[tuple[str, tuple[str, ...]]]:
    chance = random.Random(0)
    turns = [(prompt, tasks) for prompt, tasks in written_turns() if prompt.isascii()]
    small_talk = [turn for turn in turns if turn[1] in SMALL_TALK]
    pairs = []
    for prompt, tasks in turns * JOINS:
        other, more = chance.choice(small_talk if chance.random() < SMALL_TALK_SHARE else turns)
        gap = chance.choice([". ", "\n\n", " "])
        pairs.append((gap.join(chance.sample([prompt, other], 2)), tasks + more))
    return pairs


def asked(turn: Turn, general: dict[str, str]) -> dict[str, float]:
    """A turn has two tasks at most by its labels, and the skills that suit it tell of more."""
    tasks = {general[name]: HARMLESS_SHARE for name in turn.acceptable if name in general}
    tasks |= {general[name]: 1.0 for name in turn.relevant if name in general}
    return tasks | dict.fromkeys(turn.tasks, 1.0)


def weight_of(case: Case) -> float:
    is_scarce = case.source.startswith("twins") or case.style == "long"
    return SCARCE_WEIGHT if is_scarce else WRITTEN_WEIGHT
