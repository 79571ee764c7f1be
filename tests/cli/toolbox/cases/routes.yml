# Agent routes.

- case: a prompt that is clearly of one type gets its route, once
  config: "tech_stack: python"
  agents: &crew
    - backend-specialist
    - frontend-specialist
    - test-engineer
    - code-reviewer
    - debugger
    - performance-optimizer
    - security-auditor
    - technical-researcher
    - documenter
  steps:
    - {start: true, never: [performance-optimizer]}
    - {prompt: "thanks, go on", silent: true}
    - {prompt: fix the bug and then write the docs, never: [Toolbox route]}
    - prompt: &bug fix the bug where the cart crashes on checkout
      says:
        - "if this is a bug fix task: primary agent `debugger`; supporting agents
          `backend-specialist`, `test-engineer`."
    - {prompt: *bug, never: [Toolbox route]}
    - {prompt: add an export feature for invoices, says: ["primary agent `backend-specialist`"]}
    - {prompt: the dashboard is too slow so optimize its performance, says: ["primary agent `performance-optimizer`."]}
    - {prompt: check the login for SQL injection, says: ["primary agent `security-auditor`"]}
    - {prompt: do some web research on the best queue libraries and compare them, says: ["primary agent `technical-researcher`"]}
    - {prompt: write the documentation for billing, says: ["primary agent `documenter`"]}

- case: a prompt needs no English hint, and a small matter gets no route
  config: "tech_stack: python"
  agents: *crew
  steps:
    - {start: true}
    - {prompt: fix it, never: [Toolbox route]}
    - {prompt: did we fix that bug already?, never: [Toolbox route]}
    - {prompt: "when I click save nothing happens and the page goes blank", says: ["primary agent `debugger`"]}
    - {prompt: 给计费模块写一份文档, says: ["primary agent `documenter`"]}

- case: without any stack only a task gets a route
  agents: *crew
  steps:
    - {start: true}
    - {prompt: *bug, never: [Toolbox route]}
    - args: [--task, Fix the slow query]
      json: {route: {type: performance, primary: performance-optimizer, supporting: []}}
    - {args: [--task, Login is broken], json: {route.type: bug_fix}}
    - {args: [--task, Add a page, --stack, react], json: {route.primary: frontend-specialist}}
    - {args: [--task, Fix the XSS bug], json: {route.type: security}}
    - {args: [--task, Lunch], json: {route: null}}
    - {write: {go.mod: ""}, start: true}
    - {prompt: *bug, says: ["primary agent `debugger`"]}

- case: with no agent installed there is no line
  config: "tech_stack: python"
  skills: [debugger]
  steps:
    - {start: true}
    - {prompt: *bug, never: [Toolbox route]}

- case: plugins and users replace single keys of a route
  agents: [sleuth, debugger, scribe]
  plugins:
    kit: "{schema_version: 1, plugin: kit, tech_stack: go, routes: {bug_fix: {primary: sleuth}}}"
  config: |
    tech_stack: go
    toolbox:
      routes:
        bug_fix: {supporting: [scribe, ghost], reminder: Reproduce it first.}
        documentation: {primary: scribe, phrases: []}
  steps:
    - args: [--task, *bug]
      json:
        route: {type: bug_fix, primary: sleuth, supporting: [scribe], reminder: Reproduce it first.}
        overrides_applied: [routes.bug_fix, routes.documentation]
      says: [ghost]
    - {start: true}
    - {prompt: *bug, says: ["`sleuth`", Reproduce it first.], never: [ghost]}
    - {prompt: write the documentation, never: [Toolbox route]}

- case: a turn that gets a cue gets no route, and configured phrases replace the ranker
  agents: [debugger]
  files:
    ~/skillcue.toml: "elements.carts.keywords = 'cart'"
  skills: [carts]
  config: "{tech_stack: go, toolbox: {routes: {research: {reminder: Cite sources., phrases: [dig + deeper]}}}}"
  steps:
    - {start: true}
    - {prompt: *bug, says: ["`carts`"], never: [Toolbox route]}
    - {prompt: research which queue suits us, never: [Cite sources.]}
    - {prompt: dig a bit deeper, says: [Cite sources.]}
