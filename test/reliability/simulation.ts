import { expect } from 'vitest';
import { Project, printedCommand } from '../support/project.js';

// Blocks each FAULT that it is shown, and resolves findings only when told that they are fixed.
const reviewer = `
[ -n "$FIXED" ] && ! grep -q '^+FAULT' "$prompt" ||
  { grep -q '^+FAULT' "$prompt" && echo '{"findings":[{"severity":"major","title":"Fault"}]}' || echo '{"findings":[]}'; exit 0; }`;

const dropMarkers = `for file in $(git diff --name-only --diff-filter=U); do [ ! -f $file ] || sed -i '/^[<=>]\\{7\\}/d' $file; done; git add -A`;

/**
 * A developer and a teammate at work, and an oracle that knows nothing of routes or records. Each
 * edit is a line of its own, so the oracle can read off the prompts what a reviewer has seen.
 */
export class Simulation {
  readonly project = new Project({ config: { maxRounds: 1000 } });
  private readonly seen = new Set<string>();
  private readonly stashes: boolean[] = [];
  /** Nothing on disk is new since a review that passed. If so, no commit of it may be refused. */
  private diskIsReviewed = true;
  /** The same for HEAD. If so, no push may be refused. */
  private headIsReviewed = true;
  private serial = 0;

  constructor() {
    this.project.duringReview(reviewer);
    this.project.run('seq 41 60 > src/c.js && review-gate review && git commit -qam longer && git push -q');
    this.readPrompts();
  }

  edit(file: number, line: number, word = 'mine') {
    this.project.run(`${pick(file)} && sed -i "${line}a ${word}${++this.serial}" $file`);
    this.diskIsReviewed = false;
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

  rebase() {
    this.aroundStash(() => {
      let outcome = this.project.try('git rebase origin/main');
      while (outcome.status !== 0) {
        expect(outcome.stdout + outcome.stderr).toContain('CONFLICT');
        this.diskIsReviewed = this.headIsReviewed = false;
        outcome = this.project.try(`${dropMarkers}; git rebase --continue`);
      }
    });
  }

  merge() {
    this.aroundStash(() => {
      const { status, stdout, stderr } = this.project.try('git merge --no-edit origin/main');
      if (status === 0) return;
      expect(stdout + stderr).toContain('CONFLICT');
      // Once squashed, a file that such a conflict kept is a new one.
      if (/CONFLICT \(\w+\/(rename|delete)/.test(stdout)) this.diskIsReviewed = false;
      this.project.run(dropMarkers);
      if (!this.attempt('git commit --no-edit', false)) this.project.run('git merge --abort');
    });
  }

  push() {
    if (!this.attempt('git push -f origin HEAD', this.headIsReviewed)) return;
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

  dropCache() {
    const before = this.project.status();
    this.project.run('rm -rf .git/review-gate/cache');
    expect(this.project.status()).toEqual(before);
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
    for (const line of prompts.join('\n').split('\n')) if (line.startsWith('+')) this.seen.add(line.slice(1));
    return prompts;
  }

  private isClean() {
    return this.project.run('git status --porcelain') === '';
  }

  private isAhead() {
    return this.project.run('git rev-list origin/main..HEAD') !== '';
  }
}

/** Sets `$file` to one of the source files on disk. */
function pick(file: number) {
  return `files=($(find . -name "*.js" -not -path "./.git/*" | sort)); file=\${files[${file} % \${#files[@]}]}`;
}
