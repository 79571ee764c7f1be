# Go.

build_task:
  research_hooks:
    - id: concurrency_patterns
      agent: best-practices-researcher
      context: Go concurrency and cancellation
      triggers:
        any_substring:
          [goroutine, errgroup, waitgroup, sync.mutex, context.context, buffered channel]
    - id: go_error_patterns
      agent: best-practices-researcher
      context: Error handling in Go
      triggers:
        any_substring: [errors.is, errors.as, fmt.errorf, sentinel error]
    - id: go_module_patterns
      agent: best-practices-researcher
      context: Go modules and workspaces
      triggers:
        any_substring: [go.mod, go.work, go mod tidy, goproxy, goprivate]
    - id: service_patterns
      agent: best-practices-researcher
      context: Go services and database access
      triggers:
        any_substring: [net/http, http.handler, database/sql, "sqlc ", gorm, grpc-go]
    - id: testing_patterns
      agent: best-practices-researcher
      context: Testing patterns for this stack
      triggers:
        any_substring: [table-driven test, httptest, gomock, stretchr/testify]

quality_gate:
  reviewers: [go-reviewer, security-review]
