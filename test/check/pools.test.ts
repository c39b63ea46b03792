import { expect, test } from 'vitest';
import { poolsFor } from '../../src/check/replay/replay-pools.js';
import { change, file, step } from '../gate/build.js';

function pools(steps, open, { all = open, names = {} } = {}) {
  const loader = { recentSteps: (path) => steps.filter((one) => one.path === path) };
  return poolsFor(loader, { open, all, names: new Map(Object.entries(names)) });
}

const deletion = change('old', 'absent', 'gone.js');
const addition = change('absent', 'new');

test("an edit's pool has the steps under each of its names, once, and under those of their renames", () => {
  const renamed = (path, from) => step('absent', 'b', { path, renamedFrom: file('a', from) });
  const steps = [renamed('f.js', 'e.js'), renamed('e.js', 'd.js'), step('x', 'y', { path: 'd.js' })];
  expect(pools(steps, [change('a', 'c')], { names: { 'f.js': ['f.js', 'e.js'] } })).toEqual([
    { goal: file('c'), starts: [file('a')], steps },
  ]);
  expect(pools([step('a', 'b')], [change('a', 'c')])).toMatchObject([{ steps: [step('a', 'b')] }]);
});

test.each([
  ['an edit with no steps', [], change('a', 'c')],
  ['a deletion', [step('a', 'b')], change('a', 'absent')],
  ['a new file that is no rename', [step('absent', 'b')], addition],
  [
    'a new file whose origin is only edited',
    [step('absent', 'b', { renamedFrom: file('a', 'kept.js') })],
    addition,
  ],
])('%s has none', (_, steps, open) => {
  expect(pools(steps, [open], { all: [open, change('a', 'b', 'kept.js')] })).toEqual([]);
});

test('an addition and a deletion of another version, reviewed apart, count as a rename by both reviewers', () => {
  const gone = (from, to) => step(from, to, { path: 'gone.js', reviewers: ['x'] });
  const own = [
    step('absent', 'b', { reviewers: ['y'] }),
    step('b', 'c'),
    step('absent', 'd', { renamedFrom: file('a', 'other.js') }),
  ];
  const steps = [...own, gone('a', 'absent'), gone('old', 'absent'), gone('a', 'b')];
  expect(pools(steps, [addition], { all: [addition, deletion] })).toMatchObject([
    {
      starts: [file('old', 'gone.js')],
      steps: [...own, { to: '100644:b', renamedFrom: file('a', 'gone.js'), reviewers: ['x', 'y'] }],
    },
  ]);
});

test('no more than eight deletions are paired so', () => {
  const deletions = [...'012345678'].map((from) => step(from, 'absent', { path: 'gone.js' }));
  const [{ steps }] = pools([step('absent', 'b'), ...deletions], [addition], { all: [addition, deletion] });
  expect(steps).toHaveLength(1 + 8);
});
