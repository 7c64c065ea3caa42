# What Tenon runs unless --pipeline says otherwise.
version: 1
phases:
  - parser
  - inliner
  - intrinsics
  - vector-api
  - canonicalizer
  - value-objects
  - vector-elimination
  - alias
  - canonicalizer: {id: after-alias}
  - loop-fragments: {id: hoisting, copy: false}
  - range-checks
  - vectorizer
  - loop-fragments
  - alias: {id: late-alias}
  - lowering
  - canonicalizer: {id: cleanup, tail-size: 0}
  - reshaping
