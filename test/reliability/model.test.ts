import fc from 'fast-check';
import { test } from 'vitest';
import { Simulation } from './simulation.js';

// For a long run: MODEL_RUNS=500 MODEL_SEED=2 npx vitest run test/reliability/model
const numRuns = Number(process.env.MODEL_RUNS ?? 8);
const seed = Number(process.env.MODEL_SEED ?? 1);

const file = fc.nat(4);
// Few enough that edits often conflict.
const line = fc.constantFrom(1, 2, 7, 14, 20);
const side = fc.constantFrom('', '', '--ours', '--theirs');
const action = (weight: number, name: keyof Simulation, ...args: fc.Arbitrary<unknown>[]) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), ...args),
});

const actions = fc.oneof(
  action(10, 'edit', file, line),
  action(1, 'edit', file, line, fc.constant('FAULT')),
  action(2, 'drop', file),
  action(2, 'revert', fc.nat(1)),
  action(1, 'bump'),
  action(1, 'sweep'),
  action(2, 'commitPart', file),
  action(1, 'create'),
  action(1, 'rename', file),
  action(2, 'stage', file),
  action(7, 'review'),
  action(2, 'fix'),
  action(5, 'commitAll'),
  action(1, 'commitAll', fc.constant('--no-verify')),
  action(2, 'commitFile', file),
  action(1, 'commitIndex'),
  action(2, 'amend'),
  action(2, 'squash'),
  action(4, 'smuggle'),
  action(1, 'stash'),
  action(1, 'unstash'),
  action(5, 'teammate', file, line, fc.constantFrom(false, false, false, true)),
  action(3, 'rebase', side),
  action(3, 'merge', side),
  action(2, 'branchOff'),
  action(4, 'mergeOld', side),
  action(2, 'push'),
  action(1, 'askEveryone'),
);

test('nothing unreviewed is pushed, unchanged work is never refused, and the next step gets out', {
  timeout: numRuns * 60_000,
}, () => {
  const property = fc.property(fc.array(actions, { minLength: 20, maxLength: 30 }), (steps) => {
    const simulation = new Simulation();
    // So that from the start there is an old branch, and a line to drop that it never had.
    simulation.branchOff();
    simulation.teammate(0, 7, false);
    simulation.merge();
    for (const [name, ...args] of steps) simulation[name](...args);
    simulation.push();
    simulation.project.remove();
  });
  fc.assert(property, { seed, numRuns, endOnFailure: true });
});
