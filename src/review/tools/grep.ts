import type { GitPath } from '../../gate/change.js';
import { type GitEnd, type GitPlace, gitFailure, startGit } from '../../git/run.js';

export interface WordSearch {
  words: string[];
  ignoreCase: boolean;
  pathspecs: string[];
  /** Called if a partial clone lacks some of the files. */
  onMissing(): void;
}

/** The files of a tree that hold any of the words, as git finds them. Git is ended once no more are wanted. */
export async function* filesHolding(
  place: GitPlace,
  tree: string,
  { words, ignoreCase, pathspecs, onMissing }: WordSearch,
): AsyncIterable<GitPath[]> {
  const options = ['--files-with-matches', '--fixed-strings', '--text', '-z', ...(ignoreCase ? ['-i'] : [])];
  const args = ['grep', ...options, ...words.flatMap((word) => ['-e', word]), tree, '--', ...pathspecs];
  let onEnd: (end: GitEnd) => void;
  const ended = new Promise<GitEnd>((resolve) => {
    onEnd = resolve;
  });
  const env = { ...place.env, GIT_LITERAL_PATHSPECS: undefined };
  const git = startGit(args, { cwd: place.cwd, env, takesInput: false }, (end) => onEnd(end));
  try {
    let rest = '';
    for await (const chunk of git.stdout.setEncoding('latin1')) {
      const names = (rest + chunk).split('\0');
      rest = names.pop() ?? '';
      yield names.map((name) => name.slice(tree.length + 1) as GitPath);
    }
    const end = await ended;
    if (end.code !== 0 && end.code !== 1) throw gitFailure(args, end);
    if (end.stderr.includes('unable to read')) onMissing();
  } finally {
    git.kill();
  }
}
