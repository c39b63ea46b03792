import picomatch from 'picomatch';
import { type Change, type GitPath, pathText } from './change.js';
import { type Finding, isAsSevereAs, type Severity, severities } from './finding.js';

/** One of the config's `rules`. It can only ask for more. */
export interface PathRule {
  paths: string[];
  blockOn?: Severity;
  /** By the ids that records and receipts have. */
  reviewers: string[];
  quorum?: Quorum;
}

/** How many people have to approve. Without `approvers`, any will do. */
export interface Quorum {
  approvals: number;
  approvers?: string[];
}

export interface RulesByPath {
  /** Where no rule is stricter. */
  blockOn: Severity;
  byPath: PathRule[];
}

/** What all the rules that match ask for together. */
export interface Demands {
  blockOn: Severity;
  /** Each has to cover the whole change. With none, any reviewer will do. */
  reviewers: string[];
  quorums: Quorum[];
}

/** A file under all its names. */
export type Named = Pick<Change, 'path' | 'formerPath'>;

export function demandsOn(files: Named[], rules: RulesByPath): Demands {
  const matching = [...new Set(files.flatMap(namesOf).flatMap((path) => rulesOn(path, rules)))];
  return {
    blockOn: strictestBlockOn({ ...rules, byPath: matching }),
    reviewers: [...new Set(matching.flatMap(({ reviewers }) => reviewers))],
    quorums: matching.flatMap(({ quorum }) => quorum ?? []),
  };
}

/** The least severity that blocks anywhere. */
export function strictestBlockOn({ blockOn, byPath }: RulesByPath): Severity {
  const asked = [blockOn, ...byPath.map((rule) => rule.blockOn)];
  return severities.findLast((severity) => asked.includes(severity)) ?? blockOn;
}

export function asksForApprovals({ byPath }: RulesByPath): boolean {
  return byPath.some(({ quorum }) => quorum);
}

/** Whether the server verifies a branch other than the default one. */
export function isListedBranch(name: string, branches: string[]): boolean {
  return matcherOf(branches)(name, [fold(name)]);
}

export function hasRule(path: GitPath, rules: RulesByPath): boolean {
  return rulesOn(path, rules).length > 0;
}

export function blocks(finding: Pick<Finding, 'severity' | 'path' | 'alsoOn'>, rules: RulesByPath): boolean {
  return isAsSevereAs(finding.severity, demandsOn(filesOfFinding(finding), rules).blockOn);
}

/** Notes that a finding holds these files, so that their rules apply to it whichever file it names. */
export function holding<Held extends Finding>(finding: Held, files: Named[], rules: RulesByPath): Held {
  const added = files.flatMap(namesOf).filter((path) => path !== finding.path && hasRule(path, rules));
  return added.length > 0
    ? { ...finding, alsoOn: [...new Set([...(finding.alsoOn ?? []), ...added])] }
    : finding;
}

/** A reviewer that a rule asks for is not overruled by another. A person may still close its finding. */
export function mayResolve(
  reviewer: string | undefined,
  finding: Finding,
  raisedBy: string | undefined,
  rules: RulesByPath,
): boolean {
  return (
    reviewer === raisedBy ||
    !demandsOn(filesOfFinding(finding), rules).reviewers.some((one) => one === raisedBy)
  );
}

/** The rules as they concern one reviewer, or the default one: what the others have seen is not its business. */
export function narrowedTo<Rules extends RulesByPath>(reviewer: string | undefined, rules: Rules): Rules {
  const byPath = rules.byPath.map((rule) => ({
    ...rule,
    reviewers: rule.reviewers.filter((id) => id === reviewer),
  }));
  return { ...rules, byPath };
}

function namesOf({ path, formerPath }: Named): GitPath[] {
  return formerPath ? [path, formerPath] : [path];
}

function filesOfFinding({ path, alsoOn = [] }: Pick<Finding, 'path' | 'alsoOn'>): Named[] {
  return [...(path ? [path] : []), ...alsoOn].map((name) => ({ path: name }));
}

const matched = new WeakMap<PathRule[], Map<GitPath, PathRule[]>>();

function rulesOn(path: GitPath, { byPath }: RulesByPath): PathRule[] {
  // What is under `.git/` is a plan, and no file of the project.
  if (byPath.length === 0 || path.startsWith('.git/')) return [];
  const known = matched.get(byPath) ?? new Map<GitPath, PathRule[]>();
  matched.set(byPath, known);
  let found = known.get(path);
  if (!found) {
    const name = pathText(path);
    // Windows drops the dots and spaces that end a name.
    const spellings = [...new Set([fold(name), fold(name).replace(/[. ]+(?=\/|$)/g, '')])];
    found = byPath.filter(({ paths }) => matcherOf(paths)(name, spellings));
    known.set(path, found);
  }
  return found;
}

type Matcher = (name: string, spellings: string[]) => boolean;

const matchers = new WeakMap<string[], Matcher>();

/** A glob matches any spelling that some file system takes for the same. One that takes files back is exact. */
function matcherOf(globs: string[]): Matcher {
  const known = matchers.get(globs);
  if (known) return known;
  const isNamed = compile(globs.filter((glob) => !glob.startsWith('!')).map(fold));
  const isTakenBack = compile(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const matcher: Matcher = (name, spellings) => spellings.some(isNamed) && !isTakenBack(name);
  matchers.set(globs, matcher);
  return matcher;
}

/** A folder stands for all that is in it. Brackets are letters, as in `app/(admin)`, unless they follow a wildcard. */
function compile(globs: string[]): (name: string) => boolean {
  const patterns = globs.flatMap((written) => {
    const glob = written
      .trim()
      .replace(/^(\.?\/)+|\/+$/g, '')
      .replace(/^\.?$/, '**');
    const literal = /[@+*?!]\(/.test(glob) ? glob : glob.replace(/[()|]/g, '\\$&');
    return literal.endsWith('/**') ? [literal] : [literal, `${literal}/**`];
  });
  const expressions = patterns.map((pattern) => picomatch.makeRe(pattern, { dot: true, flags: 's' }));
  return (name) => expressions.some((expression) => expression.test(name));
}

function fold(name: string): string {
  const slashed = name.replaceAll('\\', '/');
  if (/^[ -~]*$/.test(name)) return slashed.toLowerCase();
  const visible = slashed.replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return visible.toUpperCase().toLowerCase().normalize('NFC');
}
