#!/usr/bin/env node
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { exitCodes, ifPossible } from './platform/errors.js';
import { writeAtomic } from './state/files.js';

// The start of each program: `NAME.cjs` is this file, and it loads `NAME-main.cjs`.

// A bundle that is cut short may run nothing at all, and that is not a pass.
process.exitCode = exitCodes.unavailable;

const checksumLength = 20;
const loaded = new Map<string, unknown>();
const cacheSavers: ((occasion: string) => void)[] = [];
// At the end, when they hold the functions that ran too.
process.once('exit', saveCaches);
load(`./${path.basename(__filename, '.cjs')}-main.cjs`);

/** `require`, with a cache of V8's compiled code for our own bundles. Compiling is a third of a hook's own time. */
function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) {
    const module = { exports: {} };
    const file = path.join(__dirname, name);
    compile(file).runInThisContext()(module.exports, load, module, file, __dirname);
    loaded.set(name, module.exports);
  }
  return loaded.get(name);
}

function compile(file: string): Script {
  const source = fs.readFileSync(file);
  const cache = readCache(`${file}.cache`, source);
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename: file,
    cachedData: cache?.code,
  });
  const occasions = cache && !script.cachedDataRejected ? cache.occasions : [];
  cacheSavers.push((occasion) => {
    if (occasions.includes(occasion)) return;
    const body = Buffer.concat([
      Buffer.from(`${[...occasions, occasion].join(' ')}\n`),
      script.createCachedData(),
    ]);
    writeAtomic(`${file}.cache`, Buffer.concat([checksum(source, body), body]), { mode: 0o666 });
  });
  return script;
}

/** A cache is a checksum, a line of occasions, and the code. */
function readCache(file: string, source: Buffer): { occasions: string[]; code: Buffer } | undefined {
  const cache = ifPossible(() => fs.readFileSync(file));
  const body = cache?.subarray(checksumLength);
  if (!body || !cache?.subarray(0, checksumLength).equals(checksum(source, body))) return undefined;
  const end = body.indexOf('\n');
  return { occasions: body.toString('latin1', 0, end).split(' '), code: body.subarray(end + 1) };
}

/** V8 compares only the length of the source, and crashes on code that is damaged or from another system, such as WSL. */
function checksum(source: Buffer, body: Buffer): Buffer {
  const runtime = `${process.version} ${process.platform} ${process.arch}`;
  return createHash('sha1').update(runtime).update(source).update(body).digest();
}

/** V8 compiles a function when it first runs, so each new command and outcome has some to add. */
function saveCaches(outcome: number): void {
  if (outcome === exitCodes.usage) return;
  const command = /^[a-z-]*/.exec(process.argv[2] ?? '')?.[0];
  for (const save of cacheSavers) ifPossible(() => save(`${command}:${outcome}`));
}
