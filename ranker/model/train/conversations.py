"""The real conversations, and the folds in which their projects are left out."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .data import Skill, read_lines

FOLDS = 5
# Stands for text that belongs to no project, and is never left out.
NO_FOLD = -1


@dataclass(frozen=True)
class Turn:
    prompt: str
    project: str
    language: str
    # Whether the hook's memory is empty here: at a conversation's start, or after a compaction.
    is_first: bool
    installed: frozenset[str]
    # What the person or the model has loaded since then.
    loaded: frozenset[str]
    tasks: tuple[str, ...]
    relevant: frozenset[str]
    acceptable: frozenset[str]


class Conversations:
    def __init__(self, suite: Path) -> None:
        self.suite = suite
        self.turns = read_turns(suite)
        self.popular = [as_skill(row) for row in read_lines(suite / "popular.jsonl.gz")]
        self.own = [as_skill(r, r["project"]) for r in read_lines(suite / "skills.jsonl.gz")]
        self.files = read_lines(suite / "files.jsonl.gz")
        # Projects are dealt out by language and size, so that the folds are alike in both.
        sizes = Counter((turn.language == "en", turn.project) for turn in self.turns)
        order = sorted(sizes, key=lambda key: (not key[0], -sizes[key], key[1]))
        deal = [*range(FOLDS), *reversed(range(FOLDS))]
        self.folds = {project: deal[at % len(deal)] for at, (_, project) in enumerate(order)}


def as_skill(row: dict[str, str], source: str = "popular") -> Skill:
    return Skill(row["id"], source, row["text"])


def read_turns(suite: Path) -> list[Turn]:
    """The typed turns, in order."""
    turns = []
    for conversation in read_lines(suite / "conversations.jsonl.gz"):
        loaded: set[str] = set()
        is_first = True
        for row in conversation["turns"]:
            if row["after_compaction"]:
                loaded, is_first = set(), True
            if row["slash"]:
                loaded.add(row["prompt"].split()[0][1:])
            else:
                turn = Turn(
                    row["prompt"],
                    conversation["project"],
                    conversation["language"],
                    is_first,
                    frozenset(conversation["installed"]),
                    frozenset(loaded),
                    tuple(row["tasks"]),
                    frozenset(row["relevant"]),
                    frozenset(row["acceptable"]),
                )
                turns.append(turn)
                is_first = False
            loaded.update(row["used"])
    return turns
