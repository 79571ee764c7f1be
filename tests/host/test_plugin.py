"""This repository as a marketplace, and its plugin as Claude Code installs it."""

import json
import shutil
from pathlib import Path

from harness import HostTest, call, executable

REPOSITORY = Path(__file__).resolve().parents[2]
PROMPT = "write an alembic migration that adds a column to the orders table"
DESCRIPTION = "Write and review Alembic migrations for SQLAlchemy: add a column or table"


class Plugin(HostTest):
    def setUp(self) -> None:
        super().setUp()
        self.element("home/.claude/skills/alembic-patterns/SKILL.md", description=DESCRIPTION)
        self.write("app/pyproject.toml", '[project]\nname = "app"\n')
        self.element("app/.claude/agents/python-pro.md", "name: python-pro")

    def test_the_marketplace_and_the_plugin_are_valid(self) -> None:
        for folder in (REPOSITORY, REPOSITORY / "hooks"):
            self.assertIn("passed", self.claude("plugin", "validate", "--strict", str(folder)))

    def test_the_plugin_does_the_main_job_with_no_shell_on_the_prompt_path(self) -> None:
        self.install_plugin()
        program = self.install_executable()
        skill = ("skill", "alembic-patterns")
        conversation = self.converse(PROMPT, [call(skill)])

        self.assert_spoke_once(conversation.text())
        self.assertEqual(conversation.accepted(), {skill})
        self.assertIn(("skill", "skillcue:setup-agent"), conversation.listed)
        link = self.config / "plugins/data/skillcue-skillcue/skillcue"
        self.assertEqual(link.readlink(), program)
        findings = self.skillcue_json("doctor")["findings"]
        self.assertEqual([it["status"] for it in findings if it["check"] == "hooks"], ["ok"])

    def test_installed_both_ways_it_speaks_once(self) -> None:
        self.install_plugin()
        self.execute([self.install_executable(), "install"])
        self.assert_spoke_once(self.converse(PROMPT).text())
        # The host may merge equal texts, so the hooks' own output counts too.
        self.assertEqual(sum("alembic-patterns" in output for output in self.hook_outputs()), 1)

    def test_a_missing_executable_is_mentioned_once_and_is_no_error(self) -> None:
        self.install_plugin()
        first, second = self.hook_outputs(), self.hook_outputs()
        self.assertEqual(len(first), 1, first)
        self.assertIn("cargo install", json.loads(first[0])["systemMessage"])
        self.assertEqual(second, [])

    def install_plugin(self) -> None:
        """As docs/install.md says."""
        market = self.root / "market (x)"
        for folder in (".claude-plugin", "hooks"):
            shutil.copytree(REPOSITORY / folder, market / folder)
        project, self.cwd = self.cwd, market
        self.claude("plugin", "marketplace", "add", "./")
        self.cwd = project
        self.claude("plugin", "install", "skillcue@skillcue")

    def install_executable(self) -> Path:
        folder = self.home / ".cargo/bin"
        folder.mkdir(parents=True)
        return Path(shutil.copy(executable("SKILLCUE_BIN"), folder / "skillcue"))

    def hook_outputs(self) -> list[str]:
        """What the hooks print in a new conversation. None of them may fail."""
        flags = ["--print", "--verbose", "--output-format=stream-json", "--include-hook-events"]
        events = map(json.loads, self.claude(*flags, PROMPT).splitlines())
        runs = [event for event in events if event.get("subtype") == "hook_response"]
        self.assertIn("UserPromptSubmit", [run["hook_event"] for run in runs])
        self.assertEqual({(run["outcome"], run["stderr"]) for run in runs}, {("success", "")})
        return [run["stdout"] for run in runs if run["stdout"]]

    def assert_spoke_once(self, text: str) -> None:
        self.assertEqual(text.count("SessionStart hook additional context"), 1)
        self.assertEqual(text.count("skill `alembic-patterns`"), 1)
