import { expect, test } from 'vitest';
import { toTrail } from '../../src/gate/evidence.js';
import {
  bringsIn,
  changeKey,
  follows,
  marksLeft,
  needsMarks,
  settleFindings,
  steppedOver,
} from '../../src/gate/following.js';
import { footprintOf, marksOf } from '../../src/gate/footprint.js';
import { change, derived, evidence, file, finding, review, step } from './build.js';

/** Each word is a line. */
const marks = (before: string, after: string) => ({
  before: marksOf(before.replaceAll(' ', '\n')),
  after: marksOf(after.replaceAll(' ', '\n')),
});
const fault = finding('F', 'b');
const trailOf = (before: string, after: string, isLocal = true, resolutions = []) =>
  toTrail(fault, { footprint: footprintOf(marks(before, after)) }, isLocal, resolutions);

test.each([
  ['keeps the line', 'a b c d', 'top a BAD b c d', true, true],
  ['keeps it in another place', 'a b c d', 'a b c d BAD', true, true],
  ['starts from it', 'a BAD b c d', 'a BAD b c d x', true, true],
  ['adds another line in its place', 'a b c d', 'a good b c d', true, false],
  ['changes a line next to it', 'a b c d', 'a B c d', true, false],
  ['changes a line elsewhere', 'a b c d', 'a b c D', false, false],
  ['is elsewhere, where the place is no more', 'x c d', 'x c D', false, false],
])('an added line, and work that %s', (_, before, after, here, inAnotherWorktree) => {
  const outcomes = [true, false].map((isLocal) =>
    follows(trailOf('a b c d', 'a BAD b c d', isLocal), marks(before, after)),
  );
  expect(outcomes).toEqual([here, inAnotherWorktree]);
});

test.each([
  ['a check b c', 'a b c', 'a b c x', true],
  ['a check b c', 'a b c', 'a check b c x', false],
  ['a b check', 'a b', 'x a b', true],
  ['check a b', 'a b', 'a b x', true],
  ['a b', 'a } b', 'a b }', false],
  ['a b', 'a é b', 'a b é', true],
  ['a b', 'a f(x,y) b', 'a b \tf(x,\t\ty)\r', true],
])('the change of %j to %j is known again in %j: %s', (before, after, later, is) => {
  expect(follows(trailOf(before, after, false), marks(before, later))).toBe(is);
});

test('a change of layout has no footprint, and its finding stays in its worktree', () => {
  expect(footprintOf(marks('a b', 'a \t b\r'))).toBeUndefined();
  expect([true, false].map((isLocal) => follows(trailOf('a', 'a', isLocal), marks('x', 'y')))).toEqual([
    true,
    false,
  ]);
});

test('of a large change, the lines around the finding are kept', () => {
  const lines = Array.from({ length: 1000 }, (_, index) => `line${index + 1}`);
  const trail = { footprint: footprintOf(marks('', lines.join(' ')), 500), isLocal: false };
  expect(
    ['line1', 'line440', 'line500', 'line560', 'line1000'].map((line) => follows(trail, marks('', line))),
  ).toEqual([false, true, true, true, false]);
});

test('once resolved, only what every fix took out brings a finding back', () => {
  const raised = trailOf('a b', 'a BAD x odd y fine b');
  const fix = (text: string) => ({ left: marksLeft([raised], marks('', text).after) });
  const after = (...fixes) =>
    ['BAD', 'odd', 'fine'].filter((line) =>
      follows(trailOf('a b', 'a BAD x odd y fine b', true, fixes), marks('a b', `a ${line} z`)),
    );
  expect(after(fix('a x y fine b'))).toEqual(['BAD', 'odd']);
  expect(after(fix('a x y fine b'), fix('a x odd y b'))).toEqual(['BAD']);
  expect(after({})).toEqual([]);
  expect(marksLeft([{ left: ['kept'], footprint: { made: ['other'] } }, {}], new Map())).toEqual(['kept']);
});

const subject = change('a', 'c');
function found(records, trail, content?: ReturnType<typeof marks>) {
  const known = {
    ...evidence(records),
    trailsOn: () =>
      [trailOf('p', 'q', true, [{}]), trail].map((one, index) =>
        index ? one : { ...one, finding: finding('other', 'x') },
      ),
  };
  const given = { ...known, marks: new Map(content && [[changeKey(subject), content]]) };
  return [needsMarks(subject, known), steppedOver(subject, given).length];
}
const faulty = review('a', 'b', { findings: [fault] });
const open = trailOf('a b', 'a BAD b');
const resolvedElsewhere = trailOf('a b', 'a BAD b', true, [{ left: open.footprint.made }]);

