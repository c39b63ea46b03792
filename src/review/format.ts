import fs from 'node:fs';
import path from 'node:path';
import type { Assessment } from '../check/assess.js';
import { contentOf } from '../check/content.js';
import { reachedFrom } from '../check/evidence.js';
import type { Session } from '../check/session.js';
import type { Change, FileVersion, GitPath } from '../gate/change.js';
import { afterOf, beforeOf, isRegularFile, modeOf, pathText, toGitPath } from '../gate/change.js';
import { needsReviewer, unsatisfied } from '../gate/decision.js';
import { isExemptVersion } from '../gate/exempt.js';
import { keepsTheWords } from '../gate/proofs/format.js';
import { provenStep } from '../gate/proofs/proof.js';
import type { Step } from '../gate/record.js';
import { runGit, terminated } from '../git/run.js';
import { statFile } from '../git/worktree.js';
import { atExit } from '../platform/programs/at-exit.js';
import { programFailure, runProgram } from '../platform/programs/run-program.js';
import { uniqueName } from '../platform/words.js';
import { keepBlobs } from '../state/blobs.js';

const namesPerRun = 500;

/** Formats the files that are about to be reviewed, so that those bytes are final. Tells whether there were any. */
export async function formatWork(session: Session, assessment: Assessment, argv: string[]): Promise<boolean> {
  const { repo, env } = session;
  const { scope, snapshot } = assessment;
  const files = snapshot ? formattable(assessment).map(afterOf) : [];
  const isOnDisk = (file: FileVersion): boolean =>
    scope.kind !== 'staged' ||
    (!snapshot?.unstaged.has(file.path) && statFile(repo, file.path) !== undefined);
  const onDisk = files.filter(isOnDisk).map((file) => file.path);
  await runFormatter(session, argv, onDisk.map(pathText));
  if (scope.kind !== 'staged' || files.length === 0) return files.length > 0;

  // Of a file that is partly staged, only the index's version is formatted. The one on disk stays as it is.
  const place = { cwd: repo.top, env };
  await runGit(['update-index', '-z', '--stdin'], place, { input: terminated(onDisk, '\0') });
  for (const { file, output } of await formatCopies(
    session,
    argv,
    files.filter((one) => !isOnDisk(one)),
  )) {
    const oid = (await runGit(['hash-object', '-w', '--stdin'], place, { input: output })).stdout
      .toString()
      .trim();
    await runGit(
      ['update-index', '--cacheinfo', `${modeOf(file.version)},${oid},${pathText(file.path)}`],
      place,
    );
  }
  return true;
}

/**
 * The steps from what each change starts from, and from its last review, to the formatter's output of that.
 * They count only once the rest of the work is covered, so there are none if this review leaves some of it out.
 */
export async function formatSteps(session: Session, assessment: Assessment, argv: string[]): Promise<Step[]> {
  const { base, items, whole } = assessment;
  if (assessment.scope.kind === 'plan' || unsatisfied(whole).length > unsatisfied(items).length) return [];
  const starts: FileVersion[] = [];
  // What came in as exempt was never shown, so nothing can start from it.
  for (const change of formattable(assessment).filter(
    ({ path: name, before }) => !isExemptVersion(name, before, base.policy.rules),
  )) {
    const [latest] = await reachedFrom(session, base, beforeOf(change));
    starts.push(beforeOf(change), ...(latest ? [afterOf(latest.change)] : []));
  }
  // An earlier version may not parse. Then there is no proof, and the reviewer sees more.
  const formatted = await formatCopies(session, argv, starts).catch(() => []);
  const steps = formatted
    .filter(({ input, output }) => keepsTheWords(input, output))
    .map(({ file, output }) =>
      provenStep(
        'format',
        file.path,
        file.version,
        `${modeOf(file.version)}:${session.git.put('blob', output)}`,
      ),
    );
  await keepBlobs(
    session.git,
    session.layout,
    steps.map(({ to }) => to),
  );
  return steps;
}

/** A name that is not UTF-8 cannot be an argument. */
function formattable({ items }: Assessment): Change[] {
  return items
    .filter((item) => item.isPending && needsReviewer(item))
    .map(({ change }) => change)
    .filter(({ path: name, after }) => isRegularFile(after) && toGitPath(pathText(name)) === name);
}

interface Formatted {
  file: FileVersion;
  input: Buffer;
  output: Buffer;
}

/**
 * Runs the formatter on copies, and returns those that it changed. Each has the file's name and lies in a
 * short-lived folder beside it, where the formatter finds the same settings.
 */
async function formatCopies(session: Session, argv: string[], files: FileVersion[]): Promise<Formatted[]> {
  const { git, repo } = session;
  const stem = `review-gate-format-${uniqueName()}`;
  const uses = new Map<GitPath, number>();
  const copies: { file: FileVersion; input: Buffer; copy: string }[] = [];
  const removeAll = (): void => {
    for (const { copy } of copies) fs.rmSync(path.dirname(copy), { recursive: true, force: true });
  };
  const forget = atExit(removeAll);
  try {
    for (const file of files) {
      const input = await contentOf(git, file);
      const original = path.join(repo.top, pathText(file.path));
      if (!input || !fs.existsSync(path.dirname(original))) continue;
      uses.set(file.path, (uses.get(file.path) ?? 0) + 1);
      const copy = path.join(
        path.dirname(original),
        `${stem}-${uses.get(file.path)}`,
        path.basename(original),
      );
      copies.push({ file, input, copy });
      fs.mkdirSync(path.dirname(copy), { recursive: true, mode: 0o700 });
      fs.writeFileSync(copy, input);
    }
    await runFormatter(
      session,
      argv,
      copies.map(({ copy }) => path.relative(repo.top, copy)),
    );
    return copies
      .map(({ file, input, copy }) => ({ file, input, output: fs.readFileSync(copy) }))
      .filter(({ input, output }) => !input.equals(output));
  } finally {
    removeAll();
    forget();
  }
}

async function runFormatter({ repo, env }: Session, argv: string[], files: string[]): Promise<void> {
  for (let start = 0; start < files.length; start += namesPerRun) {
    const names = files.slice(start, start + namesPerRun).map((name) => name.replace(/^-/, './-'));
    const program = { label: 'The formatter', argv: [...argv, ...names], cwd: repo.top, env };
    const { exitCode, stdout, stderr } = await runProgram(program);
    if (exitCode !== 0) {
      throw programFailure(
        `The formatter ${argv[0]} exited ${exitCode}`,
        stderr || stdout,
        'Mend what it reports, then try again.',
      );
    }
  }
}
