# What `tenon compile` runs unless --pipeline says otherwise.
version: 1
extends: default
insert:
  # In a loop that knows its arrays to be flat, the objects for their elements never meet pointers.
  - {phase: loop-fragments, id: flatness, before: value-objects, options: {copy: false, hoist: false}}
options:
  # There is no profile, no heap for what is passed to a call, and no program waiting for the code.
  inliner:
    cold-frequency: 0
    small-size: 100
    max-depth: 32
    max-recursion: 4
    max-bytecodes: 8000
    max-values: 16000
  # No guard can take a check out of its loop, so the loop gets a copy without it.
  hoisting: {version-checks: 2000}
  # With no profile, a short loop cannot be told from a long one, so its end must be cheap too.
  # Longer rounds cost only bytes here.
  vectorizer: {repeat: true, round: 48}
