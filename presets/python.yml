# Python, with or without a web framework.

build_task:
  research_hooks:
    - id: async_patterns
      agent: best-practices-researcher
      context: Python concurrency with asyncio
      triggers:
        any_substring: [asyncio, anyio, aiohttp, async def, uvloop]
    - id: orm_patterns
      agent: best-practices-researcher
      context: Python ORMs and safe migrations
      triggers:
        any_substring: [sqlalchemy, alembic, django orm, queryset, select_related, makemigrations]
    - id: api_patterns
      agent: best-practices-researcher
      context: Python web APIs and validation
      triggers:
        any_substring: [fastapi, pydantic, django rest framework, flask blueprint, starlette]
    - id: packaging_patterns
      agent: best-practices-researcher
      context: Python packaging and dependencies
      triggers:
        any_substring:
          [pyproject, setuptools, uv lock, uv sync, poetry lock, poetry add]
    - id: testing_patterns
      agent: best-practices-researcher
      context: Testing patterns for this stack
      triggers:
        any_substring: [pytest, conftest, unittest.mock, monkeypatch]

quality_gate:
  reviewers: [python-reviewer, security-review]
