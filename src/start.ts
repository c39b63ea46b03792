#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { exitCodes, ifPossible } from './platform/errors.js';
import { largeWork } from './platform/large-work.js';
import { writeAtomic } from './state/files.js';

// The start of each program: `NAME.cjs` is this file, and it loads `NAME-main.cjs`.

// A bundle that is cut short may run nothing at all, and that is not a pass.
process.exitCode = exitCodes.unavailable;

const loaded = new Map<string, unknown>();
const cacheSavers: ((occasion: string) => void)[] = [];
// At the end, when they hold the functions that ran too.
process.once('exit', saveCaches);
largeWork.subscribe(keepHeapSmall);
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
    const list = Buffer.from(`${[...occasions, occasion].join(' ')}\n`);
    writeAtomic(`${file}.cache`, Buffer.concat([source, list, script.createCachedData()]), { mode: 0o666 });
  });
  return script;
}

/** A cache is the source, of which V8 compares only the length, a line of occasions, and the code. */
function readCache(file: string, source: Buffer): { occasions: string[]; code: Buffer } | undefined {
  const cache = ifPossible(() => fs.readFileSync(file));
  if (!cache?.subarray(0, source.length).equals(source)) return undefined;
  const end = cache.indexOf('\n', source.length);
  return {
    occasions: cache.toString('latin1', source.length, end).split(' '),
    code: cache.subarray(end + 1),
  };
}

/** V8 compiles a function when it first runs, so each new command and outcome has some to add. */
function saveCaches(outcome: number | 'large'): void {
  if (outcome === exitCodes.usage) return;
  const command = /^[a-z-]*/.exec(process.argv[2] ?? '')?.[0];
  for (const save of cacheSavers) ifPossible(() => save(`${command}:${outcome}`));
}

/** On a large change, V8 would let its heap grow to twice what is needed. */
function keepHeapSmall(): void {
  largeWork.unsubscribe(keepHeapSmall);
  // A cache is only good under the flags that it was made with.
  process.off('exit', saveCaches);
  saveCaches('large');
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString(
    '--semi-space-growth-factor=1 --heap-growing-percent=25',
  );
}
