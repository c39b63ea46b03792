import { isUtf8 } from 'node:buffer';
import { type GitPath, pathText } from './change.js';

// Junk in a comment must not turn a program into a binary that nobody is shown.
const sourceName =
  /\.([cm]?[jt]sx?|json|py|rb|php|pl|lua|sh|bash|zsh|ps1|bat|go|rs|java|kt|swift|cs|[ch](pp|xx)?|cc|sql|html?|css|vue|svelte|xml|svg|ya?ml|toml|md|txt)$/i;
const headLength = 1024;
const mostNoise = 0.05;

/** What a file says of itself. Nothing is guessed, so all else is "not UTF-8". */
export type Encoding = 'UTF-8' | 'UTF-8 with a byte-order mark' | 'UTF-16LE' | 'UTF-16BE' | 'not UTF-8';

export function encodingOf(content: Buffer): Encoding {
  const mark = content.toString('hex', 0, 3);
  if (isUtf8(content)) return mark === 'efbbbf' ? 'UTF-8 with a byte-order mark' : 'UTF-8';
  const claimed = ({ fffe: 'UTF-16LE', feff: 'UTF-16BE' } as const)[mark.slice(0, 4)];
  // Two bytes in front of a script do not stop a shell, and would turn the script into Chinese.
  const isTrue =
    claimed &&
    !new TextDecoder(claimed).decode(content).includes('\ufffd') &&
    !/[ -~]{16}/.test(content.toString('latin1'));
  return isTrue ? claimed : 'not UTF-8';
}

/** A stray NUL does not make a binary. `content` may be the start of a file. */
export function isBinary(path: GitPath, content: Buffer): boolean {
  if (sourceName.test(pathText(path)) || /^(fffe|feff)/.test(content.toString('hex', 0, 2))) return false;
  return isNoise(content.subarray(0, headLength)) && isNoise(content);
}

/**
 * A file's content as text, or nothing if it is a real binary. Text that is set beside
 * some with escapes must be `escaped` too, or a byte and its spelling would look the same.
 */
export function textOf(path: GitPath, content: Buffer, { escaped = false } = {}): string | undefined {
  if (isBinary(path, content)) return undefined;
  const encoding = encodingOf(content);
  if (encoding === 'not UTF-8') return escapeBytes(content);
  const text = encoding.startsWith('UTF-16') ? new TextDecoder(encoding).decode(content) : content.toString();
  return escaped ? escapeBytes(Buffer.from(text)) : text;
}

// Backslashes, or a byte past ASCII with the continuation bytes that it calls for.
const needsCare =
  /\\+|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Reads UTF-8, and spells each other byte as `\xNN`. Backslashes that could pass for part of that are doubled. */
export function escapeBytes(content: Buffer): string {
  const bytes = content.toString('latin1');
  const escaped = bytes.replace(needsCare, (match, offset: number) => {
    if (match.startsWith('\\')) {
      const end = offset + match.length;
      return /^(x[89a-f][\da-f]|[\x80-\xff])/.test(bytes.slice(end, end + 3)) ? match + match : match;
    }
    if (match.length > 1 && isUtf8(Buffer.from(match, 'latin1'))) return match;
    return match.replace(/./gs, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  });
  return Buffer.from(escaped, 'latin1').toString();
}

/** Counts the control characters that no text encoding has a use for. */
function isNoise(bytes: Buffer): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is counted.
  const controls = bytes.toString('latin1').replace(/[^\0-\x08\x0e-\x1a\x1c-\x1f]+/g, '').length;
  return controls > 1 && controls > bytes.length * mostNoise;
}
