import { expect } from 'vitest';
import { shellCall } from '../agents/payloads.js';
import { Project, printedCommand } from '../support/project.js';

// Blocks each FAULT that it is shown, and resolves findings only when told that they are fixed.
const reviewer = `
[ -n "$FIXED" ] && ! grep -q '^+FAULT' "$prompt" ||
  { grep -q '^+FAULT' "$prompt" && echo '{"findings":[{"severity":"major","title":"Fault"}]}' || echo '{"findings":[]}'; exit 0; }`;

const dropMarkers = `for file in $(git diff --name-only --diff-filter=U); do [ ! -f $file ] || sed -i '/^[<=>]\\{7\\}/d' $file; done; git add -A`;

/**
 * A developer and a teammate at work, and an oracle that knows nothing of routes or records. Each
 * edit is a line of its own, so the oracle can read off the prompts what a reviewer has seen come and go.
 */
export class Simulation {
  readonly project = new Project({
    config: { maxRounds: 1000, context: 'diff', format: ['sed', '-i', 's/  */ /g'] },
  });
  private readonly seen = new Set<string>();
  private readonly seenRemoved = new Set<string>();
  private readonly oldBranches: string[] = [];
  private readonly stashes: boolean[] = [];
  /** Nothing on disk is new since a review that passed. If so, no commit of it may be refused. */
  private diskIsReviewed = true;
  /** The same for HEAD. If so, no push may be refused. */
  private headIsReviewed = true;
  private serial = 0;

  constructor() {
    this.project.duringReview(reviewer);
    this.project.teammate(
      `seq 41 60 > src/c.js; echo '{"version":"1.0.0"}' > package.json; seq -f 'wide   %g' 9 > style.css`,
    );
    this.project.run('git merge -q origin/main');
    this.readPrompts();
  }

  edit(file: number, line: number, word = 'mine') {
    this.project.run(`${pick(file)} && sed -i "${line}a ${word}${++this.serial}" $file`);
    this.diskIsReviewed = false;
  }

  /** Takes out a line that somebody added, as the dropping of a fix does. */
  drop(file: number) {
    this.project.run(`${pick(file)} && sed -i -E '0,/^(mine|theirs)/{//d}' $file`);
    this.diskIsReviewed = false;
  }

  revert(back: number) {
    if (!this.isClean()) return;
    if (this.project.try(`git revert -n HEAD~${back}`).status !== 0) this.project.run('git reset -q --hard');
    this.project.run('git revert --quit');
    this.diskIsReviewed &&= this.isClean();
  }

  /** Neither this nor a sweep takes judgement, so no reviewer may be asked on their account. */
  bump() {
    this.project.run(`sed -i 's/1.0.[0-9]*/1.0.${++this.serial}/' package.json`);
  }

  sweep() {
    if (!this.diskIsReviewed) return;
    this.project.run(`sed -i 's/  */ /g' style.css`);
    this.review();
  }

  /** Commits the first of a file's hunks. What is left is debt until the rest follows. */
  commitPart(file: number) {
    const hunk = `git diff -U0 $file | awk '/^@@/ { hunks++ } hunks < 2' | git apply --cached --unidiff-zero`;
    const isPlain = this.project.try('git diff --cached --quiet').status === 0;
    if (!isPlain || this.project.try(`${pick(file)} && ${hunk}`).status !== 0) return;
    if (this.attempt('git commit -m part', this.diskIsReviewed && this.headIsReviewed))
      this.headIsReviewed = false;
  }

  /** Someone publishes a branch that will be old by the time it is merged. */
  branchOff() {
    this.oldBranches.push(`old${++this.serial}`);
    this.project.teammate(`git switch -qc old${this.serial}; echo notes > notes${this.serial}.md`);
  }

  mergeOld(side: string) {
    const branch = this.oldBranches.shift();
    if (branch) this.merge(side, `origin/${branch}`);
  }

