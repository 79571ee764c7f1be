#!/usr/bin/env python3
"""Count the toolbox's lines on real conversations, through the hook.

    benches/toolbox.py SKILLCUE SUITE AGENTS [--out FILE]

SUITE holds `conversations.jsonl.gz`, `skills.jsonl.gz` and `files.jsonl.gz`, and AGENTS is a
`.jsonl.gz` of `{id, text}`. Each project gets a scratch home with its own skills, its manifests and
those agents. Whether a line is apt has to be read: `--out` writes each with its prompt.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from teaching import Json, folder_name, rows


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def hook(executable: Path, home: Path, event: Json) -> str:
    env = {"HOME": str(home), "CLAUDE_CONFIG_DIR": str(home / ".claude")}
    env |= {"SKILLCUE_MANAGED_DIR": str(home / "managed"), "SKILLCUE_WAIT_MS": "60000"}
    stdin = json.dumps(event).encode()
    command = [str(executable), "hook"]
    done = subprocess.run(
        command, input=stdin, env=env, cwd=home / "project", capture_output=True, check=True
    )
    reply = json.loads(done.stdout or "{}")
    return str(reply.get("hookSpecificOutput", {}).get("additionalContext", ""))


def play(executable: Path, home: Path, conversation: Json) -> Iterator[Json]:
    """Each typed turn, with the toolbox's lines that it got."""
    session = {"session_id": conversation["id"]}
    start = session | {"hook_event_name": "SessionStart"}
    hook(executable, home, start | {"source": "startup"})
    for turn in conversation["turns"]:
        if turn["after_compaction"]:
            hook(executable, home, start | {"source": "compact"})
        if not turn["slash"]:
            submit = session | {"hook_event_name": "UserPromptSubmit", "prompt": turn["prompt"]}
            lines = hook(executable, home, submit).splitlines()
            yield turn | {"lines": [line for line in lines if "toolbox" in line.lower()]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("executable", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("agents", type=Path)
    parser.add_argument("--out", type=Path, help="write the turns that got a line, as JSON")
    args = parser.parse_args()
    conversations, skills, files = (
        rows(args.suite / f"{name}.jsonl.gz") for name in ("conversations", "skills", "files")
    )

    turns: list[Json] = []
    for name in sorted({conversation["project"] for conversation in conversations}):
        with tempfile.TemporaryDirectory() as scratch:
            home = Path(scratch).resolve()
            (home / "project/.git").mkdir(parents=True)
            for agent in rows(args.agents):
                write(home / f".claude/agents/{agent['id']}.md", agent["text"])
            for skill in (it for it in skills if it["project"] == name):
                write(home / f".claude/skills/{folder_name(skill['id'])}/SKILL.md", skill["text"])
            for file in (it for it in files if it["project"] == name):
                write(home / "project" / file["path"], file["text"])
            for conversation in (it for it in conversations if it["project"] == name):
                turns += play(args.executable.resolve(), home, conversation)

    with_lines = [turn for turn in turns if turn["lines"]]
    if args.out:
        args.out.write_text(json.dumps(with_lines), encoding="utf-8")
    print(f"lines on {len(with_lines)} of {len(turns)} turns ({len(with_lines) / len(turns):.1%})")


if __name__ == "__main__":
    main()
