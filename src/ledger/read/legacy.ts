import { isBlank, squeeze, trim, words } from '../text.js';
import type { Block } from './blocks.js';
import { headingLevel, isFlatBullet, type SourceLine } from './lines.js';

/** A bullet outside every entry. It is listed, but is never in the open set and never edited. */
export interface LegacyItem {
  id: string | null;
  title: string;
  status: 'open' | 'done';
  legacy: true;
  line: number;
  text: string;
}

interface Bullet {
  first: SourceLine;
  indented: string[];
  inDoneSection: boolean;
}

const doneWords = '(?:DONE|RESOLVED|CLOSED|VERIFIED|DOCUMENTED|FIXED)';
const doneWord = new RegExp(String.raw`\b${doneWords}\b`);
const doneBullet = new RegExp(String.raw`^(?:~~.+~~|${doneWords}\b)`);
const doneHeading = new RegExp(String.raw`^#+ ~~.+~~|(?: -+|[–—]) ?${doneWords}$|\(DONE\b[^()]*\)$`);
const boldOrBracketed = /\*\*[^*]+\*\*|\[[^[\]]+\]/g;
const leadingToken = /^(\*\*)?([^ :*–—]+)(\*\*)?(?::(?![^ *])| ?[–—]| - )(\*\*(?= ))? ?/;

export function findLegacyItems(lines: SourceLine[], blocks: Block[]): LegacyItem[] {
  const inEntries = new Set(blocks.flatMap(({ body }) => body));
  return findBullets(lines.filter((line) => !line.fenced && !inEntries.has(line))).map(toItem);
}

function findBullets(lines: SourceLine[]): Bullet[] {
  const bullets: Bullet[] = [];
  let current: Bullet | undefined;
  let inDoneSection = false;
  for (const line of lines) {
    const level = headingLevel(line);
    if (level) {
      if (level <= 3) inDoneSection = level > 1 && doneHeading.test(squeeze(line.text));
      current = undefined;
    } else if (isBullet(line.text)) {
      current = { first: line, indented: [], inDoneSection };
      bullets.push(current);
    } else if (/^[ \t]/.test(line.text)) {
      current?.indented.push(line.text);
    } else if (!isBlank(line.text)) {
      current = undefined;
    }
  }
  return bullets;
}

// A line of nothing but marks, such as `* * *`, is a rule.
function isBullet(text: string): boolean {
  return /^[-*][ \t]/.test(text) && /[^-* \t]/.test(text);
}

function toItem({ first, indented, inDoneSection }: Bullet): LegacyItem {
  const text = trim([first.text, ...indented].join('\n'));
  const prose = squeeze(text.slice(1));
  const flat = isFlatBullet(first);
  return {
    ...(flat ? { id: null, title: summaryOf(indented) || prose } : nameOf(prose)),
    status: inDoneSection || (!flat && isMarkedDone(prose)) ? 'done' : 'open',
    legacy: true,
    line: first.number,
    text,
  };
}

function summaryOf(lines: string[]): string | undefined {
  const summary = lines.map(squeeze).find((text) => /^summary:/i.test(text));
  return summary && trim(summary.slice('summary:'.length));
}

function nameOf(prose: string): Pick<LegacyItem, 'id' | 'title'> {
  const text = prose.replace(/^~~(.+?)~~/, '$1');
  const [lead = '', opensBold, token = '', ...closers] = leadingToken.exec(text) ?? [];
  if (!/\d/.test(token)) return { id: null, title: titleOf(text) };
  const stillBold = opensBold && !closers.some(Boolean);
  return { id: token, title: titleOf(trim(`${stillBold ? '**' : ''}${text.slice(lead.length)}`)) || token };
}

function titleOf(text: string): string {
  const bold = /^\*\*(.+?)\*\*/.exec(text)?.[1];
  return bold && words(bold).length >= 3 ? bold : text;
}

function isMarkedDone(prose: string): boolean {
  return doneBullet.test(prose) || (prose.match(boldOrBracketed) ?? []).some((span) => doneWord.test(span));
}
