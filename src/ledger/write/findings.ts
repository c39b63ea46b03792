import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import * as v from 'valibot';
import { count } from '../../platform/words.js';
import { toSeverity } from '../read/entry.js';
import { firstCharacters, squeeze, trim } from '../text.js';
import type { NewEntry } from './validate.js';

const findingSchema = v.object({
  summary: v.pipe(cappedText(200), v.nonEmpty()),
  evidence: v.nullish(cappedText(1000), ''),
  location: v.nullish(cappedText(200), ''),
  severity: v.fallback(v.string(), ''),
});

/** One entry for each `{summary, evidence, location, severity}`, then one for all the items that are not. */
export function findingsToEntries(items: readonly unknown[], sourceSpec: string): NewEntry[] {
  const entries: NewEntry[] = [];
  const bad: unknown[] = [];
  for (const item of items) {
    const { success, output } = v.safeParse(findingSchema, item);
    if (success) {
      const { summary, evidence, location } = output;
      const severity = toSeverity(trim(output.severity));
      const origin = originOf(summary, location);
      entries.push({ title: summary, reason: evidence, location, severity, origin, sourceSpec });
    } else {
      bad.push(item);
    }
  }
  return bad.length > 0 ? [...entries, unreadableEntry(bad, sourceSpec)] : entries;
}

function unreadableEntry(items: unknown[], sourceSpec: string): NewEntry {
  const title = `${count(items.length, 'deferred finding')} could not be read`;
  const received = inspect(items, { breakLength: Number.POSITIVE_INFINITY });
  const reason = cap(`Each needs a summary, and text in its other fields. Received: ${received}`, 1000);
  return { title, reason, severity: 'low', origin: originOf(title, received), sourceSpec };
}

function originOf(summary: string, location: string): string {
  return `spec-deferred ${createHash('sha1').update(`${summary}\0${location}`).digest('hex').slice(0, 12)}`;
}

function cappedText(characters: number): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.transform((text) => cap(text, characters)),
  );
}

function cap(text: string, characters: number): string {
  return trim(firstCharacters(squeeze(text), characters));
}
