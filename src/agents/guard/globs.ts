import fs from 'node:fs';
import picomatch from 'picomatch';
import { ifPossible } from '../../platform/errors.js';
import type { Budget } from '../shell/limits.js';

// The folders that hold guarded files are small, and their names sort first.
const mostMatches = 200;
const mostStars = 3;

/** The first of the files that an absolute glob names. */
export function expandGlob(glob: string, budget: Budget): string[] {
  const [drive = '', ...names] = glob.split('/');
  let matches = [drive];
  for (const name of names) {
    budget.spend('steps along paths', matches.length);
    matches = /[*?[]/.test(name) ? matching(name, matches) : matches.map((folder) => `${folder}/${name}`);
    if (matches.length === 0) break;
  }
  return matches;
}

function matching(glob: string, folders: string[]): string[] {
  // `a*a*a*a*b` could take for ever, so it matches all.
  const isSimple = glob.length < 256 && glob.split('*').length <= mostStars + 1;
  const isMatch = picomatch(isSimple ? glob : '*', { noextglob: true, nobrace: true, nonegate: true });
  const matchesIn = (folder: string): string[] =>
    (ifPossible(() => fs.readdirSync(`${folder}/`)) ?? []).flatMap((name) =>
      isMatch(name) ? `${folder}/${name}` : [],
    );
  return folders.flatMap(matchesIn).slice(0, mostMatches);
}
