"""The real conversations, and the folds in which their projects are left out."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .data import Skill, read_lines, read_skills

FOLDS = 5
# Stands for text that belongs to no project, and is never left out.
NO_FOLD = -1
PADDING = 300
# The most that the padding takes from one author.
PLUGIN_SIZE = 25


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
        self.padding = padding(read_skills(suite.parent / "scale"))
        # Projects are dealt out by language and size, so that the folds are alike in both.
        sizes = Counter((turn.language == "en", turn.project) for turn in self.turns)
        order = sorted(sizes, key=lambda key: (not key[0], -sizes[key], key[1]))
        deal = [*range(FOLDS), *reversed(range(FOLDS))]
        self.folds = {project: deal[at % len(deal)] for at, (_, project) in enumerate(order)}


def as_skill(row: dict[str, str], source: str = "popular") -> Skill:
    return Skill(row["id"], source, row["text"])


def padding(scale: list[Skill]) -> list[Skill]:
    """Unlabelled plugins to crowd a library with: the first skills of one author after another."""
    plugins: dict[str, list[Skill]] = {}
    for it in scale:
        author = re.sub("[^a-z]", "", it.source.lower().split("/")[0])
        if not re.search(r"^(disable-model-invocation: *['\"]?true|paths:)", it.text, re.MULTILINE):
            plugins.setdefault(author, []).append(Skill(f"{author}:{it.id}", it.source, it.text))
    authors = sorted(plugins, key=lambda name: hashlib.sha256(name.encode()).digest())
    return [skill for author in authors for skill in plugins[author][:PLUGIN_SIZE]][:PADDING]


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
