import path from 'node:path';
import type { Change } from '../../src/gate/change.js';
import { parseRawDiff } from '../../src/git/diff.js';
import { stateLayout } from '../../src/state/layout.js';
import { Records } from '../../src/state/records.js';
import { addCommits, spreadOver } from './growth.js';
import { milliseconds, type Result, type Subject, timeInTurns } from './measure.js';
import { type BenchProject, withProject } from './project.js';

const size = { files: 200, commits: 1000, rounds: 10 };

/** Compares a project with a long unpushed history and many records to the same project with none. */
export function benchHistory(runs: number): Promise<Result[]> {
  return withProject(size.files, (fresh) =>
    withProject(size.files, async (aged) => {
      age(aged, size.commits);
      const subjects = (project: BenchProject): Record<'status' | 'commit', Subject> => {
        const within = (line: string): string[] => ['sh', '-c', `cd "$0" && exec ${line}`, project.top];
        return {
          // Each status follows a commit, and so meets a HEAD that it has not seen.
          status: { argv: within('review-gate status'), exit: 1, before: () => project.edit(10) },
          commit: { argv: within('git commit -qam timed'), before: () => project.sh('review-gate review') },
        };
      };
      const [none, many] = [subjects(fresh), subjects(aged)];
      const times = await timeInTurns(
        fresh,
        {
          statusNone: none.status,
          statusMany: many.status,
          commitNone: none.commit,
          commitMany: many.commit,
        },
        runs,
      );
      return (['status', 'commit'] as const).map((name) => ({
        name: `${name}, with ${size.commits * size.rounds} records and ${size.commits} unpushed commits against none`,
        ratio: times[`${name}Many`] / times[`${name}None`],
        limit: 1.3,
        detail: `${milliseconds(times[`${name}Many`])} against ${milliseconds(times[`${name}None`])}`,
      }));
    }),
  );
}

/** Each commit took ten rounds of review, nine of them on drafts that were never committed. */
export function age(project: BenchProject, commits: number): void {
  const { top, sh } = project;
  addCommits(project, 'main', commits, spreadOver(project));
  const diffs = sh('git rev-list --reverse origin/main..main | git diff-tree --stdin -r -z --raw').buffer();
  const records = new Records(stateLayout(path.join(top, '.git')), '');
  for (const [{ path: file, before, after }] of parseRawDiff(diffs).slice(1) as [Change][]) {
    let previous = before;
    for (let round = 1; round <= size.rounds; round += 1) {
      const version = round === size.rounds ? after : (`${after.slice(0, -4)}000${round}` as const);
      const change = {
        path: file,
        starts: [...new Set([before, previous])],
        after: version as Change['after'],
        passes: round,
      };
      records.add({
        kind: 'review',
        reviewer: 'bench',
        source: 'review',
        round: `${version}`,
        changes: [change],
        findings: [],
        resolved: [],
      });
      previous = change.after;
    }
  }
  sh('review-gate status');
}
