import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { definitionsIn } from '../../../src/review/diffs/definitions.js';
import { widen } from '../../../src/review/diffs/widen.js';

const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'widen-'));
const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd }, encoding: 'utf8' } as const;
afterAll(() => fs.rmSync(cwd, { recursive: true }));

function widened(before: string, text: string, budget: number) {
  fs.writeFileSync(path.join(cwd, 'old'), before);
  fs.writeFileSync(path.join(cwd, 'new'), text);
  const { stdout } = spawnSync('git', ['diff', '--no-index', 'old', 'new'], options);
  const hunks = stdout.slice(stdout.indexOf('\n@@ ') + 1);
  return widen([{ hunks, text }], budget).join();
}

const outside = 'outside()\n'.repeat(40);
const steps = '        step()\n'.repeat(6);
const around = (head: string, line: string, tail: string) =>
  `${outside}${head}\n${steps}        ${line}\n${steps}${tail}\n\n${outside}`;

test.each([
  ['function send(a) {\n    if (a) {', '    }\n}'],
  ['    async send(a: string): Promise<void> {', '    }'],
  ['const send = async (a) => {', '};'],
  ['    def send(\n        self,\n    ) -> None:', '        return last'],
  ['func (c *Client) send(a int) error {', '}'],
  ['static int send(char *a)\n{', '}'],
  ['    def send', '    end'],
])('a hunk is widened to its function, and no further: %s', (head, tail) => {
  const diff = widened(around(head, 'old()', tail), around(head, 'now()', tail), 1000);
  expect(diff.replace(/^@@.*\n|^-.*\n|^./gm, '')).toBe(`${head}\n${steps}        now()\n${steps}${tail}\n`);
});

test('a function that is over the budget is only named', () => {
  const [before = '', after = ''] = ['old()', 'now()'].map((line) => around('    def send(self):', line, ''));
  expect(widened(before, after, 20)).toMatch(/^@@ -45,7 \+45,7 @@ def send\(self\):\n(.*\n){8}$/);
});

test('whatever the budget, git can apply the diff, and gets the new file', () => {
  const line = fc.constantFrom('def f():', '  a', '  b', '    c', '', '}', '@@ -1 +1 @@', '\\ d', '  e\r');
  const edit = fc.tuple(fc.nat(90), fc.nat(3), fc.array(line, { maxLength: 3 }));
  const file = fc.array(line, { maxLength: 90, size: 'max' });
  fc.assert(
    fc.property(file, fc.array(edit, { maxLength: 4 }), fc.nat(300), (lines, edits, budget) => {
      const edited = edits.reduce((all, [at, lost, added]) => all.toSpliced(at, lost, ...added), lines);
      const [before = '', after = ''] = [lines, edited].map((all) => all.map((one) => `${one}\n`).join(''));
      fc.pre(before !== after);
      const input = `--- a/old\n+++ b/old\n${widened(before, after, budget)}`;
      execFileSync('git', ['apply', '--whitespace=nowarn'], { ...options, input });
      expect(fs.readFileSync(path.join(cwd, 'old'), 'utf8')).toBe(after);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('definitions are told from the lines that use them', () => {
  const definitions = ['class A:', '    def b(self):', 'LIMIT = 3', 'func c() {', 'export const d = 1;'];
  const others = ['    total = 1', '  if (a) {', 'call(a);', '// a function that', '  run(', ''];
  expect(definitionsIn([...others, ...definitions])).toEqual(definitions);
});
