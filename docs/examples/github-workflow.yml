name: Receipts

on: [pull_request, merge_group]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # Fill in the repository that you take review-gate from, and a commit of it.
      - uses: OWNER/review-gate@COMMIT
