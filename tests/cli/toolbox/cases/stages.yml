# What an orchestrator asks for.

- case: a stage narrows the view, and a task marks the hooks
  config: |
    tech_stack: cobol
    toolbox:
      build_task:
        methodology: [tdd]
        coding_styles: [style]
        research_hooks:
          - {id: orm, agent: a, triggers: {any_substring: [orm]}}
          - {id: waits, agent: a, mode: manual, triggers: {any_substring: [report]}}
          - {id: other, agent: a, triggers: {any_substring: [zebra]}}
  steps:
    - args: [--stage, blueprint, --task, FORMAT the report]
      json:
        build_task.research_hooks.*.triggered: [true, true, false]
        build_task.coding_styles: [style]
        build_task.executor: (absent)
        quality_gate: (absent)
        unresolved: [style, a]
    - args: [--stage, build-task, --task, FORMAT the report]
      json:
        build_task.research_hooks.*.triggered: [true, false, false]
        build_task.methodology: [tdd]
        quality_gate: (absent)
    - args: [--stage, quality-gate]
      json: {build_task: (absent), route: (absent), tech_stack: [cobol]}
      says: [reviewers]
    - json: {build_task.research_hooks.0.triggered: (absent)}
    - stdin: "Stage: Blueprint\r\nTask Description: one\r\nStage: two, a zebra\r\n"
      json: {stage: blueprint, build_task.research_hooks.*.triggered: [false, false, true]}
    - stdin: "Tech Stack:\n  - Rails\n  - react\nTask Title: x"
      json: {tech_stack: [rails, react], build_task.methodology: [tdd]}
    - {args: [--stack, go], stdin: "Tech Stack: rails", json: {tech_stack: [go]}}

- case: a bad request is refused
  steps:
    - {args: [--stage, deploy], code: 2, says: [blueprint]}
    - {stdin: "Stage: deploy", code: 2, says: [the stage deploy is not]}
    - {stdin: hello, code: 2, says: [stdin is not a request]}
    - {args: [--explain, check], code: 2}
