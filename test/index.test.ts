import { expect, test } from 'vitest';
import { Project } from './support/project.js';
import { packageRoot } from './support/sandbox.js';

test('the built library installs the gate, reviews, and fails with a kind', () => {
  const project = new Project({ gated: false });
  project.edit();
  project.write(
    '../consumer.mjs',
    `import { GateError, init, review, status } from '${packageRoot}/dist/index.js';
    await init({ agents: ['claude'] });
    const states = [await status(), await review(), await status({ scope: { kind: 'staged' } })].map(({ state }) => state);
    const error = await status({ cwd: '/nowhere' }).catch((error) => error);
    console.log(states.join(), error instanceof GateError, error.kind, error.message);`,
  );
  expect(project.run('node ../consumer.mjs')).toBe(
    'unreviewed,satisfied,satisfied true usage There is no folder /nowhere.',
  );
  project.allows('git commit -am reviewed');
  project.refuses('echo x >> a.js; git commit -am unreviewed');
});
