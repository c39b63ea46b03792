import { configOnDisk } from '../../check/policies.js';
import type { Place, Session } from '../../check/session.js';
import { currentBase } from '../../check/work.js';
import { policyFile } from '../../gate/policy.js';
import { supportedGitVersion } from '../../git/version.js';
import { ownCommand } from '../../messages/own-command.js';
import { toGateError } from '../../platform/errors.js';
import { isInstalled } from '../../state/installation.js';
import { gitHooks } from '../../wiring/layout.js';
import { checkAgents } from '../agent-settings/index.js';
import { remoteNotes } from '../remotes.js';
import { withSetupSession } from '../setup-session.js';
import { submoduleNotes } from '../submodules.js';
import { listTracked } from '../tracked.js';
import { type Check, failed, passed } from './check.js';
import { checkHook } from './hooks.js';
import { checkCopy, checkNode, checkState } from './installation.js';
import { checkKey } from './key.js';
import { checkOlderGit, neighbourNotes } from './neighbours.js';
import { checkReviewer } from './reviewer.js';
import { checkRules } from './rules.js';
import { shellNotes } from './shell.js';

/** What `doctor --json` prints. */
export interface DoctorReport {
  ok: boolean;
  checks: Check[];
  /** Worth knowing, and no failure. */
  notes: string[];
}

type Checker = () => Check | Check[] | Promise<Check | Check[]>;

/** Checks the installation by trying it. */
export function doctor(place: Place = {}): Promise<DoctorReport> {
  return withSetupSession(place, async (session) => {
    const checks = [];
    for (const [name, checker] of Object.entries(checkersFor(session))) {
      checks.push(...(await outcomeOf(session, name, checker)));
    }
    const { submodules } = await listTracked(session).catch(() => ({ submodules: [] }));
    const notes = [
      ...(await shellNotes(place, session)),
      ...(await neighbourNotes(session)),
      ...(await remoteNotes(session)),
      ...(await submoduleNotes(session, submodules)),
    ];
    return { ok: checks.every(({ ok }) => ok), checks, notes };
  });
}

function checkersFor(session: Session): Record<string, Checker> {
  const git: Checker = async () => passed('git', (await supportedGitVersion(session.git.place)).join('.'));
  if (!isInstalled(session.layout)) {
    const fix = `${ownCommand(session)} init`;
    return { git, program: () => failed('program', 'the gate is not installed in this clone', fix) };
  }
  return {
    git,
    node: () => checkNode(session),
    program: () => checkCopy(session),
    state: () => checkState(session),
    config: () =>
      passed('config', configOnDisk(session.repo) ? `${policyFile} is valid` : 'the stored policy applies'),
    ...Object.fromEntries(gitHooks.map((hook) => [hook, () => checkHook(session, hook)])),
    'older git': () => checkOlderGit(session),
    reviewer: async () => checkReviewer(session, (await currentBase(session)).policy.config),
    rules: async () =>
      checkRules(session, configOnDisk(session.repo) ?? (await currentBase(session)).policy.config),
    'signing key': () => checkKey(session),
    agents: () => checkAgents(session),
  };
}

/** One check that throws does not keep the others from being made. */
async function outcomeOf(session: Session, name: string, checker: Checker): Promise<Check[]> {
  try {
    return [await checker()].flat();
  } catch (error) {
    const { message, remedy = `${ownCommand(session)} init` } = toGateError(error);
    return [failed(name, message.replace(/\.$/, ''), remedy)];
  }
}
