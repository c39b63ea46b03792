import { describeOwed, findingLine } from '../../messages/lists.js';
import { printable } from '../../platform/printable.js';
import { describeOverride } from './overrides.js';
import { headline, type Verification } from './report.js';

const mostListed = 200;
const mostAnnotated = 10;

const explanations = {
  findings: 'The review of this change left a blocking finding open.',
  'below-floor': 'This change needs another review pass.',
  'needs-approval': "No valid receipt shows a person's approval of this change.",
} as Partial<Record<string, string>>;

/** Workflow commands. The runner obeys commands anywhere in the log, so no name is printed outside one. */
export function annotations(verification: Verification): string {
  const { state, changes, findings, overrides, rejected, unreadable = [], advice, next } = verification;
  // GitHub shows only ten errors for a step, and the files need them.
  const level = state === 'satisfied' || changes.length > 0 ? 'notice' : 'error';
  const rest = findings.length + changes.length > mostAnnotated ? ' The job summary lists the files.' : '';
  return [
    command(level, {}, headline(verification) + rest + (next ? ` ${advice}: ${next}` : '')),
    ...unreadable.map((cause) => command('warning', {}, cause)),
    ...findings.slice(0, mostListed).map((finding) => command('error', finding, findingLine(finding))),
    ...changes.slice(0, mostListed).map((change) => command('error', { file: change.path }, explain(change))),
    ...overrides.slice(0, mostListed).map((one) => command('warning', one, describeOverride(one))),
    ...rejected
      .slice(0, mostListed)
      .map(({ ref, fault }) => command('warning', {}, `The receipt ${ref} ${fault}.`)),
  ].join('');
}

/** The job summary. It is one block of HTML with no blank line, inside which GitHub reads no Markdown. */
export function jobSummary(verification: Verification): string {
  const { changes, findings, overrides, rejected, advice, next } = verification;
  const lines = [
    '<h3>review-gate</h3>',
    `<p>${html(headline(verification))}</p>`,
    ...table(
      ['File', 'Why'],
      changes.map((change) => [change.path, explain(change)]),
    ),
    ...table(
      ['Finding', 'What became of it'],
      [
        ...findings.map((finding): [string, string] => [findingLine(finding), 'It is open.']),
        ...overrides.map((one): [string, string] => [one.id, describeOverride(one)]),
      ],
    ),
    ...table(
      ['Receipt', 'Why it counts for nothing'],
      rejected.map(({ ref, fault }) => [ref, `It ${fault}.`]),
    ),
    ...(next ? [`<p>${html(advice ?? '')}: <code>${html(next)}</code></p>`] : []),
  ];
  return `${lines.join('\n')}\n\n`;
}

function explain(change: Verification['changes'][number]): string {
  const owed = describeOwed(change);
  const cause = explanations[change.state] ?? 'No valid receipt covers this change.';
  if (!owed) return cause;
  return change.state === 'needs-approval' ? `This change ${owed}.` : `${cause} It ${owed}.`;
}

function command(level: string, { file, line }: { file?: string; line?: number }, message: string): string {
  const encode = (text: string, reserved: RegExp): string =>
    printable(text).replace(reserved, encodeURIComponent);
  const place = file === undefined ? '' : `file=${encode(file, /[%:,]/g)},${line ? `line=${line},` : ''}`;
  return `::${level} ${place}title=review-gate::${encode(message, /%/g)}\n`;
}

function table([name, reason]: [string, string], rows: [string, string][]): string[] {
  if (rows.length === 0) return [];
  const rest = rows.length - mostListed;
  return [
    `<table><tr><th>${name}</th><th>${reason}</th></tr>`,
    ...rows
      .slice(0, mostListed)
      .map(([what, why]) => `<tr><td><code>${html(what)}</code></td><td>${html(why)}</td></tr>`),
    ...(rest > 0 ? [`<tr><td colspan="2">… and ${rest} more</td></tr>`] : []),
    '</table>',
  ];
}

function html(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
