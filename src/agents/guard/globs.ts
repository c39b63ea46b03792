import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { ifPossible } from '../../state/files.js';

const mostMatches = 500;
const mostStars = 3;

/** The files that an absolute glob names. A word such as `a*b*c*d*` could take for ever, and matches all. */
export function expandGlob(glob: string): string[] {
  let matches = [''];
  for (const name of glob.split('/').slice(1)) {
    if (!/[*?[]/.test(name)) {
      matches = matches.map((folder) => `${folder}/${name}`);
      continue;
    }
    const isSimple = name.length < 256 && name.split('*').length <= mostStars + 1;
    const isMatch = picomatch(isSimple ? name : '*', { noextglob: true, nobrace: true, nonegate: true });
    matches = matches
      .flatMap((folder) =>
        namesIn(`${folder}/`).flatMap((entry) => (isMatch(entry) ? `${folder}/${entry}` : [])),
      )
      .slice(0, mostMatches);
  }
  return matches;
}

function namesIn(folder: string): string[] {
  return ifPossible(() => fs.readdirSync(path.normalize(folder))) ?? [];
}
