# The forms that .agents.yml takes in real projects, and its mistakes.

- case: top-level quality_gate, among keys that are not ours
  config: |
    config_version: 1.10
    tech_stack: {type: Node, framework: express}
    ruby_version: 3.4
    workflow: {labels: [a, b]}
    toolbox:
      lint_command: touch ran
    quality_gate:
      strictness: Strict
      review_topics_path: docs/topics.md
      reviewers: [security-review, simplicity]
  steps:
    - json:
        tech_stack: [node]
        quality_gate: {reviewers: [security-review, simplicity], strictness: strict}
        overrides_applied: [quality_gate.reviewers, quality_gate.strictness]
      says: [".agents.yml:6: unknown key toolbox.lint_command"]
      never: [config_version, touch ran]
    - {args: [check], json: {ok: true}}
    - {start: true, never: [systemMessage]}

- case: the top level wins over toolbox.quality_gate, with a warning if they differ
  config: "{quality_gate: {reviewers: [a]}, toolbox: {quality_gate: {reviewers: [b]}}}"
  steps:
    - {json: {quality_gate.reviewers: [a]}, says: [the top-level value wins]}
    - write: {.agents.yml: "{quality_gate: {reviewers: [a]}, toolbox: {quality_gate: {reviewers: a}}}"}
      json: {warnings: []}

- case: the local file merges maps, and replaces lists and scalars
  config: |
    tech_stack: cobol
    toolbox:
      build_task:
        executor: {build_agent: team, fix_agent: team}
        methodology: [tdd]
        coding_styles: [team]
        design_system_path: team.md
        pre_ship_hooks: [{id: lint, agent: l, required: true}, {id: audit, agent: a}]
  files:
    .agents.local.yml: |
      toolbox:
        build_task:
          executor: {fix_agent: mine}
          coding_styles: []
          design_system_path: false
          pre_ship_hooks: [{id: lint, agent: l, required: false}]
  steps:
    - json:
        build_task:
          methodology: [tdd]
          executor: {build_agent: team, fix_agent: mine}
          coding_styles: []
          design_system_path: null
          research_hooks: []
          pre_ship_hooks: [{id: lint, agent: l, required: false}]
    - args: [--explain]
      says:
        - '"tech_stack": ".agents.yml:1"'
        - '"build_task.executor.build_agent": ".agents.yml:4"'
        - '"build_task.executor.fix_agent": ".agents.local.yml:3"'
        - '"quality_gate.reviewers.majestic-engineer:qa:security-review": "(built in) presets/generic.yml:'

- case: AGENTS_CONFIG names the file, and the local file is skipped
  env: {AGENTS_CONFIG: ci.yml}
  config: "tech_stack: rails"
  files: {.agents.local.yml: "tech_stack: react"}
  steps:
    - {code: 2, says: ["ci.yml: no such file, though AGENTS_CONFIG names it"]}
    - {write: {ci.yml: "tech_stack: go"}, json: {tech_stack: [go]}}
    - {start: true, says: ["Stack: go."]}

- case: another tool's file is taken as absent, silently
  steps:
    - {write: {.agents.yml: "agents: [{name: a}]\nextends: base"}, json: &absent {tech_stack: [generic], warnings: []}}
    - {start: true, silent: true}
    - {write: {.agents.yml: "roles:\n  a: {{ template }}: ["}, json: *absent}
    - {write: {.agents.yml: "- name: a"}, json: *absent}
    - {write: {.agents.yml: "version: 2\ntools: [a]"}, json: *absent}
    - {write: {.agents.yml: "# nothing yet"}, json: *absent}

- case: an invalid file is an error here, and one message in the hook
  config: "tech_stack: rails\ntoolbox:\n  build_task:\n    executor: [a]\n"
  files: {go.mod: ""}
  agents: [debugger]
  steps:
    - {code: 2, says: [".agents.yml:4: toolbox.build_task.executor: expected a map"]}
    - {args: [check], code: 1, says: [".agents.yml:4"]}
    - {start: true, says: ['"systemMessage":"skillcue: .agents.yml:4', "Stack: go"]}
    - {prompt: what now, silent: true}
    - {write: {.agents.yml: "tech_stack: [rails"}, code: 2, says: [".agents.yml:1: invalid YAML"]}
    - write: {.agents.yml: "toolbox: {build_task: {research_hooks: [{id: a, agnet: b}]}}"}
      code: 2
      says: [the required key agent is missing, "did you mean agent?"]
    - write: {.agents.yml: "toolbox: {build_task: {research_hooks: [{id: a, agent: b, mode: on}]}}"}
      code: 2
      says: ["expected one of auto, manual"]

- case: a misspelt or repeated key is pointed out, and the rest applies
  config: |
    tech_stack: go
    toolbox:
      build_task:
        coding_style: [a]
        methodology: [bdd]
        methodology: [tdd]
      quality_gaet: {reviewers: [a]}
    tech_stak: rust
  steps:
    - json: {build_task.methodology: [tdd]}
      says:
        - ".agents.yml:4: unknown key toolbox.build_task.coding_style; did you mean coding_styles?"
        - ".agents.yml:5: toolbox.build_task.methodology is set again below"
        - "did you mean quality_gate?"
        - "did you mean tech_stack?"
    - {args: [check], code: 1}

- case: what has one meaning is read, however it is typed
  config: |
    Tech-Stack: Rails, React
    toolbox:
      buildTask:
        methodology: tdd
        coding_styles:
        research_hooks:
          - {id: 7, agent: a, mode: Auto, triggers: {any_substring: [3.10, 404, no]}}
        pre_ship_hooks: {id: lint, agent: l, required: yes}
      quality_gate:
  steps:
    - json:
        tech_stack: [rails, react]
        warnings: []
        overrides_applied:
          [build_task.methodology, build_task.research_hooks, build_task.pre_ship_hooks]
        build_task.pre_ship_hooks: [{id: lint, agent: l, required: true}]
      says: ['"3.10"', '"404"', '"no"', '"id": "7"']

- case: init writes the detected stack, and never overwrites
  files: {Cargo.toml: ""}
  steps:
    - {args: [init], json: {tech_stack: [rust]}}
    - {json: {tech_stack: [rust], detected: (absent), overrides_applied: [], warnings: []}}
    - {args: [init, --stack, go], code: 1, says: [already exists]}
    - {json: {tech_stack: [rust]}}

- case: a stack that looks misspelt gets a guess, and one that merely has no preset does not
  config: "tech_stack: [rials, Golang., nestjs, cobol]"
  steps:
    - json:
        warnings:
          - ".agents.yml:1: no preset or plugin is for the stack rials; did you mean rails?"
    - {args: [check]}
