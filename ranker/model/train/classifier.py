"""Fits a linear classifier over n-grams and a vector, as src/tasks/classifier.rs reads it."""

import struct
from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from .exporter import Exporter
from .packing import DIMENSIONS, pack

# As in src/tasks/classifier.rs.
OUTPUTS = 32
HALF_BUCKETS = 1 << 14
STEPS = 70
FIRST_RATE = 0.5


@dataclass
class Traces:
    """What the Rust code sees of some texts, a row for each."""

    grams: sparse.csr_matrix
    vectors: np.ndarray

    @staticmethod
    def of(request: dict[str, object], buckets: int, exporter: Exporter) -> "Traces":
        answers, floats = exporter.ask(request)
        counts = np.array([len(answer) for answer in answers])
        ends = np.cumsum(counts + DIMENSIONS)
        is_vector = np.zeros(len(floats), bool)
        is_vector[(ends[:, None] - np.arange(DIMENSIONS, 0, -1)).ravel()] = True
        layout = np.concatenate(answers), np.r_[0, np.cumsum(counts)]
        grams = sparse.csr_matrix((floats[~is_vector], *layout), shape=(len(answers), buckets))
        return Traces(grams, floats[is_vector].reshape(-1, DIMENSIONS))

    def __getitem__(self, rows: np.ndarray) -> "Traces":
        return Traces(self.grams[rows], self.vectors[rows])


@dataclass
class Classifier:
    rows: np.ndarray
    directions: np.ndarray
    bias: np.ndarray

    def chances(self, traces: Traces) -> np.ndarray:
        return special.expit(
            traces.grams @ self.rows + traces.vectors @ self.directions + self.bias
        )

    def table(self) -> bytes:
        rows, directions, bias = (
            np.pad(part, [(0, 0), (0, OUTPUTS - part.shape[1])])
            for part in (self.rows, self.directions, self.bias[None])
        )
        head = b"".join(map(pack, directions.T)) + struct.pack(f"<{OUTPUTS}f", *bias[0])
        return head + pack(rows.ravel())


def fit(traces: Traces, targets: np.ndarray, weights: np.ndarray, penalty: float) -> Classifier:
    """Logistic regression for every output at once, by Adam on the whole batch.

    `weights` has a row for each text, with one weight for all outputs or one for each.
    """
    kept = weights.any(1)
    traces, targets, weights = traces[kept], targets[kept], weights[kept]
    outputs, by_bucket = targets.shape[1], traces.grams.T.tocsr()
    model = Classifier(
        np.zeros((by_bucket.shape[0], outputs), "f4"),
        np.zeros((DIMENSIONS, outputs), "f4"),
        special.logit(targets.mean(0).clip(1e-4, 0.9)).astype("f4"),
    )
    parts = model.rows, model.directions, model.bias
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    for step in range(STEPS):
        errors = (weights * (model.chances(traces) - targets)).astype("f4")
        gradients = (
            by_bucket @ errors + penalty * model.rows,
            traces.vectors.T @ errors + penalty * model.directions,
            errors.sum(0),
        )
        rate = FIRST_RATE * (1 - step / STEPS)
        for part, mean, square, gradient in zip(parts, means, squares, gradients, strict=True):
            mean += 0.2 * (gradient - mean)
            square += 0.05 * (gradient * gradient - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.95 ** (step + 1))) + 0.02)
    return model
