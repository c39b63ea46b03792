import path from 'node:path';
import { fs } from 'zx';
import { milliseconds, type Result, type Subject, timeInTurns } from './measure.js';
import { type BenchProject, withProject } from './project.js';

/** Something whose cost should grow no faster than the work. */
export interface Growth {
  name: string;
  sizes: [small: number, large: number];
  /** How many times longer the large size may take. */
  limit: number;
  /** The project has as many files as the size. Otherwise it has 200. */
  isOfFiles?: boolean;
  prepare: (project: BenchProject, size: number) => Subject;
}

export const withoutGate = (script: string): string =>
  `touch .git/review-gate/off; ${script}; rm .git/review-gate/off`;
export const forget =
  'rm -rf .git/review-gate/cache .git/review-gate/records .git/review-gate/index .git/review-gate/objects';

export const growths: Growth[] = [
  {
    name: '`status` with no cache, by unreviewed commits',
    sizes: [1000, 10_000],
    limit: 10,
    prepare(project, size) {
      addCommits(project, 'main', size, (n) => `new/${n % 100}/file${n}.c`);
      return { argv: ['review-gate', 'status'], exit: 1, before: () => project.sh(forget) };
    },
  },
  besideOthers('to other files', 2, () => (n) => `theirs/file${n % 200}.c`),
  besideOthers('to the same files', 10, spreadOver),
  {
    name: '`review`, by changed files',
    sizes: [500, 5000],
    limit: 10,
    isOfFiles: true,
    prepare({ sh, edit, files }) {
      edit(files.length);
      return { argv: ['review-gate', 'review'], before: () => sh(forget) };
    },
  },
  {
    name: '`review`, by the lines of a file of which a tenth is edited',
    sizes: [20_000, 200_000],
    limit: 10,
    prepare({ sh }, size) {
      sh(withoutGate(`seq -f 'let v%g;' ${size} > long.js; git add -A; git commit -qm long; git push -q`));
      sh(`sed -i '0~10s/let/var/' long.js`);
      return { argv: ['review-gate', 'review'], before: () => sh(forget) };
    },
  },
  {
    name: '`git push --tags`, by tags',
    sizes: [200, 2000],
    limit: 5,
    prepare(project, size) {
      addCommits(project, 'main', size, () => 'notes.c');
      const tagEach = `git rev-list origin/main..main | awk '{ print "create refs/tags/v" NR, $1 }' | git update-ref --stdin`;
      project.sh(withoutGate(`${tagEach}; git push -q`));
      const untag = `git -C ../origin.git for-each-ref --format='delete %(refname)' refs/tags | git -C ../origin.git update-ref --stdin`;
      return { argv: ['git', 'push', '-q', '--tags'], before: () => project.sh(untag) };
    },
  },
  {
    name: '`review --staged`, by untracked files',
    sizes: [3000, 30_000],
    limit: 2,
    prepare({ top, sh, edit }, size) {
      for (let n = 0; n < size; n += 1) fs.outputFileSync(path.join(top, `out/${n % 100}/${n}.o`), `${n}\n`);
      const before = (): void => {
        edit(10);
        sh('git add -u');
      };
      return { argv: ['review-gate', 'review', '--staged'], before };
    },
  },
];

function besideOthers(which: string, limit: number, theirs: typeof spreadOver): Growth {
  return {
    name: `the same, beside 5,000 commits ${which} on a remote branch`,
    sizes: [10, 100],
    limit,
    prepare(project, size) {
      addCommits(project, 'theirs', 5000, theirs(project));
      project.sh('git update-ref refs/remotes/origin/theirs theirs');
      addCommits(project, 'main', size, spreadOver(project));
      return { argv: ['review-gate', 'status'], exit: 1, before: () => project.sh(forget) };
    },
  };
}

export function spreadOver({ files }: BenchProject): (n: number) => string {
  return (n) => files[n % files.length] as string;
}

/** Times each at two sizes, in a project of its own for each. */
export async function benchGrowth(all: Growth[], runs: number): Promise<Result[]> {
  const results: Result[] = [];
  for (const { name, sizes, limit, isOfFiles, prepare } of all) {
    const times: number[] = [];
    for (const size of sizes) {
      const timed = (project: BenchProject): Promise<{ it: number }> =>
        timeInTurns(project, { it: prepare(project, size) }, runs);
      times.push((await withProject(isOfFiles ? size : 200, timed)).it);
    }
    const [small = 0, large = 0] = times;
    results.push({
      name: `${name}: ${sizes.join(', then ')}`,
      ratio: large / small,
      limit,
      detail: times.map(milliseconds).join(', then '),
    });
  }
  return results;
}

/** Commits that each add a line to one file, on top of origin/main. */
export function addCommits(
  { top, sh }: BenchProject,
  branch: string,
  amount: number,
  fileOf: (n: number) => string,
): void {
  const contents = new Map<string, string>();
  const commits = Array.from({ length: amount }, (_, n) => {
    const file = fileOf(n);
    const onDisk = (): string =>
      fs.existsSync(path.join(top, file)) ? fs.readFileSync(path.join(top, file), 'latin1') : '';
    contents.set(file, `${contents.get(file) ?? onDisk()}/* ${branch} ${n} */\n`);
    const header = `commit refs/heads/${branch}\ncommitter You <you@example.com> now\ndata 0\n${n === 0 ? 'from origin/main\n' : ''}`;
    return `${header}M 100644 inline ${file}\ndata <<END\n${contents.get(file)}END\n`;
  });
  sh(withoutGate('git fast-import --quiet --date-format=now; git reset -q --hard'), {
    input: commits.join(''),
  });
}
