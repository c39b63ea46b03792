import fs from 'node:fs';
import path from 'node:path';
import { printable } from '../platform/printable.js';
import { classify, type Destination } from './classify.js';
import { type Written, writeInside, writeRedirected } from './inside.js';
import { recordSaved, type SavedReference } from './manifest.js';
import { extensionNotice, failureWarning, redirectWarning, unrecordedWarning } from './messages.js';
import { cleanMimeType } from './mime.js';
import { defaultName } from './names.js';
import { externalTarget, writeOutside } from './outside.js';
import {
  Refusal,
  type Request,
  refusalKind,
  type SaveItem,
  type SaveOptions,
  type SaveQuestion,
  saveQuestion,
} from './request.js';

export interface SaveResult {
  /** The file that was written. Absent when the item failed; a warning then says why. */
  saved?: SavedReference;
  warnings: string[];
  /** Says that the extension was replaced. */
  notice?: string;
}

interface Placed extends Written {
  root: SavedReference['root'];
  warnings: string[];
}

/** Never overwrites, never leaves the workspace unconfirmed, and never throws. */
export function saveFile(item: SaveItem, options: SaveOptions): Promise<SaveResult> {
  return save(toRequest(item), options);
}

/** Saves in order, one question at a time. One item's failure leaves the others intact. */
export async function saveFiles(items: readonly SaveItem[], options: SaveOptions): Promise<SaveResult[]> {
  const results: SaveResult[] = [];
  for (const [index, item] of items.entries()) {
    results.push(await save(toRequest(item, index + 1, items.length), options));
  }
  return results;
}

/**
 * What `saveFile` would ask now, if anything, for a caller that gets its answer in a later request.
 * That caller's `ask` must give the answer only to a question with the same message.
 */
export function questionBeforeSaving(item: SaveItem, options: SaveOptions): SaveQuestion | undefined {
  const request = toRequest(item);
  try {
    const root = realRoot(options);
    const destination = classify(request, { root, home: options.home });
    if (destination.kind !== 'escaping') return undefined;
    return saveQuestion(request, externalTarget(request, root, destination).file, options.requester);
  } catch {
    // The save meets the same obstacle before it asks, and reports it.
    return undefined;
  }
}

function toRequest(item: SaveItem, position = 1, total = 1): Request {
  const name = defaultName(item.name ?? '', position);
  return { ...item, mimeType: cleanMimeType(item.mimeType), name, position, total };
}

async function save(request: Request, options: SaveOptions): Promise<SaveResult> {
  try {
    const root = realRoot(options);
    return record(request, root, await place(request, root, options), options);
  } catch (error) {
    log(request, error, options);
    return { warnings: [failureWarning(request, error)] };
  }
}

function realRoot({ root }: SaveOptions): string {
  if (root === undefined || !path.isAbsolute(root)) throw new Refusal('no-workspace');
  return fs.realpathSync(root);
}

async function place(request: Request, root: string, options: SaveOptions): Promise<Placed> {
  let destination: Destination | undefined;
  try {
    destination = classify(request, { root, home: options.home });
    if (destination.kind === 'unresolvable') throw new Refusal('unconfirmed');
    return destination.kind === 'inside'
      ? { ...writeInside(request, root, destination), root: 'workspace', warnings: [] }
      : { ...(await writeOutside(request, root, destination, options)), root: 'external', warnings: [] };
  } catch (error) {
    if (destination?.kind === 'inside' && refusalKind(error) === 'exhausted') throw error;
    log(request, error, options);
    const written = writeRedirected(request, root, destination?.name ?? '');
    const warning = redirectWarning(request, path.basename(written.file), error);
    return { ...written, root: 'workspace', warnings: [warning] };
  }
}

function record(request: Request, repository: string, placed: Placed, options: SaveOptions): SaveResult {
  const { file, root, replaced, warnings } = placed;
  const savedAs = root === 'external' ? file : path.relative(repository, file).replaceAll(path.sep, '/');
  const saved = { repository, root, path: savedAs };
  const result = {
    saved,
    warnings,
    ...(replaced && { notice: extensionNotice(request, savedAs, replaced) }),
  };
  try {
    recordSaved(options.manifestFolder, saved, request);
    return result;
  } catch (error) {
    log(request, error, options);
    return { ...result, warnings: [...warnings, unrecordedWarning(request)] };
  }
}

function log(request: Request, error: unknown, { debug }: SaveOptions): void {
  debug?.(printable(`Saving item ${request.position} to "${request.path ?? ''}": ${error}`));
}
