import { expect, test } from 'vitest';
import { shellWord } from '../../src/platform/words.js';
import { Project } from '../support/project.js';
import { packageRoot } from '../support/sandbox.js';
import { setUpClient, tryAsync } from './support/clients.js';

const root = shellWord(packageRoot);
const done = { text: 'Done.' };

test.each(['plugin', '.claude-plugin/marketplace.json'])('%s passes strict validation', async (target) => {
  const project = new Project({ gated: false });
  await setUpClient(project, 'claude');
  expect(await tryAsync(project, `claude plugin validate --strict ${root}/${target}`)).toMatchObject({
    status: 0,
  });
});

test('installed from its marketplace, it has a change reviewed by its subagent', async () => {
  const project = new Project({ config: { observe: { subagents: ['review-gate:reviewer'] } } });
  const model = await setUpClient(project, 'claude');
  const install = `claude plugin marketplace add ${root} && claude plugin install review-gate@review-gate`;
  expect(await tryAsync(project, install)).toMatchObject({ status: 0 });
  // Too long for a hook to pass on, so that the subagent has to read its brief.
  project.run("seq -f 'line %g of a long change' 1 600 >> a.js");

  const input = {
    subagent_type: 'review-gate:reviewer',
    description: 'Review',
    prompt: 'Go.',
    run_in_background: false,
  };
  const parent = [
    { tool: 'Skill', input: { skill: 'review-gate:review' } },
    { tool: 'Agent', input },
    { shell: 'git commit -qam reviewed' },
  ];
  model.script((body) => {
    if (!body.includes('You review changes that someone else wrote')) return parent.shift() ?? done;
    if (body.includes('+line 600 of a long change')) return { text: '{"findings":[]}' };
    if (body.includes('tool_result')) return { text: 'NOT REVIEWED' };
    return { tool: 'Read', input: { file_path: /\/[\w/.-]*brief-\w+\.txt/.exec(body)?.[0] } };
  });
  await tryAsync(project, 'claude -p go --allowedTools Bash Skill Agent');

  expect(model.requests[1]).toContain('Get this work through review-gate');
  expect(project.run('git log -1 --format=%s')).toBe('reviewed');
});

test.each([
  ['says nothing where init has not run', 'true', 0],
  ['speaks once beside the hooks that init installs', 'review-gate init --yes --agent claude', 1],
])('it %s', async (_, setUp, notes) => {
  const project = new Project({ gated: false });
  const model = await setUpClient(project, 'claude');
  project.run(setUp);
  await tryAsync(project, `claude -p go --plugin-dir ${root}/plugin`);
  expect(model.requests[0].split('When the work is ready').length - 1).toBe(notes);
});
