import { describe, expect, test } from 'vitest';
import { parseConfig, requireConfig } from '../../src/config/parse.js';
import { faultInApprovals } from '../../src/config/rules.js';
import { changesOfLanding, shortfallOf } from '../../src/gate/approvals.js';
import { toGitPath } from '../../src/gate/change.js';
import {
  asksForApprovals,
  blocks,
  demandsOn,
  hasRule,
  holding,
  isListedBranch,
  mayResolve,
  narrowedTo,
} from '../../src/gate/path-rules.js';
import { People } from '../../src/gate/people.js';
import { judge } from '../../src/gate/verdict.js';
import { change, derived, evidence, file, finding, review, rules, step } from './build.js';

const under = (...byPath) => ({ ...rules, byPath: byPath.map((rule) => ({ reviewers: [], ...rule })) });
const json = (value) => Buffer.from(JSON.stringify(value));

describe('what a rule matches', () => {
  test.each([
    ['payments/**', 'payments/a/b.js'],
    ['payments/**', 'payments/.hidden'],
    ['payments/**', 'payments/line\nbreak'],
    ['payments/**', 'payments'],
    ['payments/**', 'PayMents/a.js'],
    ['Payments/**', 'payments/a.js'],
    ['payments/**', 'payments./a.js'],
    ['payments/**', 'payments /a.js'],
    ['payments/**', 'payments\\a.js'],
    ['payments/**', 'pay\u200cments/a.js'],
    ['payments/**', 'payment\u017f/a.js'],
    ['caf\u00e9/**', 'cafe\u0301/a.js'],
    ['payments', 'payments/a.js'],
    ['payments/', 'payments/a.js'],
    ['/payments/', 'payments/a.js'],
    [' ./payments/** ', 'payments/a.js'],
    ['.', 'a.js'],
    ['app/(admin)/**', 'app/(admin)/page.tsx'],
    ['app/[id]/**', 'app/[id]/page.tsx'],
    ['**/*.{sql,tf}', 'db/1.SQL'],
  ])('%j matches %j', (glob, path) => {
    expect(hasRule(toGitPath(path), under({ paths: [glob] }))).toBe(true);
  });

  test.each([
    [['payments'], 'payments-old/a.js'],
    [['payments/**'], 'lib/payments/a.js'],
    [['payments/**', '!payments/test'], 'payments/test/a.js'],
    [['**'], '.git/plan/plan.md'],
  ])('%j does not match %j', (paths, path) => {
    expect(hasRule(toGitPath(path), under({ paths }))).toBe(false);
  });

  test('takes files back only as they are spelled', () => {
    expect(hasRule(toGitPath('pay/TEST/a.js'), under({ paths: ['pay', '!pay/test'] }))).toBe(true);
  });

  test('adds up every rule, under both names, and none asks for less', () => {
    const all = under(
      { paths: ['old'], blockOn: 'minor', reviewers: ['codex'] },
      { paths: ['**/*.js'], blockOn: 'blocker', reviewers: ['claude', 'codex'], quorum: { approvals: 2 } },
    );
    const moved = { path: toGitPath('a.js'), formerPath: toGitPath('old/a.js') };
    expect(demandsOn([file('a')], all).blockOn).toBe('major');
    expect(demandsOn([moved], all)).toEqual({
      blockOn: 'minor',
      reviewers: ['claude', 'codex'],
      quorums: [{ approvals: 2 }],
    });
  });
});

