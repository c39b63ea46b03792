import fs from 'node:fs';
import path from 'node:path';
import { assess } from '../check/assess.js';
import { decidePush } from '../check/decide.js';
import { type Place, type Session, withSession } from '../check/session.js';
import { fields } from '../git/run.js';
import { ifPossible } from '../platform/errors.js';
import { programEnvironment } from '../platform/programs/environment.js';
import { mark } from '../state/files.js';
import { timeOf } from '../state/records.js';
import { sweepState } from '../state/sweep.js';

const day = 24 * 60 * 60 * 1000;
const keptFor = 90 * day;

/** Once a day, drops the old records that neither an unpushed commit nor uncommitted work needs. */
export async function pruneIfDue({ cwd, env }: Place): Promise<void> {
  await withSession({ cwd, env }, async (session) => {
    const { layout, records } = session;
    const stamp = path.join(layout.cache, 'pruned');
    if (Date.now() - (ifPossible(() => fs.statSync(stamp).mtimeMs) ?? 0) < day) return;
    mark(stamp);

    const old = records.ids().filter((id) => Date.now() - timeOf(id).getTime() > keptFor);
    const users = old.length > 0 ? await judgeEverything(session) : [];
    for (const id of old.filter((oldId) => !users.some((user) => user.records.wasNeeded(oldId)))) {
      fs.rmSync(records.fileOf(id), { force: true });
    }
    sweepState(layout, records, { objects: old.length > 0 });
  }).catch(() => {
    // If anything could not be judged, nothing has been dropped. The review itself went well.
  });
}

/** A record is needed if judging reads it. That cannot drift from the verdict, as a second rule would. */
async function judgeEverything(session: Session): Promise<Session[]> {
  const { git, history, env } = session;
  const tips = fields((await git.run(['rev-list', '--no-walk', '--all', '--reflog'])).stdout, '\n');
  await history.walkTo(tips, { cached: false });
  // Debt gets its close look at a tip, and a branch is what gets pushed.
  for (const tip of fields((await git.run(['rev-list', '--no-walk', '--all'])).stdout, '\n')) {
    await decidePush(session, tip);
  }

  const listing = (await git.run(['worktree', 'list', '--porcelain', '-z'])).stdout.toString().split('\0\0');
  const worktrees = listing
    .filter((entry) => entry && !/\0(bare|prunable)/.test(entry))
    .map((entry) => entry.slice('worktree '.length, entry.indexOf('\0')));
  const sessions = [session];
  for (const cwd of worktrees) {
    await withSession({ cwd, env: programEnvironment(env) }, async (other) => {
      for (const kind of ['worktree', 'staged'] as const) await assess(other, { scope: { kind } });
      sessions.push(other);
    });
  }
  return sessions;
}
