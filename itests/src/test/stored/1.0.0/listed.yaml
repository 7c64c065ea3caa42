# Stored by a user of 1.0.0. Never edit it.
version: 1
phases:
  - parser
  - inliner: {max-depth: 12}
  - intrinsics
  - vector-api
  - repeat: {max: 3, phases: [canonicalizer, value-objects, vector-elimination, alias]}
  - range-checks
  - vectorizer
  - loop-fragments: {unroll: 2}
  - lowering
  - canonicalizer: {id: cleanup}
  - reshaping
target:
  options: {deny: abs}
  passes: [selection, allocation, validation, layout, encoding]
