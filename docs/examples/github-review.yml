# In place of github-workflow.yml. It also reviews, with the bot's key, what no receipt covers.
name: Receipts

on:
  # The workflow is the default branch's, so it has the secrets and a pull request cannot edit it.
  pull_request_target:
    # Only protected branches. The target's config names the reviewer, which runs beside the secrets.
    branches: [main]
  merge_group:

permissions:
  contents: read

concurrency: receipts-${{ github.event.pull_request.number || github.ref }}

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      # To publish the receipt.
      contents: write
    steps:
      # Never check out the pull request in this job. It is fetched as git objects, and only read.
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
      # The reviewer that your config names. Fill in a version.
      - run: npm install --global @anthropic-ai/claude-code@VERSION
      # Fill in the repository that you take review-gate from, and a commit of it.
      - uses: OWNER/review-gate@COMMIT
        with:
          signing-key: ${{ github.event_name == 'pull_request_target' && secrets.REVIEW_GATE_KEY || '' }}
        env:
          ANTHROPIC_API_KEY: ${{ github.event_name == 'pull_request_target' && secrets.ANTHROPIC_API_KEY || '' }}
