import path from 'node:path';
import { fs } from 'zx';
import { milliseconds, type Result, type Subject, timeInTurns } from './measure.js';
import { withProject } from './project.js';

const refs = 2000;

/** Git starts `reference-transaction` at least twice for each ref, so even an empty hook costs seconds. */
export function benchFetch(runs: number): Promise<Result[]> {
  return withProject(200, async (project) => {
    const { top, sh } = project;
    fs.outputFileSync(path.join(top, '../empty/reference-transaction'), '#!/bin/sh\n', { mode: 0o755 });
    sh(`seq -f "create refs/heads/new/%g main" ${refs} | git -C ../origin.git update-ref --stdin
      git -C ../origin.git pack-refs --all`);
    const fetch = (...settings: string[]): Subject => ({
      argv: ['git', ...settings.flatMap((setting) => ['-c', setting]), 'fetch', '-q', '--no-auto-gc'],
      before: () => sh('rm -rf .git/refs/remotes/origin/new .git/logs/refs/remotes/origin/new'),
    });
    const gateOff = 'hook.review-gate-reference-transaction.enabled=false';
    const { gated, empty, none } = await timeInTurns(
      project,
      {
        gated: fetch(),
        empty: fetch(gateOff, 'core.hooksPath=../empty'),
        none: fetch(gateOff, 'core.hooksPath=/dev/null'),
      },
      Math.min(runs, 5),
    );
    return [
      {
        name: `a fetch of ${refs} new refs, against an empty hook`,
        ratio: gated / empty,
        limit: 1.3,
        detail: `${milliseconds(gated)} against ${milliseconds(empty)}; ${milliseconds(none)} with no hook`,
      },
    ];
  });
}
