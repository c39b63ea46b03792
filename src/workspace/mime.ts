export const reportMimeTypes = {
  md: 'text/markdown',
  json: 'application/json',
  sarif: 'application/sarif+json',
  html: 'text/html',
} as const;

// The first extension of a type is the one that is added.
const extensions = new Map<string, readonly [string, ...string[]]>([
  [reportMimeTypes.md, ['.md', '.markdown']],
  [reportMimeTypes.json, ['.json']],
  [reportMimeTypes.sarif, ['.sarif', '.sarif.json']],
  [reportMimeTypes.html, ['.html', '.htm']],
  ['text/plain', ['.txt', '.text', '.log']],
  ['image/png', ['.png']],
  ['image/jpeg', ['.jpg', '.jpeg']],
  ['image/webp', ['.webp']],
  ['image/gif', ['.gif']],
]);

const typeAndSubtype = /^[\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+$/;

/** A bare `type/subtype` that is safe to show. */
export function cleanMimeType(mimeType: string): string {
  const bare = mimeType.replace(/;.*/s, '').trim();
  return bare.length <= 128 && typeAndSubtype.test(bare) ? bare.toLowerCase() : 'application/octet-stream';
}

export interface FileName {
  stem: string;
  /** With its dot, or empty. */
  extension: string;
}

export interface SettledName extends FileName {
  /** The requested extension, if it conflicted with the type. */
  replaced?: string | undefined;
}

export function settleExtension({ stem, extension }: FileName, mimeType: string): SettledName {
  const valid = extensions.get(mimeType);
  if (valid === undefined) return { stem, extension: extension || '.bin' };
  const name = (stem + extension).toLowerCase();
  if (extension !== '' && valid.some((ending) => name.endsWith(ending))) return { stem, extension };
  return { stem, extension: valid[0], replaced: extension || undefined };
}
