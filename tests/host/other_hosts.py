"""Starting each host but Claude Code against the mock API, and reading what they send."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import ScratchTest, Script, executable
from mock_api import URL
from runner import SYSTEM_PATH

# Copilot CLI unpacks itself here at its first start, which takes seconds.
COPILOT_CACHE = tempfile.TemporaryDirectory()


def strings(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            yield from strings(child)


class OtherHost(ScratchTest):
    """A subclass writes the settings that point its host at the mock."""

    host: str
    # Where a user's skills go.
    skills: str
    # Finds the names in the list of skills that the model is given.
    listing = re.compile(r"<skill>\s*<name>(.+?)</name>")
    built_in: frozenset[str] = frozenset()
    path = SYSTEM_PATH

    def command(self) -> list[str | Path]:
        raise NotImplementedError

    def variables(self) -> dict[str, str]:
        return {}

    def converse(self, prompt: str, script: Script = (), *arguments: str) -> list[str]:
        """All the text of each request to the model."""
        env = {"PATH": self.path, **self.variables()}
        turns = self.record([*self.command(), *arguments], env, prompt, script)
        return ["\n".join(strings(turn)) for turn in turns]

    def skill(self, folder: str, *fields: str, description: str = "Does one thing") -> None:
        name = f"name: {Path(folder).name}"
        self.element(f"{folder}/SKILL.md", *(fields or [name]), description=description)

    def assert_same_skills(self, expected: str) -> None:
        """The host offers the model these names, and skillcue would suggest just these."""
        offered = set(self.listing.findall(self.converse("hello")[0]))
        self.assertEqual(offered - self.built_in, set(expected.split()))
        variables = [f"{name}={value}" for name, value in self.variables().items()]
        listing = ["list", "--json", "--host", self.host]
        elements = json.loads(
            self.execute(["env", *variables, executable("SKILLCUE_BIN"), *listing])
        )
        ours = {element["name"] for element in elements if element["invocable"]}
        self.assertEqual(ours - self.built_in, set(expected.split()))
        self.assertLessEqual(ours, offered)


class Codex(OtherHost):
    host = "codex"
    skills = "home/.agents/skills"
    listing = re.compile(r"^- (\S+): .*\(file: \S+SKILL\.md\)$", re.MULTILINE)
    built_in = frozenset({"imagegen", "openai-docs", "skill-creator", "skill-installer"})

    def setUp(self) -> None:
        super().setUp()
        self.configure("")

    def configure(self, tables: str) -> None:
        provider = f'name = "mock"\nbase_url = "{URL}/v1"\nwire_api = "responses"'
        head = f'model = "mock"\nmodel_provider = "mock"\n[model_providers.mock]\n{provider}'
        trust = f'[projects."{self.root / "app"}"]\ntrust_level = "trusted"'
        self.write("home/.codex/config.toml", f"{head}\n{trust}\n{tables}")

    def command(self) -> list[str | Path]:
        # The flag stands in for the user's review of the hooks, which needs a terminal.
        return [executable("CODEX_BIN"), "exec", "--dangerously-bypass-hook-trust"]


class Gemini(OtherHost):
    host = "gemini"
    skills = "home/.gemini/skills"
    built_in = frozenset({"antigravity-support", "skill-creator"})

    def setUp(self) -> None:
        super().setUp()
        self.write("home/.gemini/trustedFolders.json", {str(self.cwd): "TRUST_FOLDER"})
        self.configure('"skills": {}')

    def configure(self, members: str) -> None:
        auth = '"security": {"auth": {"selectedType": "gemini-api-key"}}'
        self.write("home/.gemini/settings.json", f"{{\n  {auth},\n  {members} // mine\n}}\n")

    def command(self) -> list[str | Path]:
        # With a model named, the host sends no request to choose one.
        options = ["--model=gemini-2.5-pro", "--allowed-tools=activate_skill"]
        return [executable("NODE_BIN"), executable("GEMINI_BIN"), *options]

    def variables(self) -> dict[str, str]:
        return {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": URL}


class Opencode(OtherHost):
    host = "opencode"
    skills = "home/.config/opencode/skills"
    built_in = frozenset({"customize-opencode"})

    def setUp(self) -> None:
        super().setUp()
        provider = {"anthropic": {"options": {"baseURL": f"{URL}/v1", "apiKey": "dummy"}}}
        config = {"model": "anthropic/claude-sonnet-4-5", "provider": provider}
        self.write("home/.config/opencode/opencode.json", config)

    def command(self) -> list[str | Path]:
        return [executable("OPENCODE_BIN"), "run"]

    def variables(self) -> dict[str, str]:
        # Before it loads any plugin, the host tries to fetch a package of types.
        return {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_fetch_retries": "0"}


class Copilot(OtherHost):
    host = "copilot"
    skills = "home/.copilot/skills"
    built_in = frozenset({"customize-cloud-agent", "github-pr-media"})

    def setUp(self) -> None:
        super().setUp()
        self.write("home/.copilot/config.json", {"trustedFolders": [str(self.cwd)]})

    def command(self) -> list[str | Path]:
        return [executable("COPILOT_BIN"), "--allow-all-tools"]

    def variables(self) -> dict[str, str]:
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "COPILOT_PROVIDER_BASE_URL": URL,
            "COPILOT_PROVIDER_API_KEY": "dummy",
            "COPILOT_MODEL": "claude-sonnet-4.5",
            "COPILOT_SKILLS_DIRS": f"{self.home / 'first'},{self.home / 'second'}",
            "XDG_CACHE_HOME": COPILOT_CACHE.name,
        }
