# Bases inside the project, and their rules.

- case: a base lies between the plugins and the project
  config: "extends: config/team.yml\ntoolbox: {build_task: {methodology: [tdd]}}"
  files:
    config/team.yml: "extends: '@acme/agents'\nquality_gate: {reviewers: [team]}"
    node_modules/@acme/agents/.agents.yml: |
      tech_stack: go
      toolbox: {build_task: {methodology: [bdd], coding_styles: [acme]}}
      quality_gate: {reviewers: [acme]}
  steps:
    - json:
        sources: ["preset:go", "base:node_modules/@acme/agents/.agents.yml", "base:config/team.yml"]
        overrides_applied: [build_task.methodology]
        build_task.coding_styles: [acme]
        quality_gate.reviewers: [team]
    - {args: [diff], json: {changes: [{path: build_task.methodology, before: [bdd], after: [tdd]}]}}
    - {args: [check], json: {ok: true}}
    - {args: [lock], json: {changed: true, bases.*.commit: [null, null]}}
    - {args: [lock], json: {changed: false}}
    - write: {config/team.yml: "quality_gate: {reviewers: [new]}"}
      args: [check]
      code: 1
      says: ["drift: config/team.yml has changed", "agents/.agents.yml is no longer extended"]
    - {json: {quality_gate.reviewers: [new]}}
    - {args: [lock]}
    - {args: [check]}

- case: a project can only tighten the rules
  files:
    base.yml: |
      tech_stack: cobol
      toolbox:
        build_task:
          executor: {build_agent: approved}
          coding_styles: [house]
          pre_ship_hooks: [{id: audit, agent: auditor, required: true}]
      enforce:
        required_reviewers: [security]
        required_hooks: [audit]
        forbid_override: [toolbox.build_task.executor, tech_stack]
        justify_override: [build_task.coding_styles]
    .agents.local.yml: ""
  config: |
    extends: ./base.yml
    tech_stack: go
    enforce: {forbid_override: [], required_reviewers: [extra]}
    toolbox:
      build_task:
        executor: {build_agent: rogue}
        coding_styles: [mine]
        pre_ship_hooks: [{id: audit, agent: auditor, required: false}]
    quality_gate: {reviewers: [friend]}
    justifications: {build_task.coding_styles: because}
  steps:
    - json:
        tech_stack: [cobol]
        build_task.executor.build_agent: approved
        build_task.coding_styles: [house]
        build_task.pre_ship_hooks.*.required: [true]
        quality_gate.reviewers: [friend, security, extra]
    - args: [check]
      code: 1
      says:
        - ".agents.yml:2: base.yml:10 forbids overriding tech_stack"
        - ".agents.yml:6: base.yml:10 forbids overriding build_task.executor.build_agent"
        - ".agents.yml:7: base.yml:11 wants a justification"
        - ".agents.yml:8: base.yml:9 requires the hook audit"
        - ".agents.yml:9: quality_gate.reviewers leaves out security"
    - {start: true, says: [systemMessage]}
    - write:
        .agents.yml: |
          extends: base.yml
          toolbox: {build_task: {coding_styles: [mine], executor: {build_agent: approved}}}
          justifications: {build_task.coding_styles: The code here is generated from a grammar}
      json: {warnings: [], build_task.coding_styles: [mine], quality_gate.reviewers.2: security}
    - write: {.agents.local.yml: "{extends: [], toolbox: {build_task: {executor: {build_agent: me}}}}"}
      json: {build_task.executor.build_agent: approved}
      says: [".agents.local.yml:1: extends belongs in .agents.yml"]

- case: what a base requires must exist, and its rules must name real values
  config: "extends: base.yml"
  files:
    base.yml: "enforce: {requiredPlugins: [guard], required_hooks: [audit], forbid_override: [executor]}"
  steps:
    - args: [check]
      code: 1
      says:
        - the required plugin guard is not enabled
        - the required hook audit is not defined
        - did you mean build_task.executor?
    - {write: {base.yml: "enforce: {min_profile: strict}"}, args: [check], code: 1}
    - write:
        base.yml: "enforce: {required_plugins: [guard]}"
        .claude/settings.json: '{"enabledPlugins": {"guard@acme": true}}'
      args: [check]

