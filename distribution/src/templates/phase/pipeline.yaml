# The default pipeline, with this project's phase in it. Paths are relative to this file.
version: 1
extends: default
bundles:
  - path: "target/__name__.jar"
insert:
  - {phase: "__name__", before: lowering}
