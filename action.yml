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
  signing-key:
    description: A bot's private SSH key. With it, what no receipt covers is reviewed here, and a receipt is published.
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
        SIGNING_KEY: ${{ inputs.signing-key }}
      run: |
        if [ -z "$BASE$BASE_BRANCH" ]; then
          echo '::error title=review-gate::This event names no base. Set the input "base".'
          exit 2
        fi
        remotes=(--remote origin)
        if [ -n "$HEAD_REPOSITORY" ] && [ "$HEAD_REPOSITORY" != "$GITHUB_REPOSITORY" ]; then
          remotes+=(--remote "$GITHUB_SERVER_URL/$HEAD_REPOSITORY.git")
        fi
        range="${BASE:-refs/remotes/origin/$BASE_BRANCH}..$HEAD"
        gate() { node "$GITHUB_ACTION_PATH/dist/cli.cjs" "$@"; }
        # The reviewer inherits the environment.
        key="$SIGNING_KEY"
        unset SIGNING_KEY

        # Under pull_request_target, the checkout lacks a fork's commits.
        if [[ "$HEAD" =~ ^[0-9a-f]{40,64}$ ]] && ! git cat-file -e "$HEAD" 2>/dev/null; then
          git fetch --quiet --no-tags --no-recurse-submodules origin "$HEAD"
        fi

        # A finding that still stands, or a missing approval, is not worth another review.
        next=$([ -z "$key" ] || gate verify --json "${remotes[@]}" -- "$range" 2>/dev/null | grep '^  "next":' || true)
        if [[ "$next" != *' --review"'* ]]; then
          gate verify --github "${remotes[@]}" -- "$range"
          exit
        fi

        folder=$(mktemp -d)
        trap 'rm -rf "$folder"' EXIT
        printf '%s\n' "$key" | tr -d '\r' > "$folder/key"
        chmod 600 "$folder/key"
        status=0
        GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=review-gate.signingKey GIT_CONFIG_VALUE_0="$folder/key" \
          gate attest --review --github -- "$range" 2> "$folder/log" || status=$?
        # The runner would obey a command in a file's name, or in the reviewer's words.
        token=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$token"
        cat "$folder/log"
        printf '\n::%s::\n' "$token"
        exit "$status"
