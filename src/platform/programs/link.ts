import fs from 'node:fs';
import { isWindows } from './environment.js';

/** Makes `name` stand for `target`. On Windows a symbolic link takes a privilege, but a junction or a copy does not. */
export function linkTo(target: string, name: string): void {
  if (isWindows && fs.statSync(target).isFile()) fs.copyFileSync(target, name);
  else fs.symlinkSync(target, name, 'junction');
}
