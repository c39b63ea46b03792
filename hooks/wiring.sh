# shellcheck shell=sh disable=SC2034,SC2154
# Sourced by each way of wiring the gate into git, with $common (the git directory) and $hook set.
# It is installed outside the state folder, so that it can still refuse when that is gone.

wiring=$common/review-gate-hooks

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
