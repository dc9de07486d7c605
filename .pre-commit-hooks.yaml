- id: botwright
  name: botwright check
  description: Find what will go wrong in iterion .bot workflows.
  entry: scripts/hook.mjs check
  language: script
  files: \.bot$
  require_serial: true

- id: botwright-fix
  name: botwright fix
  description: Apply the safe fixes to iterion .bot workflows.
  entry: scripts/hook.mjs fix
  language: script
  files: \.bot$
  require_serial: true

- id: botwright-fmt
  name: botwright fmt
  description: Tidy the indentation and spacing of iterion .bot workflows.
  entry: scripts/hook.mjs fmt
  language: script
  files: \.bot$
  require_serial: true

- id: botwright-test
  name: botwright test
  description: Run the tests of iterion .bot workflows.
  entry: scripts/hook.mjs test
  language: script
  files: \.(bot|test\.ya?ml)$
  pass_filenames: false
