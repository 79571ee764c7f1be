"""Fits the judge's two forests, and writes them as src/model/judge.rs reads them."""

import struct
from typing import Any

import lightgbm
import numpy as np

from .contenders import Prompt
from .conversations import Turn

# As in src/model/judge.rs.
DEPTH = 4
LEAVES = 1 << DEPTH
TREES = 100

# Each real turn stands four times, once in each of its libraries.
FAMILY_WEIGHTS = {
    "real": 1.0,
    "own-only": 0.6,
    "padded": 0.3,
    "swapped": 0.6,
    "authors": 1.0,
    "authors-small": 0.7,
    "written": 0.3,
    "twins": 1.0,
}
# Suites of single prompts label one skill where several would do, so a "wrong" one may be right.
UNLABELLED_WEIGHT = 0.2
# Those suites know nothing of skills for a kind of task, so they cannot say that one is wrong,
# except where a person's turn is labelled as needing no skill of the whole library.
SERVES_TASK = 0.15

# More of these can never lower a chance, and more of the others can never raise it.
FAVOURABLE = """subject log_share covered_brief best_term best_jargon held_brief name_covered
meaning meaning_brief meaning_name best_word_rank best_word_capitalised mention suits_stack
same_task same_task_general task_right task_useful task_right_general task_useful_general
task_lead sets_subject subject_as_request best_task_general best_right_general generality main_asked
main_right main_useful"""
UNFAVOURABLE = """jargon_gap name_missing chatter by_project_nouns by_asides other_language
library_size carries_on edits overreach is_foreign"""
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.15,
    "max_depth": DEPTH,
    "num_leaves": LEAVES,
    "min_data_in_leaf": 40,
    "lambda_l2": 10.0,
    "feature_fraction": 0.35,
    "monotone_constraints_method": "intermediate",
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "seed": 0,
    "verbose": -1,
}


class Forest:
    """Its log-odds are the trees' sum, stretched and shifted."""

    def __init__(self, booster: Any) -> None:
        self.booster, self.slope, self.shift = booster, 1.0, 0.0

    def log_odds(self, features: np.ndarray) -> np.ndarray:
        raw = self.booster.predict(features, raw_score=True, num_threads=1)
        return self.slope * raw + self.shift

    def table(self) -> bytes:
        trees = [tree["tree_structure"] for tree in self.booster.dump_model()["tree_info"]]
        return b"".join(self.tree_table(tree) for tree in trees)

    def tree_table(self, root: dict[str, Any]) -> bytes:
        tested, floats = [0] * LEAVES, [0.0] * (2 * LEAVES)

        def fill(place: int, node: dict[str, Any]) -> None:
            if place >= LEAVES:
                floats[place] = self.slope * node["leaf_value"] + self.shift / TREES
                return
            # A leaf above the last level becomes a fork whose two sides are that leaf.
            tested[place], floats[place] = node.get("split_feature", 0), node.get("threshold", 0)
            fill(2 * place, node.get("left_child", node))
            fill(2 * place + 1, node.get("right_child", node))

        fill(1, root)
        return bytes(tested) + struct.pack(f"<{2 * LEAVES}f", *floats)


class Problem:
    """A row for each contender of each prompt."""

    def __init__(self, prompts: list[Prompt], names: list[str]) -> None:
        self.prompts, self.names = prompts, names
        self.features = np.concatenate([prompt.features for prompt in prompts])
        counts = [len(prompt.names) for prompt in prompts]
        self.starts = np.r_[0, np.cumsum(counts)]
        self.folds = np.repeat([prompt.fold for prompt in prompts], counts)
        self.families = np.repeat([prompt.family for prompt in prompts], counts)
        by_task = self.features[:, names.index("same_task_general")] >= SERVES_TASK
        rows = [(prompt, name) for prompt in prompts for name in prompt.names]
        labelled = [label(*row, serves) for row, serves in zip(rows, by_task, strict=True)]
        self.right, self.useful, self.weights = np.array(labelled).T

    def fit(self, targets: np.ndarray, left_out: int | None) -> Forest:
        kept = (self.folds != left_out) & (self.weights > 0)
        signs = [(n in FAVOURABLE.split()) - (n in UNFAVOURABLE.split()) for n in self.names]
        rows = lightgbm.Dataset(self.features[kept], targets[kept], weight=self.weights[kept])
        return Forest(lightgbm.train({**SETTINGS, "monotone_constraints": signs}, rows, TREES))


def label(prompt: Prompt, name: str, serves_task: bool) -> tuple[bool, bool, float]:
    """Whether the name is right, whether it is of use, and the row's weight."""
    labels, weight = prompt.labels, FAMILY_WEIGHTS[prompt.family]
    if name in labels.relevant:
        return True, True, weight
    if isinstance(labels, Turn):
        return name in labels.acceptable, False, weight
    if serves_task and (prompt.family, labels.kind) != ("authors", "silent"):
        return False, False, 0
    is_known = labels.kind == "silent" or name in labels.not_relevant
    return False, False, weight if is_known else weight * UNLABELLED_WEIGHT
