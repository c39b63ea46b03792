import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { findProgram } from '../../review/reviewers/find-program.js';
import { callingAgent } from '../calling-agent.js';
import { type AgentName, agentNames } from '../event.js';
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
