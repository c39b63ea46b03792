import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { withDir } from 'tmp-promise';
import { afterOf, type Change, toGitPath } from '../../src/gate/change.js';
import { markDigits } from '../../src/gate/footprint.js';
import { parseRawDiff } from '../../src/git/diff.js';
import { digest } from '../../src/platform/digest.js';
import type { StatedFinding } from '../../src/receipts/format/receipt.js';
import { type Receipt, signatureNamespace } from '../../src/receipts/format/receipt.js';
import { refName } from '../../src/receipts/format/ref-name.js';
import { writeStatement } from '../../src/receipts/format/statement.js';

const cli = path.join(import.meta.dirname, '../../dist/cli.cjs');
const size = { commits: 500, files: 200, few: 10, many: 10_000, perBlocker: 10, rules: 50, runs: 5 };
const limits = { receipts: 3, rules: 1.5 };

type Case = [remote: string, range: string];

type Run = (command: string[], input?: string) => Buffer;

/**
 * Times `verify` of one range against a remote that holds only its own 10 receipts, and one that holds
 * 10,000. The others are validly signed and for the same files, some are newer than the range's, and one
 * in ten leaves a blocker open. Then it times that range on a base with rules, and on one with none.
 */
export async function benchReceipts(): Promise<{ name: string; ratio: number; limit: number }[]> {
  return withDir(
    async ({ path: home }) => {
      const env = { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
      const run: Run = ([program = '', ...args], input) =>
        execFileSync(program, args, { cwd: home, env, input, maxBuffer: 2 ** 30, stdio: 'pipe' });
      makeRemotes(run, home);
      const byReceipts = ['pushed', 'rebased'].map((branch) => ({
        name: `verify of ${size.commits} commits (${branch}), ${size.many} receipts against ${size.few}`,
        ratio: compare(run, home, ['few', `main..${branch}`], ['many', `main..${branch}`]),
        limit: limits.receipts,
      }));
      const byRules = {
        name: `verify of ${size.commits} commits, ${size.rules} rules against none`,
        ratio: compare(run, home, ['approved', 'main..pushed'], ['approved', 'ruled..pushed']),
        limit: limits.rules,
      };
      return [...byReceipts, byRules];
    },
    { unsafeCleanup: true },
  );
}

/** The ratio of the fastest runs, taken in turns so that a busy machine slows both alike. */
function compare(run: Run, home: string, plain: Case, loaded: Case): number {
  const time = ([remote, range]: Case): number => {
    const start = performance.now();
    const verify = ['verify', '--remote', `file://${home}/${remote}`, range];
    run(['env', 'GIT_DIR=clone', process.execPath, cli, ...verify]);
    return performance.now() - start;
  };
  const pairs = Array.from({ length: size.runs }, () => [time(plain), time(loaded)] as const);
  return Math.min(...pairs.map(([, many]) => many)) / Math.min(...pairs.map(([few]) => few));
}

function makeRemotes(run: Run, home: string): void {
  run(['ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', 'key']);
  run(['git', 'init', '--quiet', '--bare', 'clone']);
  run(['git', '-C', 'clone', 'fast-import'], history(fs.readFileSync(path.join(home, 'key.pub'), 'utf8')));
  const [root = '', ...commits] = String(run(['git', '-C', 'clone', 'rev-list', '--reverse', 'pushed']))
    .trim()
    .split('\n');
  const diff = ['git', '-C', 'clone', 'diff-tree', '--stdin', '-r', '-z', '--raw'];
  const diffs = parseRawDiff(run(diff, `${commits.join('\n')}\n`)).slice(1);

  const receipt = (
    commit: string,
    age: number,
    changes: Change[],
    findings: StatedFinding[] = [],
  ): Receipt => ({
    format: 2,
    findings,
    commit,
    time: 1_800_000_000_000 - age * 60_000,
    history: [root],
    changes: changes.map((change) => ({
      ...change,
      by: 'model',
      reviewers: ['codex'],
      coveredBy: ['codex'],
      passes: 1,
    })),
  });
  const perPush = size.commits / size.few;
  const own = Array.from({ length: size.few }, (_, push) => {
    const end = (push + 1) * perPush;
    return receipt(
      commits[end - 1] as string,
      (size.few - push) * 10,
      diffs.slice(end - perPush, end).flat(),
    );
  });
  const others = Array.from({ length: size.many - size.few }, (_, age) =>
    receipt(
      digest(`${age}`, 40),
      age,
      [1, 7, 13].map((step) => unrelatedChange(age * step)),
      age % size.perBlocker === 0 ? [unrelatedBlocker(age)] : [],
    ),
  );
  const net = new Map(diffs.flat().map(({ path, after }) => [path, after]));
  const approval: Receipt = {
    ...receipt(commits.at(-1) as string, 0, []),
    changes: [...net].map(([path, after]) => ({
      path,
      before: 'absent',
      after,
      by: 'person',
      reviewers: ['bench'],
      passes: 1,
    })),
  };
  const [approved = '', ...receipts] = signAll(run, home, [approval, ...own, ...others]);
  const few = receipts.slice(0, size.few);
  for (const [remote, held] of Object.entries({ few, many: receipts, approved: [...few, approved] })) {
    run(['git', 'clone', '--quiet', '--bare', 'clone', remote]);
    run(['git', '-C', remote, 'fast-import'], held.join(''));
    run(['git', '-C', remote, 'pack-refs', '--all']);
  }
}

/** `pushed` is the branch that the receipts were made for, and `rebased` the same work on a later main. */
function history(publicKey: string): string {
  const files = {
    '.review-gate.json': '{"receipts": {"signers": "signers"}}',
    signers: `bench ${publicKey}`,
  };
  // Each file is under one rule, which asks for all that a rule can.
  const rules = Array.from({ length: size.rules }, (_, index) => ({
    paths: [`packages/${index}/**`, `src/{${[0, 1, 2, 3].map((step) => index + step * size.rules)}}.js`],
    blockOn: 'minor',
    reviewers: ['codex'],
    approvals: 1,
  }));
  const work = (branch: string): string[] => [
    `reset refs/heads/${branch}\nfrom refs/heads/main\n`,
    ...Array.from({ length: size.commits }, (_, index) =>
      commit(`refs/heads/${branch}`, { [fileName(index)]: `version ${index}\n` }),
    ),
  ];
  return [
    commit('refs/heads/main', files),
    ...work('pushed'),
    commit('refs/heads/main', { later: 'later\n' }),
    ...work('rebased'),
    'reset refs/heads/ruled\nfrom refs/heads/main\n',
    commit('refs/heads/ruled', {
      '.review-gate.json': JSON.stringify({ receipts: { signers: 'signers' }, rules }),
    }),
  ].join('');
}

/** Each receipt as input for `git fast-import`. */
function signAll(run: Run, home: string, receipts: Receipt[]): string[] {
  const names = receipts.map((receipt, index) => {
    fs.writeFileSync(path.join(home, `s${index}`), writeStatement(receipt));
    return `s${index}`;
  });
  run(['ssh-keygen', '-q', '-Y', 'sign', '-n', signatureNamespace, '-f', 'key', ...names]);
  const read = (name: string): string => fs.readFileSync(path.join(home, name), 'utf8');
  return receipts.map((receipt, index) =>
    commit(refName(receipt, receipt.commit), {
      'statement.json': read(`s${index}`),
      'statement.json.sig': read(`s${index}.sig`),
    }),
  );
}

function commit(ref: string, files: Record<string, string>): string {
  const edits = Object.entries(files).map(
    ([name, text]) => `M 644 inline ${name}\ndata ${text.length}\n${text}\n`,
  );
  return `commit ${ref}\ncommitter bench <bench@example.com> 1 +0000\ndata 0\n${edits.join('')}`;
}

function unrelatedChange(seed: number): Change {
  const [before, after] = [digest(`before ${seed}`, 40), digest(`after ${seed}`, 40)];
  return { path: toGitPath(fileName(seed)), before: `100644:${before}`, after: `100644:${after}` };
}

function unrelatedBlocker(seed: number): StatedFinding {
  const hold = { ...afterOf(unrelatedChange(seed)), footprint: [digest(`line ${seed}`, markDigits)] };
  return { id: `F-${digest(`${seed}`, 8)}`, severity: 'blocker', holds: [hold], endings: [] };
}

function fileName(index: number): string {
  return `src/${index % size.files}.js`;
}
