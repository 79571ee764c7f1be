# This project's toolbox. "skillcue toolbox --explain" shows the result, and
# where each value is from. Personal changes go in .agents.local.yml, which you
# should keep out of git.

# Chooses the presets and plugins.
tech_stack: [generic]

# Shared settings: a path, an installed npm package, or GIT-URL#REF:PATH.
# After a change here, run "skillcue toolbox lock" and commit .agents.lock.
#extends: https://git.example.com/platform/agents.git#v1

# Hooks are added by id. Everything else replaces what is inherited.
#toolbox:
#  build_task:
#    methodology: [tdd]
#    executor:
#      build_agent: general-purpose
#      fix_agent: general-purpose
#    coding_styles: [house-style]
#    design_system_path: docs/design-system.md
#    research_hooks:
#      - id: billing_rules
#        agent: general-purpose
#        context: How invoices are rounded and taxed
#        triggers:
#          any_substring: [invoice, proration]
#    pre_ship_hooks:
#      - id: lint
#        agent: linter
#        required: true
#  quality_gate:
#    reviewers: [code-reviewer, security-review]
#  guards: [destructive-commands, protected-paths]
#  routes:
#    bug_fix:
#      primary: debugger
#      supporting: [test-engineer]
#      reminder: Reproduce the fault in a test first.
