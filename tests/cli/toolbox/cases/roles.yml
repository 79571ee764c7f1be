# Roles that are filled from what is installed.

- case: each stack gets those who are for it, and nobody who is for another
  agents: &staff
    [python-pro, django-pro, golang-pro, typescript-pro, frontend-developer, mobile-developer,
     game-developer, mcp-testing-engineer, code-reviewer, rails-reviewer, design-reviewer,
     security-auditor, error-detective, debugger]
  skills: [python-rules, python-patterns, python-testing-patterns, django-conventions, go-style]
  steps:
    - args: [--stack, "python,django"]
      json:
        build_task.executor: {build_agent: django-pro, fix_agent: debugger}
        build_task.coding_styles: [python-rules, django-conventions]
        quality_gate.reviewers: [code-reviewer, security-auditor, security-review]
    - args: [--stack, "python,flask"]
      json: {build_task.executor.build_agent: python-pro, build_task.coding_styles: [python-rules]}
    - {args: [--stack, go], json: {build_task.executor.build_agent: golang-pro}}
    - {args: [--stack, "typescript,react"], json: {build_task.executor.build_agent: frontend-developer}}
    - {args: [--stack, "python,javascript,react"], json: {build_task.executor.build_agent: python-pro}}
    - {args: [--stack, javascript], json: {build_task.executor.build_agent: null}}
    - {args: [--stack, flutter], json: {build_task.executor.build_agent: mobile-developer}}
    - args: [--stack, rails, --task, Add a page]
      json:
        build_task.executor.build_agent: null
        quality_gate.reviewers.0: rails-reviewer
        route: {type: new_feature, primary: null, supporting: []}
    - {start: true, silent: true}

- case: a description that lists other languages rules an agent out
  files:
    ~/agents/a.md: "---\nname: backend-specialist\ndescription: Servers in Python and PHP\n---\n"
  steps:
    - {args: [--stack, rust], json: {build_task.executor.build_agent: null}}
    - args: [--stack, python, --explain]
      json: {build_task.executor.build_agent: backend-specialist}
      says: ["(chosen) the best installed builder; its description lists python"]

- case: a name that repeats its plugin is read without that
  files:
    go.mod: ""
    ~/skills/kit/.claude-plugin/plugin.json: '{"name": "mobile-kit"}'
    ~/skills/kit/agents/a.md: "---\nname: mobile-kit-debugger\ndescription: Zzz\n---\n"
    ~/skills/kit/agents/b.md: "---\nname: mobile-kit-scribe\ndescription: Zzz\n---\n"
  config: "quality_gate: {reviewers: scribe}"
  steps:
    - start: true
      says: ["Fixes with: agent `mobile-kit:mobile-kit-debugger`", "`mobile-kit:mobile-kit-scribe`"]

- case: a name that someone gives wins, even if it is nobody's or empty
  agents: *staff
  skills: [python-rules]
  plugins:
    kit: "{schema_version: 1, plugin: kit, tech_stack: python, build_task: {executor: {build_agent: ghost}}}"
  config: "{tech_stack: python, enforce: {required_reviewers: design-reviewer}}"
  steps:
    - json:
        build_task.executor: {build_agent: ghost, fix_agent: debugger}
        quality_gate.reviewers: [code-reviewer, security-auditor, security-review, design-reviewer]
    - write:
        .agents.local.yml: "toolbox: {build_task: {executor: {}, coding_styles: []}, quality_gate: {reviewers: design-reviewer}}"
      json:
        build_task.executor: {build_agent: null, fix_agent: null}
        build_task.coding_styles: []
        quality_gate.reviewers: [design-reviewer]

- case: init writes the choices down
  agents: [python-pro, technical-researcher]
  files: {setup.py: ""}
  steps:
    - {start: true, says: ["Researches with: agent `technical-researcher`"], never: [orm_patterns]}
    - {args: [init], json: {chosen: {build_task: {executor: {build_agent: python-pro}}}}}
    - write: {~/agents/a.md: "---\nname: python\ndescription: Zzz\n---\n"}
      json: {build_task.executor.build_agent: python-pro, warnings: [], overrides_applied: [build_task.executor]}

- case: where no name gives a role away, the ranker reads the descriptions
  files:
    go.mod: ""
    ~/agents/a.md: "---\nname: sherlock\ndescription: Debugging specialist. Finds the root cause of any bug, error or failing test.\n---\n"
    ~/agents/b.md: "---\nname: paul\ndescription: Bakes bread and plans the ovens\n---\n"
  steps:
    - {start: true, says: ["Fixes with: agent `sherlock`"], never: [paul]}
