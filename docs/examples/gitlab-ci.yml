# With these rules, your other jobs run in a merge request's pipeline too. Without them it would hold
# this job alone, and failing tests would no longer stop a merge.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always

receipts:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
    # Fill in the repository that you take review-gate from, and a commit of it.
    GATE_URL: https://HOST/OWNER/review-gate.git
    GATE_COMMIT: COMMIT
  script:
    # Outside the checkout, where the merge request's .npmrc and node_modules have no say.
    - gate=$(mktemp -d)
    - git clone --quiet "$GATE_URL" "$gate"
    - (cd "$gate" && git checkout --quiet "$GATE_COMMIT" && npm ci --ignore-scripts && npm run build)
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/base"
    - node "$gate/dist/cli.cjs" verify "refs/base..$CI_COMMIT_SHA"
