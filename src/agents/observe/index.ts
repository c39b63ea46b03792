import fs from 'node:fs';
import { type Session, withSession } from '../../check/session.js';
import { currentBase } from '../../check/work.js';
import type { Config } from '../../config/schema.js';
import { findRepository } from '../../git/repository.js';
import { isInstalled, isOff } from '../../state/installation.js';
import { stateLayout } from '../../state/layout.js';
import type { Decision, ObservedEvent } from '../event.js';
import { namedDirectory } from './call-input.js';

/** Briefs a new session, keeps the plan gate, and records the reviews that an agent gets by its own means. */
export async function observe(event: ObservedEvent, env: NodeJS.ProcessEnv): Promise<Decision> {
  const folder = ['input' in event ? namedDirectory(event) : undefined, event.cwd].find(isFolder);
  if (folder === undefined) return undefined;
  const place = { cwd: fs.realpathSync(folder), env };
  // Where git finds no repository, or will not open it, there is nothing to say.
  const repo = await findRepository(place).catch(() => undefined);
  if (!repo?.hasWorktree || !isInstalled(stateLayout(repo.commonDir))) return undefined;
  return withSession(place, async (session) => {
    const decision = await decide(session, event);
    // Records go on while the gate is off, and a subagent's review needs its brief.
    return isOff(session.layout) && event.kind !== 'subagent-start' ? undefined : decision;
  });
}

/** Most events are of no interest, so the code that acts on one is loaded only once the policy names it. */
async function decide(session: Session, event: ObservedEvent): Promise<Decision> {
  const { config } = (await currentBase(session)).policy;
  if (!isOfInterest(event, config)) return undefined;
  const { respond } = await import('./respond.js');
  return respond(session, event, config);
}

function isOfInterest(event: ObservedEvent, { observe, plan }: Config): boolean {
  switch (event.kind) {
    case 'session-start':
      return true;
    case 'skill':
      return plan?.before.some((name) => bareName(name) === bareName(event.name)) === true;
    case 'tool-start':
    case 'tool-end':
      return observe.tools.includes(event.tool);
    default:
      return observe.subagents.includes(event.type);
  }
}

/** A plugin's skill also answers to its name without the plugin's. */
function bareName(skill: string): string {
  return skill
    .trim()
    .toLowerCase()
    .replace(/^.*[:/]/, '');
}

function isFolder(folder: string | undefined): boolean {
  return folder !== undefined && fs.existsSync(folder) && fs.statSync(folder).isDirectory();
}
