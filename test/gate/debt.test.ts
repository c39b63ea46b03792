import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Debt, netOf } from '../../src/gate/debt.js';
import { debtThroughMerge, mergeChanges, startOfBlend, undecidedConflicts } from '../../src/gate/merge.js';
import { change, file, rules, version } from './build.js';

const conflicted = (subject) => ({ ...subject, conflicted: true });

test('every debt along a branching history stays as it was, in whatever order they are read', () => {
  const commit = fc.tuple(
    fc.nat(),
    fc.uniqueArray(fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.boolean()), { selector: ([path]) => path }),
  );
  const property = fc.property(fc.array(commit), fc.array(fc.nat()), (commits, reads) => {
    const all = [{ debt: new Debt(), copy: new Map() }];
    commits.forEach(([parent, edits], index) => {
      const { debt, copy } = all[parent % all.length];
      const next = new Map(copy);
      const judged = edits.map(([path, isOwed]) => {
        const subject = change('x', String(index), path);
        isOwed ? next.set(path, subject) : next.delete(path);
        return { change: subject, verdict: { state: isOwed ? 'unreviewed' : 'covered' } };
      });
      all.push({ debt: debt.after(judged), copy: next });
    });
    for (const { debt, copy } of reads.map((index) => all[index % all.length])) {
      expect([debt.size, debt.get('a'), new Set(debt.changes())]).toEqual([
        copy.size,
        copy.get('a'),
        new Set(copy.values()),
      ]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a merge changes what differs from git's result, and each conflict", () => {
  const conflicts = new Map([
    ['a', version('markers')],
    ['c', version('kept')],
  ]);
  expect(mergeChanges([change('x', 'y', 'b'), change('markers', 'z', 'a')], conflicts)).toEqual([
    conflicted(change('markers', 'z', 'a')),
    change('x', 'y', 'b'),
    conflicted(change('kept', 'kept', 'c')),
  ]);
});

const owed = conflicted(change('a', 'b'));
test.each([
  ['one side made it', [[owed], []], [[]], 1],
  ['both inherited it', [[owed], [owed]], [[owed]], 2],
  ['the other side has settled it', [[owed], []], [[], [owed]], 0],
  ['it was edited since the fork', [[owed], []], [[conflicted(change('a', 'c'))]], 1],
  ['it starts elsewhere than at the fork', [[owed], []], [[conflicted(change('c', 'b'))]], 1],
  ['it is no conflict', [[change('a', 'b')], []], [[]], 0],
])('an earlier conflict where %s', (_, sides, forks, times) => {
  const debts = (lists) => lists.map((changes) => new Debt(changes));
  expect(undecidedConflicts(debts(sides), debts(forks))).toEqual(Array(times).fill('f.js'));
});

test.each([
  ['code on both sides', [file('a'), file('b')], undefined],
  ['code, and nothing', [file('a'), file('absent', 'f.md')], undefined],
  ['prose, and code', [file('a', 'f.md'), file('b')], version('b')],
  ['prose on both sides', [file('a', 'f.md'), file('b', 'f.md')], 'absent'],
])('a merged file that was %s', (_, sources, start) => {
  expect(startOfBlend(sources, rules)).toBe(start);
});

test('the net change keeps the name that the debt or the change had under a rule', () => {
  const net = (owed: object, own: object) =>
    netOf({ ...change('b', 'c'), ...own }, new Debt([{ ...change('a', 'b'), ...owed }]));
  const moved = { formerPath: 'old.js' };
  expect([net(moved, {}), net({}, moved), net({}, {})]).toStrictEqual([
    { ...change('a', 'c'), ...moved },
    { ...change('a', 'c'), ...moved },
    change('a', 'c'),
  ]);
});

test('a merge owes how it differs from the settled one, and its undecided conflicts', () => {
  expect(debtThroughMerge([change('a', 'b')], new Map([['g.js', version('c')]])).changes()).toEqual([
    change('a', 'b'),
    conflicted(change('c', 'c', 'g.js')),
  ]);
});
