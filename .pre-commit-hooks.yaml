# For the pre-commit framework and prek. The hook runs the review-gate on PATH or in node_modules, as
# `review` has to be the same version. With `review-gate init`, it is not needed: see docs/reference/installing.md.
- id: review-gate
  name: review-gate
  description: Refuses a commit that holds anything a reviewer was not shown.
  entry: sh -c 'PATH=$PATH:node_modules/.bin exec review-gate hook pre-commit'
  language: system
  always_run: true
  pass_filenames: false
