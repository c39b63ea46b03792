import type { Paint } from '../messages/lists.js';
import { printable } from '../platform/printable.js';
import type { Entry } from './read/entry.js';
import type { LegacyItem } from './read/legacy.js';
import { firstCharacters } from './text.js';

const colours = { open: 'yellow', done: 'green', malformed: 'red' } as const;
const longestTitle = 200;
const widestId = 12;

/** A line for each item, as `ledger list` prints it. Safe to print. */
export function describeItems(items: (Entry | LegacyItem)[], paint: Paint): string {
  const idOf = ({ id }: Entry | LegacyItem): string => printable(id ?? '-');
  const idWidth = items.reduce((width, item) => Math.max(width, Math.min(idOf(item).length, widestId)), 0);
  const statusWidth = items.reduce((width, { status }) => Math.max(width, status.length), 0);
  const lines = items.map((item) => {
    const start = firstCharacters(item.title, longestTitle);
    const title = printable(start === item.title ? start : `${start}…`);
    const facts = item.legacy
      ? [`legacy, line ${item.line}`]
      : [item.severity, item.location !== 'n/a' && item.location];
    const remark = printable(facts.filter(Boolean).join(', '));
    const status = paint(colours[item.status], item.status.padEnd(statusWidth));
    return `${idOf(item).padEnd(idWidth)}  ${status}  ${title}${remark && paint('dim', ` (${remark})`)}\n`;
  });
  return lines.join('');
}
