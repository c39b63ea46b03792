import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

// Root can write anywhere until it gives up its capabilities.
const unprivileged = process.getuid?.() === 0 ? `${findProgram('setpriv')} --bounding-set=-all` : '';

function whileReadOnly(folder: string, command: string) {
  return `chmod -R a-w ${folder}; trap 'chmod -R u+w ${folder}' EXIT; ${unprivileged} ${command}`;
}

test('doctor blames a read-only state folder, and nothing else', () => {
  const { stdout } = new Project().try(whileReadOnly('.git/review-gate', 'review-gate doctor'));
  expect(stdout.match(/^FAIL.*/gm)).toEqual([expect.stringMatching(/state: .* cannot be written/)]);
});

test('init says what to do when it cannot write the config', () => {
  const project = new Project({ gated: false });
  project.run('git rm -q .review-gate.json; git commit -qm bare');
  expect(project.transcript(whileReadOnly('.', 'review-gate init --agent none'))).toMatchInlineSnapshot(`
    "exit 3
    stderr:
    review-gate: unavailable: <root>/repo/.review-gate.json cannot be written (EACCES).
    Check that the disk has room and that the folder is yours to write, then run \`init\` again."
  `);
});
