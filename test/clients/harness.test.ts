import { expect, test } from 'vitest';
import { callingAgent } from '../../src/agents/calling-agent.js';
import { Sandbox } from '../support/sandbox.js';
import { clients, setUpClient, tryAsync } from './support/clients.js';

test.each(Object.keys(clients))('%s runs a scripted command, in a shell that names it', async (name) => {
  const sandbox = new Sandbox();
  sandbox.run('git init -q repo');
  sandbox.cwd = sandbox.path('repo');
  const model = await setUpClient(sandbox, name);
  model.script(
    { shell: 'node -p "JSON.stringify(process.env)" > env.json; expr 4000 + 242' },
    { text: 'All done.' },
  );

  const outcome = await tryAsync(sandbox, clients[name].agent);

  expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining('All done.') });
  expect(model.requests.at(-1)).toContain('4242');
  expect(callingAgent(JSON.parse(sandbox.read('env.json')))).toBe(name);
});
