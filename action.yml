name: review-gate
description: Fails unless signed receipts show that every change in a pull request was reviewed
branding:
  icon: check-circle
  color: green

inputs:
  base:
    description: The only commit that is trusted. By default, the tip of the branch that the pull request goes to.
    default: ""
  head:
    description: The commit to verify. By default, the tip of the pull request, or of the merge group.
    default: ""

runs:
  using: composite
  steps:
    # In the action's own folder, so that nothing from the pull request is installed or run.
    - name: Build review-gate
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --include=dev --no-audit --no-fund
        npm run build

    # What the author of a pull request can name reaches the script only through the environment.
    - name: Verify receipts
      shell: bash
      env:
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        BASE_BRANCH: ${{ github.base_ref }}
        HEAD: ${{ inputs.head || github.event.pull_request.head.sha || github.sha }}
        HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
      run: |
        if [ -z "$BASE$BASE_BRANCH" ]; then
          echo '::error title=review-gate::This event names no base. Set the input "base".'
          exit 2
        fi
        remotes=(--remote origin)
        if [ -n "$HEAD_REPOSITORY" ] && [ "$HEAD_REPOSITORY" != "$GITHUB_REPOSITORY" ]; then
          remotes+=(--remote "$GITHUB_SERVER_URL/$HEAD_REPOSITORY.git")
        fi
        node "$GITHUB_ACTION_PATH/dist/cli.cjs" verify --github "${remotes[@]}" \
          -- "${BASE:-refs/remotes/origin/$BASE_BRANCH}..$HEAD"
