"""A change is suggested with no manual reindex, and only once the real host can invoke it."""

import re

from harness import Conversation, HostTest, Name, call, executable
from mock_api import Json

ALEMBIC = "Repair an Alembic migration with multiple revision heads"
PROMPT = "why does this alembic migration fail with multiple revision heads?"
# The host sends its change event only once the files have been still for a while.
PAUSE = ["sleep", "5"]
REPLY: Json = {"text": "ok"}


def suggested(conversation: Conversation) -> list[str]:
    return re.findall(r"skillcue: the installed \w+ `([^`]+)`", conversation.text(-1))


class Freshness(HostTest):
    def setUp(self) -> None:
        super().setUp()
        self.element("home/.claude/skills/garden/SKILL.md", description="Plan watering rotas")
        self.element("market/data/skills/alembic/SKILL.md", description=ALEMBIC)
        plugins = [{"name": "data", "source": "./data"}]
        market = {"name": "market", "owner": {"name": "Test"}, "plugins": plugins}
        self.write("market/.claude-plugin/marketplace.json", market)
        self.skillcue("install")

    def after(self, change: list[str], name: Name, *then: str) -> Conversation:
        """Make a change while the host runs. Then ask, and have the model try `name`."""
        steps: list[str | list[str]] = ["hello", change, PAUSE, *then, PROMPT]
        return self.converse_in_steps(steps, [REPLY, call(name)])

    def assert_waits_for_the_next_start(self, during: Conversation, name: Name) -> None:
        self.assertEqual(suggested(during), [])
        following = self.converse(PROMPT, [call(name)])
        self.assertEqual((suggested(following), following.accepted()), ([name[1]], {name}))

    def install_plugin(self) -> list[str]:
        self.claude("plugin", "marketplace", "add", str(self.root / "market"))
        return [str(executable("CLAUDE_BIN")), "plugin", "install", "data@market"]

    def copy_skills_to(self, folder: str) -> list[str]:
        (self.root / folder).mkdir(exist_ok=True)
        return ["cp", "-r", str(self.root / "market/data/skills"), str(self.root / folder)]

    def test_an_installed_plugin_waits_for_the_next_conversation(self) -> None:
        name = ("skill", "data:alembic")
        # The host may come to load it unasked, but sends no event when it has.
        self.assert_waits_for_the_next_start(self.after(self.install_plugin(), name), name)

    def test_clearing_the_conversation_is_no_new_start(self) -> None:
        name = ("skill", "data:alembic")
        during = self.after(self.install_plugin(), name, "/clear")
        self.assert_waits_for_the_next_start(during, name)

    def test_a_projects_first_skills_folder_waits_too(self) -> None:
        name = ("skill", "alembic")
        reindex = f'"$@" && "{executable("SKILLCUE_BIN")}" reindex'
        change = ["sh", "-c", reindex, "sh", *self.copy_skills_to("app/.claude")]
        during = self.after(change, name)
        self.assertEqual(during.accepted(), set())
        self.assert_waits_for_the_next_start(during, name)

    def test_a_new_skill_in_a_watched_folder_is_suggested_at_once(self) -> None:
        name = ("skill", "alembic")
        during = self.after(self.copy_skills_to("home/.claude"), name)
        self.assertEqual((suggested(during), during.accepted()), (["alembic"], {name}))
