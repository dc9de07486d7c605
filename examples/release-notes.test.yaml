version: 1
tests:
  - name: unfinished notes open no pull request
    outputs:
      write_notes: { complete: false }
    expect:
      ends: fail
      visits: { open_pr: 0 }

  - name: finished notes are committed under their title
    vars: { version: "1.4" }
    outputs:
      write_notes: { complete: true, title: New in 1.4 }
    expect:
      ends: done
      sees: { write_notes: version 1.4 }
      runs: { open_pr: [git, commit, -a, -m, New in 1.4] }
