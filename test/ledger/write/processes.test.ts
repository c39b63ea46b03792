import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { execaNode } from 'execa';
import { expect, test } from 'vitest';
import { appendEntry, readLedger } from '../../../src/commands/ledger-library.js';
import { sample, sampleText, scratchLedger } from '../scratch.js';

/** Builds a program that runs `body` with the library, and returns a function that starts it. */
function writer({ root, file, options }, body: string) {
  const outfile = path.join(root, 'writer.mjs');
  const contents = `
    import fs from 'node:fs';
    import { appendEntry, markDone } from '../../../src/ledger/operations.js';
    const [file, options, sample] = ${JSON.stringify([file, options, sample])};
    const argument = process.argv[2];
    ${body}`;
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  return (argument) => execaNode(outfile, [String(argument)], { reject: false });
}

test('concurrent writers lose nothing and share no id', async () => {
  const ledger = scratchLedger();
  const start = writer(
    ledger,
    `for (let index = 0; index < 15; index++) {
      const { id } = await appendEntry(file, { ...sample, origin: argument + index }, options);
      await markDone(file, { ids: [id], note: '' }, options);
      console.log(id, argument + index, 'done');
    }`,
  );
  const reported = (await Promise.all([...'abcdef'].map(start))).flatMap(({ stdout }) => stdout.split('\n'));
  const { entries } = readLedger(ledger.file);
  expect(entries.map(({ id }) => id)).toEqual(Array.from({ length: 90 }, (_, index) => `DW-${index + 1}`));
  expect(entries.map(({ id, origin, status }) => `${id} ${origin} ${status}`).sort()).toEqual(
    reported.sort(),
  );
});

test('a kill after any file operation leaves the old text or the new, and the next writer carries on', async () => {
  const ledger = scratchLedger('');
  const start = writer(
    ledger,
    `let calls = 0;
    for (const name of ['mkdir', 'open', 'fchmod', 'writeFile', 'fsync', 'close', 'rename', 'rm']) {
      const real = fs[name + 'Sync'];
      fs[name + 'Sync'] = (...args) => {
        const result = real(...args);
        if (++calls === Number(argument)) process.kill(process.pid, 'SIGKILL');
        return result;
      };
    }
    await appendEntry(file, sample, options);`,
  );
  const texts = new Set();
  for (let step = 1; ; step++) {
    fs.writeFileSync(ledger.file, 'old\n');
    if ((await start(step)).signal !== 'SIGKILL') break;
    texts.add(ledger.text());
    await appendEntry(ledger.file, sample, ledger.options);
    expect([fs.readdirSync(ledger.folder), fs.readdirSync(ledger.options.lockFolder)]).toEqual([
      ['deferred-work.md'],
      [],
    ]);
  }
  expect([...texts]).toEqual(['old\n', `old\n\n${sampleText()}`]);
});
