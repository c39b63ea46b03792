import path from 'node:path';

const deepest = 32;

/** The first of these arguments that a call has. `baseSha`, `base_sha` and `base-sha` are one name. */
export function argument(input: unknown, ...names: string[]): unknown {
  const given = isObject(input) ? Object.entries(input).filter(([, value]) => value) : [];
  const values = new Map(given.map(([key, value]) => [plainName(key), value]));
  return names.map((name) => values.get(plainName(name))).find((value) => value !== undefined);
}

export function textArgument(input: unknown, ...names: string[]): string | undefined {
  const value = argument(input, ...names);
  return value === undefined ? undefined : String(value).trim();
}

/** Every piece of text in a call's arguments. */
export function textsIn(input: unknown, depth = 0): string[] {
  if (typeof input === 'string') return [input];
  return isObject(input) && depth < deepest
    ? Object.values(input).flatMap((value) => textsIn(value, depth + 1))
    : [];
}

/** The folder that a call tells its tool to work in. */
export function namedDirectory({ cwd, input }: { cwd: string; input: unknown }): string | undefined {
  const named = textArgument(input, 'workingDirectory', 'workdir', 'cwd', 'directory', 'repoPath');
  return named === undefined ? undefined : path.resolve(cwd, named);
}

/** The words of a prompt, without the quotes, brackets and punctuation around them. */
export function wordsIn(text: string): string[] {
  return text
    .split(/[\s"'`<>()[\],;*=…—]+/)
    .filter((word) => word.length < 1024)
    .map((word) => word.replace(/^@|[:!?]+$|(?<!\.)\.$/g, ''));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function plainName(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase();
}
