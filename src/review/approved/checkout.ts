import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { fields, runGit } from '../../git/run.js';
import { ifPossible } from '../../platform/errors.js';
import { programEnvironment, userCache } from '../../platform/programs/environment.js';
import { linkTo } from '../../platform/programs/link.js';
import { listIfPresent } from '../../state/files.js';

const abandonedAfter = 24 * 60 * 60 * 1000;

/**
 * Runs `work` on a private checkout of a tree, with links to what git ignores here, such as installed packages.
 * If this process is killed the checkout stays, since a call may still be running in it.
 */
export async function withCheckout<Result>(
  session: Session,
  tree: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const { git, env } = session;
  const parent = path.join(userCache(env), 'checkouts');
  fs.mkdirSync(parent, { recursive: true, mode: 0o700 });
  sweep(parent);
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(parent, path.sep)));
  try {
    const call = { index: git.newIndex(), config: ['core.sparseCheckout=false', 'core.splitIndex=false'] };
    await git.runOnObjects(['read-tree', tree], call);
    await git.runOnObjects([`--work-tree=${folder}`, 'checkout-index', '--all'], call);
    // So that a script which asks git for the top level stays in here.
    await runGit(['init', '--quiet', '--template='], { cwd: folder, env: programEnvironment(env) });
    await linkIgnored(session, folder);
    return await work(folder);
  } finally {
    remove(folder);
  }
}

/** These are the user's own: no commit, and so no stranger, brings them. */
async function linkIgnored({ git, repo }: Session, folder: string): Promise<void> {
  const { stdout } = await git.run([
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  for (const name of fields(stdout, '\0').map((field) => Buffer.from(field, 'latin1').toString())) {
    const [from, to] = [path.resolve(repo.top, name), path.resolve(folder, name)];
    const isInside = ifPossible(() => fs.realpathSync(path.dirname(to))) === path.dirname(to);
    if (isInside && !fs.existsSync(to)) ifPossible(() => link(from, to, { top: repo.top, folder }));
  }
}

/** A link to a file of the worktree, as a workspace's package has in node_modules, leads into the checkout. */
function link(from: string, to: string, roots: { top: string; folder: string }): void {
  const stats = fs.lstatSync(from);
  if (stats.isDirectory() && /^(node_modules|\.bin|@.*)$/.test(path.basename(from))) {
    fs.mkdirSync(to);
    for (const name of fs.readdirSync(from))
      ifPossible(() => link(path.join(from, name), path.join(to, name), roots));
    return;
  }
  const real = path.relative(roots.top, fs.realpathSync(from));
  const isMoved =
    stats.isSymbolicLink() && !real.startsWith('..') && !real.split(path.sep).includes('node_modules');
  linkTo(isMoved ? path.resolve(roots.folder, real) : from, to);
}

function sweep(parent: string): void {
  for (const folder of listIfPresent(parent).map((name) => path.join(parent, name))) {
    if (ifPossible(() => Date.now() - fs.statSync(folder).mtimeMs > abandonedAfter)) remove(folder);
  }
}

function remove(folder: string): void {
  ifPossible(() => fs.rmSync(folder, { recursive: true, force: true }));
}
