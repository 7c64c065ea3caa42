# What `tenon compile --target gcn` runs unless --pipeline says otherwise.
version: 1
extends: native
target: gcn
insert:
  - {phase: gcn-kernel, after: vector-api}
disable: [vectorizer]
options:
  # A kernel has no stack, so every call is inlined.
  inliner:
    small-size: 65535
    hot-size: 65535
    max-depth: 64
    max-recursion: 0
    max-bytecodes: 250000
    max-values: 250000
  # A wave runs each copy of a loop that some lane chooses, and a barrier must stay one instruction.
  loop-fragments:
    unswitch: false
    version-checks: 0
    flatness: 0
    split: false
    unroll: 1
    # Reads of shared memory merge once their indexes are constant.
    full-unroll: 32
    full-unroll-size: 512
    full-unroll-nests: true
    growth: 4000
  hoisting: {version-checks: 0}
  range-checks: {version: false}
