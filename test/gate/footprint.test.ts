import { expect, test } from 'vitest';
import { noFacts, toTrail } from '../../src/gate/evidence.js';
import { follows, settleFindings, takesOver } from '../../src/gate/following.js';
import { footprintOf, marksOf } from '../../src/gate/footprint.js';
import { file, finding } from './build.js';

const marks = (before: string, after: string) => ({
  before: marksOf(before.replaceAll(' ', '\n')),
  after: marksOf(after.replaceAll(' ', '\n')),
});

test('a text has a mark for each line and each pair of neighbours, with its line, whatever the layout', () => {
  const plain = marksOf('a=1\n\n}\nb');
  expect([...plain.values()]).toEqual([1, 1, 3, 4, 4, 4]);
  expect([...marksOf(' a  = 1\r\n}\n\n\tb\n').keys()]).toEqual([...plain.keys()]);
});

test('a footprint has what a change made, the nearest to a line first, and what it lost', () => {
  const change = marks('a b', 'a x b y');
  const { made, lost } = footprintOf(change, 4);
  expect(made.map((mark) => change.after.get(mark))).toEqual([4, 4, 4, 3, 2, 2]);
  expect(lost.map((mark) => change.before.get(mark))).toEqual([2, 2]);
});

const trailOf = (line, before = 'a b', after = 'a x BAD y b') =>
  toTrail({ ...finding('F', 'b'), line }, { footprint: footprintOf(marks(before, after), line) }, true, []);

test.each([
  [3, 'p BAD q', true],
  [3, 'p x q', false],
  [undefined, 'p x q', false],
  [undefined, 'p x BAD y q', true],
])('a finding on line %s moves to a file that becomes %j: %s', (line, after, moves) => {
  expect(takesOver(trailOf(line), marks('p q', after))).toBe(moves);
});

test('a finding with no footprint moves nowhere, and has nothing left once it is resolved', () => {
  const bare = (resolutions) => toTrail({ ...finding('F', 'b'), line: 1 }, {}, true, resolutions);
  expect(takesOver(bare([]), marks('', 'x'))).toBe(false);
  expect(bare([{ left: ['mark'] }]).left).toEqual([]);
});

test('work in one of the places of a change is in its place', () => {
  expect(follows(trailOf(1, 'a b c', 'a x b y c'), marks('a b c', 'a z b c'))).toBe(true);
});

test('a finding that is raised again beside another is not new', () => {
  const earlier = [finding('one', 'b'), finding('two', 'b')];
  expect(settleFindings(earlier, [{ ...earlier[0], id: 'again' }], []).open).toEqual(earlier);
});

test('nothing is known of a version that no record names', () => {
  expect(noFacts(file('a'))).toEqual({ file: file('a'), steps: [], raised: [], resolved: [] });
});
