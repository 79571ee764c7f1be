tech_stack: python

toolbox:
  build_task:
    executor:
      build_agent: python-builder
      fix_agent: python-builder
    coding_styles: [pytest-fixtures]
    research_hooks:
      - id: sign_in_flows
        agent: security-reviewer
        context: How this service signs users in
        triggers:
          any_substring: [oauth, single sign-on]

quality_gate:
  reviewers: [security-reviewer]
