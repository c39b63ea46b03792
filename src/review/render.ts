import { sampleBlob } from '../check/content.js';
import type { GitPath } from '../gate/change.js';
import { absent, type FileVersion, hasBlob, modeOf, modes, oidOf, type Version } from '../gate/change.js';
import { type Encoding, encodingOf, isBinary, textOf } from '../gate/text.js';
import { largestShown, reasonToWithhold } from '../gate/withheld.js';
import type { Git } from '../git/git.js';
import { displayPath } from '../messages/status-report.js';
import { unavailableError } from '../platform/errors.js';
import { printableName } from '../platform/printable.js';
import { diffBlobs, type Pair } from './diffs/diff-blobs.js';
import { maskerOf } from './secrets/index.js';
import { withoutImages } from './summaries/images.js';
import type { ShownFile } from './summaries/index.js';
import { summarise } from './summaries/index.js';

export interface Comparison {
  from: FileVersion;
  to: FileVersion;
}

export interface Rendered {
  heading: string;
  hunks: string;
  /** It is for a person's eyes only. */
  isWithheld: boolean;
  /** For a reviewer, all of the new side as it is shown, unless that is large. */
  text?: string;
}

/** A prompt has lean headings, and a summary in the place of a diff that is longer. */
export interface ForPrompt {
  generated: Set<GitPath>;
  hasTools: boolean;
}

/** One side of a diff. */
interface Side {
  file: FileVersion;
  /** Absent unless there is text to show. */
  content?: Buffer;
  encoding?: Encoding;
  /** Said of a version that is not shown line by line. */
  summary?: string;
  isWithheld: boolean;
}

/** A reviewer with tools can ask for more, and the bytes are better spent on whole functions. */
const contextLines = { withTools: 2, without: 8 };

const readTogether = 16;

/** The histogram algorithm gives the best diffs, but its time grows with the square of a file's size. */
const largestForHistogram = 256 * 1024;

/**
 * Diffs each pair. The content decides what is text: no attribute or driver can hide a line.
 * Credentials are masked, except for a person at this machine.
 */
export async function render(
  git: Git,
  comparisons: Comparison[],
  audience: 'model' | 'person' = 'model',
  forPrompt?: ForPrompt,
): Promise<Rendered[]> {
  const generated = forPrompt?.generated;
  const masker = audience === 'model' && comparisons.length > 0 ? await maskerOf(git) : undefined;
  const pairs: Pair[] = [];
  const described: (Omit<Rendered, 'hunks'> & { summarised?: Omit<Rendered, 'isWithheld'> })[] = [];
  for await (const [comparison, from, to] of withSides(git, comparisons)) {
    const escaped = [from.encoding, to.encoding].includes('not UTF-8');
    const shown = ({ file, content }: Side): ShownFile => {
      const whole = content && textOf(file.path, content, { escaped });
      const text = whole && generated ? withoutImages(file.path, whole) : whole;
      return { file, size: content?.length, text: text && (masker?.file(file.path, text) ?? text) };
    };
    // No reviewer has seen the lines of a generated file, so one that leaves its place is all new.
    const leaves = generated?.has(from.file.path) && !generated.has(to.file.path);
    const [before, after] = [leaves ? { file: from.file } : shown(from), shown(to)];
    // Text that became a binary is gone, and has no lines to compare with.
    const versions: Version[] = to.summary
      ? [absent, absent]
      : [blobToDiff(git, from, before), blobToDiff(git, to, after)];
    const isLarge = [before, after].some(({ text = '' }) => text.length > largestForHistogram);
    pairs.push({ versions, isLarge });
    const notes = [...notesOn(from, to), leaves && 'was: a generated file, which is now shown whole'];
    const summary = generated && (await summarise(before, after, generated));
    described.push({
      heading: headingOf(comparison, notes) + (forPrompt ? '' : hunksHeading(comparison)),
      text: forPrompt && !isLarge ? after.text : undefined,
      isWithheld: from.isWithheld || to.isWithheld,
      summarised: summary && {
        heading: headingOf(comparison, [...notes, summary.mark]),
        // Parsing undoes escapes, which may bring a credential to light.
        hunks: masker?.prose(summary.lines) ?? summary.lines,
      },
    });
  }
  const hunks = await diffBlobs(git, pairs, contextLines[forPrompt?.hasTools ? 'withTools' : 'without']);
  return described.map(({ summarised, ...description }, index) => {
    const diff = { ...description, hunks: hunks[index] ?? '' };
    return summarised && summarised.hunks.length < diff.hunks.length
      ? { ...diff, ...summarised, text: undefined }
      : diff;
  });
}

