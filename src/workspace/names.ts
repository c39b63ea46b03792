// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns exist to remove them
import path from 'node:path';
import type { FileName } from './mime.js';

const maxNameBytes = 255;
const maxCandidates = 10_000;
const deviceName = /^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)/i;

/** A segment that every common file system takes, or undefined if none can be made of it. */
export function cleanSegment(segment: string): string | undefined {
  if (!isValidText(segment)) return undefined;
  const cleaned = trimSegment(segment.replace(/[\0-\x1f<>:"|?*]/g, '-'));
  const refused = cleaned === '' || deviceName.test(cleaned) || Buffer.byteLength(cleaned) > maxNameBytes;
  return refused ? undefined : cleaned;
}

export function cleanFileName(segment: string): FileName | undefined {
  const cleaned = cleanSegment(segment);
  if (cleaned === undefined) return undefined;
  const { stem, extension } = splitFileName(cleaned);
  const trimmed = trimSegment(stem);
  return trimmed === '' ? undefined : { stem: trimmed, extension };
}

export function splitFileName(name: string): FileName {
  const parsed = path.posix.parse(name);
  return { stem: parsed.name, extension: parsed.ext };
}

/** The name for an item whose path gives none. */
export function defaultName(displayName: string, position: number): string {
  const oneSegment = displayName.trim().replace(/[\0-\x1f\x7f/\\<>]|\.\./g, '_');
  const name = cleanFileName(cutToBytes(oneSegment, 128).trim());
  return name === undefined ? generatedName(position) : name.stem + name.extension;
}

export function generatedName(position: number): string {
  return `generated-${position}`;
}

/** `name.ext`, `name-1.ext`, `name-2.ext` and so on. */
export function* candidateNames({ stem, extension }: FileName): Generator<string> {
  yield stem + extension;
  for (let suffix = 1; suffix < maxCandidates; suffix++) yield `${stem}-${suffix}${extension}`;
}

/** Node turns bytes that are not UTF-8 into U+FFFD, so that character counts as invalid too. */
export function isValidText(text: string): boolean {
  return text.isWellFormed() && !text.includes('\ufffd');
}

/** Cuts between characters. */
export function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

function trimSegment(segment: string): string {
  // The lookbehind keeps a long run of dots from being scanned once per dot.
  return segment.replace(/^ +/, '').replace(/(?<![. ])[. ]+$/, '');
}
