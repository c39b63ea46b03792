import { expect, test } from 'vitest';
import { holdsNoWork } from '../../src/gate/push.js';
import {
  idsThatBlock,
  isRenameGrounded,
  toJudgeOnLanding,
  withoutStaleApprovals,
} from '../../src/gate/receipts.js';
import { change, evidence, file, finding, review, rules, step } from './build.js';

const changes = (...paths: string[]) => paths.map((path) => change('a', 'b', path));

test('an approval is void for a file that the base has changed since', () => {
  expect(withoutStaleApprovals(changes('keys', 'f.js'), ['keys'])).toEqual(changes('f.js'));
});

test('a landing answers for the policy against the base, for code against both sides, and for no conflict', () => {
  const all = changes('keys', 'f.js', '.review-gate.json', 'g.js');
  const landing = { onBase: all, onBothSides: all, conflicted: ['.review-gate.json', 'g.js'] };
  expect(toJudgeOnLanding(landing, { ...rules, signers: 'keys' })).toEqual({
    onBase: changes('keys'),
    onBothSides: changes('f.js'),
  });
});

test('findings block from a severity up', () => {
  const findings = ['blocker', 'major', 'minor'].map((severity) => ({ id: severity, severity }));
  expect([...idsThatBlock(findings, 'major')]).toEqual(['blocker', 'major']);
});

const renamed = file('b', 'g.js');
const faulty = (...severities: string[]) =>
  review('a', 'b', { findings: severities.map((severity) => finding(severity, 'b', severity)) });
const ofRename = (rest: object) => review('absent', 'b', { path: 'g.js', ...rest });

test.each([
  ['nobody has read', 'f.js', [], false],
  ['is exempt', 'f.md', [], true],
  ['was reviewed', 'f.js', [faulty('nit')], true],
  ['has a finding that its reviewer was not shown', 'f.js', [faulty('nit', 'major')], false],
  [
    'has one that it resolved',
    'f.js',
    [faulty('major'), ofRename({ resolved: [{ id: 'major', at: [renamed] }] })],
    true,
  ],
  [
    'has one that it left open',
    'f.js',
    [faulty('major'), ofRename({ findings: [{ ...finding('major', 'b'), holds: [renamed] }] })],
    true,
  ],
])('a rename of a version that %s', (_, path, records, isGrounded) => {
  const rename = step('absent', 'b', { path: 'g.js' });
  expect(isRenameGrounded(rename, change('a', 'b', path), evidence(records), rules)).toBe(isGrounded);
});

test('notes and receipts hold no work, and a branch of such a name does', () => {
  const refs = ['refs/notes/commits', 'refs/review-gate/v2/x', 'refs/heads/refs/notes/x', 'refs/notes-x'];
  expect(refs.map(holdsNoWork)).toEqual([true, true, false, false]);
});
