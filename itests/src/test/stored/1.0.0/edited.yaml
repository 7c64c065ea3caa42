# Stored by a user of 1.0.0. Never edit it.
version: 1
extends: default
disable: [loop-fragments, intrinsics]
insert:
  - {phase: intrinsics, before: inliner}
  - {phase: alias, id: last-alias, after: cleanup, options: {level: 1}}
options:
  inliner: {max-depth: 20}
methods:
  - {match: "com.acme.legacy.*::*", pipeline: minimal}
  - {match: "com.acme.Parser::next", pipeline: none}
  - {match: "com.acme.Table::*", pipeline: listed.yaml}
  - match: "com.acme.Ledger::post(J)V"
    pipeline: {extends: default, disable: [inliner]}
