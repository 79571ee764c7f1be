"""Measures how often a general skill for one task is right, and of use, on a turn for another."""

import numpy as np
from scipy import optimize

from .conversations import Conversations

# What is assumed of a skill on a turn for its own task, where the turns say little.
PRIOR_RIGHT, PRIOR_USEFUL = 0.85, 0.5
# As many turns as the assumption is worth.
PRIOR_TURNS = 12.0


def fit(
    conversations: Conversations,
    general: dict[str, str],
    intents: np.ndarray,
    tasks: list[str],
    left_out: int | None,
) -> bytes:
    """`intents` has each real turn's chances, from a model that never saw its project."""
    popular = {skill.id for skill in conversations.popular}
    # For each task, the turns that had such a skill, and how the best of them was labelled.
    outcomes: dict[str, list[tuple[int, bool, bool]]] = {task: [] for task in tasks}
    for at, turn in enumerate(conversations.turns):
        if conversations.folds[turn.project] == left_out:
            continue
        right, useful = (
            {general.get(name) for name in names}
            for names in (turn.relevant | turn.acceptable, turn.relevant)
        )
        for task in {general.get(name, "") for name in turn.installed | popular} & set(tasks):
            outcomes[task].append((at, task in right, task in useful))

    tables = np.zeros((2, len(tasks), len(tasks)))
    for column, task in enumerate(tasks):
        seen = np.array(outcomes[task], int).reshape(-1, 3)
        pull = PRIOR_TURNS**0.5 * np.eye(len(tasks))
        for question, prior in enumerate((PRIOR_RIGHT, PRIOR_USEFUL)):
            tables[question, :, column] = optimize.nnls(
                np.vstack([intents[seen[:, 0]], pull]),
                np.r_[seen[:, 1 + question], prior * pull[column]],
            )[0]
    return bytes(np.round(255 * tables.clip(0, 1)).astype("u1"))
