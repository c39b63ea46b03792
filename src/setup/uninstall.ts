import fs from 'node:fs';
import type { Place } from '../check/session.js';
import { policyFile } from '../gate/policy.js';
import { ownCommand } from '../messages/own-command.js';
import { requirePerson } from '../platform/person.js';
import { isInstalled } from '../state/installation.js';
import { uninstallAgents } from './agent-settings/index.js';
import { clearObstacles, restoreFromSpares } from './lasting-files.js';
import { removeProgram } from './program-copy.js';
import { withSetupSession } from './setup-session.js';
import { isWired, unwire } from './wiring/wire.js';

/** Leaves the clone's hooks as they were. The records and the baseline stay. Returns lines to print. */
export function uninstall(place: Place = {}): Promise<string[]> {
  return withSetupSession(place, async (session) => {
    const { env, layout, repo } = session;
    requirePerson(env, 'uninstall the gate', `${ownCommand(session)} uninstall`);
    if (!isInstalled(layout) && !isWired(repo.commonDir)) return ['The gate is not installed in this clone.'];

    clearObstacles(layout);
    const notes = await uninstallAgents(session);
    // The spares go with the wiring.
    restoreFromSpares(session);
    await unwire(session);
    removeProgram(layout);
    fs.rmSync(layout.off, { force: true });
    return [
      ...notes,
      `The gate is uninstalled. ${policyFile} stays, and so do the records, in ${layout.root}.`,
    ];
  });
}
