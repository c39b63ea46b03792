import * as v from 'valibot';
import { type GitPath, pathText } from '../../gate/change.js';
import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { count } from '../../platform/words.js';
import { firstPage } from './budget.js';
import type { Files, Line } from './files.js';
import { fromTop, type Glob, inTime, type Pattern, parseGlob, parsePattern } from './patterns.js';
import { glob, shortText, tool, wholeNumber } from './tool.js';

// A search must not tell whether a guess at a secret is right, even by failing or by being slow. So the
// pattern only ever runs on masked text. Git picks the files by the plain words that a match has to hold,
// and a line counts only if it holds them outside its masks: no secret can then have decided a reply.

const mostMatches = 100;
const mostPerFile = 20;
const longestExcerpt = 240;
const readAhead = 16;
const mostSeconds = 10;

const outOfTime = `Stopped after ${mostSeconds} seconds. Give a glob, or a longer plain word.`;
const tooSlowOn = (path: GitPath): string =>
  `Stopped: the pattern is too slow on ${printable(pathText(path))}. Make it simpler.`;

interface Match {
  path: GitPath;
  text: string;
}

export const search = tool({
  description:
    'Lines that match a JavaScript regular expression, in the version under review. Start with (?i) to ignore case.',
  input: v.object({ pattern: v.pipe(shortText, v.nonEmpty()), glob, skip: wholeNumber(0) }),

  async run(files, input) {
    const { skip = 0 } = input;
    const { matches, caveat } = await findMatches(files, input, skip + mostMatches + 1);
    const wanted = matches.slice(skip, skip + mostMatches);
    const page = firstPage(
      wanted.map(({ path, text }, index) =>
        path === wanted[index - 1]?.path ? text : `${printable(pathText(path))}\n${text}`,
      ),
    );
    const next = skip + page.length;
    const end = next < matches.length ? `More: skip=${next}` : caveat;
    return {
      text: [...page, ...(end ? [end] : [])].join('\n') || `No ${skip > 0 ? 'more ' : ''}matches.`,
      files: [...new Set(wanted.slice(0, page.length).map(({ path }) => path))],
      pattern: input.pattern,
    };
  },
});

/** At least `enough` matches if there are that many, or those so far and why there are no more. */
async function findMatches(
  files: Files,
  input: { pattern: string; glob?: string },
  enough: number,
): Promise<{ matches: Match[]; caveat?: string }> {
  const pattern = parsePattern(input.pattern);
  const glob = parseGlob(input.glob);
  const [words] = pattern.words;
  // A glob that could be slow is tried on all the names first, so that git's choice of them makes no difference.
  const all = words && glob.isQuick ? undefined : await selectedBy(files, glob);
  let caveat: string | undefined;
  const onMissing = (): void => {
    caveat = 'Files that this clone has not downloaded were left out.';
  };
  const { ignoreCase } = pattern.regex;
  const batches = words
    ? files.holding({ words, ignoreCase, pathspecs: glob.pathspecs, onMissing })
    : [all ?? []];

  const matches: Match[] = [];
  // The wait for git does not count: it is as long as the repository is large, whatever is asked.
  let timeLeft = mostSeconds * 1000;
  for await (const batch of batches) {
    const deadline = Date.now() + timeLeft;
    for await (const { path, lines } of linesOf(files, glob.select(batch), pattern)) {
      const found = lines.length === 0 ? [] : inTime(() => matchesIn(lines, pattern));
      if (!found) return { matches, caveat: tooSlowOn(path) };
      const most = pathText(path) === fromTop(input.glob ?? '') ? enough : mostPerFile;
      for (const text of cutTo(most, found)) matches.push({ path, text });
      if (matches.length >= enough) return { matches };
      if (Date.now() > deadline) return { matches, caveat: outOfTime };
    }
    timeLeft = deadline - Date.now();
  }
  if (input.glob && !all && matches.length === 0) await selectedBy(files, glob);
  return { matches, caveat };
}

function cutTo(most: number, lines: string[]): string[] {
  if (lines.length <= most) return lines;
  return [
    ...lines.slice(0, most),
    `… and ${count(lines.length - most, 'more line')}: give its path as the glob`,
  ];
}

/** A glob that matches nothing is an error, lest "No matches" be taken for an answer. */
async function selectedBy(files: Files, { under, select }: Glob): Promise<GitPath[]> {
  const paths = select(await files.paths('after', under));
  if (paths.length === 0) throw usageError('No file matches the glob.', 'Try list_files.');
  return paths;
}

/** Each file with its lines, or with none if it cannot be searched. */
async function* linesOf(
  files: Files,
  paths: GitPath[],
  { hasWords }: Pattern,
): AsyncIterable<{ path: GitPath; lines: Line[] }> {
  for (let start = 0; start < paths.length; start += readAhead) {
    const reading = paths.slice(start, start + readAhead).map(async (path) => {
      const content = await files.read({ path, version: await files.versionAt('after', path) }, hasWords);
      return { path, lines: 'lines' in content ? content.lines : [] };
    });
    yield* await Promise.all(reading);
  }
}

function matchesIn(lines: Line[], { regex, hasWords }: Pattern): string[] {
  return lines.flatMap(({ text, verbatim }, index) => {
    const match = verbatim && hasWords(verbatim.join('\n')) && regex.exec(text);
    return match ? `${index + 1}\t${excerpt(text, match.index)}` : [];
  });
}

function excerpt(text: string, at: number): string {
  if (text.length <= longestExcerpt) return text;
  const start = Math.max(0, at - longestExcerpt / 4);
  const end = start + longestExcerpt;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}
