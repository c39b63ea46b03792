import path from 'node:path';
import { printable } from '../platform/printable.js';
import { createFile } from './create-file.js';
import { entryAt, isProtected, isWithin, realFolder } from './folders.js';
import type { Written } from './inside.js';
import { settleExtension } from './mime.js';
import { candidateNames, isValidText, splitFileName } from './names.js';
import { isConfirmed, Refusal, type Request, type SaveOptions, saveQuestion } from './request.js';

interface Outside {
  folder: string;
  name: string;
}

const maxShownBytes = 512;

/** Writes to an escaping path, if a person confirms exactly the file that is then written. */
export async function writeOutside(
  request: Request,
  root: string,
  destination: Outside,
  options: SaveOptions,
): Promise<Written> {
  if (options.ask === undefined) throw new Refusal('unconfirmed');
  const target = externalTarget(request, root, destination);
  const question = saveQuestion(request, target.file, options.requester);
  if (!(await isConfirmed(question, options.ask, options.debug))) throw new Refusal('unconfirmed');

  // The answer may have taken minutes.
  const { dir: folder, base: name } = path.parse(target.file);
  if (realFolder(destination.folder) !== folder) throw new Refusal('unconfirmed');
  createFile(folder, [name], request.content);
  return target;
}

/** The file to ask about: its links followed, its extension and suffix settled. */
export function externalTarget(request: Request, root: string, destination: Outside): Written {
  requireShowable(path.join(destination.folder, destination.name));
  const folder = realFolder(destination.folder);
  if (isWithin(root, folder) && isProtected(root, folder)) throw new Refusal('unusable');

  const settled = settleExtension(splitFileName(destination.name), request.mimeType);
  for (const name of candidateNames(settled)) {
    const file = path.join(folder, name);
    requireShowable(file);
    if (entryAt(file) === undefined) return { file, replaced: settled.replaced };
  }
  throw new Refusal('exhausted');
}

// No one can confirm a path that their screen would show as something else.
function requireShowable(file: string): void {
  const faithful = isValidText(file) && printable(file) === file && Buffer.byteLength(file) <= maxShownBytes;
  if (!faithful) throw new Refusal('unconfirmed');
}
