import { expect, test } from 'vitest';
import { packageRoot, Sandbox } from '../../support/sandbox.js';

// Receipts outlive the program that wrote them. Never remake this bundle: add one for a new format.
const bundle = `${packageRoot}/test/fixtures/receipts-format-1.bundle`;

test('receipts in format 1 still verify, by commit and by path, and cover no more than they did', () => {
  const sandbox = new Sandbox();
  sandbox.run(`git clone -q --mirror ${bundle} server.git`);
  const verify = (branch: string) => {
    const { stdout } = sandbox.try(`cd server.git; review-gate verify --json --remote . main..${branch}`);
    const { receipts, rejected, changes } = JSON.parse(stdout);
    return {
      signers: receipts.map(({ signer }) => signer),
      rejected,
      uncovered: changes.map(({ path }) => path),
    };
  };
  const whole = { signers: ['bob@example.com', 'alice@example.com'], rejected: [], uncovered: [] };
  expect(['topic', 'squashed', 'unreviewed'].map(verify)).toEqual([
    whole,
    whole,
    { ...whole, uncovered: ['a.js'] },
  ]);
});

test('receipts in format 2 still hold a finding, end it in another clone, and tell of a dismissal', () => {
  const sandbox = new Sandbox();
  sandbox.run(`git clone -q --mirror ${bundle.replace('format-1', 'format-2')} server.git`);
  const verify = (branch: string) =>
    JSON.parse(sandbox.try(`cd server.git; review-gate verify --json --remote . main..${branch}`).stdout);
  const overrides = [{ action: 'dismissed', file: 'b.js', signer: 'bob@example.com', reason: 'meant' }];
  expect(['open', 'topic', 'squashed'].map(verify)).toMatchObject([
    { state: 'findings', rejected: [], findings: [{ title: 'Planted fault', line: 21 }] },
    { state: 'satisfied', rejected: [], overrides },
    { state: 'satisfied', rejected: [], overrides },
  ]);
});
