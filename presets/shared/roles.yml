# The roles that are filled from what is installed, where no file names someone.
#
#   words   one of them in a name marks the role
#   also    further words that such a name may have
roles:
  builder:
    words: developer dev builder coder implementer programmer
    also: app application software feature web
  fixer:
    words: debugger debug debugging detective troubleshooter fixer bugfixer
    also: bug error errors root cause systematic
  researcher:
    words: researcher research
    also: technical tech best practices analyst framework docs deep web
  reviewer:
    words: reviewer review
    also: quality pr
  security:
    words: security appsec
    also: auditor audit reviewer review analyst
  tester:
    words: tester test tests testing
    also: automator automation writer unit
  optimizer:
    words: performance perf
    also: optimizer optimiser optimization profiler oracle
  documenter:
    words: documenter documentation docs doc writer
    also: technical architect
  style:
    words: rules style conventions standards guidelines patterns practices idioms
    also: best coding guide idiomatic modern

# Words that go with any role, and add no subject to it.
titles: agent code engineer expert lead master pro senior specialist

# A part of a product that a name may be for, and the stacks that have it. `backend` also goes with
# a stack that has none of the others.
areas:
  frontend: [react, vue, angular, svelte, nextjs, nuxt, astro]
  mobile: [flutter, react-native, android, swift, objective-c]
  backend:
    [express, fastify, nestjs, django, fastapi, flask, rails, sinatra, actix, axum, rocket, echo,
     fiber, gin, ktor, micronaut, quarkus, spring, laravel, symfony, aspnet, vapor]
