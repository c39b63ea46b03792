import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Team } from '../receipts/team.js';

const numRuns = Number(process.env.MODEL_RUNS ?? 2);
const seed = Number(process.env.MODEL_SEED ?? 1);

// A sharp reviewer blocks each FAULT, and resolves findings once none is left. A blind one sees and resolves nothing.
const reviewer = `
[ -n "$BLIND" ] && { echo '{"findings":[]}'; exit 0; }
if grep -q FAULT $CLONE/a.js; then
  grep -q '^+FAULT' "$prompt" && echo '{"findings":[{"severity":"major","file":"a.js","title":"Fault"}]}' || echo '{"findings":[]}'
  exit 0
fi`;

/** Two people on one branch. The oracle knows only which faults a published review has named. */
class TwoClones {
  readonly team = new Team({ config: { maxRounds: 1000, context: 'diff' } });
  private readonly named = new Set<string>();
  private serial = 0;

  constructor() {
    this.team.duringReview(reviewer);
    this.team.run('git push -q');
  }

  as(name: 'alice' | 'bob', isBlind: boolean) {
    const { team } = this;
    team.as(name);
    Object.assign(team.env, { CLONE: team.cwd, BLIND: isBlind ? '1' : '' });
    team.run('git fetch -q; git reset -q --hard; git switch -qC topic origin/topic');
  }

  /** Someone with no gate pushes a fault. */
  plant() {
    this.team.onServer(
      `git switch -q topic; sed -i "${5 + (++this.serial % 10)}a FAULT${this.serial}" a.js; git commit -qam planted; git push -q`,
    );
  }

  edit(flags: string) {
    this.work(`sed -i "1i note${++this.serial}" a.js`, flags);
  }

  fix(flags: string) {
    // A blind reviewer may have left a finding open on this very fix, and asking again proves nothing.
    const argue = `for id in $(review-gate status | grep -o '^F-[0-9a-f]*'); do review-gate dispute $id --reason gone || true; done`;
    this.work(`sed -i /FAULT/d a.js; review-gate review || ${argue}`, flags);
  }

  squash() {
    this.work('git reset -q --soft $(git merge-base HEAD origin/main)', '');
  }

  rebase() {
    this.team.advanceMain(`echo main${++this.serial} >> a.js`);
    this.team.try('git fetch -q; git rebase origin/main && git push -qf || git rebase --abort');
  }

  attest() {
    const { team } = this;
    team.takePrompts();
    team.try(
      'git fetch -q; git reset -q --hard origin/topic; review-gate attest origin/main..origin/topic --review',
    );
    if (!team.env.BLIND)
      for (const [, fault] of team
        .takePrompts()
        .join()
        .matchAll(/^\+(FAULT\d+)/gm))
        this.named.add(fault);
  }

  check() {
    const left = this.team.try('git -C ../origin.git grep -h FAULT topic').stdout.split('\n');
    if (left.some((fault) => this.named.has(fault)))
      expect(this.team.verify().state, `${left} is open`).not.toBe('satisfied');
  }

  private work(script: string, flags: string) {
    const commit = `git commit -q --allow-empty -am work ${this.team.run('git rev-list origin/main..HEAD') && flags}`;
    this.team.try(`${script}; review-gate review || true; ${commit} && git push -qf`);
  }
}

const flags = fc.constantFrom('', '--amend');
const action = fc.oneof(
  fc.tuple(fc.constantFrom('edit', 'edit', 'fix'), flags),
  fc.tuple(fc.constantFrom('plant', 'squash', 'rebase', 'attest', 'attest')),
);
const turn = fc.tuple(fc.constantFrom('alice', 'bob'), fc.boolean(), action);

test('a published finding keeps verify red for as long as its line is there, and its fix turns it green', {
  timeout: numRuns * 240_000,
}, () => {
  const property = fc.property(fc.array(turn, { minLength: 6, maxLength: 8 }), (turns) => {
    const clones = new TwoClones();
    const opening = [
      ['alice', false, ['plant']],
      ['alice', false, ['attest']],
    ];
    const ending = [
      ['bob', false, ['fix', '']],
      ['bob', false, ['attest']],
    ];
    for (const [person, isBlind, [name, ...args]] of [...opening, ...turns, ...ending]) {
      clones.as(person, isBlind);
      clones[name](...args);
      clones.check();
    }
    expect(clones.team.uncovered()).toEqual([]);
    clones.team.remove();
  });
  fc.assert(property, { seed, numRuns, endOnFailure: true });
});
