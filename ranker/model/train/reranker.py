"""Fits the reranker: a softmax over each positive prompt's shortlist."""

from dataclasses import dataclass

import numpy as np
import torch

from .data import Case
from .exporter import Exporter
from .optimise import minimise
from .packing import DIMENSIONS
from .trials import Trial

# Authors' prompts are few, and are the ones that skills are written for.
FAMILY_WEIGHTS = {"written": 1.0, "mixed": 0.5, "bodiless": 0.7, "authors": 9.0}
# There are few long prompts, and three kinds of brief one.
STYLE_WEIGHTS = {"long": 2.5, "short": 0.5, "plain": 0.4, "own-project": 0.6}
PENALTY = 0.003
# Stronger on the many weights by which a term's role changes what a match is worth.
ROLE_PENALTY = 0.02
STEPS = 40


@dataclass
class Observation:
    """What the Rust code sees in one prompt, before any weight is applied."""

    family: str
    case: Case
    vector: np.ndarray
    manner: list[int]
    is_right: list[bool]
    # By term; by candidate; and by candidate and term.
    roles: np.ndarray
    documents: np.ndarray
    matches: np.ndarray


@dataclass
class Reranker:
    term: np.ndarray
    document: np.ndarray


def observe(trials: list[Trial], exporter: Exporter) -> list[Observation]:
    roles, matches, documents = (
        len(exporter.names[name]) for name in ("role", "match", "document")
    )
    observations = []
    for trial in (trial for trial in trials if trial.family in FAMILY_WEIGHTS):
        answers, rest = exporter.run(
            "reranker", trial.skills, [(case.prompt, 0) for case in trial.cases]
        )
        for case, answer in zip(trial.cases, answers, strict=True):
            terms, listed = answer["terms"], len(answer["docs"])
            sizes = DIMENSIONS, terms * (1 + roles), listed * (documents + terms * matches)
            vector, by_term, by_candidate, rest = np.split(rest, np.cumsum(sizes))
            by_term = by_term.reshape(terms, 1 + roles)
            by_candidate = by_candidate.reshape(listed, documents + terms * matches)
            observation = Observation(
                trial.family,
                case,
                vector,
                answer["manner"],
                is_right=[trial.skills[doc].id in case.relevant for doc in answer["docs"]],
                roles=by_term[:, :1] * by_term[:, 1:],
                documents=by_candidate[:, :documents],
                matches=by_candidate[:, documents:].reshape(listed, terms, matches),
            )
            observations.append(observation)
    return observations


class Problem:
    """The score is linear in the document's features and in each role's sum of matches."""

    def __init__(self, observations: list[Observation]) -> None:
        usable = [seen for seen in observations if any(seen.is_right)]
        self.shape = usable[0].roles.shape[1], usable[0].matches.shape[2]
        self.crossed = self.shape[0] * self.shape[1]
        most = max(len(seen.is_right) for seen in usable)
        features = np.zeros((len(usable), most, self.crossed + usable[0].documents.shape[1]), "f4")
        listed, right = np.zeros((2, len(usable), most), bool)
        for at, seen in enumerate(usable):
            count = len(seen.is_right)
            features[at, :count] = np.hstack(
                [(seen.roles.T @ seen.matches).reshape(count, -1), seen.documents]
            )
            listed[at, :count], right[at, :count] = True, seen.is_right
        self.scales = np.r_[
            np.full(self.crossed, 4.0), 1 / features[listed][:, self.crossed :].std(0)
        ].astype("f4")
        self.features = torch.tensor(features * self.scales)
        self.listed, self.right = torch.tensor(listed), torch.tensor(right)
        self.sources = np.array([seen.case.source for seen in usable])
        self.weights = np.array([weight_of(seen) for seen in usable], "f4")

    def fit(self, left_out: str) -> Reranker:
        weights = torch.tensor(self.weights * (self.sources != left_out))
        penalties = torch.full([len(self.scales)], PENALTY)
        penalties[self.shape[1] : self.crossed] = ROLE_PENALTY
        fitted = torch.zeros(len(self.scales))

        def loss() -> torch.Tensor:
            scores = (self.features @ fitted).masked_fill(~self.listed, -1e4)
            surprise = scores.logsumexp(1) - scores.masked_fill(~self.right, -1e4).logsumexp(1)
            return surprise @ weights / weights.sum() + penalties @ fitted**2

        minimise(loss, [fitted], STEPS)
        term, document = np.split(fitted.numpy() * self.scales, [self.crossed])
        return Reranker(term.reshape(self.shape), document)


def weight_of(seen: Observation) -> float:
    return FAMILY_WEIGHTS[seen.family] * STYLE_WEIGHTS.get(seen.case.style, 1)
