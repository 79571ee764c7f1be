"""Fits the gate, which gives the chance that a candidate is right by its subject alone."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from .data import Case
from .exporter import Exporter
from .optimise import minimise
from .trials import Trial

SHOWN = 3
UNITS = 16
FAMILY_WEIGHTS = {
    "written": 1.0,
    "written-small": 1.0,
    "bodiless": 1.5,
    "authors": 8.0,
    "authors-small": 1.25,
}
# Speaking out of turn annoys more than it would seem from how few such prompts have labels.
KIND_WEIGHTS = {"positive": 1.0, "near-miss": 2.0, "silent": 5.0}
# For a prompt whose skill is not installed, by the library's size. Among a few skills, one that
# comes near is the best help there is. Among hundreds, one always comes near.
ABSENT_WEIGHTS = {70: 0.3, 150: 1.0, math.inf: 3.0}
PENALTY = 2e-3
STEPS = 70


@dataclass
class Gate:
    weights: np.ndarray
    bias: np.ndarray
    output: np.ndarray


class Problem:
    """The first few candidates for each prompt, as ranked by a model that never saw its source."""

    def __init__(self, trials: list[Trial], models: dict[str, int], exporter: Exporter) -> None:
        width = len(exporter.names["gate"])
        rows, facts, weights = [], [], []
        for trial in (trial for trial in trials if trial.family in FAMILY_WEIGHTS):
            prompts = [(case.prompt, models[case.source]) for case in trial.cases]
            answers, floats = exporter.run("gate", trial.skills, prompts)
            rows.append(floats.reshape(-1, width))
            for case, answer in zip(trial.cases, answers, strict=True):
                for place, doc in enumerate(answer["docs"][:SHOWN]):
                    name = trial.skills[doc].id
                    is_right, is_barred = name in case.relevant, name in case.not_relevant
                    facts.append((trial.family, case.source, case.kind, place, is_right, is_barred))
                    weights.append(weight_of(trial, case))
        features = np.concatenate(rows)
        self.mean, self.deviation = features.mean(0), features.std(0) + 1e-6
        self.features = torch.tensor((features - self.mean) / self.deviation)
        self.family, self.source, self.kind, self.place, self.right, self.barred = map(
            np.array, zip(*facts, strict=True)
        )
        # Of a near miss it is known only what is wrong. Without a task, only the first matters.
        self.weights = np.array(weights, "f4") * np.where(
            self.kind == "near-miss", self.barred, (self.kind == "positive") | (self.place == 0)
        )

    def fit(self, left_out: str) -> Gate:
        kept = (self.source != left_out) & (self.weights > 0)
        features, right = self.features[kept], torch.tensor(self.right[kept]).float()
        weights = torch.tensor(self.weights[kept] / self.weights[kept].mean())
        torch.manual_seed(0)
        first, bias, output = (
            0.1 * torch.randn(features.shape[1], UNITS),
            torch.zeros(UNITS),
            0.1 * torch.randn(UNITS - 1),
        )

        def log_odds(features: torch.Tensor) -> torch.Tensor:
            units = features @ first + bias
            return units[:, 0] + units[:, 1:].relu() @ output

        def loss() -> torch.Tensor:
            error = functional.binary_cross_entropy_with_logits(log_odds(features), right, weights)
            return error + PENALTY * ((first**2).sum() + output @ output)

        minimise(loss, [first, bias, output], STEPS)
        scaled = first.numpy() / self.deviation[:, None]
        return Gate(scaled, bias.numpy() - self.mean @ scaled, output.numpy())


def weight_of(trial: Trial, case: Case) -> float:
    absent = next(weight for size, weight in ABSENT_WEIGHTS.items() if len(trial.skills) < size)
    return FAMILY_WEIGHTS[trial.family] * KIND_WEIGHTS.get(case.kind, absent)
