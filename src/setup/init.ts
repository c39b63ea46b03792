import fs from 'node:fs';
import path from 'node:path';
import { configOnDisk } from '../check/disk-config.js';
import { type Place, type Session, withSession } from '../check/session.js';
import { hashFiles } from '../fingerprint/hash-files.js';
import { absent } from '../gate/change.js';
import { policyFile, policyPath } from '../gate/policy.js';
import { fields } from '../git/run.js';
import { supportedGitVersion } from '../git/version.js';
import { readBaseline, readStoredPolicy, storeBaseline, storePolicy } from '../state/installation.js';
import { gitHooks } from './live-wiring.js';
import { copyProgram } from './program-copy.js';

/** Installs the gate in a clone. Repeating it forgives nothing. */
export function init(place: Place = {}): Promise<void> {
  return withSession(place, async (session) => {
    const { git, layout, repo } = session;
    await supportedGitVersion(git.place);
    if (!configOnDisk(repo)) fs.writeFileSync(path.join(repo.top, policyFile), '{}\n');
    if (!readStoredPolicy(layout)) await storeConfig(session);
    if (!readBaseline(layout)) {
      const { stdout } = await git.run(['rev-list', '--no-walk', '--exclude=refs/stash', '--all']);
      storeBaseline(layout, fields(stdout, '\n'));
    }
    copyProgram(layout);
    for (const hook of gitHooks) {
      const file = path.join(repo.commonDir, 'hooks', hook);
      const script = `#!/bin/sh\nexec "\${0%/*}/../review-gate/bin/${hook}" "$@"\n`;
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (!fs.existsSync(file)) fs.writeFileSync(file, script, { mode: 0o755 });
    }
  });
}

async function storeConfig({ git, layout, repo }: Session): Promise<void> {
  const version = (await hashFiles(git, [{ path: policyPath, version: absent }])).get(policyPath) ?? absent;
  storePolicy(layout, { text: fs.readFileSync(path.join(repo.top, policyFile), 'utf8'), version });
}
