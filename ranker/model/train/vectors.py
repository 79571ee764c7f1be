"""Fits one vector a term, so that a text's meaning is the sum of its terms' vectors."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse
import torch
from torch.nn import functional

from .exporter import DESCRIPTION, HEADING, OVERVIEW, PROSE, Outline
from .packing import DIMENSIONS

PRIOR_STEPS = 600
RIDGE = 0.6
RIDGE_ITERATIONS = 10
# Between plain projection (0) and full whitening (0.5). The main axes mostly say "software".
WHITENING = 0.28
CONTRAST_STEPS = 1200
CONTRAST_RATE = 0.0005
CONTRAST_BATCH = 384
SHARPNESS = 16.0
# How strongly the teacher's lessons hold the vectors while they learn to tell skills apart.
ANCHOR = 4.0
# A line's own terms are hidden from its skill this often, so that related terms must match.
HIDDEN_SHARE = 0.3
LINE_TERMS = 20
# As in ranker/src/build/analysis.rs.
DOCUMENT_TERMS = 160


@dataclass
class Lessons:
    """Texts, as their terms' numbers, with the teacher's embeddings."""

    bags: list[np.ndarray]
    targets: np.ndarray
    weights: np.ndarray

    def sample(self, chance: np.random.Generator, count: int) -> np.ndarray:
        weights = self.weights.astype("f8")
        return chance.choice(len(self.bags), count, p=weights / weights.sum())


def distil(
    isolated: np.ndarray, traits: np.ndarray, lessons: Lessons
) -> tuple[np.ndarray, Lessons]:
    """The table, from each term's embedding as a lone word, and the lessons in its space."""
    targets = unit(lessons.targets - lessons.targets.mean(0))
    weights = lessons.weights * np.array([len(terms) > 0 for terms in lessons.bags])
    lessons = Lessons(lessons.bags, targets, weights)
    prior = fit_prior(unit(isolated - isolated.mean(0)), traits, lessons)

    starts = np.cumsum([0, *map(len, lessons.bags)])
    columns = np.concatenate(lessons.bags)
    texts = scipy.sparse.csr_matrix(
        (np.ones(len(columns), "f4"), columns, starts), (len(targets), len(prior))
    )
    # Each row is scaled so that its sum has about the length of its target.
    emphasis = np.sqrt(weights)
    scaled = (
        scipy.sparse.diags(emphasis / np.maximum(np.linalg.norm(texts @ prior, axis=1), 0.5))
        @ texts
    )
    table = prior + ridge(scaled, emphasis[:, None] * targets * 1.15 - scaled @ prior)

    cloud = np.concatenate([unit(texts[::3] @ table), unit(table)])
    variances, axes = np.linalg.eigh(cloud.T @ cloud)
    projection = (axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** WHITENING).astype("f4")
    return with_mean_length_one(table @ projection), Lessons(
        lessons.bags, unit(targets @ projection), weights
    )


def fit_prior(isolated: np.ndarray, traits: np.ndarray, lessons: Lessons) -> np.ndarray:
    """Learns how a lone word's embedding predicts its pull on a sentence, for rare terms' sake."""
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    words, targets = torch.tensor(isolated), torch.tensor(lessons.targets)
    clues = torch.tensor(np.hstack([8 * isolated, (traits - traits.mean(0)) / traits.std(0)]))
    pull = torch.nn.Sequential(
        torch.nn.Linear(clues.shape[1], 32), torch.nn.ReLU(), torch.nn.Linear(32, 1)
    )
    turn = torch.eye(words.shape[1], requires_grad=True)
    optimiser = torch.optim.Adam(
        [{"params": pull.parameters(), "lr": 3e-3}, {"params": [turn], "lr": 1e-3}]
    )
    for _ in range(PRIOR_STEPS):
        batch = lessons.sample(chance, 256)
        bags = [lessons.bags[at] for at in batch]
        used = np.unique(np.concatenate(bags))
        sums = sum_bags(
            words[used] * pull(clues[used]).exp(), [np.searchsorted(used, terms) for terms in bags]
        )
        optimiser.zero_grad()
        (-functional.cosine_similarity(sums @ turn, targets[batch]).mean()).backward()
        optimiser.step()
    return with_mean_length_one((words * pull(clues).exp() @ turn).detach().numpy())


