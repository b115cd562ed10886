version: "2"
run:
  build-tags: [emulator]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usetesting]
  settings:
    gocritic:
      disabled-checks: [appendAssign] # reusing a buffer looks like that
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [gocritic], source: "^//extern "} # gccgo's directive
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
