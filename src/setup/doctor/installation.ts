import path from 'node:path';
import { execa } from 'execa';
import type { Session } from '../../check/session.js';
import { ownCommand, reinstallCommand } from '../../messages/own-command.js';
import { exitCodes } from '../../platform/errors.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { barePath, shFile } from '../../platform/programs/system.js';
import { version } from '../../platform/version.js';
import { probeWritable } from '../../state/files.js';
import { isOff, readBaseline, readStoredPolicy } from '../../state/installation.js';
import { installedVersion, isCopyCurrent } from '../program-copy.js';
import { type Check, failed, passed } from './check.js';

/** Starts the clone's copy as a GUI client would, with next to nothing on PATH. */
export async function checkNode(session: Session): Promise<Check> {
  const { layout, env } = session;
  const [shell, ...args] = shFile(path.join(layout.bin, 'review-gate'), ['--version'], env);
  const { stderr, failed: hasFailed } = await execa(shell, args, {
    env: { HOME: homeFolder(env), PATH: barePath() },
    extendEnv: false,
    reject: false,
  });
  if (!hasFailed) return passed('node', 'starts the gate, even where it is not on PATH');
  return stderr.includes('Node.js was not found')
    ? failed('node', "hooks do not find it without your shell's PATH", reinstallCommand(session))
    : failed('node', "it cannot start this clone's copy of the program", reinstallCommand(session));
}

/** Has the clone's copy load each of its parts, and then answer `status`. */
export async function checkCopyRuns(session: Session): Promise<Check> {
  const { layout, repo, env } = session;
  const [parts, cli] = [path.join(layout.dist, 'parts.cjs'), path.join(layout.dist, 'cli.cjs')];
  const args = ['--require', parts, cli, 'status', '--staged'];
  const options = { cwd: repo.top, env, extendEnv: false, reject: false, stdin: 'ignore' } as const;
  const { exitCode, stdout, stderr } = await execa(process.execPath, args, options);
  // Node's own failures exit 1 as well, with nothing on stdout. Wrong usage is the worktree's state, such as a conflict.
  if (stdout !== '' || exitCode === exitCodes.usage) return passed('program', "this clone's copy runs");
  const [, reason = `exit ${exitCode}`] =
    /^(?:\w*Error|review-gate(?:: unavailable)?): (.*?)\.?$/m.exec(stderr) ?? [];
  return failed('program', `this clone's copy does not run: ${reason}`, reinstallCommand(session));
}

export function checkCopy(session: Session): Check {
  const { layout } = session;
  const installed = installedVersion(layout) ?? version;
  if (isCopyCurrent(layout)) return passed('program', `this clone's copy is ${version}`);
  const order = installed.localeCompare(version, 'en', { numeric: true });
  if (order > 0) return passed('program', `this clone's copy is ${installed}, newer than this one`);
  const fault = order < 0 ? `is ${installed}, older than ${version}` : 'differs from the one that you ran';
  return failed('program', `this clone's copy ${fault}`, reinstallCommand(session));
}

export function checkState(session: Session): Check {
  const { layout } = session;
  if (isOff(layout)) return failed('state', 'the gate is off', `${ownCommand(session)} on`);
  probeWritable(layout.root);
  return readBaseline(layout) && readStoredPolicy(layout)
    ? passed('state', 'the baseline and the stored policy can be read')
    : failed('state', 'the baseline or the stored policy is missing', `${ownCommand(session)} init`);
}
