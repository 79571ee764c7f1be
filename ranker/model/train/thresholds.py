"""Calibrates the judge on real turns, and chooses its thresholds there."""

import struct

import numpy as np
from scipy import optimize, special

from .conversations import Turn
from .judge import Problem

# The share of names that are right at each level: quiet, normal and eager. Normal aims a little
# over its goal of 0.85, since a second name and a name that is asked for are not simulated here.
GOALS = 0.91, 0.865, 0.78
# A name that is of use less often than this is not worth the model's attention.
LEAST_USEFULNESS = 0.1
# As in src/decision.rs.
WORTH_A_RISK = SLIGHT_USE_MARGIN = 0.5
# As in src/session/memory.rs of the executable.
HOLD_PROMPTS = 10


class Leaders:
    """The first candidate for each real turn, by forests that never saw its project."""

    def __init__(self, problem: Problem, right: np.ndarray, useful: np.ndarray) -> None:
        self.turns: list[Turn] = []
        self.names: list[str] = []
        rows = []
        for prompt, start in zip(problem.prompts, problem.starts, strict=False):
            if prompt.family == "real" and isinstance(prompt.labels, Turn) and prompt.names:
                merit = np.where(prompt.is_refused, -np.inf, useful[start:][: len(prompt.names)])
                self.turns.append(prompt.labels)
                self.names.append(prompt.names[merit.argmax()])
                rows.append(start + merit.argmax())
        self.folds, self.is_right = problem.folds[rows], problem.right[rows]
        self.right, self.useful = right[rows], useful[rows]
        self.as_request = problem.features[rows, problem.names.index("subject_as_request")]

    def calibration(self, left_out: int | None) -> tuple[float, float]:
        """The slope and shift that make the log-odds agree best with what came true."""
        kept = self.folds != left_out
        signs = np.where(self.is_right[kept], 1, -1)

        def surprise(line: np.ndarray) -> float:
            return float(-special.log_expit(signs * (line[0] * self.right[kept] + line[1])).mean())

        slope, shift = optimize.minimize(surprise, [1.0, 0.0]).x
        return float(slope), float(shift)

    def table(self, left_out: int | None) -> bytes:
        slope, shift = self.calibration(left_out)
        confidence = special.expit(np.maximum(slope * self.right + shift, self.as_request))
        usefulness = special.expit(np.maximum(self.useful, self.as_request))
        margin = SLIGHT_USE_MARGIN * (WORTH_A_RISK - usefulness).clip(0)
        bars = np.arange(0.3, 0.95, 0.005)
        may_speak = (usefulness >= LEAST_USEFULNESS) & (self.folds != left_out)
        shown = [may_speak & (confidence >= bar + margin) for bar in bars]
        shares = np.array([self.share_right(is_shown) for is_shown in shown])
        chosen = [bars[np.argmax(shares >= goal)] for goal in GOALS]
        return struct.pack("<4f", *chosen, LEAST_USEFULNESS)

    def print_calibration(self) -> None:
        confidence = np.zeros(len(self.right))
        for fold in set(self.folds):
            slope, shift = self.calibration(fold)
            own = special.expit(np.maximum(slope * self.right + shift, self.as_request))
            confidence[self.folds == fold] = own[self.folds == fold]
        for band in range(5):
            inside = np.minimum(5 * confidence, 4.5).astype(int) == band
            cells = f"{confidence[inside].mean():.2f}", f"right {self.is_right[inside].mean():.2f}"
            print(f"{f'confidence to {(band + 1) / 5}':<32}", *cells, inside.sum(), sep="  ")

    def share_right(self, is_shown: np.ndarray) -> float:
        """Of the names that get past conversation memory."""
        outcomes = []
        named: dict[str, int] = {}
        for at, (turn, name) in enumerate(zip(self.turns, self.names, strict=True)):
            named = {} if turn.is_first else named
            is_held = name in turn.loaded or named.get(name, -HOLD_PROMPTS) > at - HOLD_PROMPTS
            if is_shown[at] and not is_held:
                named[name] = at
                outcomes.append(self.is_right[at])
        return float(np.mean(outcomes)) if outcomes else 1.0
