# What Tenon runs unless --pipeline says otherwise.
version: 1
phases:
  - parser
  - inliner
  - intrinsics
  - canonicalizer
  - lowering
  - canonicalizer: {id: cleanup}
  - reshaping
