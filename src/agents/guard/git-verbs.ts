import { Arguments } from '../shell/options.js';
import type { GitCall } from './git-call.js';

const set = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

const reading =
  set(`annotate blame cat-file check-attr check-ignore check-ref-format cherry count-objects describe
  diff diff-files diff-index diff-tree for-each-ref fsck grep help log ls-files ls-remote ls-tree merge-base
  name-rev range-diff rev-list rev-parse shortlog show show-branch show-ref status var verify-commit
  verify-tag version whatchanged`);

/** Those that put new commits on a branch, or send them away. */
export const gatedVerbs = set(`am cherry-pick commit fast-import history merge pull push rebase replay revert
  subtree update-ref`);

const others =
  set(`add apply archive bisect branch bundle checkout checkout-index clean clone commit-tree config
  difftool fetch format-patch gc hash-object hook init maintenance merge-file merge-tree mergetool mktree mv
  notes pack-refs prune read-tree reflog remote repack replace rerere reset restore rm send-pack
  sparse-checkout stage stash submodule switch symbolic-ref tag update-index worktree write-tree`);

/** Git lets no alias hide one of its own commands. */
export function mayBeAlias(verb: string): boolean {
  return ![reading, gatedVerbs, others].some((verbs) => verbs.has(verb));
}

/** Whether it leaves the files, the index, the refs and the config as they are. */
export function onlyReads({ verb, args }: GitCall): boolean {
  if (reading.has(verb)) return !args.some((word) => word.startsWith('--output'));
  if (verb === 'branch' || verb === 'remote' || verb === 'tag') {
    return args.every((word) => /^(-[avrl]+|--(show-current|list|all|verbose))$/.test(word));
  }
  if (verb === 'config') return args.length === 1 || /^(--)?(get|list)/.test(args[0] ?? '');
  return (verb === 'stash' || verb === 'worktree') && args[0] === 'list';
}

const integrating = 'm|message= F|file= s|strategy= X|strategy-option= S|gpg-sign? verify verbose continue';

// Each has every option that takes a value, or that shares its start with `--no-verify`.
const specs: Record<string, string> = {
  commit: `a|all i|include o|only p|patch interactive amend n|no-verify m|message= F|file= C|reuse-message=
    c|reedit-message= fixup= squash= author= date= cleanup= trailer= t|template= pathspec-from-file=
    U|unified= inter-hunk-context= S|gpg-sign? u|untracked-files? dry-run short porcelain long z|null branch
    ahead-behind q|quiet v|verbose s|signoff e|edit status reset-author allow-empty allow-empty-message
    post-rewrite pathspec-file-nul`,
  push: `all branches mirror tags follow-tags d|delete n|dry-run verify repo= o|push-option= receive-pack= exec=
    recurse-submodules= force-with-lease? force-if-includes signed? f|force u|set-upstream q|quiet v|verbose
    porcelain progress prune thin atomic 4|ipv4 6|ipv6`,
  merge: `${integrating} verify-signatures into-name= cleanup=`,
  pull: `${integrating} verify-signatures refmap= depth= j|jobs? r|rebase?`,
  rebase: `${integrating} x|exec= onto= C= r|rebase-merges?`,
  am: 'n|no-verify r|resolved|continue S|gpg-sign? C= p= directory= exclude= include= resolvemsg=',
  'cherry-pick': integrating,
  revert: integrating,
  fetch: 'refmap= depth= deepen= j|jobs= filter= o|server-option=',
  remote: 't|track= m|master=',
  config: `f|file= blob= t|type= default= comment= value= url= global system get get-all get-regexp get-urlmatch
    get-color get-colorbool l|list add replace-all unset unset-all rename-section remove-section e|edit`,
  'update-ref': 'm= d stdin',
  'symbolic-ref': 'm= d|delete',
  init: 'b|initial-branch= template= separate-git-dir= object-format= ref-format=',
  clone: 'b|branch= o|origin= c|config= depth= filter= reference= template= j|jobs= u=',
  clean: 'd x X n|dry-run e|exclude=',
  stash: 'a|all m|message=',
  worktree: 'b= B= reason=',
};

export function argumentsOf({ verb, args }: GitCall): Arguments {
  return new Arguments(args, `h|help ${Object.hasOwn(specs, verb) ? specs[verb] : ''}`);
}

/** Whether it only tells what it would do. */
export function isDryRun({ verb }: GitCall, read: Arguments): boolean {
  return read.has('help', 'dry-run') || (verb === 'commit' && read.has('short', 'porcelain', 'long', 'null'));
}
