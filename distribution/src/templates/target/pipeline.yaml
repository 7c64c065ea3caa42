# The default pipeline, with this project's target. Paths are relative to this file.
version: 1
extends: default
bundles:
  - path: "target/__name__.jar"
target: "__name__"
