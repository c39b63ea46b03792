import fs from 'node:fs';
import { errorCode, usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { renderTaskFile } from './format.js';
import { currentCircumstances, describeIdentity, type Identity, requireIssue } from './identity.js';
import { parseHeading, proseLines, sectionLines } from './markdown.js';
import { rememberIssue } from './memory.js';
import { type Environment, repositoryName, type TaskRepository } from './repository.js';
import { maxTaskFileKiB, moveTaskFileAside, writeTaskFile } from './storage.js';

export interface TaskRequest {
  /** As typed: `232`, `#232` or `none`. */
  issue: string;
  /** The path of a Markdown plan to take the checklist from. */
  plan?: string | undefined;
  /** By default the plan's title. */
  goal?: string | undefined;
}

export interface StartedTask {
  identity: Identity;
  /** The length of the new checklist. With 0, no file was written. */
  items: number;
  /** Where the previous task file is now, from the top level. */
  movedTo?: string | undefined;
}

/** The first layer: new work starts without the old file, whatever that holds. */
export async function startIn(
  repository: TaskRepository,
  environment: Environment,
  request: TaskRequest,
): Promise<StartedTask> {
  const now = await currentCircumstances(repository, environment);
  const identity = { issue: requireIssue(request.issue, 'The issue'), branch: now.branch };
  const plan: Plan = request.plan === undefined ? { checklist: [] } : readPlan(request.plan);
  const text = renderTaskFile({
    ...identity,
    goal: request.goal || plan.title || describeIdentity(identity),
    checklist: plan.checklist,
    repository: repositoryName(repository),
    generated: new Date(),
  });
  if (Buffer.byteLength(text) > maxTaskFileKiB * 1024) {
    throw usageError(`The checklist is over ${maxTaskFileKiB} KiB.`, 'Shorten its lines in the plan.');
  }

  // The issue goes first: after a crash here, the other layers see that the old file is stale.
  rememberIssue(repository, identity.issue, now);
  const movedTo = moveTaskFileAside(repository);
  if (plan.checklist.length > 0) writeTaskFile(repository, text);
  return { identity, items: plan.checklist.length, movedTo };
}

interface Plan {
  title?: string | undefined;
  checklist: string[];
}

const maxPlanBytes = 4 * 1024 * 1024;
const maxItems = 20;
const checkbox = /^\s*(?:[-*+]|\d+[.)])\s+\[[ xX]\]\s+\S/;

/** The checklist is the plan's `Task Checklist` section, else the checkboxes of the whole plan. */
export function readPlan(file: string): Plan {
  const lines = proseLines(readText(file));
  const inSection = checkboxes(sectionLines(lines, 'Task Checklist'));
  return {
    title: lines.map(parseHeading).find((heading) => heading?.level === 1)?.title,
    checklist: inSection.length > 0 ? inSection : checkboxes(lines),
  };
}

function checkboxes(lines: string[]): string[] {
  return lines
    .filter((line) => checkbox.test(line))
    .slice(0, maxItems)
    .map((line) => line.trimEnd());
}

function readText(file: string): string {
  const refusal = (cause: string): Error =>
    usageError(
      `The plan ${printable(file)} ${cause}.`,
      'Name a Markdown file of up to 4 MiB, saved as UTF-8.',
    );
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw refusal('is not a regular file');
    if (stats.size > maxPlanBytes) throw refusal('is too large');
    const text = new TextDecoder().decode(fs.readFileSync(file));
    if (text.includes('\0')) throw refusal('is not UTF-8 text');
    return text;
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    throw refusal(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
  }
}
