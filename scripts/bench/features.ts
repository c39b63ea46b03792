import path from 'node:path';
import { fs } from 'zx';
import { digest } from '../../src/platform/digest.js';
import { addCommits, forget, type Growth, spreadOver, withoutGate } from './growth.js';
import { age } from './history.js';
import type { BenchProject } from './project.js';

const gate = (line: string): string[] => ['review-gate', ...line.split(' ')];
const publish = withoutGate('git add -A; git commit -qm ready; git push -q');
const commit = { argv: ['git', 'commit', '-qm', 'timed'] };
const uncommit = withoutGate('git reset -q --soft HEAD~');

/** Each at a usual size, and at ten times that. */
const features: Omit<Growth, 'limit'>[] = [
  {
    name: '`review --range`, by commits',
    sizes: [20, 200],
    prepare(project, size) {
      addCommits(project, 'main', size, spreadOver(project));
      return { argv: gate('review --range origin/main..main'), before: () => project.sh(forget) };
    },
  },
  {
    name: '`explain`, by unpushed commits with ten reviews each',
    sizes: [100, 1000],
    prepare(project, size) {
      age(project, size);
      return { argv: gate(`explain --commit HEAD ${spreadOver(project)(size - 1)}`) };
    },
  },
  {
    name: '`log --summary`, by the same',
    sizes: [100, 1000],
    prepare(project, size) {
      age(project, size);
      return { argv: gate('log --summary') };
    },
  },
  {
    name: '`review` of a lockfile with a tenth updated, by packages',
    sizes: [1000, 10_000],
    prepare(project, size) {
      writeLockfile(project, size, () => '1.0.0');
      project.sh(publish);
      writeLockfile(project, size, (n) => (n % 10 === 0 ? '1.1.0' : '1.0.0'));
      return { argv: gate('review'), before: () => project.sh(forget) };
    },
  },
  {
    name: '`git commit` of a new version, by packages in the lockfile',
    sizes: [1000, 10_000],
    prepare(project, size) {
      writeLockfile(project, size, () => '1.0.0');
      project.sh(`${publish}; sed -i 's/"0.1.0"/"0.2.0"/' package-lock.json; git add -u`);
      return { ...commit, after: () => project.sh(`${uncommit}; ${forget}`) };
    },
  },
  {
    name: '`git commit` of half of a reviewed change, by the lines of its file',
    sizes: [2000, 20_000],
    prepare({ sh }, size) {
      sh(`seq -f 'let v%g;' ${size} > long.js; ${publish}`);
      sh(
        `sed -i '0~100s/let/var/' long.js; git add -u; sed -i '50~100s/let/var/' long.js; review-gate review`,
      );
      return { ...commit, after: () => sh(`${uncommit}; rm -rf .git/review-gate/cache`) };
    },
  },
  {
    name: "`review` of a formatter's sweep, by files",
    sizes: [50, 500],
    isOfFiles: true,
    prepare({ top, sh, files }) {
      const format = ['sed', '-i', 's/^[ \t]*//'];
      fs.writeJsonSync(path.join(top, '.review-gate.json'), { reviewer: { command: ['false'] }, format });
      sh(publish);
      sh(`xargs sed -i '${format[2]}'`, { input: files.join('\n') });
      return { argv: gate('review'), before: () => sh(forget) };
    },
  },
  {
    name: '`git commit` under `--review-on-commit`, by changed files',
    sizes: [10, 100],
    prepare({ sh, edit }, size) {
      edit(size);
      sh('review-gate init --yes --agent claude --review-on-commit; git add -u');
      return { ...commit, after: () => sh(`${uncommit}; ${forget}`) };
    },
  },
];

export const featureGrowths: Growth[] = features.map((feature) => ({ ...feature, limit: 10 }));

function writeLockfile({ top }: BenchProject, size: number, versionOf: (n: number) => string): void {
  const installed = Array.from({ length: size }, (_, n) => {
    const [name, version] = [`package-${n}`, versionOf(n)];
    const resolved = `https://example.com/${name}/-/${name}-${version}.tgz`;
    return [`node_modules/${name}`, { version, resolved, integrity: `sha512-${digest(resolved)}` }];
  });
  const own = { name: 'app', version: '0.1.0' };
  const lockfile = { ...own, lockfileVersion: 3, packages: { '': own, ...Object.fromEntries(installed) } };
  fs.writeJsonSync(path.join(top, 'package-lock.json'), lockfile, { spaces: 2 });
}
