import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { excludeFromGit, stopExcludingFromGit } from '../../git/exclude.js';
import { relativeWithSlashes } from '../../platform/paths.js';
import { wiringFolder, wiringLayout } from '../../wiring/layout.js';
import { otherWorktrees, trackedText } from '../agent-settings/worktrees.js';
import { installHook } from './hook-files.js';
import { userText } from './local-config.js';

/*
 * `lefthook install` puts its own pre-push in the place of ours, and no other hook runs before a push.
 * So a job in its local config, which is not tracked, stands in until ours is back.
 */

const ownFile = 'lefthook-local.yml';

// `files` keeps lefthook from skipping the job when the checked-out branch has nothing to push.
// It fills in {1} and {2} unquoted, hence the here-document. Only git sets GIT_EXEC_PATH.
const job = `# Added by review-gate, and removed by \`review-gate uninstall\`.
pre-push:
  commands:
    review-gate:
      files: ls lefthook-local.* .lefthook-local.* .config/lefthook-local.* 2>/dev/null || true
      use_stdin: true
      run: |
        [ "$GIT_EXEC_PATH" ] || exit 0 # {files}
        { read -r remote; read -r url; } <<'END'
        {1}
        {2}
        END
        "$(git rev-parse --git-common-dir)/${wiringFolder}/pre-push" "$remote" "$url"
`;

export async function addLefthookJobs(session: Session): Promise<void> {
  const { commonDir } = session.repo;
  for (const top of await worktrees(session)) {
    if (configsIn(top, 'lefthook').length === 0) continue;
    installHook('plain-hook', wiringLayout(commonDir).lefthookLookout);
    // lefthook reads only one, and ours must not hide one of the user's.
    const own = path.join(top, ownFile);
    if (configsIn(top, 'lefthook-local').length > 1 && userText(own) === job) fs.rmSync(own);
    const file = localConfig(top);
    const [name, text] = [relativeWithSlashes(top, file), userText(file)];
    // A project could aim a link of that name at any file.
    const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    if (isLink || !hasRoom(name, text) || (await trackedText(session, top, name)) !== undefined) continue;
    if (text === '') excludeFromGit(commonDir, name);
    fs.appendFileSync(file, /[^\n]$/.test(text) ? `\n${job}` : job);
  }
}

export async function removeLefthookJobs(session: Session): Promise<void> {
  for (const top of await worktrees(session)) {
    for (const file of configsIn(top, 'lefthook-local')) {
      const text = userText(file);
      if (text === job) {
        fs.rmSync(file);
        stopExcludingFromGit(session.repo.commonDir, relativeWithSlashes(top, file));
      } else if (text.includes(job)) {
        fs.writeFileSync(file, text.replace(job, ''), 'latin1');
      }
    }
  }
}

export function lacksLefthookJob(top: string): boolean {
  return configsIn(top, 'lefthook').length > 0 && !userText(localConfig(top)).includes(wiringFolder);
}

/** Whether the job can be appended: to YAML in block style, in one document, that has no `pre-push` yet. */
function hasRoom(name: string, text: string): boolean {
  const settings = text.replace(/^\xef\xbb\xbf/, '').replace(/^([\t ]*#.*|---[\t ]*)$/gm, '');
  const isBlock = /^(\s*$|(\s*\n)?["'\w])/.test(settings);
  return /\.ya?ml$/.test(name) && isBlock && !/^(["']?pre-push\b|\.\.\.)/m.test(settings);
}

function localConfig(top: string): string {
  return configsIn(top, 'lefthook-local')[0] ?? path.join(top, ownFile);
}

function configsIn(top: string, stem: string): string[] {
  return ['yml', 'yaml', 'json', 'jsonc', 'toml']
    .flatMap((ending) => ['', '.', '.config/'].map((prefix) => path.join(top, `${prefix}${stem}.${ending}`)))
    .filter((file) => fs.existsSync(file));
}

async function worktrees(session: Session): Promise<string[]> {
  const { top, hasWorktree } = session.repo;
  return [...(hasWorktree ? [top] : []), ...(await otherWorktrees(session))];
}
