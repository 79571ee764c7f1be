# The stack of a project that declares none.

- case: every language, as members of a monorepo
  files:
    a/tsconfig.json: ""
    a/package.json: "{}"
    b/package.json: '{"description": "not react", "scripts": {"next": "typescript"}}'
    c/requirements.txt: "Django>=5  # not flask"
    d/go.mod: "require github.com/gin-gonic/gin v1\nrequire github.com/labstack/echo/v4 v4 // indirect"
    e/Cargo.toml: "[dependencies]\naxum = '1'"
    f/pom.xml: "<groupId>org.springframework.boot</groupId>"
    g/build.gradle.kts: 'plugins { kotlin("jvm") }'
    h/Package.swift: ""
    i/pubspec.yaml: "dependencies:\n  flutter:\n    sdk: flutter"
    i/android/build.gradle: ""
    j/App.csproj: '<Project Sdk="Microsoft.NET.Sdk.Web">'
    k/composer.json: '{"require": {"laravel/framework": "1"}}'
    l/CMakeLists.txt: ""
    m/Gemfile: "# gem 'rails'\ngem 'sinatra'"
    n/build.gradle.kts: "plugins { java }"
    o/Makefile: ""
    o/src/main.cpp: ""
    p/pyproject.toml: "[project]\ndescription = 'flask'\ndependencies = ['FastAPI[all]>=1']"
    q/build.gradle.kts: ""
    r/Makefile: ""
  steps:
    - json:
        detected.members.*.stack:
          - [typescript]
          - [javascript]
          - [python, django]
          - [go, gin]
          - [rust, axum]
          - [java, spring]
          - [kotlin]
          - [swift]
          - [dart, flutter]
          - [csharp, aspnet]
          - [php, laravel]
          - [cpp]
          - [ruby, sinatra]
          - [java]
          - [cpp]
          - [python, fastapi]
          - [kotlin]

- case: frameworks come from dependencies, with evidence, and a declared stack wins
  files:
    Gemfile: 'gem "rails", "~> 8"'
    apps/web/package.json: '{"dependencies": {"next": "1"}, "devDependencies": {"typescript": "5"}}'
  steps:
    - json:
        tech_stack: [ruby, typescript, node, rails, nextjs, react]
        sources: ["preset:node", "preset:rails", "preset:react"]
        detected.members: [{path: apps/web, stack: [typescript, nextjs, react]}]
        detected.evidence.1: {name: rails, file: Gemfile, dependency: rails}
    - {write: {.agents.yml: "tech_stack: go"}, json: {tech_stack: [go], detected: (absent)}}

- case: dependencies, build output, hidden folders and deep ones do not count
  files:
    go.mod: ""
    tool.py: ""
    node_modules/x/package.json: "{}"
    vendor/x/Cargo.toml: ""
    target/package/Cargo.toml: ""
    .cache/Gemfile: ""
    py312/pyvenv.cfg: ""
    py312/lib/setup.py: ""
    a/b/c/d/pom.xml: ""
  steps:
    - json: {tech_stack: [go], detected.members: []}

- case: sources decide where there is no project file, and a broken one still names its language
  files: {main.py: ""}
  agents: [debugger]
  steps:
    - {start: true, says: ["Stack: python (detected)"]}
    - {write: {package.json: "{broken"}, start: true, says: ["Stack: javascript, node (detected)"]}
    - {write: {package.json: '{"dependencies": {"vue": "3"}}'}, start: true, says: [vue]}

- case: an Xcode project is in the language of its sources
  files: {Shop.xcodeproj/project.pbxproj: "", Shop/Cart/Cart.m: ""}
  steps:
    - json: {tech_stack: [objective-c]}
    - {write: {Shop/A.swift: "", Shop/B.swift: ""}, json: {tech_stack: [swift, objective-c]}}

- case: Micronaut borrows from Spring, and is not Spring
  files: {build.gradle: "id 'io.micronaut.application'\nimplementation 'org.springframework:spring-jdbc'"}
  steps:
    - json: {tech_stack: [java, micronaut]}

- case: a package.json for tools does not lead
  files: {package.json: "{}", eslint.config.js: "", docs/package.json: '{"dependencies": {"vue": "3"}}', Kit/Package.swift: ""}
  steps:
    - json: {tech_stack: [swift, javascript, node]}
    - {write: {Package.swift: ""}, json: {tech_stack: [swift, javascript, node]}}
    - {write: {src/index.js: "", src/cart.js: ""}, json: {tech_stack: [javascript, swift, node]}}