describe('the verdict', () => {
  const both = under({ paths: ['f.js'], reviewers: ['A', 'B'] });
  const by = (reviewer, before, after, rest = {}) => review(before, after, { reviewer, ...rest });
  const owed = (...records) => {
    const { state, owedBy } = judge(change('a', 'c'), evidence(records), both);
    return [state, ...(owedBy ?? [])].join(' ');
  };
  const builtOn = (record, seenBy) => ({
    ...record,
    changes: record.changes.map((one) => ({ ...one, buildsOn: { [one.starts[0]]: seenBy } })),
  });

  test('does not exempt what a rule names, nor what it is renamed to', () => {
    const docs = under({ paths: ['legal'] });
    expect(judge(change('a', 'b', 'legal/terms.md'), evidence([]), docs).state).toBe('unreviewed');
    const moved = { ...change('absent', 'b', 'terms.md'), formerPath: toGitPath('legal/terms.md') };
    expect(judge(moved, evidence([]), docs).state).toBe('unreviewed');
  });

  test('goes by the file that a finding holds, whichever it names', () => {
    const strict = under({ paths: ['f.js'], blockOn: 'minor' });
    const findings = [{ ...finding('F-1', 'b', 'minor'), path: toGitPath('other.js') }];
    const verdict = judge(change('a', 'b'), evidence([review('a', 'b', { findings })]), strict);
    expect(verdict.state).toBe('findings');
    expect(verdict.findings.map((one) => blocks(one, strict))).toEqual([true]);
  });

  test('wants all of the change from each reviewer', () => {
    expect(owed(by('A', 'a', 'c'))).toBe('unreviewed B');
    expect(owed(by('A', 'a', 'b'), by('B', 'b', 'c'))).toBe('unreviewed A B');
    expect(owed(by('A', 'a', 'b'), by('A', 'b', 'c'), by('B', 'a', 'c'))).toBe('covered');
  });

  test('does not credit a reviewer with what another had seen before it', () => {
    expect(owed(by('A', 'a', 'c'), builtOn(by('B', 'a', 'c'), ['A']))).toBe('unreviewed B');
    expect(owed(builtOn(by('Ann', 'a', 'c', { source: 'approve' }), ['A']))).toBe('unreviewed B');
  });

  test("takes a person's word for any reviewer's, and not a subagent's of the same name", () => {
    expect(owed(by('Ann', 'a', 'c', { source: 'approve' }))).toBe('covered');
    expect(owed(by('A', 'a', 'c'), by('B', 'a', 'c', { source: 'subagent' }))).toBe('unreviewed B');
  });

  test('lets no other reviewer resolve what a named one raised', () => {
    const raised = { ...finding('F-1', 'b'), path: toGitPath('f.js') };
    expect(['A', 'B'].map((who) => mayResolve(who, raised, 'A', both))).toEqual([true, false]);
    expect(mayResolve('B', raised, 'C', both)).toBe(true);
  });
});

describe('approvals', () => {
  const approved = (...steps) =>
    shortfallOf(
      change('a', 'c'),
      evidence([derived(...steps.map(([who, from, to]) => step(from, to, { coveredBy: [who] })))]),
      { approvals: 2 },
      ['ann', 'ben', 'cy'],
    )?.approvedBy;

  test('counts each person once, for the whole change', () => {
    expect(approved(['ann', 'a', 'c'], ['ann', 'a', 'c'], ['eve', 'a', 'c'])).toEqual(['ann']);
    expect(approved(['ann', 'a', 'b'], ['ben', 'b', 'c'])).toEqual([]);
    expect(approved(['ann', 'a', 'b'], ['ann', 'b', 'c'], ['ben', 'a', 'c'])).toBeUndefined();
  });

  test('takes changes in a row that each had enough', () => {
    expect(
      approved(['ann', 'a', 'b'], ['ben', 'a', 'b'], ['ben', 'b', 'c'], ['cy', 'b', 'c']),
    ).toBeUndefined();
  });

  test("goes by the merge where the branch's own change does not tell what it will do", () => {
    const [own, merged, carried] = [change('a', 'b'), change('x', 'y'), change('p', 'q', 'moved.js')];
    const landing = { own: [own], onTarget: [merged, carried], conflicted: [] };
    expect(changesOfLanding({ ...landing, hasOneFork: true })).toEqual([own, carried]);
    expect(changesOfLanding({ ...landing, hasOneFork: false })).toEqual([merged, carried]);
  });
});

describe('the people of a signers file', () => {
  const listing = [
    '# eve@x ssh-ed25519 AAAAeve',
    'ann@x ssh-ed25519 AAAAann1 laptop',
    'Ann@x namespaces="git,review-gate-receipt",valid-after="20200101" ssh-ed25519 AAAAann2',
    'ann@home\tssh-ed25519 AAAAann2',
    '"ben@x,b@x" sk-ssh-ed25519@openssh.com AAAAben= a AAAAann1',
    'ci@x ssh-rsa AAAAci',
    'alias@x ssh-rsa AAAAci',
  ].join('\r\n');
  const people = new People(listing, ['CI@x']);
  const fault = (rule, known = people) =>
    faultInApprovals(
      requireConfig(json({ receipts: { signers: 's' }, rules: [{ paths: ['src'], ...rule }] })),
      known,
    );

  test('are one for all their keys and names', () => {
    expect(people.idOf('ann@home')).toBe(people.idOf('ANN@x'));
    expect(people.idOf('b@x')).toBe('ben@x');
    expect(people.isBot('alias@x')).toBe(true);
    expect(people.countFor({ approvals: 1 })).toBe(2);
  });

  test.each([
    [{ approvers: ['eve@x'] }, 'rule 1 (src) has the approver eve@x, who is not in the signers file'],
    [{ approvers: ['alias@x'] }, 'who is a bot'],
    [{ approvals: 3 }, 'can never be met'],
    [{ approvals: 2, approvers: ['ann@x', 'ann@home'] }, 'can never be met'],
  ])('cannot meet %j', (rule, text) => {
    expect(fault(rule)).toContain(text);
  });

  test('are as many as a certificate authority vouches for', () => {
    const certified = new People('*@x cert-authority ssh-ed25519 AAAAca');
    expect(fault({ approvals: 5 }, certified)).toBeUndefined();
    expect(fault({ approvals: 2, approvers: ['a@x', 'b@x'] }, certified)).toBeUndefined();
    expect(fault({ approvers: ['a@y'] }, certified)).toContain('a@y');
  });
});

