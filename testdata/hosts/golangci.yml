# Only the plugin, with nothing that hides or merges its findings.
version: "2"
run:
  allow-parallel-runners: true
linters:
  default: none
  enable: [apilint]
  settings:
    custom:
      apilint:
        type: module
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
output:
  show-stats: false
