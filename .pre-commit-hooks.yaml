- id: codeattn
  name: codeattn (suggest Javadoc)
  description: Reports missing and wrong Javadoc in changed Java code, and suggests comments.
  entry: codeattn-suggest
  language: python
  types: [java]
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: codeattn-fix
  name: codeattn (insert Javadoc)
  description: Also inserts the comments that it is confident of, and mends stale tags.
  entry: codeattn-suggest --fix
  language: python
  types: [java]
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
