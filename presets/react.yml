# React in the browser.

build_task:
  research_hooks:
    - id: state_patterns
      agent: best-practices-researcher
      context: React state management
      triggers:
        any_substring:
          [redux, zustand, jotai, state management, usereducer, usecontext, context provider]
    - id: fetching_patterns
      agent: best-practices-researcher
      context: Fetching and caching data in React
      triggers:
        any_substring:
          [react query, react-query, tanstack query, useswr, usequery, server component,
           suspense boundary]
    - id: rendering_patterns
      agent: best-practices-researcher
      context: React rendering and effects
      triggers:
        any_substring:
          [re-render, rerender, usememo, usecallback, useeffect, hydration mismatch,
           hydration error]
    - id: form_patterns
      agent: best-practices-researcher
      context: Forms and validation in React
      triggers:
        any_substring: [react hook form, react-hook-form, formik, useactionstate]
    - id: testing_patterns
      agent: best-practices-researcher
      context: Testing patterns for this stack
      triggers:
        any_substring: [react testing library, testing-library, renderhook]

quality_gate:
  reviewers: [react-reviewer, security-review]
