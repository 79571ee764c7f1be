# The agent routes that every stack starts from. Presets, plugins and projects replace single keys.
# Their agents are filled from what is installed, by the roles of roles.yml.
# The ranker tells a prompt's kind of task. Unless it is sure, the prompt must also open with one of
# the `hints`.
routes:
  new_feature:
    hints: [add, implement, build, create, introduce, feature, support, endpoint]
  bug_fix:
    hints:
      [fix, bug, bugs, debug, crash, crashes, broken, fails, failing, error, exception, regression,
       traceback]
  performance:
    hints: [slow, slowly, sluggish, faster, performance, optimize, optimise, latency, throughput, profile]
  security:
    hints: [security, secure, harden, vulnerable, exploit, injection, secrets, xss, csrf, cve]
  research:
    hints: [research, compare, evaluate, investigate, alternatives, trade-offs, tradeoffs]
  documentation:
    hints: [document, documentation, docs, readme, docstring, docstrings, changelog, tutorial]
