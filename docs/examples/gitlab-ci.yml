receipts:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  script:
    # Outside the checkout, where the merge request's .npmrc and node_modules have no say.
    - (cd / && npm install --global review-gate@0.1.0)
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/base"
    - review-gate verify "refs/base..$CI_COMMIT_SHA"