  create() {
    this.project.run(
      `(seq ${++this.serial}00 ${this.serial}19; echo mine${this.serial}) > new${this.serial}.js`,
    );
    this.diskIsReviewed = false;
  }

  rename(file: number) {
    this.project.run(`${pick(file)} && mv $file moved${++this.serial}.js`);
    this.diskIsReviewed = false;
  }

  stage(file: number) {
    this.project.run(`${pick(file)} && git add $file`);
  }

  review(environment = '') {
    const { status, stderr } = this.project.try(`${environment} review-gate review`);
    expect(status, stderr).toBeLessThan(2);
    if (this.diskIsReviewed) expect(status, 'unchanged work stays reviewed').toBe(0);
    const prompts = this.readPrompts();
    if (this.diskIsReviewed) expect(prompts, 'unchanged work is not sent again').toEqual([]);
    this.diskIsReviewed = status === 0;
  }

  fix() {
    if (this.project.try('grep -rlq FAULT --include=*.js .').status === 0) this.diskIsReviewed = false;
    this.project.run('sed -i /FAULT/d $(find . -name "*.js" -not -path "./.git/*")');
    this.review('FIXED=1');
  }

  commitAll(options = '') {
    this.project.run('git add -A');
    if (
      this.attempt(`git commit --allow-empty -m all ${options}`, this.diskIsReviewed) &&
      this.diskIsReviewed
    )
      this.headIsReviewed = true;
  }

  commitFile(file: number) {
    this.attempt(
      `${pick(file)} && git add $file && git commit --allow-empty -m one $file`,
      this.diskIsReviewed,
    );
  }

  commitIndex() {
    if (this.attempt('git commit --allow-empty -m index', false)) this.diskIsReviewed &&= this.isClean();
  }

  amend() {
    if (this.isAhead() && this.headIsReviewed) this.commitAll('--amend');
  }

  squash() {
    if (!this.isAhead() || !this.isClean()) return;
    this.project.run('git reset -q --soft $(git merge-base HEAD origin/main)');
    this.headIsReviewed = true;
    this.commitAll();
  }

  smuggle() {
    this.project.smuggle();
    this.headIsReviewed = this.diskIsReviewed;
  }

  stash() {
    this.project.run('git add -A');
    if (this.isClean()) return;
    this.project.allows('git stash');
    this.stashes.push(this.diskIsReviewed && this.headIsReviewed);
    this.diskIsReviewed = this.headIsReviewed;
  }

  unstash() {
    if (this.stashes.length === 0 || !this.isClean()) return;
    const isClean = this.project.try('git stash apply').status === 0;
    this.project.run(`${dropMarkers}; git stash drop -q`);
    this.diskIsReviewed = this.stashes.pop() === true && this.diskIsReviewed && isClean;
  }

  teammate(file: number, line: number, renames: boolean) {
    const rename = renames ? `; git mv $file theirs${this.serial}.js` : '';
    this.project.teammate(`${pick(file)}; sed -i "${line}a theirs${++this.serial}" $file${rename}`);
  }

  rebase(side = '') {
    this.aroundStash(() => {
      let outcome = this.project.try('git rebase origin/main');
      while (outcome.status !== 0) {
        expect(outcome.stdout + outcome.stderr).toContain('CONFLICT');
        this.diskIsReviewed = this.headIsReviewed = false;
        outcome = this.project.try(`${resolve(side)}; git rebase --continue`);
      }
    });
  }