def ridge(texts: scipy.sparse.csr_matrix, targets: np.ndarray) -> np.ndarray:
    """Preconditioned conjugate gradients, on all dimensions at once."""
    transposed = texts.T.tocsr()
    preconditioner = 1 / (np.asarray(texts.multiply(texts).sum(0)).T + RIDGE)
    residual = transposed @ targets
    solution, direction = np.zeros_like(residual), preconditioner * residual
    size = (residual * direction).sum(0)
    for _ in range(RIDGE_ITERATIONS):
        response = transposed @ (texts @ direction) + RIDGE * direction
        step = size / ((direction * response).sum(0) + 1e-20)
        solution += step * direction
        residual -= step * response
        size, before = (preconditioner * residual**2).sum(0), size
        direction = preconditioner * residual + size / (before + 1e-20) * direction
    return solution


def contrast(
    start: np.ndarray,
    lessons: Lessons,
    outlines: list[Outline],
    places: dict[str, int],
    rarity: np.ndarray,
) -> np.ndarray:
    """Teaches the table to find a skill from one of its lines, among skills like it and others."""
    skills = [
        skill for skill in (Pieces(outline, places, rarity) for outline in outlines) if skill.lines
    ]
    chance = np.random.default_rng(0)
    table, targets = torch.tensor(start, requires_grad=True), torch.tensor(lessons.targets)
    optimiser = torch.optim.Adam([table], CONTRAST_RATE, eps=1e-5, fused=True)
    for _ in range(CONTRAST_STEPS):
        # Neighbours in the collection share a source and often a prefix: they are the hard cases.
        firsts = chance.choice(len(skills) // 8, CONTRAST_BATCH // 8, replace=False) * 8
        batch = (firsts[:, None] + np.arange(8) + chance.integers(8)).ravel() % len(skills)
        lines, documents, weights = zip(*(skills[at].exercise(chance) for at in batch), strict=True)
        anchors = lessons.sample(chance, CONTRAST_BATCH)
        texts = [*lines, *(lessons.bags[at] for at in anchors)]
        all_weights = np.concatenate([np.ones(sum(map(len, texts)), "f4"), *weights])
        sums = functional.normalize(
            sum_bags(table, [*texts, *documents], torch.tensor(all_weights))
        )
        asked, anchored, found = sums.split(CONTRAST_BATCH)
        loss = functional.cross_entropy(SHARPNESS * asked @ found.T, torch.arange(CONTRAST_BATCH))
        optimiser.zero_grad()
        (loss - ANCHOR * (anchored * targets[anchors]).sum(1).mean()).backward()
        optimiser.step()
    return table.detach().numpy()


class Pieces:
    """A skill's weighted terms, and its lines by field."""

    def __init__(self, outline: Outline, places: dict[str, int], rarity: np.ndarray) -> None:
        known = [
            (places[term], weight) for term, weight in outline.weights.items() if term in places
        ]
        telling = sorted(known, key=lambda pair: -pair[1] * (rarity[pair[0]] + 0.5))[
            :DOCUMENT_TERMS
        ]
        self.terms = np.array([term for term, _ in telling], int)
        self.weights = np.array([weight for _, weight in telling], "f4")
        by_field = [
            [bag(line.terms, places)[:LINE_TERMS] for line in outline.lines if line.field == field]
            for field in (DESCRIPTION, OVERVIEW, PROSE, HEADING)
        ]
        usable = ([line for line in lines if len(line) > 1] for lines in by_field)
        self.lines = [lines for lines in usable if lines]

    def exercise(self, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        lines = self.lines[chance.integers(len(self.lines))]
        line = lines[chance.integers(len(lines))]
        kept = (self.terms[:, None] != line[chance.random(len(line)) < HIDDEN_SHARE]).all(1)
        return line, self.terms[kept], self.weights[kept]


def bag(terms: list[str], places: dict[str, int]) -> np.ndarray:
    distinct = dict.fromkeys(term.lstrip("~") for term in terms)
    return np.array([places[term] for term in distinct if term in places], int)


def sum_bags(
    table: torch.Tensor, bags: list[np.ndarray], weights: torch.Tensor | None = None
) -> torch.Tensor:
    starts = torch.tensor(np.cumsum([0, *map(len, bags[:-1])]))
    terms = torch.tensor(np.concatenate(bags))
    return functional.embedding_bag(terms, table, starts, mode="sum", per_sample_weights=weights)


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def with_mean_length_one(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1).mean()