test.each([
  ['passes through the fault', [faulty, review('b', 'c')], open, marks('a b', 'a good b'), [true, 1]],
  ['does so, and cannot be read', [faulty, review('b', 'c')], open, undefined, [true, 1]],
  [
    'passes through a fault resolved elsewhere, and keeps it',
    [faulty, review('b', 'c')],
    resolvedElsewhere,
    marks('a b', 'BAD'),
    [true, 1],
  ],
  [
    'passes through it, and drops it',
    [faulty, review('b', 'c')],
    resolvedElsewhere,
    marks('a b', 'a good b'),
    [true, 0],
  ],
  ['makes the fault again', [review('a', 'c')], open, marks('a b', 'x a BAD b'), [true, 1]],
  ['shares one line with it', [review('a', 'c')], open, marks('a b', 'a b BAD'), [true, 0]],
  [
    'shares half of it',
    [review('a', 'c')],
    { ...open, footprint: { made: [open.footprint.made[0], 'x'] } },
    marks('a b', 'a BAD b'),
    [true, 0],
  ],
  ['only starts from it', [review('a', 'c')], open, marks('a BAD b', 'a BAD b x'), [true, 0]],
  ['is beside it, and cannot be read', [review('a', 'c')], open, undefined, [true, 0]],
  ['is beside one with no footprint', [review('a', 'c')], trailOf('a', 'a'), marks('a', 'b'), [true, 0]],
  [
    'makes a resolved fault again',
    [review('a', 'c')],
    resolvedElsewhere,
    marks('a b', 'a BAD b'),
    [false, 0],
  ],
  [
    'has the finding already',
    [review('a', 'c', { findings: [finding('F', 'c')] })],
    open,
    marks('a b', 'a BAD b'),
    [false, 0],
  ],
  [
    'is a replay of its fix',
    [
      faulty,
      derived(step('b', 'c', { replayOf: file('z') })),
      review('y', 'z', { resolved: [{ id: 'F', at: [file('z')] }] }),
    ],
    open,
    marks('a b', 'a BAD b'),
    [false, 0],
  ],
  ['has no review at all', [], open, undefined, [false, 0]],
])('covered work that %s', (_, records, trail, content, outcome) => {
  expect(found(records, trail, content)).toEqual(outcome);
});

test('marks are kept apart by both ends of a change', () => {
  expect(new Set([change('a', 'c'), change('b', 'c'), change('a', 'd')].map(changeKey)).size).toBe(3);
});

test.each([
  ['is left alone', [], [], ['F'], []],
  ['is resolved', [], ['F'], [], ['F']],
  ['is resolved, and raised again in the same words', [{}, { title: 'new' }], ['F'], ['F', 'N'], []],
  ['is raised again on one more file', [{ holds: [file('b'), file('b', 'g.js')] }], [], ['F', 'N'], []],
  ...[{ title: 'x' }, { detail: 'x' }, { severity: 'nit' }, { path: 'x' }].map((other) => [
    'is resolved, and another is raised',
    [other],
    ['F'],
    ['N'],
    ['F'],
  ]),
])('a finding that %s', (_, raised, ids, stillOpen, resolved) => {
  const earlier = { ...fault, holds: [file('b'), file('b', 'h.js')] };
  const outcome = settleFindings(
    [earlier],
    raised.map((other) => ({ ...fault, id: 'N', ...other })),
    ids,
  );
  expect([outcome.open, outcome.resolved].map((list) => list.map(({ id }) => id))).toEqual([
    stillOpen,
    resolved,
  ]);
});

test('a change brings in a footprint if it adds any of its marks', () => {
  const marks = (...names: string[]) => new Map(names.map((name) => [name, 1]));
  const made = { before: marks('kept'), after: marks('kept', 'added') };
  const footprints = [['other', 'added'], ['kept'], ['other'], undefined];
  expect(footprints.map((footprint) => bringsIn(made, footprint))).toEqual([true, false, false, false]);
});
