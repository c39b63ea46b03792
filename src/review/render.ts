import { largestShown, sampleBlob } from '../check/content.js';
import { inspect } from '../check/withheld.js';
import {
  absent,
  type FileVersion,
  hasBlob,
  modeOf,
  modes,
  oidOf,
  toGitPath,
  type Version,
} from '../gate/change.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import { makeTree } from '../git/trees.js';
import { displayPath } from '../messages/status-report.js';
import { unavailableError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';

export interface Comparison {
  from: FileVersion;
  to: FileVersion;
}

export interface Rendered {
  heading: string;
  hunks: string;
  /** It is for a person's eyes only. */
  isWithheld: boolean;
}

/** One side of a diff. */
interface Side {
  /** The blob to diff, in UTF-8. Absent unless there is text to show. */
  text: Version;
  /** Said of a version that is not shown line by line. */
  summary?: string;
  isWithheld: boolean;
}

const contextLines = 8;

/** Diffs each pair. The content decides what is text: no attribute or driver can hide a line. */
export async function render(git: Git, comparisons: Comparison[]): Promise<Rendered[]> {
  const sides: [Side, Side][] = [];
  for (const { from, to } of comparisons) {
    sides.push(await Promise.all([describeSide(git, from), describeSide(git, to)]));
  }
  // Text that became a binary is gone, and has no lines to compare with.
  const hunks = await diffBlobs(
    git,
    sides.map(([from, to]) => (to.summary ? [absent, absent] : [from.text, to.text])),
  );
  return comparisons.map((comparison, index) => {
    const [from, to] = sides[index] as [Side, Side];
    const heading = headingOf(comparison, [
      from.summary && `was: ${from.summary}`,
      to.summary && `now: ${to.summary}`,
    ]);
    return { heading, hunks: hunks[index] ?? '', isWithheld: from.isWithheld || to.isWithheld };
  });
}

async function describeSide(git: Git, file: FileVersion): Promise<Side> {
  const { path, version } = file;
  if (version === absent) return { text: absent, isWithheld: false };
  if (!hasBlob(version)) {
    return { text: absent, summary: `submodule at commit ${oidOf(version)}`, isWithheld: false };
  }
  const sample = await sampleBlob(git, file);
  if (!sample) {
    throw unavailableError(
      `The content of ${displayPath(path)} (${oidOf(version)}) is missing.`,
      'Fetch it, or check the repository with: git fsck',
    );
  }

  const isWithheld = inspect(file, sample) !== undefined;
  const text = textOf(path, sample.bytes);
  if (text === undefined || sample.size > largestShown) {
    const kind = text === undefined ? 'binary file' : 'text file too large to show';
    return { text: absent, summary: `${kind}, ${sample.size} bytes, id ${oidOf(version)}`, isWithheld };
  }
  const isUtf16 = sample.bytes[0] !== undefined && sample.bytes[0] >= 0xfe;
  return {
    text: `${modes.file}:${isUtf16 ? git.put('blob', Buffer.from(text)) : oidOf(version)}`,
    isWithheld,
  };
}

/** All in one call, under numbers for names, so that no attribute applies and no name needs unquoting. */
async function diffBlobs(git: Git, pairs: Version[][]): Promise<string[]> {
  const [from = '', to = ''] = await Promise.all(
    [0, 1].map((side) =>
      makeTree(
        git,
        pairs.map((pair, index) => [toGitPath(String(index)), pair[side] ?? absent]),
      ),
    ),
  );
  const options = [
    '--patch',
    '--text',
    '--no-ext-diff',
    '--no-textconv',
    '--no-renames',
    '--no-color',
    '--histogram',
  ];
  const { stdout } = await git.runOnObjects(
    ['diff-tree', ...options, `--unified=${contextLines}`, from, to],
    {
      index: git.newIndex(),
      config: ['diff.suppressBlankEmpty=false'],
    },
  );
  const hunks: (string | undefined)[] = [];
  // Every line of a hunk has a prefix, so content cannot pass for this header.
  for (const patch of `\n${stdout.toString()}`.split('\ndiff --git a/').slice(1)) {
    const start = patch.indexOf('\n@@ ');
    hunks[Number.parseInt(patch, 10)] = start < 0 ? '' : `${patch.slice(start + 1).replace(/\n$/, '')}\n`;
  }
  return pairs.map(([before, after], index) => {
    if (before !== after && hunks[index] === undefined) {
      throw unavailableError('git diff-tree left out a file.');
    }
    return hunks[index] ?? '';
  });
}

function headingOf({ from, to }: Comparison, summaries: (string | undefined)[]): string {
  const [oldName, newName] = [from, to].map(({ path }) => printable(displayPath(path)));
  const [oldMode, newMode] = [modeOf(from.version), modeOf(to.version)];
  const lines = [
    `diff --git a/${oldName} b/${newName}`,
    !oldMode && `new file mode ${newMode}`,
    !newMode && `deleted file mode ${oldMode}`,
    oldMode && newMode && oldMode !== newMode && `old mode ${oldMode}\nnew mode ${newMode}`,
    from.path !== to.path && `rename from ${oldName}\nrename to ${newName}`,
    from.version === to.version && `content unchanged, mode ${newMode}, id ${oidOf(to.version)}`,
    ...summaries,
    `--- ${oldMode ? `a/${oldName}` : '/dev/null'}`,
    `+++ ${newMode ? `b/${newName}` : '/dev/null'}`,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}
