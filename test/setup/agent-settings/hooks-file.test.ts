import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { codexServer, parseToml } from '../../../src/setup/agent-settings/codex-server.js';
import { hooksFile } from '../../../src/setup/agent-settings/hooks-file.js';

const hook = { command: 'review-gate/bin/agent' };
const entry = { matcher: 'Bash', hooks: [hook] };
const file = hooksFile('settings.json', { Pre: [entry] });

describe('a file of hooks', () => {
  test('gets our entry last, among comments that stay where they are', () => {
    const text = `{
	// Mine.
	"hooks": {
		"Pre": [
			{ "hooks": [{ "command": "lint" }] } // Keep.
		]
	}
}
`;
    expect(file.add(text)).toBe(`{
	// Mine.
	"hooks": {
		"Pre": [
			{ "hooks": [{ "command": "lint" }] }, // Keep.
			{
				"matcher": "Bash",
				"hooks": [
					{
						"command": "review-gate/bin/agent"
					}
				]
			}
		]
	}
}
`);
  });

  test.each([
    ['one line', '{"model":"x"}'],
    ['a last comment', '{\n  "model": "x" // why, exactly\n}\n'],
    ['only a comment', '{\n  // nothing yet\n}\n'],
    ['trailing commas', '{\n  "hooks": {\n    "Pre": [\n      {"command": "a"},\n    ],\n  },\n}\n'],
    ['CRLF and a byte-order mark', '\xef\xbb\xbf{\r\n    "model": "x"\r\n}\r\n'],
    ['bytes that are not UTF-8', '{\n  "name": "caf\xe9"\n}\n'],
    ['a comment in an empty list', '{\n  "hooks": {\n    "Pre": [\n      // later\n    ]\n  }\n}\n'],
  ])('with %s comes back byte for byte', (_, text) => {
    const added = file.add(text);
    expect(parse(added.replace('\xef\xbb\xbf', '')).hooks.Pre.at(-1)).toEqual(entry);
    expect(/[^\r]\n/.test(added) && text.includes('\r')).toBe(false);
    expect(file.add(added)).toBe(added);
    expect(file.remove(added)).toBe(text);
  });

  test('that holds nothing else is given up', () => {
    const versioned = hooksFile('hooks.json', { Pre: [hook] }, { version: 1 });
    expect(JSON.parse(versioned.add(''))).toEqual({ version: 1, hooks: { Pre: [hook] } });
    expect(versioned.remove(versioned.add(''))).toBe('');
    expect(file.remove(file.add(' \n'))).toBe('');
  });

  test('keeps a current entry in its place, in any order of keys', () => {
    const text = JSON.stringify({ hooks: { Pre: [{ hooks: [hook], matcher: 'Bash' }, { hooks: [] }] } });
    expect(file.add(text)).toBe(text);
  });

  test("loses an outdated entry, and keeps the user's hook that shared its group", () => {
    const mine = { command: 'lint' };
    const text = JSON.stringify({ hooks: { Old: [{ hooks: [hook] }], Pre: [{ hooks: [hook, mine] }] } });
    expect(JSON.parse(file.add(text))).toEqual({ hooks: { Pre: [{ hooks: [mine] }, entry] } });
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', 'is not valid JSON on line 3'],
    ['[]', 'must hold an object'],
    ['{"hooks": []}', 'has a "hooks" that is not an object'],
    ['{"hooks": {"Pre": {}}}', 'has a "hooks.Pre" that is not a list'],
    ['\xff\xfe{\0}\0', 'is not UTF-8 text (it may have been saved as UTF-16)'],
    ['['.repeat(100_000), 'is nested too deeply'],
  ])('that is broken is named, with the cause (%#)', (text, fault) => {
    expect(() => file.add(text, 'settings.json')).toThrow(`settings.json ${fault}.`);
  });

  test('keeps every other value and comment, however it is laid out', () => {
    const filler = fc.constantFrom('', ' ', '\n', ' /* note, ] */ ', ' // note, }\n');
    const list = fc.array(fc.jsonValue({ maxDepth: 2 }), { minLength: 1, maxLength: 3 });
    const settings = fc.record(
      {
        other: fc.jsonValue({ maxDepth: 2 }),
        hooks: fc.record({ Pre: list, Post: list }, { requiredKeys: ['Post'] }),
        last: fc.nat(),
      },
      { requiredKeys: ['other'] },
    );
    const property = fc.property(settings, fc.infiniteStream(filler), (value, fillers) => {
      const text = JSON.stringify(value, null, 1).replace(/\n */g, () => fillers.next().value);
      const added = file.add(text);
      const removed = file.remove(added);
      expect(parse(added).hooks.Pre.at(-1)).toEqual(entry);
      expect(parse(removed)).toEqual(parse(text));
      expect(removed.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("Codex's config", () => {
  test.each(['', 'model = "x" # mine', 'model = "x"\n', '\xef\xbb\xbf[mcp_servers.a]\r\ncommand = "a"\r\n'])(
    'gets the server once, and comes back byte for byte: %j',
    (text) => {
      const added = codexServer.add(text);
      expect(parseToml(added, '').mcp_servers['review-gate']).toMatchObject({
        command: 'git',
        tool_timeout_sec: 3600,
      });
      expect(codexServer.add(added)).toBe(added);
      expect(codexServer.remove(added)).toBe(text);
    },
  );

  test('keeps what was written after our lines', () => {
    expect(codexServer.remove(`${codexServer.add('a = 1')}[b]\n`)).toBe('a = 1\n[b]\n');
  });

  test("leaves the user's own server of that name", () => {
    const text = '[mcp_servers.review-gate]\ncommand = "mine"\n';
    expect([codexServer.add(text), codexServer.remove(text)]).toEqual([text, text]);
  });

  test.each([
    ['a = 1\nb =\n', 'is not valid TOML on line 2'],
    ['mcp_servers = {}\n', 'has "mcp_servers" as an inline table, to which no server can be added'],
  ])('that cannot take it says why: %j', (text, fault) => {
    expect(() => codexServer.add(text, '.codex/config.toml')).toThrow(`.codex/config.toml ${fault}.`);
  });
});
