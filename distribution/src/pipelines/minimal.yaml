# The least that makes a correct compiler. Use it to tell whether an optimization is at fault.
version: 1
phases:
  - parser
  - lowering
  - reshaping
