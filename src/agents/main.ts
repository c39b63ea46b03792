import fs from 'node:fs';
import { agentNames } from '../platform/agents.js';
import { exitCodes, usageError } from '../platform/errors.js';
import { spellOut } from '../platform/printable.js';
import { exitAtOnce, runMain, writeResult } from '../platform/process.js';
import { answer } from './hosts/answer.js';

// What hooks/agent starts. Any exit but 0 makes the launcher answer in our place.
const [name, ...flags] = process.argv.slice(2);

runMain(async () => {
  const agent = agentNames.find((known) => known === name);
  if (!agent) throw usageError(`There is no agent named "${name}".`);
  const reply = await answer(new TextDecoder().decode(fs.readFileSync(0)), {
    agent,
    isPlugin: flags.includes('plugin'),
    isGuarded: flags.includes('guarded'),
    env: process.env,
    deadline: 25,
  });
  if (reply) writeResult(`${asciiJson(reply)}\n`);
  // Work that missed the deadline would keep the process alive.
  return exitAtOnce(exitCodes.done);
});

/** PowerShell 5.1 passes a reply on in the console's code page, which only ASCII is sure to survive. */
function asciiJson(value: object): string {
  return JSON.stringify(value).replace(/[\x7f-\uffff]/g, spellOut);
}
