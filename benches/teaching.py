#!/usr/bin/env python3
"""Measure what one taught example does to real conversations, through `teach` and `replay`.

    teaching.py SKILLCUE SUITE [--rounds N] [--out FILE]

SUITE holds `conversations.jsonl.gz`, `skills.jsonl.gz` and `popular.jsonl.gz`.
`docs/evaluation.md` has the figures of both measures:

- Paraphrases. `paraphrases.tsv` has model-labelled groups of turns that make one request, each turn
  as `conversation:place`. One is taught to a skill that nothing else would name, and all turns of
  all projects are played.
- Misses. In each round every project is taught one short prompt that skillcue missed: the first for
  the skill that it misses most often, then for the next skill.
"""

from __future__ import annotations

import argparse
import gzip
import json
import random
import subprocess
import tempfile
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean
from typing import Any

Json = dict[str, Any]

# A person teaches a sentence, and not a pasted log.
MAX_PROMPT_CHARS = 120
EXAMPLES_PER_GROUP = 2
PUPIL = "hermes"


def rows(path: Path) -> list[Json]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def folder_name(name: str) -> str:
    """All skills are installed as the user's own, where a name cannot hold a colon."""
    return name.replace(":", "-")


class Project:
    """A scratch home with one project's skills, and its conversations as transcripts."""

    def __init__(self, executable: Path, home: Path) -> None:
        self.executable, self.home = executable, home
        self.turns: list[Json] = []

    def write(self, path: str, text: str) -> None:
        file = self.home / ".claude" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def add(self, conversation: Json) -> None:
        """A turn's place in `turns` is its time, by which `replay`'s answers are traced back."""
        lines: list[Json] = []
        for turn in conversation["turns"]:
            if turn["after_compaction"]:
                lines.append({"type": "system", "subtype": "compact_boundary"})
            if turn["slash"]:
                continue
            time = datetime.fromtimestamp(len(self.turns), UTC).strftime("%FT%TZ")
            message = {"content": turn["prompt"]}
            lines.append({"type": "user", "timestamp": time, "message": message})
            labels = {key: [*map(folder_name, turn[key])] for key in ("relevant", "acceptable")}
            self.turns.append(turn | labels | {"conversation": conversation["id"]})
        text = "".join(json.dumps(line) + "\n" for line in lines)
        self.write(f"projects/app/{conversation['id']}.jsonl", text)

    def run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        env = {"HOME": str(self.home), "CLAUDE_CONFIG_DIR": str(self.home / ".claude")}
        command = [str(self.executable), *arguments]
        return subprocess.run(command, env=env, cwd=self.home, capture_output=True, check=False)

    def named(self) -> dict[int, set[str]]:
        named = defaultdict(set)
        for turn in json.loads(self.run("replay", "--json").stdout)["turns"]:
            named[turn["at"]].add(turn["name"])
        return named

    def replay(self) -> tuple[list[set[str]], int]:
        """For each turn, all that its conversation has been told by then; and the wrong names."""
        named = self.named()
        told: dict[str, set[str]] = defaultdict(set)
        by_then, wrong = [], 0
        for at, turn in enumerate(self.turns):
            if turn["after_compaction"]:
                told[turn["conversation"]].clear()
            told[turn["conversation"]] |= named[at]
            by_then.append(set(told[turn["conversation"]]))
            wrong += len(named[at] - {*turn["relevant"], *turn["acceptable"]})
        return by_then, wrong

    def lessons(self, rounds: int) -> list[Json]:
        before, wrong_before = self.replay()
        missed = [
            at
            for at, turn in enumerate(self.turns)
            if turn["relevant"]
            and not before[at] & set(turn["relevant"])
            and len(turn["prompt"]) <= MAX_PROMPT_CHARS
        ]
        lessons = []
        most_missed = Counter(self.turns[at]["relevant"][0] for at in missed)
        for skill, _ in most_missed.most_common(rounds):
            own = [at for at in missed if skill in self.turns[at]["relevant"]]
            example = self.turns[own[0]]
            self.write("skillcue.toml", "")
            if self.run("teach", skill, "--", example["prompt"]).returncode:
                continue
            after, wrong = self.replay()
            # In the example's own conversation, the example itself would name the skill.
            alike = [
                {"prompt": self.turns[at]["prompt"], "found": skill in after[at]}
                for at in own
                if self.turns[at]["tasks"] == example["tasks"]
                and self.turns[at]["conversation"] != example["conversation"]
            ]
            lesson = {"skill": skill, "example": example["prompt"], "alike": alike}
            lessons.append(lesson | {"turns": len(self.turns), "wrong": wrong - wrong_before})
        return lessons


def print_paraphrases(project: Project, conversations: list[Json]) -> None:
    """Each turn follows a compaction, so that the hook's memory hides no name, right or wrong."""
    project.write(f"skills/{PUPIL}/SKILL.md", "---\ndescription: Hermes\n---\n")
    for conversation in conversations:
        turns = [
            turn | {"after_compaction": True, "id": f"{conversation['id']}:{at}"}
            for at, turn in enumerate(conversation["turns"])
        ]
        project.add(conversation | {"turns": turns})
    places = {turn["id"]: at for at, turn in enumerate(project.turns)}

    found, wrong = [], []
    for line in Path(__file__).with_name("paraphrases.tsv").read_text("utf-8").splitlines():
        group = [places[turn] for turn in line.split("\t")[1].split()]
        for taught in random.Random(line).sample(group, EXAMPLES_PER_GROUP):
            example = project.turns[taught]
            project.write("skillcue.toml", "")
            project.run("teach", PUPIL, "--", example["prompt"])
            named = project.named()
            found.append([at in named for at in group if at != taught])
            # The pupil stands for the skills that are relevant to the example.
            others = [project.turns[at] for at in named if at not in group]
            suited = [{*it["relevant"], *it["acceptable"]} for it in others]
            wrong.append(sum(it.isdisjoint(example["relevant"]) for it in suited))
    hits, total = sum(map(sum, found)), sum(map(len, found))
    each = mean(map(mean, found))
    print(f"{len(found)} examples: found {hits} of {total} paraphrases, {each:.0%} an example")
    print(f"{100 * mean(wrong) / len(project.turns):+.2f} wrong names in 100 turns")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("executable", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--out", type=Path, help="write each lesson's result, as JSON")
    args = parser.parse_args()
    conversations = rows(args.suite / "conversations.jsonl.gz")
    skills = rows(args.suite / "skills.jsonl.gz") + rows(args.suite / "popular.jsonl.gz")
    with tempfile.TemporaryDirectory() as home:
        print_paraphrases(Project(args.executable.resolve(), Path(home).resolve()), conversations)

    lessons = []
    for name in sorted({conversation["project"] for conversation in conversations}):
        with tempfile.TemporaryDirectory() as home:
            project = Project(args.executable.resolve(), Path(home).resolve())
            for skill in skills:
                if skill.get("project", name) == name:
                    project.write(f"skills/{folder_name(skill['id'])}/SKILL.md", skill["text"])
            for conversation in conversations:
                if conversation["project"] == name:
                    project.add(conversation)
            lessons += project.lessons(args.rounds)
    if args.out:
        args.out.write_text(json.dumps(lessons), encoding="utf-8")

    found = [turn["found"] for lesson in lessons for turn in lesson["alike"]]
    wrong, turns = (sum(lesson[key] for lesson in lessons) for key in ("wrong", "turns"))
    print(f"{len(lessons)} examples: found {sum(found)} of {len(found)} turns of the same task")
    print(f"{100 * wrong / turns:+.2f} wrong names in 100 turns")


if __name__ == "__main__":
    main()
