# Node.js, in JavaScript or TypeScript.

build_task:
  research_hooks:
    - id: server_patterns
      agent: best-practices-researcher
      context: Node.js servers and middleware
      triggers:
        any_substring: [express middleware, express route, express.js, expressjs, fastify, nestjs]
    - id: database_patterns
      agent: best-practices-researcher
      context: Node.js database access and safe migrations
      triggers:
        any_substring:
          [prisma schema, prisma migrat, prisma client, drizzle orm, drizzle-kit, typeorm,
           sequelize, mongoose, knex]
    - id: module_patterns
      agent: best-practices-researcher
      context: Node.js modules and packaging
      triggers:
        any_substring:
          [commonjs, err_require_esm, exports map, peerdependenc, peer dependenc, npm workspace,
           pnpm workspace]
    - id: runtime_patterns
      agent: best-practices-researcher
      context: Node.js streams and workers
      triggers:
        any_substring: [worker_threads, backpressure, readable stream, bullmq, unhandled rejection]
    - id: testing_patterns
      agent: best-practices-researcher
      context: Testing patterns for this stack
      triggers:
        any_substring: [vitest, supertest, jest.mock, jest test, "node:test"]

quality_gate:
  reviewers: [typescript-reviewer, security-review]
