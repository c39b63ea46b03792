import { type GitPath, pathText } from './change.js';

// Junk in a comment must not turn a program into a binary that nobody is shown.
const sourceName =
  /\.([cm]?[jt]sx?|json|py|rb|php|pl|lua|sh|bash|zsh|ps1|bat|go|rs|java|kt|swift|cs|[ch](pp|xx)?|cc|sql|html?|css|vue|svelte|xml|svg|ya?ml|toml|md|txt)$/i;
const headLength = 1024;
const mostNoise = 0.05;

/** A file's content as text, or nothing if it is a real binary. A stray NUL does not make one. */
export function textOf(path: GitPath, content: Buffer): string | undefined {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[content.toString('hex', 0, 2)];
  if (encoding) return new TextDecoder(encoding).decode(content);
  const isBinary =
    !sourceName.test(pathText(path)) && isNoise(content.subarray(0, headLength)) && isNoise(content);
  return isBinary ? undefined : content.toString();
}

/** Counts the control characters that no text encoding has a use for. */
function isNoise(bytes: Buffer): boolean {
  let controls = 0;
  for (const byte of bytes) if (byte < 9 || (byte > 13 && byte < 32 && byte !== 27)) controls += 1;
  return controls > 1 && controls > bytes.length * mostNoise;
}
