# For "golangci-lint custom", which builds bin/custom-gcl with this checkout's plugin.
version: v2.15.0
destination: bin
plugins:
  - module: github.com/apilint/apilint
    import: github.com/apilint/apilint/plugin
    path: .
