# Every key of the first release. Add to this file, and change nothing in it.
exclude: [third_party]
unsafe-fixes: true
rules:
  swallowederr:
    enabled: true
    handlers: [example.com/stored/server.report]
    loggers: [example.com/stored/server.warn]
    levels: [error, warn]
  doccomment:
    exclude: ["**/*_fake.go"]
  intwidth:
    packages: [example.com/stored/api/...]
    skip-packages: [example.com/stored/api/internal]
    int64: true
  earlyreturn:
    validators: [example.com/stored/api/v1.Order.Check]
    aggregators: [example.com/stored/api/v1.combine]
  statuserr:
    enabled: true
  deleteresult:
    enabled: true
  authzdecision:
    kinds: {conflated: true}
  directive:
    enabled: true