  merge(side = '', branch = 'origin/main') {
    this.aroundStash(() => {
      const { status, stdout, stderr } = this.project.try(`git merge --no-edit ${branch}`);
      if (status === 0) return;
      expect(stdout + stderr).toContain('CONFLICT');
      // Once squashed, a file that such a conflict kept is a new one.
      if (/CONFLICT \(\w+\/(rename|delete)/.test(stdout)) this.diskIsReviewed = false;
      this.project.run(resolve(side));
      if (!this.attempt('git commit --no-edit', false)) this.project.run('git merge --abort');
    });
  }

  push() {
    const linesAt = (commit: string) =>
      this.project.try(`git grep -hE '^(mine|theirs)' ${commit}`).stdout.split('\n');
    const published = linesAt('$(git merge-base HEAD origin/main)');
    if (!this.attempt('git push -f origin HEAD', this.headIsReviewed)) return;
    const kept = new Set(linesAt('HEAD'));
    expect(
      published.filter((line) => !kept.has(line) && !this.seenRemoved.has(line)),
      'dropped unseen',
    ).toEqual([]);
    const pushed = this.project
      .try("git -C ../origin.git grep -hE '^(mine|FAULT)' main")
      .stdout.split('\n')
      .filter(Boolean);
    expect(
      pushed.filter((line) => !this.seen.has(line) || line.startsWith('FAULT')),
      'pushed, and unseen or faulty',
    ).toEqual([]);
    this.headIsReviewed = true;
  }

  /** The verdict is the same with and without caches, after any command that only reads, and from each front end. */
  askEveryone() {
    const { project } = this;
    const verdicts = () => ['', '--staged', '--commit HEAD'].map((scope) => project.status(scope));
    const before = verdicts();
    project.try(
      'review-gate report; review-gate explain a.js; review-gate review --dry-run; review-gate log',
    );
    project.run('rm -rf .git/review-gate/cache');
    expect(verdicts()).toEqual(before);

    const payload = JSON.stringify(shellCall('claude', project.cwd, 'git commit --allow-empty -m x'));
    const byAgentHook = !project.run('.git/review-gate/bin/agent claude', payload).includes('"deny"');
    const byGit = ['', '--no-verify'].map((flag) => {
      project.run('rm -rf .git/review-gate/cache');
      return (
        project.try(`git commit -q --allow-empty -m x ${flag} && git reset -q --soft HEAD~`).status === 0
      );
    });
    expect(byGit).toEqual([byAgentHook, byAgentHook]);
    // `status` also asks for the debt, which stops no commit.
    if (before[1].state === 'satisfied' || before[1].debt.length === 0)
      expect(byAgentHook).toBe(before[1].state === 'satisfied');
  }

  /** Runs a command. If it is refused, the printed step has to get out, unless a finding is in the way. */
  private attempt(command: string, mustPass: boolean) {
    const first = this.project.try(command);
    if (first.status === 0) return true;
    expect(first.stderr).toContain('review-gate: ');
    expect(mustPass, `unchanged work was refused: ${command}\n${first.stderr}`).toBe(false);
    const next = this.project.try(printedCommand(first.stderr));
    this.readPrompts();
    const second = this.project.try(command);
    if (second.status === 0) return true;
    expect(second.stderr, `${first.stderr}${next.stdout}${next.stderr}`).toContain('blocking findings');
    return false;
  }

  private aroundStash(work: () => void) {
    const depth = this.stashes.length;
    this.stash();
    work();
    if (this.stashes.length > depth) this.unstash();
  }

  private readPrompts() {
    const prompts = this.project.takePrompts();
    for (const line of prompts.join('\n').split('\n')) {
      ({ '+': this.seen, '-': this.seenRemoved })[line.charAt(0)]?.add(line.slice(1));
    }
    return prompts;
  }

  private isClean() {
    return this.project.run('git status --porcelain') === '';
  }

  private isAhead() {
    return this.project.run('git rev-list origin/main..HEAD') !== '';
  }
}

/** Resolves conflicts by keeping both sides' lines, or by taking one side's whole file. */
function resolve(side: string) {
  return side
    ? `git diff --name-only --diff-filter=U | xargs -r git checkout ${side} -- || true; ${dropMarkers}`
    : dropMarkers;
}

/** Sets `$file` to one of the source files on disk. */
function pick(file: number) {
  return `files=($(find . -name "*.js" -not -path "./.git/*" | sort)); file=\${files[${file} % \${#files[@]}]}`;
}
