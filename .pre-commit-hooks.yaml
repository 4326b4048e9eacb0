- id: apilint
  name: apilint
  description: Find mistakes in Kubernetes-style APIs, controllers and servers.
  language: golang
  entry: apilint
  # A change in one package can make another wrong, so the whole module is checked.
  pass_filenames: false
  files: (\.go|(^|/)go\.(mod|work)|(^|/)\.apilint(\.ya?ml|-baseline))$
