# What Tenon runs unless --pipeline says otherwise.
version: 1
phases:
  - parser
  - inliner
  - intrinsics
  - canonicalizer
  - loop-fragments
  - lowering
  - canonicalizer: {id: cleanup}
  - reshaping
