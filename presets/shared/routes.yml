# The agent routes that every stack starts from. Presets, plugins and projects replace single keys.
# Their agents are filled from what is installed, by the roles of roles.yml.
# A phrase must be rare in everyday prompts; a commoner word belongs under `hints`.
# `fix + bug` needs both words, anywhere in the prompt.
routes:
  new_feature:
    phrases:
      [new feature, feature request, add + feature, implement + feature, build + feature,
       new endpoint, implement + endpoint, build + endpoint, add an endpoint, add a new,
       implement a new, build a new, add support for, add the ability]
    hints: [add, implement, build, create, introduce, feature, support, endpoint]
  bug_fix:
    phrases:
      [fix + bug, bugfix, there's a bug, there is a bug, found a bug, debug this, debug the,
       debug why, fix + crash, fix + crashes, fix + broken, fix + failing, fix + exception,
       fix + regression, fix + typeerror, fix + traceback, crashes when, crashes with, crashes on,
       keeps crashing, stack trace, segfault, null pointer, nullpointerexception,
       throws an exception]
    hints:
      [fix, bug, bugs, debug, crash, crashes, broken, fails, failing, error, exception, regression,
       traceback]
  performance:
    phrases:
      [too slow, very slow, is slow, are slow, slow query, slow queries, speed up, speed it up,
       make + faster, bottleneck, high latency, reduce + latency, reduce + memory, p99, p95,
       memory leak, flame graph, flamegraph, performance problem, performance issue,
       performance regression, improve + performance, optimize + performance,
       optimise + performance, optimize + slow, optimise + slow, optimize + query,
       optimize + queries]
    hints: [slow, slowly, sluggish, faster, performance, optimize, optimise, latency, throughput, profile]
  security:
    phrases:
      [vulnerability, vulnerabilities, security + audit, security + review, security hole,
       security flaw, security issue, security issues, security problems, sql injection,
       command injection, xss, csrf, ssrf, owasp, cve, threat model, privilege escalation,
       path traversal, penetration test]
    hints: [security, secure, harden, vulnerable, exploit, injection, secrets]
  research:
    phrases:
      [research the, research how, research which, research what, research whether, research best,
       research + options, research + alternatives, research + compare, do some research,
       compare + libraries, compare + recommend, compare the options, evaluate + alternatives,
       evaluate the options, prior art, state of the art, which library should, literature review]
    hints: [research, compare, evaluate, investigate, alternatives, trade-offs, tradeoffs]
  documentation:
    phrases:
      [write + documentation, write + docs, write + readme, write + docstrings, add documentation,
       add docstrings, generate documentation, update the documentation, update the docs,
       update the readme, document the, document this, document how]
    hints: [document, documentation, docs, readme, docstring, docstrings, changelog, tutorial]
