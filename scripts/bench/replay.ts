import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { withDir } from 'tmp-promise';
import { argv, fs } from 'zx';
import { lockfileFormat } from '../../src/review/summaries/kinds.js';
import { bundle } from '../bundle.js';
import { type ScratchRepository, scratchRepository } from '../scratch-repository.js';

// usage: npm run bench:replay -- REPOSITORY… [--commits 150]

/** What the review of one commit cost, beside its plain diff. All but `calls` are bytes. */
interface Cost {
  calls: number;
  sent: number;
  plain: number;
  lockfilesSent: number;
  lockfilesPlain: number;
}

const reviewer = `cat > "$(mktemp "$HOME/prompts/XXXXXX")"; echo '{"findings":[]}'`;

/** Nothing is checked out or copied, and the source is only read. */
function replay(source: string, commits: number, home: string): Cost[] {
  const ask = (...args: string[]): string =>
    execFileSync('git', ['-C', source, ...args], { encoding: 'utf8' }).trim();
  const repository = scratchRepository(home, reviewer);
  const objects = ask('rev-parse', '--path-format=absolute', '--git-path', 'objects');
  fs.outputFileSync(path.join(repository.top, '.git/objects/info/alternates'), `${objects}\n`);
  const shallow = path.join(objects, '../shallow');
  if (fs.existsSync(shallow)) fs.copySync(shallow, path.join(repository.top, '.git/shallow'));
  const listed = ask('rev-list', '--first-parent', '--min-parents=1', '--reverse', `-${commits}`, 'HEAD');
  if (listed === '') throw new Error(`${source} has no commit with a parent.`);
  const history = listed.split('\n');
  repository.sh(`git update-ref HEAD ${history[0]}^; git remote add origin ../nowhere
    review-gate init --yes --agent none`);
  return history.map((commit) => costOf(repository, commit));
}

/** Its parent counts as published. It is reviewed as a copy with that one parent, which squashes a merge. */
function costOf({ top, env, sh }: ScratchRepository, commit: string): Cost {
  const folder = path.join(top, '../prompts');
  fs.emptyDirSync(folder);
  const { exitCode, stderr } = sh(
    `git -c core.hooksPath=/dev/null update-ref refs/remotes/origin/main ${commit}^
    review-gate review --commit $(git log -1 --format=%B ${commit} | git commit-tree ${commit}^{tree} -p ${commit}^)`,
    { mayFail: true },
  );
  // A file that only a person can approve gives 1, once the others have been reviewed.
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`The review of ${commit} failed:\n${stderr}`);
  const prompts = fs
    .readdirSync(folder)
    .map((name: string) => fs.readFileSync(path.join(folder, name), 'utf8'));
  const plain = execFileSync('git', ['diff', '-U3', `${commit}^`, commit], {
    cwd: top,
    env,
    maxBuffer: 2 ** 30,
  });
  return {
    calls: prompts.length,
    sent: bytesOf(prompts),
    plain: plain.length,
    lockfilesSent: bytesOf(prompts.flatMap(lockfileParts)),
    lockfilesPlain: bytesOf(lockfileParts(plain.toString())),
  };
}

function lockfileParts(text: string): string[] {
  const files = text.split(/^(?=diff --git |<\/diff )/m);
  return files.filter((file) => lockfileFormat(/^diff --git .* b\/(.*)/.exec(file)?.[1] ?? ''));
}

function bytesOf(texts: string[]): number {
  return Buffer.byteLength(texts.join(''));
}

function row(source: string, costs: Cost[]): string {
  const total = (key: keyof Cost): number => costs.reduce((sum, cost) => sum + cost[key], 0);
  const ratio = (sent: number, plain: number): string =>
    plain === 0
      ? 'none'
      : `${(sent / plain).toFixed(2)} (${Math.round(sent / 1000)} of ${Math.round(plain / 1000)} kB)`;
  const cells = [
    source,
    costs.length,
    (total('calls') / costs.length).toFixed(2),
    `${((100 * costs.filter(({ calls }) => calls <= 1).length) / costs.length).toFixed(1)}%`,
    Math.max(...costs.map(({ calls }) => calls)),
    ratio(total('sent'), total('plain')),
    ratio(total('lockfilesSent'), total('lockfilesPlain')),
    ratio(total('sent') - total('lockfilesSent'), total('plain') - total('lockfilesPlain')),
  ];
  return `| ${cells.join(' | ')} |`;
}

const commits = Number(argv.commits ?? 150);
if (argv._.length === 0 || !Number.isInteger(commits) || commits < 1) {
  throw new Error('Usage: npm run bench:replay -- REPOSITORY… [--commits 150]');
}
await bundle();
console.log(`Bytes of whole prompts, against one \`git diff -U3\` a commit.

| Repository | Commits | Calls a commit | At most one call | Most calls | All | Lockfiles | The rest |
|${' --- |'.repeat(8)}`);
for (const source of argv._.map(String)) {
  const from = path.resolve(process.env.INIT_CWD ?? '', source);
  console.log(
    row(source, await withDir(async (home) => replay(from, commits, home.path), { unsafeCleanup: true })),
  );
}
