import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import type { AgentName } from '../../platform/agents.js';
import { agentNames, callingAgent } from '../../platform/agents.js';
import { findProgram } from '../../platform/programs/find-program.js';
import { agentSetups } from './agents.js';
import { chosenFolder } from './chosen.js';

/** The agents that run this command, are on PATH, have files in the worktree, or were set up before. */
export function detectAgents({ env, repo, layout }: Session): AgentName[] {
  return agentNames.filter((name) => {
    const { program, signs } = agentSetups[name];
    const traces = [path.join(chosenFolder(layout), name), ...signs.map((sign) => path.join(repo.top, sign))];
    return callingAgent(env) === name || traces.some(fs.existsSync) || findProgram(program, repo.top, env);
  });
}
