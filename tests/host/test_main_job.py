"""From `skillcue install` to a skill that the model loads."""

import re
import shutil

from harness import HostTest, call, executable

PROMPT = "write an alembic migration that adds a column to the orders table"
SKILLS = {
    "alembic-patterns": "Write and review Alembic migrations for SQLAlchemy, add a column or table",
    "docker-images": "Build small Docker images with multi-stage Dockerfiles",
    "release-notes": "Draft release notes and changelogs from merged pull requests",
    "terraform-modules": "Structure Terraform modules, state and providers",
    "pdf-forms": "Fill in and extract fields from PDF forms",
    "react-testing": "Test React components with Testing Library",
}


class MainJob(HostTest):
    def setUp(self) -> None:
        super().setUp()
        for name, description in SKILLS.items():
            self.element(f"market/data/skills/{name}/SKILL.md", description=description)
        plugins = [{"name": "data", "source": "./data"}]
        market = {"name": "market", "owner": {"name": "Test"}, "plugins": plugins}
        self.write("market/.claude-plugin/marketplace.json", market)
        self.claude("plugin", "marketplace", "add", str(self.root / "market"))
        self.claude("plugin", "install", "data@market")
        self.write("app/pyproject.toml", '[project]\nname = "app"\n')
        self.element("app/.claude/agents/python-pro.md", "name: python-pro")

        # A shell would trip over this path.
        installed = self.root / "bin dir (x)" / "skillcue"
        installed.parent.mkdir()
        shutil.copy(executable("SKILLCUE_BIN"), installed)
        self.execute([installed, "install"])

    def test_the_model_gets_the_toolbox_and_a_name_that_works(self) -> None:
        skill = ("skill", "data:alembic-patterns")
        conversation = self.converse(PROMPT, [call(skill)])

        toolbox = self.context(conversation.text(), "SessionStart")
        self.assertIn("toolbox", toolbox.lower())
        self.assertIn("python", toolbox)
        suggestion = self.context(conversation.text(), "UserPromptSubmit")
        self.assertEqual(re.findall(r"skill `([^`]+)`", suggestion), [skill[1]])
        self.assertEqual(conversation.accepted(), {skill})
        self.assertIn("Instructions for market/data/skills/alembic", conversation.text(-1))

    def test_nothing_is_added_when_nothing_fits(self) -> None:
        text = self.converse("thanks, that looks right").text()
        self.assertIn("SessionStart hook", text)
        self.assertNotIn("UserPromptSubmit hook", text)

    def test_nothing_is_added_after_uninstall(self) -> None:
        self.skillcue("uninstall")
        self.assertNotIn("hook additional context", self.converse(PROMPT).text())

    def context(self, text: str, event: str) -> str:
        """What an event's hook added, up to the next blank line."""
        marker = f"{event} hook additional context: "
        self.assertIn(marker, text)
        return text.partition(marker)[2].partition("\n\n")[0]
