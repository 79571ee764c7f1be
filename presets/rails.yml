# Ruby on Rails.

build_task:
  research_hooks:
    - id: auth_patterns
      agent: best-practices-researcher
      context: Rails authorization patterns
      triggers:
        any_substring:
          [authorization, authorisation, pundit, cancancan, action_policy, devise gem, devise_for,
           has_secure_password, omniauth]
    - id: data_patterns
      agent: best-practices-researcher
      context: Active Record queries and safe migrations
      triggers:
        any_substring:
          [activerecord, active record, n+1, "db:migrate", schema.rb, has_many, belongs_to,
           strong_migrations]
    - id: job_patterns
      agent: best-practices-researcher
      context: Rails background jobs
      triggers:
        any_substring:
          [sidekiq, activejob, active job, solid queue, solid_queue, good_job, perform_later]
    - id: hotwire_patterns
      agent: best-practices-researcher
      context: Hotwire, Turbo and Stimulus
      triggers:
        any_substring:
          [hotwire, turbo frame, turbo stream, turbo_frame, turbo_stream, stimulus controller,
           action cable, actioncable]
    - id: testing_patterns
      agent: best-practices-researcher
      context: Testing patterns for this stack
      triggers:
        any_substring: [rspec, minitest, capybara, factory_bot, factorybot]

quality_gate:
  reviewers: [rails-reviewer, security-review]
