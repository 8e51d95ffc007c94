packages:
  - packages/*
  - apps/*
  - tooling/*

engineStrict: true

catalog:
  "@types/node": 20.19.43
  "@vitest/coverage-v8": 4.1.12
  fast-check: 4.11.0
  protobufjs: ^8.8.1
  typescript: 7.1.2
  vitest: 4.1.12

overrides:
  # Later versions need Node 22.
  knip>strip-json-comments: 5.0.3
  light-my-request>cookie: ^1.0.1
