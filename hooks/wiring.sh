# shellcheck shell=sh disable=SC2034,SC2154,SC3013
# Sourced by each way of wiring the gate into git, with $common (the git directory) and $hook set.
# It is installed outside the state folder, so that it can still refuse when that is gone.

wiring=$common/review-gate-hooks
stamp=$wiring/wired-at

# Sets $launcher. The spare finds no program beside it, so it refuses commits and pushes, and only those.
find_launcher() {
  if [ -n "${REVIEW_GATE_TRIAL-}" ]; then
    echo "review-gate: $hook fired" >&2
    exit 1
  fi
  launcher=$common/review-gate/bin/$hook
  [ -x "$launcher" ] && is_script "$launcher" && is_script "${launcher%/*}/common.sh" && return
  launcher=$wiring/bin/$hook
}

# Like `exec`, but with no second shell to start.
become_launcher() {
  review_gate_launcher=$launcher
  # shellcheck source=/dev/null
  . "$launcher"
  exit
}

is_script() {
  [ -f "$1" ] && read -r line <"$1" && [ "$line" != "${line#\#}" ]
}

# A clone that an old and a new git share has hooks in both config and files. The new git runs both,
# the config's first, and that leaves its parent's name for the file to find.
run_from_config() {
  [ -e "$wiring/judged-for" ] && { echo "$PPID ${GIT_EXEC_PATH-}" >"$wiring/judged-for"; } 2>/dev/null
  find_launcher
  become_launcher "$@"
}

config_has_judged() {
  [ -r "$wiring/judged-for" ] || return 1
  case $0 in
  # pre-commit, prek or lefthook stands between git and us.
  *.legacy | */review-gate-hooks/pre-push) git hook list "$hook" 2>/dev/null | grep -qx "review-gate-$hook" ;;
  *) read -r line <"$wiring/judged-for" && [ "$line" = "$PPID ${GIT_EXEC_PATH-}" ] ;;
  esac
}

# Runs the gate, and returns only if the caller is to go on with $theirs, which may be empty.
judge_before_theirs() {
  export REVIEW_GATE_JUDGED="$hook $PWD"
  config_has_judged && return
  find_launcher
  [ -n "$theirs" ] || become_launcher "$@"
  if [ "$hook" = pre-commit ]; then
    (become_launcher) || exit
    return
  fi
  # Both need stdin. The dot keeps its last line break.
  lines=$(cat && echo .) || exit
  printf %s "${lines%.}" | (become_launcher "$@") || exit
  printf %s "${lines%.}" | "$theirs" "$@"
  exit
}

# A trial only looks.
rewire() {
  [ -n "${REVIEW_GATE_TRIAL-}" ] || "$common/review-gate/bin/review-gate" hook rewire </dev/null >/dev/null 2>&1
}

# Whether this worktree uses lefthook, and has no local config to hold our job (src/setup/wiring/lefthook.ts).
lefthook_lacks_job() {
  has_config lefthook && ! has_config lefthook-local
}

has_config() {
  for ending in yml yaml json jsonc toml; do
    if [ -f "$1.$ending" ] || [ -f ".$1.$ending" ] || [ -f ".config/$1.$ending" ]; then return 0; fi
  done
  return 1
}

# Sets $folder, and writes the forwarders' $memo, with each file that could change the answer.
find_their_folder() {
  known=$folder folder='' git_dir=${GIT_DIR:-.git}
  set -- "${GIT_CONFIG_SYSTEM:-/etc/gitconfig}" "${GIT_CONFIG_GLOBAL:-${HOME-}/.gitconfig}" \
    "${XDG_CONFIG_HOME:-${HOME-}/.config}/git/config" "$common/config" "$git_dir/config.worktree"
  keys='^(core\.hookspath|include(if\..*)?\.path)$'
  while IFS= read -r origin && IFS= read -r key && IFS= read -r value; do
    case $origin in file:*) origin=${origin#file:} ;; *) continue ;; esac
    case /$origin/$value in */review-gate-hooks/*) continue ;; esac
    case $key:$value in
    core.hookspath:*)
      folder=${value:-/dev/null}
      set -- "$@" "$origin"
      ;;
    *.path:/*) set -- "$@" "$value" ;;
    *) set -- "$@" "$(dirname "$origin")/$value" ;;
    esac
    case $key in includeif.onbranch:*) set -- "$@" "$git_dir/HEAD" "$git_dir/reftable/tables.list" ;; esac
  done <<EOF
$(git config --null --show-origin --path --get-regexp "$keys" | tr '\0' '\n'; echo end)
EOF
  for file; do
    shift
    if [ -e "$file" ]; then set -- "$@" "+$file"; else set -- "$@" "-$file"; fi
  done
  {
    { printf recall && git rev-parse --sq-quote "$memo_key" "$folder" "$@"; } >"$memo.$$" && mv -f "$memo.$$" "$memo"
    # The path that leads git-lfs to their folder is out of date.
    [ "$folder" = "$known" ] || rm -f "$stamp"
  } 2>/dev/null
}
