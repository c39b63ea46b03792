import { count } from '../../platform/words.js';

export interface Section {
  title: string;
  introduction?: string;
  /** Each is kept whole or left out whole, so that no fence is ever left open. */
  entries: string[];
  /** Between entries: one line break in a list, two otherwise. */
  separator: '\n' | '\n\n';
}

/** Fits sections into a number of characters. Each has a fair share, and the earlier ones get what is left. */
export function fitSections(all: Section[], room: number): string[] {
  const sections = all.filter(({ entries }) => entries.length > 0);
  const share = room / sections.length / 2;
  const reserved = sections.map((section) => Math.min(share, fit(section, Number.POSITIVE_INFINITY).length));
  let spare = room - reserved.reduce((sum, size) => sum + size, 0);
  return sections.map((section, index) => {
    const allowed = spare + (reserved[index] as number);
    const text = fit(section, allowed);
    spare = allowed - text.length;
    return text;
  });
}

function fit({ title, introduction, entries, separator }: Section, room: number): string {
  let left = room;
  const kept = entries.filter((entry) => {
    if (entry.length + separator.length > left) return false;
    left -= entry.length + separator.length;
    return true;
  });
  const omitted = entries.length - kept.length;
  const apology = `_${count(omitted, 'more entry does', 'more entries do')} not fit here. See \`review-gate report --format html\`._`;
  return [`### ${title}`, introduction, kept.join(separator), omitted > 0 && apology]
    .filter(Boolean)
    .join('\n\n');
}
