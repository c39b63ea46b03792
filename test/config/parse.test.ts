import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultConfig, parseConfig } from '../../src/config/parse.js';

const parse = (text: string | Buffer) => parseConfig(Buffer.from(text));

test('the defaults block, and exempt only Markdown', () => {
  expect(defaultConfig()).toMatchInlineSnapshot(`
    {
      "blockOn": "major",
      "checkpoints": "off",
      "context": "repository",
      "exempt": [
        "**/*.md",
      ],
      "generated": [],
      "instructions": [
        "AGENTS.md",
        "REVIEW.md",
        "CLAUDE.md",
      ],
      "ledger": "docs/deferred-work.md",
      "match": "content",
      "maxRounds": 5,
      "mode": "block",
      "observe": {
        "scripts": false,
        "subagents": [],
        "tools": [],
      },
      "passes": 1,
    }
  `);
});

test('comments, trailing commas, CRLF and a byte-order mark read like a clean file', () => {
  expect(parse('\ufeff// ours\r\n{\r\n\t"passes" : 2, /* two */\r\n}\r\n')).toEqual(parse('{"passes":2}'));
});

test.each(
  [
    ['{"blockon": "nit"}', 'has an unknown key: "blockon"'],
    ['{"observe": {"script": true}}', 'has an unknown key: "observe.script"'],
    ['{"__proto__": {"mode": "advise"}}', 'has an unknown key: "__proto__"'],
    ['{"mode": "block", "mode": "advise"}', 'has the key "mode" twice'],
    ['{"mode": "Advise"}', 'has a bad value: "mode" must be one of "block", "advise", not "Advise"'],
    ['{"passes": "2"}', 'has a bad value: "passes" must be a number, not "2"'],
    ['{"passes": 0}', 'has a bad value: "passes" must be 1 or more, not 0'],
    ['{"exempt": "*.md"}', 'has a bad value: "exempt" must be a list, not "*.md"'],
    ['{"observe": []}', 'has a bad value: "observe" must be an object'],
    [
      '{"ledger": "../x.md"}',
      'has a bad value: "ledger" must be a path inside the worktree, with forward slashes, not "../x.md"',
    ],
    ['{"receipts": {}}', 'lacks the key "receipts.signers"'],
    [
      '{"reviewer": "gpt"}',
      'has a bad value: "reviewer" must be "codex", "claude", "gemini", {"use": NAME} or {"command": [PROGRAM, …]}, not "gpt"',
    ],
    [
      '{"reviewer": {"command": "./review"}}',
      'has a bad value: "reviewer.command" must be a list, not "./review"',
    ],
    [
      '{"reviewer": {"command": []}}',
      'has a bad value: "reviewer.command" must be a program and its arguments, not []',
    ],
    ['{"reviewer": {"use": "codex", "modell": "x"}}', 'has an unknown key: "reviewer.modell"'],
    ['{\n"passes": 2\n"mode": "block"}', 'is not valid JSON: comma expected on line 3'],
    ['', 'is not valid JSON: value expected on line 1'],
    ['[]', 'must be an object'],
    ['null', 'must be an object'],
    ['['.repeat(50_000), 'is nested too deeply'],
    [' '.repeat(100_001), 'is over 100000 bytes long'],
    [Buffer.from('\ufeff{}', 'utf16le'), 'is not UTF-8 text (it may have been saved as UTF-16)'],
  ].map(([text, fault]) => ({ text, fault })),
)('a config that $fault', ({ text, fault }) => {
  expect(parse(text).error).toMatchObject({ kind: 'usage', message: `.review-gate.json ${fault}.` });
});

test('any JSON gives a config or a usage error', () => {
  const key = fc.constantFrom(...Object.keys(defaultConfig()), 'reviewer', 'plan', 'format', 'receipts');
  const property = fc.property(fc.dictionary(key, fc.jsonValue(), { maxKeys: 2 }), (value) => {
    const { config, error } = parse(JSON.stringify(value));
    expect(config ? 'usage' : error.kind).toBe('usage');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