test.each([
  [{ paths: [] }, '"rules.0.paths" must be a list of one glob or more'],
  [{ paths: ['src\\pay'] }, 'with forward slashes'],
  [{ paths: ['../x'] }, 'inside the worktree'],
  [{ paths: ['!src'] }, 'rule 1 (!src) only takes files back'],
  [{ paths: ['src'], reviewers: ['codex', { use: 'codex' }] }, 'has the reviewer codex twice'],
  [{ paths: ['src'], approvals: 1 }, 'approvals need "receipts"'],
  [{ paths: ['src'], approval: 1 }, 'unknown key: "rules.0.approval"'],
])('the rule %j is an error', (rule, text) => {
  expect(parseConfig(json({ rules: [rule] })).error?.message).toContain(text);
});

test.each([
  ['pay', 'pay. ./a', true],
  ['pay', 'pay. ', true],
  ['././pay//', 'pay/a', true],
  ['/', 'a', true],
  ['!a', '!a', false],
])('the rule on %j matches %j: %s', (glob, path, isMatch) => {
  expect(hasRule(path, under({ paths: [glob] }))).toBe(isMatch);
});

test('a finding notes the other files that it holds, as far as rules name them', () => {
  const ruled = under({ paths: ['pay'] });
  const found = { path: 'pay/own' };
  expect(holding(found, [{ path: 'pay/own' }, { path: 'other' }], ruled)).toStrictEqual(found);
  expect(holding(found, [{ path: 'new', formerPath: 'pay/a' }], ruled)).toEqual({
    ...found,
    alsoOn: ['pay/a'],
  });
  expect(holding({ alsoOn: ['pay/a'] }, [{ path: 'pay/b' }], ruled).alsoOn).toEqual(['pay/a', 'pay/b']);
  expect(blocks({ severity: 'nit' }, under({ paths: ['.'], blockOn: 'nit' }))).toBe(false);
});

test('rules can be narrowed to one reviewer, and asked whether any wants approvals', () => {
  const ruled = under({ paths: ['a'], reviewers: ['x', 'y'] }, { paths: ['b'], quorum: { approvals: 1 } });
  expect(narrowedTo('x', ruled)).toEqual(under({ paths: ['a'], reviewers: ['x'] }, ruled.byPath[1]));
  expect([ruled, under({ paths: ['a'] })].map(asksForApprovals)).toEqual([true, false]);
});

test('a branch is listed by a glob, in any case', () => {
  expect(['Release/1', 'topic'].map((name) => isListedBranch(name, ['release/*']))).toEqual([true, false]);
});

test("a landing is approved as the branch's own change where it conflicts, if the branch has one", () => {
  const [own, onTarget] = [[change('a', 'b')], [change('c', 'd'), change('c', 'd', 'g.js')]];
  expect(changesOfLanding({ own, onTarget, conflicted: ['f.js', 'g.js'], hasOneFork: false })).toEqual(own);
});

test('a step that names nobody is no approval', () => {
  const known = evidence([derived(step('a', 'b'))]);
  expect(shortfallOf(change('a', 'b'), known, { approvals: 1 }, ['ann'])).toEqual({
    approvals: 1,
    approvedBy: [],
  });
});

test('signers are read whatever their spacing, and only the named people and no keys approve', () => {
  const people = new People(
    '  ann   namespaces="x"   ssh-ed25519   AAAAone\nben  ssh-ed25519  AAAAother\nci* ssh-ed25519 AAAAthird\ncy cert-authority-not ssh-ed25519 AAAAfourth',
    ['ci/a'],
  );
  expect([' Ann ', 'ben'].map((name) => people.mayApprove(name, { approvers: ['ann'] }))).toEqual([
    true,
    false,
  ]);
  expect([people.isBot('ci*'), people.countFor({})]).toEqual([true, 3]);
  expect(new People('*@x cert-authority,valid-after="1" ssh-ed25519 AAAAca').isListed('a@x')).toBe(true);
});
