import fs from 'node:fs';
import path from 'node:path';
import { ifPossible } from '../platform/errors.js';
import { version } from '../platform/version.js';
import { listIfPresent, readStored, toStored, writeAtomic } from '../state/files.js';
import type { StateLayout } from '../state/layout.js';
import { isExecutable } from '../wiring/scripts.js';

/** Where the running program's files are: in the package, or in a clone's own copy. */
export function packageFolders(): { dist: string; launchers: string } {
  const dist = import.meta.dirname;
  const inPackage = path.join(dist, '../hooks');
  return { dist, launchers: fs.existsSync(inPackage) ? inPackage : path.join(dist, '../bin') };
}

/** Copies the program into the state folder, so that hooks need neither node_modules nor npx. */
export function copyProgram(layout: StateLayout): void {
  const copies = copiesOf(layout);
  for (const [copy, source] of copies) install(source, copy);
  for (const folder of [layout.dist, layout.bin]) {
    for (const file of listIfPresent(folder).map((name) => path.join(folder, name))) {
      if (!copies.has(file)) fs.rmSync(file, { recursive: true, force: true });
    }
  }
  writeAtomic(layout.node, `${process.execPath}\n`);
  writeAtomic(versionFile(layout), toStored({ version }));
}

export function removeProgram(layout: StateLayout): void {
  for (const file of [layout.bin, layout.dist, layout.node]) {
    fs.rmSync(file, { recursive: true, force: true });
  }
}

/** Whether the clone's copy is, byte for byte, the program that is running. */
export function isCopyCurrent(layout: StateLayout): boolean {
  return [...copiesOf(layout)].every(([copy, source]) => isCopyOf(source, copy));
}

/** Names the version that last ran `init`. It outlasts `uninstall`, as that version's records do. */
export function versionFile(layout: StateLayout): string {
  return path.join(layout.root, 'version.json');
}

export function installedVersion(layout: StateLayout): string | undefined {
  const isWhole = (value: { version: string }): boolean => typeof value.version === 'string';
  return ifPossible(() => readStored(versionFile(layout), isWhole)?.value?.version);
}

/** Installs one of the scripts in hooks/. */
export function installScript(name: string, copy: string): void {
  install(path.join(packageFolders().launchers, name), copy);
}

/** The source of each file of the copy. */
function copiesOf(layout: StateLayout): Map<string, string> {
  const { dist, launchers } = packageFolders();
  const bundles = fs.readdirSync(dist).filter((name) => name.endsWith('.cjs'));
  return new Map([
    ...bundles.map((name) => [path.join(layout.dist, name), path.join(dist, name)] as const),
    ...fs
      .readdirSync(launchers)
      .map((name) => [path.join(layout.bin, name), path.join(launchers, name)] as const),
  ]);
}

function install(source: string, copy: string): void {
  if (!isCopyOf(source, copy)) writeAtomic(copy, fs.readFileSync(source), { mode: 0o777 });
}

function isCopyOf(source: string, copy: string): boolean {
  return (
    isExecutable(copy) && ifPossible(() => fs.readFileSync(copy).equals(fs.readFileSync(source))) === true
  );
}
