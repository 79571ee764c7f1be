"""Fits the two classifiers of tasks and the judge, without each fold and on everything."""

from pathlib import Path

import numpy as np

from . import affinities, intents, judge, purposes, variants
from .contenders import Prompt, Sources
from .conversations import FOLDS, Conversations
from .data import MODEL_DIR
from .exporter import Exporter, build
from .thresholds import Leaders
from .variants import Tables

THRESHOLD_BYTES = 16


def fit_all(data: Path) -> dict[int | None, Tables]:
    """By the fold that was left out. The judge learns only from chances that were given to
    prompts and skills that the classifiers had not seen, as all will be in use."""
    program = build("example", "export")
    exporter, conversations = Exporter(program), Conversations(data / "conversations")
    sources = Sources(data, conversations)
    skills = purposes.Problem(data, conversations, exporter)
    turns = intents.Problem(sources, skills.general(), exporter)
    tasks = exporter.names["task"]

    tables: dict[int | None, Tables] = {}
    unseen = np.zeros((len(conversations.turns), len(tasks)))
    for fold in [*range(FOLDS), None]:
        model = turns.fit(fold)
        rows = np.flatnonzero(turns.folds[: len(unseen)] == fold)
        unseen[rows] = model.chances(turns.traces[rows])[:, : len(tasks)]
        tables[fold] = {
            "intents.bin": model.table(),
            "purposes.bin": purposes.table(skills.fit(fold)),
        }
    spill = {f: affinities.fit(conversations, skills.general(), unseen, tasks, f) for f in tables}

    prompts: list[Prompt] = []
    blank = (MODEL_DIR / "judge.bin").read_bytes()
    for fold in range(FOLDS):
        rest = blank[THRESHOLD_BYTES + len(spill[fold]) :]
        own = tables[fold] | {"judge.bin": blank[:THRESHOLD_BYTES] + spill[fold] + rest}
        blind = Exporter(variants.with_tables(program, own, "blind"))
        prompts += sources.gather(fold, skills.stand_ins(fold), blind)
        blind.close()

    problem = judge.Problem(prompts, exporter.names["cue"])
    forests = {f: [problem.fit(it, f) for it in (problem.right, problem.useful)] for f in tables}
    log_odds = np.zeros((2, len(problem.folds)))
    for fold in range(FOLDS):
        rows = problem.folds == fold
        log_odds[:, rows] = [forest.log_odds(problem.features[rows]) for forest in forests[fold]]
    leaders = Leaders(problem, *log_odds)
    leaders.print_calibration()
    for fold, (right, useful) in forests.items():
        right.slope, right.shift = leaders.calibration(fold)
        tables[fold]["judge.bin"] = (
            leaders.table(fold) + spill[fold] + right.table() + useful.table()
        )
    return tables


def ship(tables: Tables) -> None:
    for name, table in tables.items():
        (MODEL_DIR / name).write_bytes(table)
