#
# shellcheck shell=sh disable=SC2034,SC2154
# Shared by the launchers, which set $here to their own folder and then source this file.
# The wiring saves a process by sourcing a launcher in turn, and names it in $review_gate_launcher.
# They only decide whether Node need start. Every rule of coverage is in the program.
# The first line is short because the wiring reads it, a byte at a time, to see that this is a script.

state=$here/..

# Sets $marks to the folder where the verdict leaves its marks (src/state/clearances.ts).
find_marks() {
  epoch=none
  [ -r "$state/cache/epoch" ] && read -r epoch <"$state/cache/epoch"
  marks=$state/cache/$epoch
}

# Sets $branch (empty if detached) and $head from git's own files, which saves a process. It fails
# unless they are plain: a packed or unborn branch, or another ref backend, is for git to read.
read_plain_head() {
  git_dir=${GIT_DIR:-.git}
  [ -f "$git_dir/HEAD" ] && read -r head branch <"$git_dir/HEAD" || return 1
  if [ "$head" = ref: ]; then
    [ -f "$state/../$branch" ] && read -r head <"$state/../$branch" || return 1
  fi
  case $head in '' | *[!0-9a-f]*) return 1 ;; esac
}

# Sets $node. A GUI client's PATH often lacks it, and a project may pin one that is too old,
# so the one that ran `init` comes first.
find_node() {
  node=
  [ -r "$state/node" ] && read -r node <"$state/node"
  [ -x "$node" ] && return 0
  node=$(command -v node) && return 0
  for node in /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node "$HOME"/.volta/bin/node \
    "$HOME"/.local/share/fnm/aliases/default/bin/node "$HOME"/.nvm/versions/node/v[2-9][0-9].*/bin/node; do
    [ -x "$node" ] && return 0
  done
  return 1
}

# Prints how to call the package: from PATH, or from where `init` was run, such as the cache of npx.
package_command() {
  if command -v review-gate >/dev/null; then
    echo review-gate
  elif { read -r file && read -r quoted; } 2>/dev/null <"$here/../../review-gate-hooks/origin" && [ -x "$file" ]; then
    printf '%s\n' "$quoted"
  else
    echo npx --no-install review-gate
  fi
}

# usage: run_program BUNDLE [ARGUMENT...]
run_program() {
  program=$here/../dist/$1.cjs
  shift
  if ! find_node; then
    echo 'review-gate: unavailable: Node.js was not found, so nothing can be checked.' >&2
    echo 'Install Node.js 20.19 or later, put it on PATH, and try again.' >&2
    exit 3
  fi
  if [ ! -s "$program" ]; then
    echo 'review-gate: unavailable: its copy of the program is missing.' >&2
    printf 'Run: %s init\n' "$(package_command)" >&2
    exit 3
  fi
  # Loading extra certificates doubles Node's start. Reviewers get them back.
  if [ -n "${NODE_EXTRA_CA_CERTS-}" ]; then
    export REVIEW_GATE_CA_CERTS="$NODE_EXTRA_CA_CERTS"
    unset NODE_EXTRA_CA_CERTS
  fi
  exec "$node" "$program" "$@"
}
