import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../check/session.js';
import { fields } from '../git/run.js';
import { ownCommand } from '../messages/own-command.js';
import { voidCache } from '../state/cache.js';
import { mark } from '../state/files.js';
import { storeBaseline } from '../state/installation.js';
import type { InitContext } from './init-context.js';
import { isSound } from './lasting-files.js';

/** The first `init` trusts the commits that are there. No later one does, unless a person says so. */
export async function settleBaseline(
  session: Session,
  { isFirst, askPerson }: InitContext,
): Promise<string[]> {
  const { layout } = session;
  const lost = path.join(layout.root, 'baseline-lost');
  if (isFirst) {
    await trustAll(session);
    return [];
  }
  if (!isSound(layout, 'baseline')) {
    mark(lost);
    storeBaseline(layout, []);
    voidCache(layout);
  }
  if (!fs.existsSync(lost)) return [];

  if (await askPerson?.('The baseline was lost. Trust every commit that is here now, reviewed or not?')) {
    await trustAll(session);
    voidCache(layout);
    fs.rmSync(lost);
    return ['Wrote a new baseline: every commit that is here now is trusted.'];
  }
  return [
    `The baseline was lost, so only commits on a remote are trusted. A person can trust the others: ${ownCommand(session)} init`,
  ];
}

async function trustAll({ git, layout }: Session): Promise<void> {
  const { stdout } = await git.run(['rev-list', '--no-walk', '--exclude=refs/stash', '--all']);
  storeBaseline(layout, fields(stdout, '\n'));
}
