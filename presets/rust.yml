# Rust.

build_task:
  research_hooks:
    - id: ownership_patterns
      agent: best-practices-researcher
      context: Rust ownership and lifetimes
      triggers:
        any_substring:
          [borrow checker, lifetime annotation, lifetime error, does not live long enough,
           cannot borrow, refcell]
    - id: async_runtime_patterns
      agent: best-practices-researcher
      context: Async Rust
      triggers:
        any_substring: [tokio, async trait, async fn, spawn_blocking, cancellation safety]
    - id: error_patterns
      agent: best-practices-researcher
      context: Error handling in Rust
      triggers:
        any_substring: [thiserror, "anyhow::", anyhow crate, error enum, "box<dyn error"]
    - id: unsafe_patterns
      agent: best-practices-researcher
      context: Unsafe Rust and foreign functions
      triggers:
        any_substring:
          [unsafe block, unsafe fn, unsafe rust, bindgen, cargo miri, transmute, maybeuninit]
    - id: testing_patterns
      agent: best-practices-researcher
      context: Testing patterns for this stack
      triggers:
        any_substring: [proptest, nextest, cargo fuzz, cargo-fuzz, doctest]

quality_gate:
  reviewers: [rust-reviewer, security-review]
