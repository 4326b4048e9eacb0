# Needs golangci-lint with the plugin: see tools/golangci-lint.
version: "2"

linters:
  default: standard
  enable:
    - apilint
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    custom:
      apilint:
        type: module
        description: Mistakes in Kubernetes-style APIs, controllers and servers.
    errcheck:
      # These go to standard error, or to a buffer that keeps its first error.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true

    # The import direction that docs/contributing.md describes.
    depguard:
      rules:
        rules-do-not-load-or-print:
          files: ["**/analyzers/**", "**/internal/{rule,rewrite}/**", "**/option/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - golang.org/x
            - github.com/bmatcuk/doublestar/v4
            - github.com/apilint/apilint/analyzers/internal
            - github.com/apilint/apilint/option
            - github.com/apilint/apilint/internal/finding
            - github.com/apilint/apilint/internal/gomod
            - github.com/apilint/apilint/internal/help
            - github.com/apilint/apilint/internal/rewrite
            - github.com/apilint/apilint/internal/rule
            - github.com/apilint/apilint/internal/spell
            - github.com/apilint/apilint/internal/toplevel
            - github.com/apilint/apilint/internal/usertext
        hosts-know-no-rule:
          files: ["**/internal/{analyze,baseline,cache,compile,driver,finding,fix,load,outline,output,overlay,patch,since,vet}/**", "!$test"]
          list-mode: lax
          deny:
            - pkg: github.com/apilint/apilint$
              desc: the two halves meet only in cmd/apilint and plugin
            - pkg: github.com/apilint/apilint/analyzers
              desc: the two halves meet only in cmd/apilint and plugin
            - pkg: github.com/apilint/apilint/internal/project
              desc: the two halves meet only in cmd/apilint and plugin
            - pkg: github.com/apilint/apilint/internal/rule
              desc: the two halves meet only in cmd/apilint and plugin

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
