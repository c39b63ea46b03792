import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { appendEntry } from '../../../src/commands/ledger-library.js';
import { defaultLockFolder, hasEnded, processSpace, withLock } from '../../../src/ledger/write/lock.js';
import { sample, scratchLedger } from '../scratch.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const endedPid = () => spawnSync('true').pid;

/** A ledger on which another writer has a claim. */
async function claimed({ pid = process.pid, secondsOld = 0, host = os.hostname() } = {}) {
  const ledger = scratchLedger('');
  const folder = ledger.options.lockFolder;
  const hostname = vi.spyOn(os, 'hostname').mockReturnValue(host);
  const [own] = await withLock(ledger.file, folder, () => fs.readdirSync(folder));
  hostname.mockRestore();
  const claim = path.join(folder, own.replace(`.${process.pid}.`, `.${pid}.`));
  const time = Date.now() / 1000 - secondsOld;
  fs.writeFileSync(claim, '');
  fs.utimesSync(claim, time, time);
  return { ...ledger, claim };
}

test.each([
  ['is alive', () => ({ secondsOld: 10 })],
  ['is on another host, where its id says nothing', () => ({ pid: endedPid(), host: 'elsewhere' })],
])('a writer waits for one that %s', async (_, holder) => {
  const { root, file, options, claim, text } = await claimed(holder());
  fs.symlinkSync(file, path.join(root, 'alias'));
  // The first attempt is made before the call returns.
  const waiting = appendEntry(path.join(root, 'alias'), sample, options);
  expect([text(), fs.readdirSync(options.lockFolder)]).toEqual(['', [path.basename(claim)]]);
  fs.rmSync(claim);
  expect(await waiting).toEqual({ id: 'DW-1', added: true });
});

test.each([
  ['has ended', () => ({ pid: endedPid() })],
  ['has outstayed its lease', () => ({ secondsOld: 21 })],
  ['is dated in the future', () => ({ secondsOld: -60 })],
])('the lock of a writer that %s is taken at the first attempt', async (_, holder) => {
  const { file, options } = await claimed(holder());
  const work = vi.fn();
  const locked = withLock(file, options.lockFolder, work);
  expect(work).toHaveBeenCalledOnce();
  await locked;
  expect(fs.readdirSync(options.lockFolder)).toEqual([]);
});

test('an abandoned claim does not let a writer past a live one', async () => {
  const { file, options, claim } = await claimed();
  fs.writeFileSync(claim.replace(`.${process.pid}.`, `.${endedPid()}.`), '');
  const work = vi.fn();
  const locked = withLock(file, options.lockFolder, work);
  expect(work).not.toHaveBeenCalled();
  fs.rmSync(claim);
  await locked;
});

test("neither another ledger's claim nor one that has just gone holds a writer up", async () => {
  const { file, options, claim } = await claimed();
  const work = vi.fn();
  const other = withLock(`${file}2`, options.lockFolder, work);
  fs.rmSync(claim);
  vi.spyOn(fs, 'readdirSync').mockReturnValueOnce([path.basename(claim)]);
  const same = withLock(file, options.lockFolder, work);
  expect(work).toHaveBeenCalledTimes(2);
  await Promise.all([other, same]);
});

test.runIf(process.platform === 'linux')('a killed process has ended before it is collected', async () => {
  const child = spawn('sleep', ['60']);
  expect(hasEnded(child.pid)).toBe(false);
  child.kill('SIGKILL');
  // Node collects its children only between turns of the event loop.
  for (let tries = 0; tries < 100 && !hasEnded(child.pid); tries++) spawnSync('sleep', ['0.05']);
  expect(hasEnded(child.pid)).toBe(true);
  await once(child, 'exit');
});

test("another user's process is alive, as is one on a system without /proc", () => {
  const fail = (code) => () => {
    throw Object.assign(new Error(code), { code });
  };
  vi.spyOn(process, 'kill').mockImplementationOnce(fail('EPERM'));
  expect(hasEnded(process.pid)).toBe(false);
  vi.spyOn(fs, 'readFileSync').mockImplementationOnce(fail('ENOENT'));
  expect(hasEnded(process.pid)).toBe(false);
});

test('the default folder ignores TMPDIR, except on a system without user ids', () => {
  vi.stubEnv('TMPDIR', '/elsewhere');
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(501);
  expect(defaultLockFolder()).toBe('/tmp/review-gate-locks-501');
  getuid.mockReturnValue(undefined);
  expect(defaultLockFolder()).toBe(path.join(os.tmpdir(), 'review-gate-locks'));
});

test('two writers may clear the same abandoned claim', async () => {
  const { file, options, claim } = await claimed();
  vi.spyOn(process, 'kill').mockImplementationOnce(() => {
    fs.rmSync(claim);
    throw Object.assign(new Error('ended'), { code: 'ESRCH' });
  });
  expect(await withLock(file, options.lockFolder, () => 'held')).toBe('held');
});

test.runIf(process.platform === 'linux')('process ids are compared only within one PID namespace', () => {
  const [namespace] = fs.readlinkSync('/proc/self/ns/pid').match(/\d+/);
  expect(processSpace()).toBe(`${os.hostname()} ${namespace}`);
});

test('on a system without /proc, the host alone tells process ids apart', () => {
  const missing = scratchLedger().file;
  const { statSync } = fs;
  vi.spyOn(fs, 'statSync').mockImplementationOnce((_, options) => statSync(missing, options));
  expect(processSpace()).toBe(`${os.hostname()} undefined`);
});
