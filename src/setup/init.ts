import fs from 'node:fs';
import path from 'node:path';
import type { Place, Session } from '../check/session.js';
import { currentBase } from '../check/work.js';
import type { Config } from '../config/schema.js';
import { policyFile } from '../gate/policy.js';
import { supportedGitVersion } from '../git/version.js';
import { ownCommand } from '../messages/own-command.js';
import { errorCode, unavailableError, usageError } from '../platform/errors.js';
import { installedClis } from '../review/reviewers/index.js';
import { isOff, reviewsOnCommit, setReviewOnCommit } from '../state/installation.js';
import { storeNamedReviewers } from '../state/named-reviewers.js';
import { gitHooks } from '../wiring/layout.js';
import { settleBaseline } from './baseline.js';
import { namedAgents, setUpAgents } from './choose-agents.js';
import type { Check } from './doctor/check.js';
import { checkHook } from './doctor/hooks.js';
import { checkCopyRuns } from './doctor/installation.js';
import { neighbourNotes } from './doctor/neighbours.js';
import { describeReviewers } from './doctor/reviewer.js';
import { shellNotes } from './doctor/shell.js';
import { type Ask, initContextOf } from './init-context.js';
import { clearObstacles, keepSpares, refuseNewerState, restoreFromSpares } from './lasting-files.js';
import { type ConfigPlan, planConfig } from './plan-config.js';
import { copyProgram } from './program-copy.js';
import { optIn, planOptIn, type ReceiptOptions } from './receipts/opt-in.js';
import { remoteNotes } from './remotes.js';
import { withSetupSession } from './setup-session.js';
import { settlePolicy } from './stored-policy.js';
import { submoduleNotes } from './submodules.js';
import { listTracked } from './tracked.js';
import { wire } from './wiring/wire.js';

export interface InitOptions extends Place {
  /** The agents to set up, or `none`. By default, those that are found. */
  agents?: string[];
  /** Also wire for a git before 2.54 that is not on PATH, such as a GUI client's own. */
  olderGit?: boolean;
  /** Whether a commit asks for its own review. By default, as it was. */
  reviewOnCommit?: boolean;
  /** Also opts in to receipts, or joins those who have. */
  receipts?: ReceiptOptions;
  /** An install script started it, so a terminal is no sign that a person has read anything. */
  auto?: boolean;
  /** Without it, nothing is asked. */
  ask?: Ask;
}

export interface InitReport {
  /** What was done, and what is worth knowing, as lines to print. */
  notes: string[];
  /** What failed its trial. */
  failures: Check[];
  /** The last line to print, if none did. */
  outcome: string;
}

/** Installs the gate in a clone. Repeating it forgives nothing. Returns nothing if the answer was no. */
export function init(options: InitOptions = {}): Promise<InitReport | undefined> {
  return withSetupSession(options, async (session) => {
    const agents = options.agents && namedAgents(options.agents);
    requireWorktree(session);
    await supportedGitVersion(session.git.place);
    refuseNewerState(session);
    const tracked = await listTracked(session);
    const plan = await planConfig(session, tracked.paths);
    const reviewer = reviewerNote(session, plan.config);
    if (options.ask && !(await options.ask(`${reviewer}\nInstall the gate in ${session.repo.top}?`))) {
      return undefined;
    }

    const joining = options.receipts && (await planOptIn(session, plan, options.receipts));
    const notes = await install(session, plan, options);
    // A new look, since a session remembers the hooks that it first saw.
    return withSetupSession(options, async (installed) => {
      const { config } = (await currentBase(installed)).policy;
      notes.push(
        ...(await setUpAgents(installed, agents)),
        reviewerNote(installed, config),
        ...(reviewsOnCommit(installed.layout)
          ? ['In this clone, `git commit` asks for the review itself.']
          : []),
        ...(await shellNotes(options, installed)),
        ...(await neighbourNotes(installed)),
        ...(await remoteNotes(installed)),
        ...(await submoduleNotes(installed, tracked.submodules)),
        ...(joining ? await optIn(installed, joining) : []),
      );
      return { notes, failures: await tryOut(installed), outcome: outcomeUnder(installed, config) };
    });
  });
}

async function install(session: Session, plan: ConfigPlan, options: InitOptions): Promise<string[]> {
  const context = initContextOf(session, options);
  clearObstacles(session.layout);
  if (plan.isNew) writeConfig(session, plan.text);
  const notes = [
    ...(plan.isNew ? [`Wrote ${policyFile}. Commit it to share the policy.`] : []),
    ...plan.notes,
    ...restoreFromSpares(session),
    ...(await settleBaseline(session, context)),
    ...(await settlePolicy(session, plan, context)),
  ];
  keepSpares(session);
  storeNamedReviewers(session.layout, installedClis(session.env));
  if (options.reviewOnCommit !== undefined) setReviewOnCommit(session.layout, options.reviewOnCommit);
  copyProgram(session.layout);
  await wire(session, options);
  return notes;
}

function writeConfig({ repo }: Session, text: string): void {
  const file = path.join(repo.top, policyFile);
  try {
    // `wx` follows no link that the project may have put there.
    fs.writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    throw unavailableError(
      `${file} cannot be written (${errorCode(error)}).`,
      'Check that the disk has room and that the folder is yours to write, then run `init` again.',
    );
  }
}

/** Each hook has to fire, and the copy to run. One refusal is enough; `doctor` takes the time to try them all. */
async function tryOut(session: Session): Promise<Check[]> {
  const checks = await Promise.all([
    ...gitHooks.map((hook) => checkHook(session, hook, { tryRefusal: hook === 'reference-transaction' })),
    checkCopyRuns(session),
  ]);
  return checks.filter(({ ok }) => !ok);
}

function outcomeUnder(session: Session, { mode }: Config): string {
  if (isOff(session.layout)) return `The gate is installed, and off. Switch it on: ${ownCommand(session)} on`;
  return mode === 'advise'
    ? 'The gate is live, and only advises: "mode" is "advise".'
    : 'The gate is live: a trial commit of unreviewed work was refused.';
}

function reviewerNote(session: Session, config: Config): string {
  const { detail, fix } = describeReviewers(session, config);
  return `Reviewer: ${detail}${fix ? `: ${fix}` : ''}.`;
}

function requireWorktree({ repo }: Session): void {
  if (repo.hasWorktree) return;
  throw usageError(
    `${repo.top} is not in a worktree.`,
    'Run `init` in a checkout. A server checks what it is sent with `review-gate verify`.',
  );
}
