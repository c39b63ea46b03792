import os from 'node:os';
import { $, argv } from 'zx';
import { benchCommands } from './bench/commands.js';
import { featureGrowths } from './bench/features.js';
import { benchFetch } from './bench/fetch.js';
import { benchGrowth, growths } from './bench/growth.js';
import { benchHistory } from './bench/history.js';
import type { Result } from './bench/measure.js';
import { withProject } from './bench/project.js';
import { benchReceipts } from './bench/receipts.js';
import { benchMemory, benchNodeStarts, benchSecondRound } from './bench/resources.js';
import { benchTools } from './bench/tools.js';
import { bundle } from './bundle.js';

// usage: npm run bench -- [PART…] [--sizes 200,5000] [--changes 10] [--runs 15]
const numbers = (typed: unknown, fallback: string): number[] =>
  String(typed ?? fallback)
    .split(',')
    .map(Number);
const [runs = 15] = numbers(argv.runs, '15');

const parts: Record<string, () => Promise<void>> = {
  async commands() {
    for (const size of numbers(argv.sizes, '200,5000,80000')) {
      await withProject(size, async (project) => {
        for (const changed of numbers(argv.changes, '10').filter((amount) => amount <= size)) {
          const results = await benchCommands(
            project,
            Math.min(changed, project.files.length),
            changed > 100 ? 3 : runs,
          );
          print(`${project.files.length} files, ${changed} changed`, results);
        }
      });
    }
  },
  async tools() {
    for (const size of numbers(argv.sizes, '80000')) {
      print(
        `The reviewer's tools, on ${size} files`,
        await withProject(size, (project) => benchTools(project, runs)),
      );
    }
  },
  growth: async () => print('Growth', await benchGrowth(growths, 3)),
  features: async () => print('Features, at two sizes', await benchGrowth(featureGrowths, 3)),
  history: async () => print('A long history', await benchHistory(runs)),
  fetch: async () => print('A large fetch', await benchFetch(runs)),
  starts: async () => print('Starts of Node', await benchNodeStarts()),
  rounds: async () => print('Later rounds', await benchSecondRound()),
  receipts: async () => print('Receipts', await benchReceipts()),
  memory: async () => print('Memory', await benchMemory()),
};

function print(title: string, results: Result[]): void {
  console.log(`\n## ${title}\n\n| What | Ratio | At most | Measured |\n| --- | --- | --- | --- |`);
  for (const { name, ratio, limit, detail = '' } of results) {
    const target = limit === undefined ? '' : `${limit}${ratio > limit ? ' (missed)' : ''}`;
    console.log(`| ${name} | ${ratio.toFixed(2)} | ${target} | ${detail} |`);
  }
}

await bundle();
console.log(
  `Node ${process.version}, ${(await $`git --version`).stdout.trim()}, ${os.availableParallelism()} cores (${os.cpus()[0]?.model})`,
);
for (const name of argv._.length > 0 ? argv._ : Object.keys(parts)) {
  const part = parts[name];
  if (!part) throw new Error(`There is no part "${name}". The parts are: ${Object.keys(parts).join(', ')}.`);
  await part();
}
