import * as v from 'valibot';
import type { Reading } from './ask-program.js';
import { readJson, type VendorCli } from './vendor-cli.js';

const output = v.object({
  response: v.optional(v.string(), ''),
  error: v.optional(v.object({ message: v.string() })),
});

// Neither the default mode nor plan mode is read-only.
const denyAllTools = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

export const gemini: VendorCli = {
  name: 'gemini',
  vendor: 'Google',
  package: '@google/gemini-cli',

  call: ({ prompt, schema }) => ({
    args: ['--output-format=json', '--skip-trust', '--extensions=none', '--policy=policy.toml'],
    input: `${prompt.replaceAll('@', '\\@')}\n\nAnswer with JSON that follows this schema:\n${JSON.stringify(schema)}\n`,
    files: { 'policy.toml': denyAllTools },
  }),

  read({ stdout }): Reading {
    const result = readJson(output, stdout);
    return result?.error ? { failure: result.error.message } : { text: result?.response ?? '' };
  },
};
