import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { excludeFromGit } from '../../git/exclude.js';
import { relativeWithSlashes } from '../../platform/paths.js';
import { findingsFolder } from './findings-files.js';

/** Where reviewer tools keep files of their own, under the folder that they work in. */
const toolFolders = ['.mcp/mcp-codex-dev', findingsFolder];

/** Each call rewrites these files, so no review could ever cover them. A project that tracks some is left alone. */
export async function excludeToolFolders({ repo, git, cwd }: Session): Promise<void> {
  const present = toolFolders.map((name) => path.join(cwd, name)).filter((folder) => fs.existsSync(folder));
  for (const folder of present.map((absolute) => `${relativeWithSlashes(repo.top, absolute)}/`)) {
    const tracked = await git.run(['ls-files', '--', folder]);
    if (tracked.stdout.length === 0) excludeFromGit(repo.commonDir, folder);
  }
}
