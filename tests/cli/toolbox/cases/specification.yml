# The resolver's worked examples, and each way in which a source can be missing or bad.

- case: no tech_stack and no sources give the generic toolbox, with every key
  steps:
    - json:
        tech_stack: [generic]
        sources: ["preset:generic"]
        overrides_applied: []
        warnings: []
        build_task:
          methodology: []
          executor: {build_agent: null, fix_agent: null}
          coding_styles: []
          design_system_path: null
          research_hooks: []
          pre_ship_hooks: []
        quality_gate:
          reviewers:
            - majestic-engineer:qa:security-review
            - majestic-engineer:review:project-topics-reviewer
        detected: (absent)

- case: one stack becomes a list, and needs no plugin
  config: "tech_stack: rails"
  steps:
    - json: {tech_stack: [rails], sources: ["preset:rails"], warnings: []}

- case: several stacks take presets, then plugins, in the stacks' order
  config: "tech_stack: [rails, react]"
  plugins:
    a: "{schema_version: 1, plugin: a-react, tech_stack: react, priority: 10}"
    b: "{schema_version: 1, plugin: b-rails, tech_stack: rails}"
    c: "{schema_version: 1, plugin: c-python, tech_stack: python}"
  steps:
    - json:
        sources:
          - preset:rails
          - preset:react
          - "plugin:b-rails (priority: 100)"
          - "plugin:a-react (priority: 10)"
      says: [auth_patterns, state_patterns]

- case: a stack with no preset goes on with its plugins
  config: "tech_stack: elixir"
  plugins:
    beam: "{schema_version: 1, plugin: beam, tech_stack: elixir}"
  steps:
    - json: {sources: ["plugin:beam (priority: 100)"], warnings: []}

- case: no preset and no plugin fall back to generic, keeping the name and the overrides
  config: "{tech_stack: cobol, toolbox: {build_task: {methodology: [tdd]}}}"
  steps:
    - json: {tech_stack: [cobol], sources: ["preset:generic"], build_task.methodology: [tdd]}
    - args: [--stack, cobol, --stack, go]
      json: {sources: ["preset:go"]}
    - args: [--stack, "go,generic"]
      json: {sources: ["preset:go", "preset:generic"]}

- case: a plugin takes a preset's hook id, with a warning
  config: "tech_stack: rails"
  plugins:
    kit: |
      schema_version: 1
      plugin: kit
      tech_stack: rails
      build_task:
        research_hooks:
          - {id: auth_patterns, agent: "kit:auth-researcher"}
  steps:
    - json:
        build_task.research_hooks.0: {id: auth_patterns, agent: "kit:auth-researcher", mode: manual}
        warnings:
          - "Collision: research_hooks.auth_patterns - preset:rails (priority: 50):
            best-practices-researcher; plugin:kit (priority: 100): kit:auth-researcher.
            Using: kit:auth-researcher (higher priority)"

- case: the user replaces lists and scalars, and extends hooks
  plugins:
    kit: |
      schema_version: 1
      plugin: kit
      tech_stack: elixir
      build_task:
        methodology: [bdd]
        executor: {build_agent: kit-builder, fix_agent: kit-fixer}
        coding_styles: [kit-style]
        design_system_path: kit.md
        research_hooks: [{id: kit_hook, agent: kit-agent}]
        pre_ship_hooks: [{id: kit_lint, agent: kit-lint}]
      quality_gate: {reviewers: [kit-reviewer]}
  config: |
    tech_stack: elixir
    toolbox:
      build_task:
        methodology: [tdd]
        executor: {build_agent: general-purpose}
        coding_styles: ["house:style"]
        design_system_path: docs/design.md
        research_hooks: [{id: custom_hook, mode: manual, agent: custom-agent}]
        pre_ship_hooks: [{id: audit, agent: auditor, required: true}]
      quality_gate: {reviewers: ["house:qa:review"]}
  steps:
    - json:
        build_task:
          methodology: [tdd]
          executor: {build_agent: general-purpose, fix_agent: null}
          coding_styles: ["house:style"]
          design_system_path: docs/design.md
          research_hooks:
            - {id: kit_hook, agent: kit-agent, mode: manual}
            - {id: custom_hook, agent: custom-agent, mode: manual}
          pre_ship_hooks:
            - {id: kit_lint, agent: kit-lint, required: false}
            - {id: audit, agent: auditor, required: true}
        quality_gate: {reviewers: ["house:qa:review"]}
        overrides_applied:
          - build_task.methodology
          - build_task.executor
          - build_task.coding_styles
          - build_task.design_system_path
          - build_task.research_hooks
          - build_task.pre_ship_hooks
          - quality_gate.reviewers

- case: a bad manifest is skipped with its file, line and cause
  config: "tech_stack: go"
  plugins:
    a: "schema_version: 1\nplugin: a\ntech_stack: [go\n"
    b: "plugin: b\nschema_version: 2\ntech_stack: go\n"
    c: "schema_version: 1\ntech_stack: go\n"
    d: "schema_version: 1\nplugin: d\n"
    e: "plugin: e\ntech_stack: go\n"
    f: "schema_version: 1\nplugin: f\ntech_stack: go\npriority: high\n"
    g: ""
    good: "{schema_version: '1', plugin: good, tech_stack: Go}"
  steps:
    - json: {sources: ["preset:go", "plugin:good (priority: 100)"]}
      says:
        - "a/.claude-plugin/toolbox.yml:3: invalid YAML"
        - "b/.claude-plugin/toolbox.yml:2: schema_version is 2, and must be 1"
        - "c/.claude-plugin/toolbox.yml:1: the required key plugin is missing"
        - "d/.claude-plugin/toolbox.yml:1: the required key tech_stack is missing"
        - "e/.claude-plugin/toolbox.yml:1: the required key schema_version is missing"
        - "f/.claude-plugin/toolbox.yml:4: priority: expected a whole number"
        - "g/.claude-plugin/toolbox.yml: the required key"
    - {args: [check], code: 1}
    - {start: true, never: [systemMessage]}

- case: the three example requests
  config: "tech_stack: go"
  steps:
    - stdin: "Stage: blueprint\nTech Stack: rails\nTask Title: Add user authentication\n"
      json: {stage: blueprint, tech_stack: [rails], route.type: new_feature}
    - stdin: "Stage: blueprint\nTech Stack: [rails, react]\nTask Title: Add Inertia.js dashboard\n"
      json: {sources: ["preset:rails", "preset:react"]}
    - args: ["-"]
      stdin: "Stage: quality-gate\nTech Stack: python"
      json: {sources: ["preset:python"], build_task: (absent)}
