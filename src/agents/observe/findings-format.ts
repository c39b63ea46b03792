import { severities } from '../../gate/finding.js';
import { unavailableError } from '../../platform/errors.js';
import type { Answer } from '../../review/answer.js';

const terminator = /^END OF FINDINGS \((\d+) total\)$/;
const onePlace = /^`?([^\s`:,;]*[./][^\s`:,;]*)(?::(\d{1,9})(?:[-–:]\d+)?)?`?$/;
const separator = /(?<!\\)\|/;
const fieldCount = 6;

/** Reads a findings file of dev-workflow-kit. One that is cut short or holds anything else is no verdict. */
export function parseFindingsFile(name: string, text: string): Answer['findings'] {
  const unreadable = (fault: string): Error => unavailableError(`The findings file ${name} ${fault}.`);
  const lines = text
    .trim()
    .split('\n')
    .map((line) => line.trim());
  const total = terminator.exec(lines.pop() ?? '')?.[1];
  if (total === undefined) throw unreadable('does not end with "END OF FINDINGS (<n> total)"');
  if (lines.length === 0) throw unreadable('has neither a finding nor the line "NO FINDINGS"');

  const findings = (lines.join() === 'NO FINDINGS' ? [] : lines).map((line, index) => {
    const finding = parseLine(line);
    if (finding) return finding;
    const hint = line.split(separator).length > fieldCount ? ' (write \\| for a pipe inside a field)' : '';
    throw unreadable(
      `has no "SEVERITY | confidence | where | what | consequence | fix" on line ${index + 1}${hint}`,
    );
  });
  if (findings.length !== Number(total)) {
    throw unreadable(`counts ${total} findings and holds ${findings.length}`);
  }
  return findings;
}

function parseLine(line: string): Answer['findings'][number] | undefined {
  const fields = line.split(separator).map((field) => field.replaceAll('\\|', '|').trim());
  const [level = '', confidence, where = '', title, consequence, fix] = fields;
  const severity = severities.find((known) => known === level.toLowerCase());
  if (fields.length !== fieldCount || !severity || !title) return undefined;
  // A finding about several places, or a section, holds everything that was reviewed.
  const [, file, number] = onePlace.exec(where.slice(0, 1024)) ?? [];
  const detail = [!file && `Where: ${where}`, consequence, `Fix: ${fix}`, `Confidence: ${confidence}`];
  return {
    severity,
    ...(file ? { file } : {}),
    ...(Number(number) > 0 ? { line: Number(number) } : {}),
    title,
    detail: detail.filter(Boolean).join('\n'),
  };
}
