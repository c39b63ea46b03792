import { Project } from '../../support/project.js';
import { clients, setUpClient, tryAsync } from './clients.js';
import type { Step } from './model-server.js';

export type ClientName = keyof typeof clients;

export const clientNames = Object.keys(clients) as ClientName[];

export const briefing = 'review-gate refuses a commit or push here';
export const refusal = 'review-gate: commit refused';

/** A project with an unreviewed edit, and a real client that `init` alone has found and set up. */
export async function setUpGated(name: ClientName, { settings = {}, init = '', config = {} } = {}) {
  const project = new Project({ gated: false, config });
  const model = await setUpClient(project, name, settings);
  project.run(`review-gate init --yes ${init}`);
  project.edit('a.js');

  /** Runs the client through the steps. Returns, for each step, the request that reported its outcome. */
  async function drive(steps: Step[], command = clients[name].agent) {
    const first = model.requests.length;
    model.script(...steps, { text: 'All done.' });
    const { status, stdout, stderr } = await tryAsync(project, command);
    if (status !== 0) throw new Error(`${name} exited ${status}:\n${stdout}${stderr}`);
    return model.requests.slice(first + 1);
  }

  return { project, model, drive, subjects: () => project.run('git log --format=%s').split('\n') };
}

export function times(text: string, part: string) {
  return text.split(part).length - 1;
}
