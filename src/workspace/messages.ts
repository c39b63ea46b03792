import { errorCode } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { cutToBytes } from './names.js';
import type { Request } from './request.js';
import { refusalKind } from './request.js';

// Warnings are read by models, so they hold fixed words and never a requested path or a raw error.

const redirectCauses = new Map([
  ['unconfirmed', 'is outside the workspace and was not confirmed'],
  ['escapes', 'escapes the workspace'],
]);

const failureReasons: [reason: string, causes: string[]][] = [
  ['there is no workspace', ['no-workspace']],
  ['every name for it is taken', ['exhausted']],
  ['the path was refused', ['escapes', 'unusable', 'ENAMETOOLONG', 'ELOOP']],
  ['the location is not writable', ['EACCES', 'EPERM', 'EROFS', 'ENOSPC', 'EDQUOT']],
  ['the location is gone', ['ENOENT', 'ENOTDIR']],
];

export function redirectWarning(request: Request, savedAs: string, error: unknown): string {
  const cause = redirectCauses.get(refusalKind(error) ?? '') ?? 'is unusable';
  return `${item(request)} was saved in the workspace as ${shown(savedAs, 384)}: the requested path ${cause}.`;
}

export function failureWarning(request: Request, error: unknown): string {
  const cause = refusalKind(error) ?? errorCode(error) ?? '';
  const [reason = 'try again with debugging on to see why'] =
    failureReasons.find(([, causes]) => causes.includes(cause)) ?? [];
  return `${item(request)} (${request.mimeType}, ${shown(request.name, 256)}) was not saved: ${reason}.`;
}

export function unrecordedWarning(request: Request): string {
  return `${item(request)} was saved, but could not be recorded, so it cannot be read back.`;
}

export function extensionNotice(request: Request, savedAs: string, replaced: string): string {
  return `Saved as ${printable(savedAs)}, because ${printable(replaced)} does not fit ${request.mimeType}.`;
}

function item({ position, total }: Request): string {
  return `Item ${position} of ${total}`;
}

/** Spelling out control characters makes a name longer, and a warning has at most 512 bytes. */
function shown(name: string, bytes: number): string {
  return cutToBytes(printable(name), bytes);
}
