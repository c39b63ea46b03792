import path from 'node:path';
import { fs } from 'zx';
import { addCommits } from './growth.js';
import type { Result } from './measure.js';
import { type BenchProject, withProject } from './project.js';

const mostMegabytes = 250;

/** The peak memory of the largest process, git included, as GNU time reports it. */
export function benchMemory(): Promise<Result[]> {
  return withProject(5000, async (project) => {
    const { sh, edit, files } = project;
    const peak = (situation: string, command: string): Result => {
      sh(`env time -f %M -o ../peak ${command} > /dev/null`, { mayFail: true });
      const megabytes = Number(sh('tail -n 1 ../peak').stdout) / 1024;
      return {
        name: `peak memory of \`${command}\`, ${situation}`,
        ratio: megabytes / mostMegabytes,
        limit: 1,
        detail: `${megabytes.toFixed(0)} MB against ${mostMegabytes} MB`,
      };
    };
    sh('head -c 1073741824 /dev/urandom > huge.bin');
    const withHugeFile = ['review-gate status', 'review-gate review'].map((command) =>
      peak('with a 1 GB untracked file', command),
    );
    sh('rm huge.bin');
    edit(files.length);
    const commands = [
      'review-gate status',
      'git commit -am timed',
      'review-gate review',
      'review-gate report --format html',
    ];
    const withLargeChange = commands.map((command) => peak(`with ${files.length} files changed`, command));
    addCommits(project, 'main', 10_000, (n) => `new/${n % 100}/file${n}.c`);
    return [...withHugeFile, ...withLargeChange, peak('with 10000 unreviewed commits', 'review-gate status')];
  });
}

/** The bytes that a one-line fix costs, after a review of 2,000 new lines in 20 files. */
export function benchSecondRound(): Promise<Result[]> {
  return withProject(20, async (project) => {
    project.sh(
      `for file in $(seq 20); do seq -f "export const value%g = compute($file);" 100 > new$file.js; done`,
    );
    const first = bytesSent(project);
    project.sh('sed -i 50s/compute/recompute/ new7.js');
    const second = bytesSent(project);
    return [
      {
        name: 'bytes sent in round two against round one',
        ratio: second / first,
        limit: 0.1,
        detail: `${second} against ${first}`,
      },
    ];
  });
}

function bytesSent({ sh }: BenchProject): number {
  const sizes = sh('rm -f ../sent; review-gate review > /dev/null 2>&1; cat ../sent').lines();
  return sizes.reduce((total, size) => total + Number(size), 0);
}

/** Counts the starts of Node, by making it a script that counts. */
export function benchNodeStarts(): Promise<Result[]> {
  return withProject(200, async ({ top, sh, edit }) => {
    for (let commit = 0; commit < 20; commit += 1) {
      edit(1);
      sh('review-gate review; git commit -qam reviewed');
    }
    sh(`git clone -q ../origin.git ../other; cd ../other; echo x > theirs; git add -A; git commit -qm theirs
      for n in $(seq 200); do git branch b$n; done; git push -q --all`);
    const counter = path.join(top, '../counting-node');
    fs.outputFileSync(counter, `#!/bin/sh\necho >> "$HOME/starts"; exec ${process.execPath} "$@"\n`, {
      mode: 0o755,
    });
    fs.outputFileSync(path.join(top, '.git/review-gate/node'), `${counter}\n`);
    return Object.entries({
      'a fetch of 200 refs': 'git fetch -q',
      'a clean rebase of 20 commits': 'git rebase -q origin/main',
    }).map(([name, command]) => ({
      name: `Node starts in ${name}`,
      ratio: Number(sh(`: > ../starts; ${command}; wc -l < ../starts`).stdout),
      limit: 0,
    }));
  });
}
