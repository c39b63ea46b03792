import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { packageRoot } from '../support/sandbox.js';

const page = fs.readFileSync(path.join(packageRoot, 'docs/teams.md'), 'utf8');
const blocks = [...page.matchAll(/^```sh\n# (.*)\n([^`]*)\n```/gm)].map(([, who, script]) => ({
  names: who.match(/[A-Z]\w+/g).map((name) => name.toLowerCase()),
  lines: script.split('\n'),
}));

test('docs/teams.md works as written', { timeout: 600_000 }, () => {
  expect(blocks).toHaveLength(page.match(/^```sh/gm).length);
  const project = new Project({ gated: false });
  const { root } = project;
  const origin = `${root}/origin.git`;
  project.env.BOT_KEY_FILE = `${root}/ann/ci-key`;
  for (const name of ['ann', 'ben', 'cy', 'agent', 'ci', 'auditor']) {
    project.run(`cp -R ${root}/home ${root}/${name}
      git clone -q -c user.name=${name} -c user.email=${name}@example.com ${origin} ${root}/${name}/clone`);
  }
  project.run(`for name in ann ben cy; do
    mkdir ${root}/$name/.ssh; ssh-keygen -q -t ed25519 -N '' -f ${root}/$name/.ssh/id_ed25519; done`);

  const printed: string[] = [];
  for (const { names, lines } of blocks) {
    for (const name of names) {
      project.cwd = name === 'server' ? origin : `${root}/${name}/clone`;
      project.env.HOME = `${root}/${name}`;
      for (const line of lines) {
        // Until it is attested, the server keeps a branch off main.
        const branch = /attest origin\/main\.\.origin\/(\S+)/.exec(line)?.[1];
        if (branch) {
          const early = project.try(`git push --no-verify origin origin/${branch}:main`);
          expect(early.stderr, `${name}, before: ${line}`).toContain('pre-receive hook declined');
        }
        const { status, stdout, stderr } = /approve/.test(line) ? project.asPerson(line) : project.try(line);
        expect(status, `${name}: ${line}\n${stdout}${stderr}`).toBe(name === names.at(-1) ? 0 : +!!branch);
        printed.push(stdout);
      }
    }
  }

  expect(project.read('upload.py')).toBe('retries = 3\ntimeout = 30\n');
  const [explanation, summary] = printed.slice(-2);
  expect(explanation).toMatch(/reviewed by scripted-reviewer.*signed by ci@example\.com/);
  expect(summary).toMatch(/Reviews +2\n/);
});
