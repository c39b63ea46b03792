import { parse } from 'jsonc-parser';
import type { Severity } from '../gate/finding.js';
import { isAsSevereAs } from '../gate/finding.js';
import { ifPossible } from '../platform/errors.js';
import { type Answer, parseAnswer, parseLooseFinding, splitReasoning } from './answer.js';

// A blocking finding counts wherever it stands in a reply. Otherwise asking again could lose it.

/** What it takes to tell a blocking finding from a lesser one, and from an echo of the question. */
export interface Question {
  texts: string[];
  blockOn: Severity;
}

const limits = { characters: 2_000_000, findings: 1000, findingLength: 10_000, nestedObjects: 4 };

/** A whole answer, with any blocking finding that its reasoning, or what was said aside, has and it lacks. */
export function readAnswer(text: string, question: Question, aside = ''): Answer {
  const answer = parseAnswer(text);
  if (answer.findings.some((finding) => isAsSevereAs(finding.severity, question.blockOn))) return answer;
  const others = blockersIn(`${aside}\n${splitReasoning(text).reasoning}`, question);
  return { ...answer, findings: [...others, ...answer.findings] };
}

/** What `read` gives. If that throws: the blocking findings in all that was said, or else the same error. */
export function orBlockers(read: () => Answer, said: string, question: Question): Answer {
  try {
    return read();
  } catch (error) {
    const findings = blockersIn(said, question);
    if (findings.length === 0) throw error;
    return { findings, resolved: [], isPartial: true };
  }
}

/** Each blocking finding in a text once, be it among prose, cut short, or in a wrapper's string. */
function blockersIn(said: string, question: Question): Answer['findings'] {
  const text = said.slice(-limits.characters);
  const found = objectsWithSeverity(text)
    .flatMap((value) => parseLooseFinding(value) ?? [])
    .filter(
      (finding) => isAsSevereAs(finding.severity, question.blockOn) && !isEcho(finding.title, question),
    );
  if (found.length > 0) return [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
  if (!text.includes('severity\\')) return [];
  const strings = text.match(/"(?:[^"\\\n]|\\.)*"?/g) ?? [];
  return strings
    .filter((literal) => literal.includes('severity\\'))
    .flatMap((literal) => blockersIn(String(parse(literal)), question))
    .slice(0, limits.findings);
}

/** Whether the question itself holds a finding with this title, as its example does. */
export function isEcho(title: string, { texts }: Question): boolean {
  const quoted = JSON.stringify(title);
  return texts.some((text) => text.includes(`"title":${quoted}`) || text.includes(`"title": ${quoted}`));
}

function objectsWithSeverity(text: string): unknown[] {
  return [...text.matchAll(/"severity"\s*:/g)].slice(0, limits.findings).map(({ index }) => {
    const from = Math.max(0, index - limits.findingLength);
    const starts = [...text.slice(from, index + 1).matchAll(/\{\s*"/g)].slice(-limits.nestedObjects);
    for (const start of starts.reverse()) {
      // This parser reads one value, mends what it can, and ignores what follows.
      const value = ifPossible(() => parse(text.slice(from + start.index, index + limits.findingLength)));
      if (value?.severity) return value;
    }
    return undefined;
  });
}