/** In order, since masks are numbered as they are met, but with no wait for git between one file and the next. */
async function* withSides(git: Git, comparisons: Comparison[]): AsyncGenerator<[Comparison, Side, Side]> {
  for (let start = 0; start < comparisons.length; start += readTogether) {
    const some = comparisons.slice(start, start + readTogether);
    yield* await Promise.all(
      some.map((one) => Promise.all([one, readSide(git, one.from), readSide(git, one.to)])),
    );
  }
}

async function readSide(git: Git, file: FileVersion): Promise<Side> {
  const { path, version } = file;
  if (version === absent) return { file, isWithheld: false };
  if (!hasBlob(version)) return { file, summary: `submodule at commit ${oidOf(version)}`, isWithheld: false };
  const sample = await sampleBlob(git, file);
  if (!sample) {
    throw unavailableError(
      `The content of ${displayPath(path)} (${oidOf(version)}) is missing.`,
      'Fetch it, or check the repository with: git fsck',
    );
  }

  const isWithheld = reasonToWithhold(path, sample) !== undefined;
  const binary = isBinary(path, sample.bytes);
  if (binary || sample.size > largestShown) {
    const kind = binary ? 'binary file' : 'text file too large to show';
    return { file, summary: `${kind}, ${sample.size} bytes, id ${oidOf(version)}`, isWithheld };
  }
  return { file, content: sample.bytes, encoding: encodingOf(sample.bytes), isWithheld };
}

/** The whole file as it is shown, in UTF-8. */
function blobToDiff(git: Git, { file, content }: Side, { text }: ShownFile): Version {
  if (!content || text === undefined) return absent;
  const shown = Buffer.from(text);
  return `${modes.file}:${shown.equals(content) ? oidOf(file.version) : git.put('blob', shown)}`;
}

/** What the lines of a diff do not show. */
function notesOn(from: Side, to: Side): (string | false | undefined)[] {
  const change = (what: string, was?: string, now?: string): string | false =>
    was !== undefined && now !== undefined && was !== now && `${what}: was ${was}, now ${now}`;
  return [
    from.summary && `was: ${from.summary}`,
    to.summary && `now: ${to.summary}`,
    change('encoding', from.encoding, to.encoding) ||
      (!from.encoding && to.encoding?.startsWith('UTF-16') && `encoding: ${to.encoding}`),
    [from.encoding, to.encoding].includes('not UTF-8') &&
      'bytes: \\xNN is one that is not UTF-8, and a real backslash before the like is doubled',
    change('line ends', lineEndsOf(from), lineEndsOf(to)),
  ];
}

function lineEndsOf({ file, content }: Side): string | undefined {
  const text = (content && textOf(file.path, content)) ?? '';
  const kinds = [/(?<!\r)\n/.test(text) && 'LF', text.includes('\r\n') && 'CRLF'];
  return kinds.filter(Boolean).join(' and ') || undefined;
}

function headingOf({ from, to }: Comparison, notes: (string | false | undefined)[]): string {
  const [oldName, newName] = [from, to].map(({ path }) => printableName(displayPath(path)));
  const [oldMode, newMode] = [modeOf(from.version), modeOf(to.version)];
  const lines = [
    `diff --git a/${oldName} b/${newName}`,
    !oldMode && `new file mode ${newMode}`,
    !newMode && `deleted file mode ${oldMode}`,
    oldMode && newMode && oldMode !== newMode && `old mode ${oldMode}\nnew mode ${newMode}`,
    from.path !== to.path && `rename from ${oldName}\nrename to ${newName}`,
    from.version === to.version && `content unchanged, mode ${newMode}, id ${oidOf(to.version)}`,
    ...notes,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

function hunksHeading({ from, to }: Comparison): string {
  const name = (prefix: string, { path, version }: FileVersion): string =>
    version === absent ? '/dev/null' : prefix + printableName(displayPath(path));
  return `--- ${name('a/', from)}\n+++ ${name('b/', to)}\n`;
}
