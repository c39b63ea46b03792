import fs from 'node:fs';
import path from 'node:path';
import { makeScratch } from '../../git/scratch.js';

export interface InputFile {
  descriptor: number;
  wasReadToEnd(): boolean;
  close(): void;
}

/**
 * A nameless file to give a program as its stdin. A pipe would swallow a short input whether or not
 * the program reads it; a file's position shows how far it got.
 */
export async function openInputFile(input: string): Promise<InputFile> {
  const scratch = await makeScratch();
  const file = path.join(scratch.path, 'input');
  let descriptor: number;
  try {
    fs.writeFileSync(file, input);
    fs.utimesSync(file, 0, new Date());
    descriptor = fs.openSync(file, 'r');
  } finally {
    scratch.remove();
  }
  return { descriptor, wasReadToEnd: () => wasReadToEnd(descriptor), close: () => fs.closeSync(descriptor) };
}

function wasReadToEnd(descriptor: number): boolean {
  const { size, atimeMs } = fs.fstatSync(descriptor);
  const unread = fs.readFileSync(descriptor);
  // On Linux, a program that opens /dev/stdin gets a position of its own and leaves only the access time.
  if (unread.length === size && atimeMs > 0) return true;
  return unread.toString().trim() === '';
}
