#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { exitCodes } from './errors.js';
import { ifPossible, publish } from './state/files.js';

// The start of each program: `NAME.cjs` is this file, and it loads `NAME-main.cjs`.

// A bundle that is cut short may run nothing at all, and that is not a pass.
process.exitCode = exitCodes.unavailable;

const loaded = new Map<string, unknown>();
const unsavedCaches: (() => void)[] = [];
// At the end, when they hold the functions that ran too.
process.once('exit', saveCaches);
setTimeout(keepHeapSmall, 150).unref();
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
  const cacheFile = `${file}.cache`;
  const cache = ifPossible(() => fs.readFileSync(cacheFile));
  // V8 compares only the length of the source, so the cache begins with all of it.
  const cachedData = cache?.subarray(0, source.length).equals(source)
    ? cache.subarray(source.length)
    : undefined;
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename: file,
    cachedData,
  });
  if (!cachedData || script.cachedDataRejected) {
    unsavedCaches.push(() => publish(cacheFile, Buffer.concat([source, script.createCachedData()])));
  }
  return script;
}

function saveCaches(): void {
  for (const save of unsavedCaches.splice(0)) ifPossible(save);
}

/** A long run is a large change, on which V8 would let its heap grow to twice what is needed. */
function keepHeapSmall(): void {
  // A cache is only good under the flags that it was made with.
  process.off('exit', saveCaches);
  saveCaches();
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString(
    '--semi-space-growth-factor=1 --heap-growing-percent=25',
  );
}
