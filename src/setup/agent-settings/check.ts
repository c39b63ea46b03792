import { spawn } from 'node:child_process';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Session } from '../../check/session.js';
import { ownCommand } from '../../messages/own-command.js';
import type { AgentName } from '../../platform/agents.js';
import { agentNames } from '../../platform/agents.js';
import { toGateError } from '../../platform/errors.js';
import { inSystemShell } from '../../platform/programs/system.js';
import { listIfPresent } from '../../state/files.js';
import { isOff } from '../../state/installation.js';
import { agentSetups } from './agents.js';
import { chosenFolder } from './chosen.js';
import { geminiHome, needsHomeEntry } from './gemini-home.js';
import { hookCommands, windowsCommands } from './hook-entries.js';
import { findObstacle, type Obstacle } from './obstacles.js';
import { withEntries } from './settings-file.js';

export interface AgentCheck {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

/** For each agent that `init` set up: loads its settings in this worktree, and tries the entry. */
export function checkAgents(session: Session): Promise<AgentCheck[]> {
  const chosen = listIfPresent(chosenFolder(session.layout));
  return Promise.all(
    agentNames
      .filter((name) => chosen.includes(name))
      .map(async (name) => {
        const { title, files } = agentSetups[name];
        const obstacle = await findFault(session, name).catch((error: unknown) => {
          const { message, remedy } = toGateError(error);
          return { detail: message.replace(/\.$/, ''), fix: remedy };
        });
        if (obstacle) return { name: title, ok: false, ...obstacle };
        const state = isOff(session.layout) ? 'is silent while the gate is off' : 'answers';
        return { name: title, ok: true, detail: `the hook in ${files[0]?.path} ${state}` };
      }),
  );
}

async function findFault(session: Session, name: AgentName): Promise<Obstacle | undefined> {
  const fix = `${ownCommand(session)} init --agent ${name}`;
  const isAtHome = name === 'gemini' && (await needsHomeEntry(session));
  const folder = isAtHome ? geminiHome(session.env) : session.repo.top;
  for (const file of agentSetups[name].files) {
    const { before, after } = withEntries(folder, file);
    if (after !== before) return { detail: `${path.join(folder, file.path)} lacks the gate's entries`, fix };
  }
  if (!isOff(session.layout) && !(await answers(session, name))) {
    return { detail: 'the hook gives no answer when it is tried', fix };
  }
  return findObstacle(session, name);
}

/** Tells the entry that a session starts, which every gated worktree answers in any mode. */
async function answers({ repo, env }: Session, name: AgentName): Promise<boolean> {
  const [shell, ...args] = inSystemShell({ sh: hookCommands[name], powershell: windowsCommands[name] });
  const child = spawn(shell, args, {
    cwd: repo.top,
    env: { ...env, CLAUDE_PROJECT_DIR: repo.top, REVIEW_GATE_REVIEWER: undefined },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.on('error', () => {});
  child.stdin.on('error', () => {});
  const event = name === 'cursor' ? 'sessionStart' : 'SessionStart';
  child.stdin.end(JSON.stringify({ hook_event_name: event, source: 'startup', cwd: repo.top }));
  return (await text(child.stdout)).includes('review-gate');
}