- case: cycles are reported, and a base reached twice applies once
  config: "extends: [a.yml, b.yml]"
  files: {a.yml: "extends: c.yml", b.yml: "extends: ./c.yml", c.yml: "tech_stack: cobol"}
  steps:
    - json: {sources: ["preset:generic", "base:c.yml", "base:a.yml", "base:b.yml"]}
    - write: {c.yml: "extends: a.yml"}
      code: 2
      says: ["c.yml:1: extends: a cycle: .agents.yml -> a.yml -> c.yml -> a.yml"]
    - {args: [lock], code: 1, says: [cycle]}
    - {args: [check], code: 1, says: [cycle]}

- case: five deep at most
  config: "extends: 1.yml"
  files:
    {1.yml: "extends: 2.yml", 2.yml: "extends: 3.yml", 3.yml: "extends: 4.yml",
     4.yml: "extends: 5.yml", 5.yml: "tech_stack: go", 6.yml: "tech_stack: go"}
  steps:
    - json: {tech_stack: [go], warnings: []}
    - {write: {5.yml: "extends: 6.yml"}, code: 2, says: [6.yml is too deep]}

- case: a missing base is a warning until it is installed
  config: "{extends: acme-agents, tech_stack: go}"
  steps:
    - {says: [acme-agents does not exist], json: {sources: ["preset:go"]}}
    - {args: [check], code: 1}
    - {start: true, says: [systemMessage]}
    - {write: {node_modules/acme-agents/.agents.yml: "toolbox: {}"}, start: true, never: [systemMessage]}

- case: a file outside the project is used only as it was locked, and never quoted
  config: "extends: ../outside.yml"
  files: {../outside.yml: "quality_gate: {strictness: SECRET}"}
  steps:
    - {says: [is outside the project], never: &secret [SECRET]}
    - {start: true, never: *secret}
    - {args: [lock], code: 1, says: ["../outside.yml:1: invalid"], never: *secret}
    - {write: {../outside.yml: "SECRET: [x"}, args: [lock], code: 1, never: *secret}
    - {write: {../outside.yml: "token: SECRET"}, args: [lock], code: 1, never: *secret}
    - {write: {../outside.yml: "tech_stack: go"}, args: [lock]}
    - {json: {tech_stack: [go], warnings: []}}
    - {write: {../outside.yml: "quality_gate: {reviewers: [SECRET]}"}, never: *secret}
    - {args: [check], code: 1, never: *secret}

- case: a design file outside the project is not passed on
  config: "{tech_stack: go, toolbox: {build_task: {design_system_path: ../notes.md, methodology: tdd}}}"
  files: {../notes.md: SECRET}
  steps:
    - {start: true, says: [Stack], never: [notes.md, SECRET]}

- case: a required name must reach something, and the host's own skills count
  agents: [debugger]
  skills: [scribe]
  config: "enforce: {required_reviewers: [security-review], required_agents: [debugger]}"
  steps:
    - {args: [check], json: {ok: true}}
    - {start: true, says: ["skill `security-review`"], never: [systemMessage]}
    - write:
        .agents.yml: |
          enforce: {required_reviewers: [ghost], required_agents: [debuger, scribe]}
          toolbox: {build_task: {pre_ship_hooks: {id: lint, agent: "kit:linter", required: true}}}
      args: [check]
      code: 1
      json:
        problems:
          - ".agents.yml:1: the required reviewer ghost is not installed"
          - ".agents.yml:1: the required agent debuger is not installed; did you mean debugger?"
          - ".agents.yml:1: the required agent scribe is not installed; scribe is a skill"
          - ".agents.yml:2: the required check kit:linter is not installed"
    - {start: true, says: [the required reviewer ghost]}
    - write: {.claude/settings.json: '{"enabledPlugins": {"kit@acme": true}}'}
      args: [check]
      says: [may be in a plugin that is not installed here]
