import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { digest } from '../platform/digest.js';
import { printableLines } from '../platform/printable.js';
import { version } from '../platform/version.js';
import type { Report, ReportedFile, ReportedFinding } from './report.js';
import { fileStates } from './wording.js';

const help =
  'Run `review-gate status` in a clone of the branch. It says what is left, and which command comes next.';

const rules: ReportingDescriptor[] = Object.entries({
  blocker: 'A reviewer found that the change breaks the product, loses data or opens a hole.',
  major: 'A reviewer found the change wrong in a case that users will meet.',
  minor: 'A reviewer found something that is worth fixing and harms little.',
  nit: 'A reviewer remarked on a matter of taste.',
  unreviewed: 'A change has not had the review that it needs.',
  debt: 'A change was committed without a review, and stops the push.',
}).map(([id, text]) => ({ id, shortDescription: { text }, fullDescription: { text }, help: { text: help } }));

/**
 * SARIF 2.1.0: the open findings, and each change that lacks a review. A waived finding is left out, since
 * GitHub's code scanning ignores `suppressions`, and would raise an alert for it.
 */
export function toSarif(report: Report): Log {
  const { files, findings, state, base, head, rounds } = report;
  const current = findings.filter((finding) => finding.status === 'open');
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'review-gate', version, rules } },
        artifacts: files.map(({ path, state, kind, debt }) => ({
          location: artifactAt(path),
          properties: { state, kind, debt },
        })),
        results: [...current.map((finding) => findingResult(finding, files)), ...files.flatMap(fileResults)],
        properties: { state, base, head, rounds },
      },
    ],
  };
}

function findingResult(finding: ReportedFinding, files: ReportedFile[]): Result {
  const { id, severity, blocking, title, detail, line, currentLine = line } = finding;
  const named = files.find(({ path }) => path === finding.file);
  // Code scanning refuses a result with no location, and a reviewer may name any path or none.
  const file = named ?? files.find((other) => other.findings.includes(id)) ?? files[0];
  const lesser = severity === 'nit' ? 'note' : 'warning';
  return {
    ruleId: severity,
    level: blocking ? 'error' : lesser,
    message: { text: plainMessage([title, detail].filter(Boolean).join('\n\n')) },
    locations: file ? [locationOf(file.path, named && currentLine)] : [],
    // Code scanning tells alerts apart by the second alone.
    partialFingerprints: { 'findingId/v1': id, primaryLocationLineHash: id },
  };
}

function fileResults({ path, state, debt }: ReportedFile): Result[] {
  if (!debt && ['covered', 'exempt', 'findings'].includes(state)) return [];
  const text = debt
    ? 'This file was committed without a review.'
    : `The state of this change is: ${fileStates[state].label}.`;
  return [
    {
      ruleId: debt ? 'debt' : 'unreviewed',
      level: state === 'trusted' ? 'note' : 'error',
      message: { text },
      locations: [locationOf(path)],
      partialFingerprints: { primaryLocationLineHash: digest(path, 16) },
    },
  ];
}

function locationOf(path: string, line?: number): Location {
  return { physicalLocation: { artifactLocation: artifactAt(path), region: { startLine: line || 1 } } };
}

function artifactAt(path: string): { uri: string; uriBaseId: string } {
  return { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

/** Even in a plain message, square brackets make a link and braces a placeholder. */
function plainMessage(text: string): string {
  return printableLines(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
}
