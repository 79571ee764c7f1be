# How presets and plugins add up.

- case: the last source wins a scalar, and the higher priority a hook
  config: "tech_stack: [one, two]"
  plugins:
    high: |
      {schema_version: 1, plugin: high, tech_stack: one, priority: 900, build_task: {
        executor: {build_agent: high, fix_agent: high}, design_system_path: high.md,
        coding_styles: [a, b], methodology: [tdd], pre_ship_hooks: [{id: lint, agent: high}]}}
    low: |
      {schema_version: 1, plugin: low, tech_stack: two, priority: 1, build_task: {
        executor: {build_agent: low}, design_system_path: null,
        coding_styles: [c, a], methodology: [ddd, tdd], pre_ship_hooks: [{id: lint, agent: low}]}}
  steps:
    - json:
        build_task.executor: {build_agent: low, fix_agent: high}
        build_task.design_system_path: high.md
        build_task.coding_styles: [a, b, c]
        build_task.methodology: [tdd, ddd]
        build_task.pre_ship_hooks.*.agent: [high]
      says: ["Collision: pre_ship_hooks.lint", "Using: high (higher priority)"]

- case: plugins of one stack go by priority, then name, and a tie goes to the later
  config: "tech_stack: one"
  plugins:
    a: "{schema_version: 1, plugin: z, tech_stack: one, build_task: {research_hooks: [{id: h, agent: z}]}}"
    b: "{schema_version: 1, plugin: m, tech_stack: one, build_task: {research_hooks: [{id: h, agent: m}]}}"
    c: "{schema_version: 1, plugin: zz, tech_stack: one, priority: 99}"
  steps:
    - json:
        sources: ["plugin:zz (priority: 99)", "plugin:m (priority: 100)", "plugin:z (priority: 100)"]
        build_task.research_hooks.*.agent: [z]

- case: one id with one agent unites the triggers, without a warning
  config: "tech_stack: [python, react]"
  steps:
    - {json: {warnings: []}, says: [pytest, react testing library]}
    - {start: true}
    - {prompt: write unit tests for the cart with renderHook, says: [testing_patterns]}

- case: united groups of all_substring stay apart
  config: "tech_stack: one"
  plugins:
    a: |
      {schema_version: 1, plugin: a, tech_stack: one, build_task: {research_hooks: [
        {id: h, agent: x, context: First, triggers: {all_substring: [red, fox], regex: "r-1"}}]}}
    b: |
      {schema_version: 1, plugin: b, tech_stack: one, build_task: {research_hooks: [
        {id: h, agent: x, triggers: {all_substring: [blue, jay]}}]}}
  steps:
    - args: [--task, a red fox]
      json:
        build_task.research_hooks.0.context: First
        build_task.research_hooks.0.triggers: {all_substring: [[red, fox], [blue, jay]], regex: r-1}
        build_task.research_hooks.0.triggered: true
    - {args: [--task, a red jay], json: {build_task.research_hooks.0.triggered: false}}

- case: the user's hook replaces in place, and an empty list clears
  config: |
    tech_stack: rails
    toolbox:
      build_task:
        research_hooks: [{id: auth_patterns, agent: mine, triggers: {any_substring: [sso]}}]
      quality_gate: {reviewers: []}
  steps:
    - json:
        build_task.research_hooks.0:
          {id: auth_patterns, agent: mine, mode: auto, triggers: {any_substring: [sso]}}
        quality_gate.reviewers: []
        warnings: []

- case: the project's checkout wins over the user's plugin of that name, and the cache is not searched
  config: "tech_stack: one"
  plugins:
    kit: "{schema_version: 1, plugin: kit, tech_stack: one, priority: 1}"
  files:
    ~/plugins/kit/.claude-plugin/toolbox.yml: "{schema_version: 1, plugin: kit, tech_stack: one}"
    ~/plugins/own/.claude-plugin/toolbox.yml: "{schema_version: 1, plugin: own, tech_stack: one}"
    ~/plugins/cache/shop/old/1/.claude-plugin/toolbox.yml:
      "{schema_version: 1, plugin: old, tech_stack: one}"
  steps:
    - json: {sources: ["plugin:kit (priority: 1)", "plugin:own (priority: 100)"]}

- case: a preset answers to its other names, once
  config: "tech_stack: [TypeScript, node, golang]"
  steps:
    - json: {tech_stack: [typescript, node, golang], sources: ["preset:node", "preset:go"]}
