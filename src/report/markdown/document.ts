import { withheldReasons } from '../../messages/lists.js';
import { count } from '../../platform/words.js';
import type { LogEntry } from '../../review/log.js';
import { diffLines } from '../diff-lines.js';
import type { Report, ReportedFile, ReportedFinding } from '../report.js';
import * as words from '../wording.js';
import { fitSections, type Section } from './budget.js';
import { code, fenced } from './literal.js';

// GitHub takes 65,536 characters in a description or a comment. The rest is for headings and the author.
const room = 58_000;

const marks: Record<words.Tone, string> = { good: '✅', warn: '⚠️', bad: '❌', quiet: '➖' };
const signs = { added: '+', removed: '-', context: ' ', hunk: '', note: '' };

/** Markdown for a pull request. */
export function toMarkdown(report: Report): string {
  const { files, findings, rounds, debt, withheld } = report;
  const { text, tone } = words.headline(report);
  const list = (title: string, lines: string[], introduction?: string): Section => ({
    title,
    introduction,
    entries: lines.map((line) => `- ${line}`),
    separator: '\n',
  });
  const hasTrusted = files.some(({ state }) => state === 'trusted');
  const sections: Section[] = [
    list('Files', files.map(fileLine), hasTrusted ? words.explanations.trusted : undefined),
    ...words.findingGroups(report).map(
      (group): Section => ({
        title: group.title,
        entries: group.findings.map(findingBlock),
        separator: '\n\n',
      }),
    ),
    list('Debt', debt.map(code), words.explanations.debt),
    list(
      'Withheld',
      withheld.map(({ path, reason = 'secret' }) => `${code(path)} (${withheldReasons[reason]})`),
      words.explanations.withheld,
    ),
    list('Rounds', rounds.map(roundLine)),
    {
      title: 'Diffs',
      entries: files.filter(({ diff }) => diff).map((file) => diffBlock(file, findings)),
      separator: '\n\n',
    },
  ];
  const opening = `## ${marks[tone]} ${text}\n\n${scopeLine(report)}`;
  const closing = `<sub>Made by review-gate, ${words.shortTime(report.generated)}. ${words.explanations.scope}</sub>`;
  return `${[opening, ...fitSections(sections, room - opening.length), closing].join('\n\n')}\n`;
}

function scopeLine(report: Report): string {
  const { branch, base, files } = report;
  const since = base ? ` since ${code(base.name)} (${code(words.shortId(base.commit))})` : '';
  return `${count(files.length, 'file')} in ${words.extent(report)}${branch ? ` on ${code(branch)}` : ''}${since}.`;
}

function fileLine(file: ReportedFile): string {
  const { label, tone } = words.fileStates[file.state];
  const remarks = [
    ...(file.renamedFrom ? [`renamed from ${code(file.renamedFrom)}`] : []),
    ...words.fileRemarks(file),
    ...(file.added + file.removed > 0 ? [`+${file.added} −${file.removed}`] : []),
  ];
  return `${marks[tone]} ${code(file.path)} **${label}**${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
}

function findingBlock(finding: ReportedFinding): string {
  const { id, severity, title, detail, excerpt, status, blocking, closedBy, entry, reason } = finding;
  const place = words.placeOf(finding);
  const isOpen = status === 'open';
  const fate = [status, closedBy && `by ${code(closedBy)}`, entry && `as ${entry}`].filter(Boolean).join(' ');
  const facts = [place && code(place), id, isOpen ? blocking && 'blocking' : fate]
    .filter(Boolean)
    .join(' · ');
  const body = isOpen ? [wrap(detail), excerpt] : [reason && wrap(reason)];
  const quoted = body.filter(Boolean).join('\n\n');
  return `**${severity}** ${code(title)}\\\n${facts}${quoted && `\n\n${fenced(quoted, 'text')}`}`;
}

/** A code block does not wrap by itself. */
function wrap(text: string): string {
  return text.replace(/(?=.{91})(.{1,90}) /g, '$1\n');
}

function roundLine(round: LogEntry): string {
  const { at, kind, reviewer, note } = round;
  const who = reviewer === undefined ? '' : ` ${code(reviewer)}:`;
  return `${words.shortTime(at)} · ${words.roundVerbs[kind]}${who} ${words.roundOutcome(round)}${note ? ` · ${code(note)}` : ''}`;
}

/** The diff, broken off after each line that has a finding. */
function diffBlock({ path, diff, added, removed }: ReportedFile, all: ReportedFinding[]): string {
  const findings = all.filter(({ file, currentLine }) => file === path && currentLine);
  const parts: string[] = [];
  const pending: string[] = [];
  const flush = (): void => {
    if (pending.length > 0) parts.push(fenced(pending.splice(0).join('\n'), 'diff'));
  };
  for (const { kind, text, after } of diffLines(diff)) {
    pending.push(signs[kind] + text);
    for (const { severity, title, id, status } of findings.filter(
      ({ currentLine }) => currentLine === after,
    )) {
      flush();
      parts.push(`> **${severity}** ${code(title)} (${id}, ${status})`);
    }
  }
  flush();
  // The blank lines make the name Markdown again, inside the HTML.
  return `<details><summary>\n\n${code(path)} +${added} −${removed}\n\n</summary>\n\n${parts.join('\n\n')}\n\n</details>`;
}
