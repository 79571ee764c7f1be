"""The mod in the real Claude Code: what the model is sent in place of the host's listings."""

import json
import shutil
from pathlib import Path

import claude_host
from claude_host import AGENT_HEADING, SKILL_HEADING
from harness import Conversation, HostTest, call, executable
from mock_api import Json

REPOSITORY = Path(__file__).resolve().parents[2]
MARK = "Also available, by name only"
KILN = "Fire glazed pottery in a kiln, and choose the cone, the ramp and the hold for stoneware."
BEES = "Inspect a beehive for varroa mites, swarm cells and a laying queen, and plan the feed."
# Makes a description as long as the others, so that the host drops it too.
MORE = " It goes through each of the steps, and says what to look for, " * 3
POTTERY = "which cone should I fire this glazed stoneware pottery to in the kiln?"
HIVE = "inspect the beehive for varroa mites and swarm cells"


def listings(request: Json, heading: str = SKILL_HEADING) -> list[str]:
    """The pieces of a request that hold a listing."""
    return [text for text in claude_host.texts(request["messages"]) if heading in text]


def delegate(task: str) -> Json:
    given = {"description": "check", "prompt": task, "run_in_background": False}
    return {"tool": "Agent", "input": {"subagent_type": "general-purpose", **given}}


class Listing(HostTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("home/.claude/skills/bulk/.claude-plugin/plugin.json", {"name": "bulk"})
        for number in range(250):
            text = f"Tally ledger {number} against the totals in the green binder of the audit. "
            text *= 3
            self.element(
                f"home/.claude/skills/bulk/skills/ledger-{number}/SKILL.md", description=text
            )
            if number < 60:
                self.element(
                    f"home/.claude/agents/{number}.md", f"name: clerk-{number}", description=text
                )
        self.element("home/.claude/skills/bulk/skills/pottery/SKILL.md", description=KILN + MORE)
        self.element("home/.claude/skills/bulk/skills/varroa/SKILL.md", description=BEES + MORE)
        self.program = Path(shutil.copy(executable("SKILLCUE_BIN"), self.root / "skillcue"))

    def install(self, mode: str) -> None:
        self.write("home/.claude/skillcue.toml", f'listing = "{mode}"\n')
        self.execute([self.program, "install"])

    def test_fit_keeps_every_name_and_describes_what_the_prompt_needs(self) -> None:
        self.install("off")
        theirs = self.converse(POTTERY)
        estimate = self.skillcue_json("listing")
        self.install("fit")
        ours = self.converse(POTTERY)

        self.assertEqual(ours.listed, theirs.listed)
        self.assertNotIn(KILN, theirs.text())
        self.assertIn(f"- bulk:pottery: {KILN}", ours.text())
        self.assertLess(len(ours.text()), len(theirs.text()))
        described = (
            theirs.text().count("\n- bulk:ledger-") - estimate["skills"]["host"]["name_only"]
        )
        self.assertAlmostEqual(theirs.text().count(": Tally ledger") - 60, described, delta=5)
        findings = self.skillcue_json("doctor")["findings"]
        self.assertIn("the mod last ran", json.dumps(findings))
        folder = self.config / "skills/skillcue-mod"
        self.assertIn("passed", self.claude("plugin", "validate", "--strict", str(folder)))
        self.execute([self.program, "uninstall"])
        self.assertFalse(folder.exists())

    def test_under_lean_a_bare_skill_and_a_bare_agent_still_launch(self) -> None:
        self.install("lean")
        names = {("skill", "bulk:ledger-99"), ("agent", "clerk-9")}
        conversation = self.converse(POTTERY, [call(name) for name in sorted(names)])

        self.assertEqual(conversation.text().count(MARK), 2)
        self.assertLessEqual(names, conversation.listed)
        self.assertNotIn("ledger-99: ", conversation.text())
        self.assertNotIn("clerk-9: ", conversation.text())
        self.assertEqual(conversation.accepted(), names)

    def test_later_requests_and_a_continued_conversation_send_the_same_bytes(self) -> None:
        self.install("lean")
        first = self.converse_in_steps([POTTERY, HIVE], [])
        continued = self.converse("tally ledger 7", [], "--continue")

        for heading in (SKILL_HEADING, AGENT_HEADING):
            sent = [listings(turn, heading) for turn in first.turns + continued.turns]
            self.assertIn(MARK, sent[0][0])
            self.assertEqual(sent, [sent[0]] * 3)

    def test_compaction_brings_a_new_listing(self) -> None:
        self.install("lean")
        conversation = self.converse_in_steps([POTTERY, HIVE, "/compact", "go on"], [])
        before, after = ("".join(listings(conversation.turns[at])) for at in (0, -1))

        self.assertNotEqual(before, after)
        self.assertIn(MARK, after)
        self.assertIn(f"- bulk:varroa: {BEES}", after)

    def test_each_subagent_gets_a_listing_and_a_cue_for_its_task(self) -> None:
        self.install("lean")
        conversation = self.converse("hello", [[delegate(POTTERY), delegate(HIVE)]])

        for task, name in ((POTTERY, "pottery"), (HIVE, "varroa")):
            text = self.subagents_request(conversation, task)
            self.assertIn(f"- bulk:{name}: ", text)
            self.assertIn(f"skill `bulk:{name}`", text)

    def test_a_skill_added_later_is_cued_and_the_others_still_are(self) -> None:
        self.install("fit")
        text = "Knit a cable jumper from a chart, with the right gauge and needles"
        skill = self.element("knitting/SKILL.md", description=text).parent
        add = ["cp", "-r", str(skill), str(self.config / "skills")]
        # The host takes about three seconds to notice a new file.
        steps: list[str | list[str]] = ["hello", add, ["sleep", "6"], text, POTTERY]
        said = self.converse_in_steps(steps, []).text(-1)

        self.assertIn("skill `knitting`", said)
        self.assertIn("skill `bulk:pottery`", said)

    def test_with_a_missing_or_slow_executable_the_hosts_text_is_sent(self) -> None:
        self.install("lean")
        self.program.unlink()
        missing = self.converse(POTTERY)
        self.write("skillcue", "#!/bin/sh\ngrep -q '\"Listing\"' && exec sleep 60\n").chmod(0o755)
        slow = self.converse(POTTERY)

        for conversation in (missing, slow):
            self.assertNotIn(MARK, conversation.text())
            self.assertIn("\n- bulk:pottery\n", conversation.text())

    def test_the_plugin_has_the_mod_and_with_both_it_acts_once(self) -> None:
        self.write("home/.claude/skillcue.toml", 'listing = "lean"\n')
        (self.home / ".cargo/bin").mkdir(parents=True)
        shutil.copy(self.program, self.home / ".cargo/bin")
        plugin = shutil.copytree(REPOSITORY / "hooks", self.root / "plugin")
        self.skillcue("reindex")
        for _ in ("the plugin alone", "both"):
            conversation = self.converse("hello", [delegate(HIVE)], "--plugin-dir", str(plugin))
            self.assertEqual(conversation.text().count(MARK), 2)
            self.assertEqual(self.subagents_request(conversation, HIVE).count("`bulk:varroa`"), 1)
            self.install("lean")

    def subagents_request(self, conversation: Conversation, task: str) -> str:
        requests = map(conversation.text, range(len(conversation.turns)))
        return next(text for text in requests if task in text and "hello" not in text)
