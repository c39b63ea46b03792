# shellcheck shell=sh disable=SC2154
# What the forwarders and plain hooks need to keep themselves in order, with $common and $stamp set.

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
    *.path:/* | *.path:?:[/\\]*) set -- "$@" "$value" ;;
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
