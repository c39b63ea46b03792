import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requireConfig } from '../../src/config/parse.js';
import { readKit } from '../../src/setup/kit.js';
import { starterConfig } from '../../src/setup/starter-config.js';
import { Project } from '../support/project.js';
import { Sandbox } from '../support/sandbox.js';

function configFor(knobs: Record<string, string | Buffer>, sandbox = new Sandbox()) {
  for (const [ending, text] of Object.entries(knobs)) sandbox.write(`.context/codex-gate.${ending}`, text);
  return requireConfig(Buffer.from(starterConfig(readKit(sandbox.root)?.settings ?? {})));
}

test('init carries the settings over and says what it did', () => {
  const project = new Project({ gated: false });
  project.run(`git rm -q .review-gate.json; mkdir .context; touch .context/codex-gate.{on,off}
    echo 2 > .context/codex-gate.floor; echo execTool=mcp__codex__codex > .context/codex-gate.tools
    git add -A; git commit -qm kit`);
  expect(project.transcript('review-gate init --agent none')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    Wrote .review-gate.json. Commit it to share the policy.
    Carried over dev-workflow-kit's gate, whose files are left as they were:
      passes: 2, from .context/codex-gate.floor
      checkpoints: WIP commits go in unreviewed, and stop the push
      observe: mcp__codex__review, mcp__codex__codex
      mode: advise, so nothing is refused, because of .context/codex-gate.off
    Reviewer: you, with \`review-gate approve\`; no reviewer's CLI is installed, so diffs go nowhere.
    The gate is live, and only advises: "mode" is "advise"."
  `);
  expect(project.read('.review-gate.json')).toMatchInlineSnapshot(`
    "{
      // Who reviews: "codex", "claude", "gemini" or {"command": [...]}. By default, one that is installed.
      // "reviewer": "codex",

      // "diff" keeps the reviewer to its prompt. By default it can read tracked files, but not secrets.
      // "context": "diff",

      // The least severity that stops a commit: "blocker", "major", "minor" or "nit".
      // "blockOn": "major",

      // "wip" lets a commit whose subject starts with WIP go in unreviewed. It then stops the push.
      "checkpoints": "wip",

      // A formatter to run before each review, if a hook reformats what is committed.
      // "format": ["npx","prettier","--write","--ignore-unknown"],

      // Reviews that each change needs. One with no findings is always enough.
      "passes": 2,

      // Reviews by an agent's own tools that count.
      "observe": {"tools":["mcp__codex__review","mcp__codex__codex"]},

      // "advise" prints the same messages and refuses nothing. Remove it to switch the gate on.
      "mode": "advise",
    }
    "
  `);
});

test('a config that is there is not changed', () => {
  const project = new Project({ gated: false });
  project.write('.context/codex-gate.on', '');
  expect(project.run('review-gate init --agent none')).toContain('were not carried over');
  expect(project.run('git diff')).toBe('');
});

test('the marker alone gives its defaults', () => {
  expect(configFor({ on: '' })).toMatchObject({
    passes: 3,
    checkpoints: 'wip',
    mode: 'block',
    observe: { tools: ['mcp__codex__review'] },
  });
});

test('files as Windows saves them read like clean ones', () => {
  const tools = '\ufeff# ours\r\n\r\n ReviewTool = "mcp__codex__a" \r\nexecTool=mcp__codex__b';
  expect(configFor({ floor: '\ufeff 5 \r\n', tools })).toMatchObject({
    passes: 5,
    observe: { tools: ['mcp__codex__review', 'mcp__codex__a', 'mcp__codex__b'] },
  });
});

test.each([
  [{ floor: '0' }, 'codex-gate.floor does not hold a whole number'],
  [{ floor: Buffer.from('3', 'utf16le') }, 'codex-gate.floor is not UTF-8 text'],
  [{ tools: '\nreviewTool=Bash' }, 'on line 2'],
  [{ tools: '#'.repeat(20_000) }, 'is over 10000 bytes long'],
])('a file that cannot be read is named (%#)', (knobs, message) => {
  expect(() => configFor(knobs)).toThrow(message);
});

test('any text gives a valid config, or an error that names the file', () => {
  const sandbox = new Sandbox();
  const piece = fc.oneof(
    fc.constantFrom('reviewTool=', 'mcp__codex__x', '\n', '"', '7'),
    fc.string({ maxLength: 2 }),
  );
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  const property = fc.property(fc.constantFrom('floor', 'tools'), text, (ending, content) => {
    try {
      return configFor({ floor: '', tools: '', [ending]: content }, sandbox).passes > 0;
    } catch (error) {
      return (error as Error).message.startsWith(`.context/codex-gate.${ending} `);
    }
  });
  expect(fc.check(property, { seed: 1, numRuns: 300 }).counterexample).toBeNull();
});
