import path from 'node:path';
import { type CommitBase, settledVersion } from '../../check/history/commit-base.js';
import { absent, type GitPath, isRegularFile, oidOf, pathText, type Version } from '../../gate/change.js';
import { isExemptVersion } from '../../gate/exempt.js';
import type { Git } from '../../git/git.js';
import { fields, runGit, terminated } from '../../git/run.js';
import { makeTree } from '../../git/trees.js';
import { lockfileFormat } from './kinds.js';

const attribute = 'linguist-generated';

/** Those of the paths that the project called generated before this work, by a glob or an attribute. */
export async function findGenerated(git: Git, base: CommitBase, paths: GitPath[]): Promise<Set<GitPath>> {
  const { config, rules } = base.policy;
  const matches = (file: GitPath, exempt: string[]): boolean =>
    isExemptVersion(file, absent, { ...rules, byPath: [], exempt });
  // What no wildcard exempts steers the gate or an agent. A lockfile is often marked, and has its own summary.
  const candidates = [...new Set(paths)].filter(
    (file) => matches(file, ['**']) && !/(^|\/)\./.test(file) && !lockfileFormat(pathText(file)),
  );
  const marked = await withAttribute(git, base, candidates);
  return new Set([...marked, ...candidates.filter((file) => matches(file, config.generated))]);
}

async function withAttribute(git: Git, base: CommitBase, paths: GitPath[]): Promise<GitPath[]> {
  const files = await attributeFiles(git, base, paths);
  const contents = await Promise.all(files.map(([, version]) => git.read(oidOf(version))));
  if (!contents.some(({ content }) => content.includes(attribute))) return [];

  const index = git.newIndex();
  await git.runOnObjects(['read-tree', await makeTree(git, files)], { index });
  // Git is asked in an empty repository, since anyone can write to this one's info/attributes unreviewed.
  const apart = { GIT_DIR: `${index}.git`, GIT_COMMON_DIR: undefined, GIT_WORK_TREE: undefined };
  const env = { ...git.place.env, ...apart, GIT_INDEX_FILE: index, GIT_ATTR_NOSYSTEM: '1' };
  const place = { cwd: git.scratch.path, env: { ...env, GIT_ATTR_SOURCE: undefined } };
  await runGit(['init', '--bare', '--template=', `--object-format=${git.repo.hash}`], place);
  const { stdout } = await runGit(['check-attr', '--cached', '-z', '--stdin', attribute], place, {
    input: terminated(paths, '\0'),
    config: ['core.attributesFile=/dev/null', 'core.ignoreCase=false'],
  });
  const answers = fields(stdout, '\0');
  return paths.filter((_, at) => ['set', 'true'].includes(answers[3 * at + 2] ?? ''));
}

async function attributeFiles(git: Git, base: CommitBase, paths: GitPath[]): Promise<[GitPath, Version][]> {
  const folders = new Set<string>();
  for (let file of paths as string[]) {
    while (file !== '.') {
      file = path.posix.dirname(file);
      folders.add(file);
    }
  }
  const files = [...folders].map(async (folder): Promise<[GitPath, Version]> => {
    const file = path.posix.join(folder, '.gitattributes') as GitPath;
    return [file, await settledVersion(git, base, file)];
  });
  return (await Promise.all(files)).filter(([, version]) => isRegularFile(version));
}
