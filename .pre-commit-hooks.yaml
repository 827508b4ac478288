- id: yutcheck-diff
  name: yutcheck diff
  description: Check all Python that a commit changes, and tell intended differences from accidents.
  # It runs the project's code and tests, so it has to be in the project's own environment.
  language: system
  entry: yutcheck diff
  args: [HEAD]
  pass_filenames: false
  # A commit that only deletes files would not start it otherwise.
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
