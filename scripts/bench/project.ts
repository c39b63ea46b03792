import path from 'node:path';
import { withDir } from 'tmp-promise';
import { fs, glob } from 'zx';
import { type ScratchRepository, scratchRepository } from '../scratch-repository.js';

export interface BenchProject extends ScratchRepository {
  /** The source files, which are no Markdown and no links. */
  files: string[];
  /** Adds a line to this many files, spread over the tree. */
  edit: (amount: number) => void;
}

// Answers at once, and notes how many bytes it was sent.
const reviewer = `wc -c >> "$HOME/sent"; echo '{"findings":[]}'`;

/** A gated project of about this many files, all pushed: a part of $BENCH_TREE if that is set, or else made up. */
export function withProject<Result>(
  size: number,
  work: (project: BenchProject) => Promise<Result>,
): Promise<Result> {
  return withDir(
    async ({ path: home }) => {
      const repository = scratchRepository(home, reviewer);
      const { top, sh } = repository;
      const files = await fill(top, size, process.env.BENCH_TREE);
      // The pause ages the files. Git rereads those that are as new as the index.
      sh(`git -c core.looseCompression=0 add -Af; git commit -qm start; git -c pack.compression=1 repack -adq --window=0
        git init -q --bare ../origin.git; echo "$PWD/.git/objects" > ../origin.git/objects/info/alternates
        git remote add origin ../origin.git; git push -qu origin main
        review-gate init --yes --agent claude; sleep 1; git status`);
      let serial = 0;
      const edit = (amount: number): void => {
        serial += 1;
        for (let index = 0; index < amount; index += 1) {
          const file = files[Math.floor((index * files.length) / amount)] as string;
          fs.appendFileSync(path.join(top, file), `/* edit ${serial} */\n`);
        }
      };
      return work({ ...repository, files, edit });
    },
    { unsafeCleanup: true },
  );
}

async function fill(top: string, size: number, tree: string | undefined): Promise<string[]> {
  if (!tree) {
    const names = Array.from(
      { length: size },
      (_, n) => `area${n % 20}/part${Math.floor(n / 320)}/file${n}.c`,
    );
    for (const name of names) {
      fs.outputFileSync(path.join(top, name), `/* ${name} */\n${'int value = 1;\n'.repeat(200)}`);
    }
    return names;
  }
  // Whole folders, so that a small project is as deep as a real one.
  const all = (await glob('**', { cwd: tree, followSymbolicLinks: false })).sort();
  const names = all.slice(Math.max(0, Math.floor((all.length - size) / 2))).slice(0, size);
  for (const name of names) fs.copySync(path.join(tree, name), path.join(top, name));
  return names.filter((name) => !name.endsWith('.md'));
}
