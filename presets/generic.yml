# For a project whose stacks have no preset and no plugin: no hooks, and the default executor.
# A name also resolves by its last segment, so any installed `security-review` is found.
quality_gate:
  reviewers:
    - majestic-engineer:qa:security-review
    - majestic-engineer:review:project-topics-reviewer
