"""What of a profile reaches a subagent."""

import json

import claude_host
from harness import HostTest, call

USER = "home/.claude"
SKILLS = {
    "query-plans": "Read a Postgres explain plan",
    "index-design": "Choose Postgres indexes",
}


class Profiles(HostTest):
    def setUp(self) -> None:
        super().setUp()
        for name, description in SKILLS.items():
            self.element(f"{USER}/skills/{name}/SKILL.md", description=description)
        self.skillcue("install")

    def equip(self, tools: str, *primary: str) -> dict[str, str | None]:
        """Apply a profile to the agent `dba`. Gives why each skill will not be preloaded."""
        agent = self.element(f"{USER}/agents/dba.md", "name: dba", f"tools: {tools}")
        profile = self.write(
            f"{USER}/agents/dba.agent.toml",
            f"[agent]\nname = 'dba'\npath = '{agent}'\n[skills]\nprimary = {json.dumps(primary)}\n"
            "secondary = ['index-design']\nspecialized = []\n",
        )
        report = self.skillcue_json("profile", "apply", str(profile))
        return {skill["name"]: skill["not_preloaded"] for skill in report["skills"]}

    def request_of_the_agent(self) -> str:
        turns = self.converse("hello", [call(("agent", "dba"))]).turns
        [turn] = [turn for turn in turns if "agents/dba.md" in json.dumps(turn["system"])]
        return "\n".join(claude_host.texts(turn["messages"]))

    def test_an_agent_without_the_skill_tool_gets_the_applied_bodies(self) -> None:
        self.equip("Read, Bash", "query-plans")
        request = self.request_of_the_agent()
        self.assertIn(f"Instructions for {USER}/skills/query-plans/SKILL.md", request)
        self.assertNotIn("index-design", request)

    def test_an_agent_with_the_skill_tool_is_told_the_other_names(self) -> None:
        self.equip("Read, Skill", "query-plans")
        request = self.request_of_the_agent()
        self.assertRegex(request, r"skillcue: this agent's profile .*\n- `index-design`")
        self.assertNotIn("`query-plans`", request)

    def test_apply_knows_which_skills_the_host_preloads(self) -> None:
        fields = {
            "manual": "disable-model-invocation: true",
            "background": "user-invocable: false",
            "gated": "paths: src/**",
            "off": "",
            "denied": "",
        }
        for name, field in fields.items():
            self.element(f"{USER}/skills/{name}/SKILL.md", field)
        settings = {"skillOverrides": {"off": "off"}, "permissions": {"deny": ["Skill(denied)"]}}
        self.write("app/.claude/settings.json", settings)

        reasons = self.equip("Read", *fields)
        request = self.request_of_the_agent()
        preloaded = {name for name in fields if f"for {USER}/skills/{name}/SKILL.md" in request}
        self.assertEqual(preloaded, {"background", "denied"})
        self.assertEqual(preloaded, {name for name, reason in reasons.items() if reason is None})
