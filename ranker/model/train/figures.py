"""The figures on conversations and in other languages, from `skillcue eval`."""

import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from . import variants
from .conversations import FOLDS, Conversations
from .data import read_lines, written
from .exporter import build
from .variants import Tables

Rows = list[dict[str, Any]]


def print_conversations(data: Path, tables: dict[int | None, Tables]) -> None:
    """Each project is answered by an executable whose tables never saw it."""
    conversations, program = Conversations(data / "conversations"), build("bin", "skillcue")
    programs = [variants.with_tables(program, tables[fold], str(fold)) for fold in range(FOLDS)]
    played, skills, popular = (
        read_lines(conversations.suite / f"{name}.jsonl.gz")
        for name in ("conversations", "skills", "popular")
    )
    padding = [
        {"id": it.id, "plugin": it.id.partition(":")[0], "kind": "skill", "text": it.text}
        for it in conversations.padding
    ]
    for label, others in ("with popular", popular), ("own", []), ("padded", popular + padding):
        totals: dict[str, Counter[str]] = {"english": Counter(), "other": Counter()}
        for fold, blind in enumerate(programs):
            own = [it for it in played if conversations.folds[it["project"]] == fold]
            files = {"conversations": own, "skills": skills, "files": conversations.files}
            scores = evaluate(blind, files | {"popular": others})
            for group, total in totals.items():
                for name in ("found", "right"):
                    count = scores[group]["counts"][name]
                    total.update(
                        {name: round(count * (scores[group][name] or 0)), f"{name}?": count}
                    )
        for group, total in totals.items():
            cells = [f"{n} {total[n] / total[f'{n}?']:.3f}" for n in ("found", "right")]
            print(f"{f'{label} skills, {group}':<32}", *cells, sep="  ", flush=True)


def print_languages(data: Path) -> None:
    program, turns = build("bin", "skillcue"), written("languages")
    skills = read_lines(data / "conversations" / "popular.jsonl.gz")
    for language in (key for key in turns[0] if key != "relevant"):
        queries = [
            {"prompt": it[language], "relevant": it["relevant"], "source": language}
            | {"kind": "positive" if it["relevant"] else "silent"}
            for it in turns
        ]
        scores = evaluate(program, {"skills": skills, "queries": queries})
        cells = [f"{name} {scores[name]:.2f}" for name in ("found", "quiet")]
        print(f"{language:<32}", *cells, sep="  ", flush=True)


def evaluate(program: Path, files: dict[str, Rows]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        suite = Path(home, "suite")
        suite.mkdir()
        for name, rows in files.items():
            lines = "".join(json.dumps(row) + "\n" for row in rows)
            (suite / f"{name}.jsonl").write_text(lines, encoding="utf-8")
        command = [str(program), "eval", str(suite), "--json"]
        output = subprocess.check_output(command, env={"HOME": home}, cwd=home)
    scores: dict[str, Any] = json.loads(output)
    return scores
