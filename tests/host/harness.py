"""A scratch home and project in which skillcue and a real host both run.

`SKILLCUE_BIN`, `CLAUDE_BIN` and the like name the executables; `.ci/run` sets them.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import claude_host
import dialogue
import runner
from mock_api import URL, Json

# The model's tool ("skill" or "agent"), and the name that it takes.
Name = tuple[str, str]
Script = Sequence[Json | list[Json]]


def executable(variable: str) -> Path:
    if variable not in os.environ:
        raise RuntimeError(f"set {variable} to the executable's path, or run .ci/run")
    return Path(os.environ[variable]).absolute()


def call(name: Name) -> Json:
    """The scripted model's call of a skill or an agent."""
    tool, target = name
    if tool == "skill":
        return {"tool": "Skill", "input": {"skill": target}}
    task = {"description": "check", "prompt": "say ok", "run_in_background": False}
    return {"tool": "Agent", "input": {"subagent_type": target, **task}}


@dataclass
class Conversation:
    """What the host sent to the model."""

    turns: list[Json]
    listed: set[Name]

    def text(self, turn: int = 0) -> str:
        return "\n".join(claude_host.texts(self.turns[turn]["messages"]))

    def blocks(self, kind: str) -> list[Json]:
        contents = (message["content"] for message in self.turns[-1]["messages"])
        blocks = (block for content in contents if isinstance(content, list) for block in content)
        return [block for block in blocks if block["type"] == kind]

    def accepted(self) -> set[Name]:
        """The skills and agents that the model called with success."""
        results = self.blocks("tool_result")
        worked = {result["tool_use_id"] for result in results if not result.get("is_error")}
        inputs = (use["input"] for use in self.blocks("tool_use") if use["id"] in worked)
        keys = (("skill", "skill"), ("agent", "subagent_type"))
        return {(tool, given[key]) for given in inputs for tool, key in keys if key in given}


class ScratchTest(unittest.TestCase):
    """Paths are relative to a scratch folder that holds `home/` and the git repository `app/`."""

    maxDiff = None

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.home = self.root / "home"
        self.cwd = self.root / "app"
        self.config = self.home / ".claude"
        self.config.mkdir(parents=True)
        self.repository("app")

    def write(self, path: str, contents: str | Json) -> Path:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        text = contents if isinstance(contents, str) else json.dumps(contents)
        file.write_bytes(text.encode())
        return file

    def element(self, path: str, *fields: str, description: str = "Does one thing") -> Path:
        header = "\n".join([f"description: {description}", *fields])
        return self.write(path, f"---\n{header}\n---\nInstructions for {path}\n")

    def repository(self, path: str) -> None:
        """Commit what is in the folder to a new git repository."""
        (self.root / path).mkdir(exist_ok=True)
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        self.execute(["git", "-C", self.root / path, "init"])
        self.execute(["git", "-C", self.root / path, "add", "--all"])
        self.execute(["git", "-C", self.root / path, *identity, "commit", "--allow-empty", "-m."])

    def execute(self, command: Sequence[str | Path], home: Path | None = None) -> str:
        """Run a command with nothing inherited from the real environment."""
        env = {
            "PATH": runner.SYSTEM_PATH,
            "HOME": str(home or self.home),
            "CLAUDE_CONFIG_DIR": str(self.config),
            "SKILLCUE_MANAGED_DIR": str(self.root / "managed"),
        }
        done = subprocess.run(
            command, cwd=self.cwd, env=env, input="", capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def skillcue(self, *arguments: str) -> str:
        return self.execute([executable("SKILLCUE_BIN"), *arguments])

    def skillcue_json(self, *arguments: str) -> Any:
        return json.loads(self.skillcue(*arguments, "--json"))

    def isolated(
        self, command: Sequence[str | Path], env: dict[str, str], *options: str | Path
    ) -> str:
        """Run a host's CLI with no network but the mock API."""
        start: list[str | Path] = [sys.executable, runner.__file__, *options]
        start += ["--home", self.home, "--cwd", self.cwd]
        start += [f"--env={name}={value}" for name, value in env.items()]
        # The runner refuses a home that is its own, so it gets another.
        return self.execute([*start, "--", *command], home=self.root)

    def record(
        self, command: Sequence[str | Path], env: dict[str, str], prompt: str, script: Script
    ) -> list[Json]:
        """The turns that the host sends to a model which replies with `script`."""
        replies = self.write("script.json", json.dumps(script))
        recording = self.root / "requests.jsonl"
        # The prompt goes on stdin: any length, any first character.
        self.isolated(command, env, f"--stdin={prompt}", "--script", replies, "--out", recording)
        with recording.open(encoding="utf-8") as lines:
            bodies = [json.loads(line)["body"] for line in lines]
        return [body for body in bodies if body.get("tools")]


class HostTest(ScratchTest):
    """With Claude Code as the host."""

    def claude(self, *arguments: str) -> str:
        """Run one of the host's own commands, such as `plugin install`."""
        return self.isolated([executable("CLAUDE_BIN"), *arguments], self.variables())

    def converse(self, prompt: str, script: Script = (), *arguments: str) -> Conversation:
        """Send one prompt, to a model that replies with `script`."""
        command: list[str | Path] = [executable("CLAUDE_BIN"), "--print", *arguments]
        turns = self.record(command, self.variables(), prompt, script)
        return Conversation(turns, set(claude_host.listed_names(turns[0] if turns else {})))

    def converse_in_steps(self, steps: Sequence[str | list[str]], script: Script) -> Conversation:
        """Send several prompts to one running host. A list is a command to run between two."""
        command: list[str | Path] = [sys.executable, dialogue.__file__, executable("CLAUDE_BIN")]
        turns = self.record(command, self.variables(), json.dumps(steps), script)
        return Conversation(turns, set(claude_host.listed_names(turns[0])))

    def variables(self) -> dict[str, str]:
        return {
            # A debug build on a busy machine can take longer than a start would wait.
            "SKILLCUE_WAIT_MS": "4000",
            "CLAUDE_CONFIG_DIR": str(self.config),
            "CLAUDE_CODE_TMPDIR": str(self.home / ".tmp"),
            "ANTHROPIC_API_KEY": "dummy",
            "ANTHROPIC_BASE_URL": URL,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
