# Stored by a user of 1.0.0. Never edit it.
version: 1
extends: native
target: {name: aarch64, cpu: armv8-a}
options:
  lowering: {stack-kilobytes: 256}
