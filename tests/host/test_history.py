"""`replay` and `stats` on the records that the real host writes, with skillcue not installed."""

from harness import HostTest, call

MIGRATION = "write an alembic migration that adds a column to the orders table"
IMAGE = "make this multi-stage dockerfile build a small docker image"
SKILLS = {
    "alembic-patterns": "Write and review Alembic migrations for SQLAlchemy: add a column or table",
    "docker-images": "Build small Docker images with multi-stage Dockerfiles",
    "pdf-forms": "Fill in and extract fields from PDF forms",
    "release-notes": "Draft release notes and changelogs from merged pull requests",
}


class History(HostTest):
    def setUp(self) -> None:
        super().setUp()
        for name, description in SKILLS.items():
            self.element(f"home/.claude/skills/{name}/SKILL.md", description=description)

    def test_replay_tells_prompts_from_all_else_in_a_transcript(self) -> None:
        ok = {"text": "ok"}
        script = [call(("skill", "alembic-patterns")), ok, ok, call(("skill", "pdf-forms")), ok]
        steps = [MIGRATION, IMAGE, "thanks", "/release-notes now", "/compact", IMAGE]
        self.converse_in_steps(steps, script)

        report = self.skillcue_json("replay")
        self.assertEqual((report["conversations"], report["prompts"]), (1, 4))
        self.assertEqual(
            [(turn["name"], turn["outcome"]) for turn in report["turns"]],
            [
                ("alembic-patterns", "used"),
                ("docker-images", "unused"),
                ("pdf-forms", "missed"),
                ("docker-images", "unused"),
            ],
        )
        unused = [entry["name"] for entry in self.skillcue_json("stats")["never_used"]]
        self.assertEqual(unused, ["docker-images"])

    def test_the_command_that_stats_prints_turns_a_plugin_into_a_library(self) -> None:
        self.element("market/clay/skills/kiln/SKILL.md", description="Fire pottery in a kiln")
        self.element("market/crew/agents/potter.md", "name: potter")
        plugins = [{"name": name, "source": f"./{name}"} for name in ("clay", "crew")]
        market = {"name": "market", "owner": {"name": "Test"}, "plugins": plugins}
        self.write("market/.claude-plugin/marketplace.json", market)
        self.claude("plugin", "marketplace", "add", str(self.root / "market"))
        self.claude("plugin", "install", "clay@market")
        self.claude("plugin", "install", "crew@market")
        self.converse(MIGRATION, [call(("skill", "pdf-forms")), call(("agent", "crew:potter"))])

        commands = {it["name"]: it["command"] for it in self.skillcue_json("stats")["removable"]}
        self.assertNotIn("crew@market", commands)
        self.claude(*commands["clay@market"].split()[1:])
        self.assertNotIn(("skill", "clay:kiln"), self.converse("hello").listed)
        self.assertIn("with 1 skill to offer", self.skillcue("library", "add", "clay@market"))
