"""Fits the classifier that tells a turn in a conversation from a new task."""

import itertools
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from .optimise import minimise
from .packing import DIMENSIONS, pack
from .reranker import Observation

# As in ranker/src/model/mod.rs.
MANNER_BUCKETS = 8192
# What people really typed counts for more than what a model wrote in their manner.
TYPED_WEIGHT = 4.0
PENALTY = 1e-4
STEPS = 60


@dataclass
class Chatter:
    table: bytes
    bias: float


class Problem:
    def __init__(self, observations: list[Observation]) -> None:
        usable = [
            seen
            for seen in observations
            if seen.family in ("written", "authors") and seen.case.kind != "near-miss"
        ]
        counts = np.array([len(seen.manner) for seen in usable])
        self.buckets = torch.tensor(
            list(itertools.chain.from_iterable(seen.manner for seen in usable))
        )
        self.prompts = torch.tensor(np.repeat(np.arange(len(usable)), counts))
        self.scales = torch.tensor(np.maximum(counts, 1) ** -0.5).float()
        self.vectors = torch.tensor(np.stack([seen.vector for seen in usable]))
        self.is_chatter = torch.tensor([seen.case.kind == "silent" for seen in usable]).float()
        self.sources = np.array([seen.case.source for seen in usable])
        is_typed = [seen.family == "authors" and seen.case.kind == "silent" for seen in usable]
        self.weights = np.where(is_typed, TYPED_WEIGHT, 1.0)

    def fit(self, left_out: str) -> Chatter:
        weights = torch.tensor(self.weights * (self.sources != left_out)).float()
        words, direction, bias = (
            torch.zeros(MANNER_BUCKETS),
            torch.zeros(DIMENSIONS),
            torch.zeros(1),
        )

        def loss() -> torch.Tensor:
            votes = torch.zeros(len(weights)).index_add(
                0, self.prompts, words.index_select(0, self.buckets)
            )
            log_odds = votes * self.scales + self.vectors @ direction + bias
            error = functional.binary_cross_entropy_with_logits(log_odds, self.is_chatter, weights)
            return error + PENALTY * (words @ words + direction @ direction)

        minimise(loss, [words, direction, bias], STEPS)
        return Chatter(pack(direction.numpy()) + pack(words.numpy()), float(bias))
