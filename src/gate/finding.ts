import type { GitPath } from './change.js';

/** From the most severe to the least. */
export const severities = ['blocker', 'major', 'minor', 'nit'] as const;

export type Severity = (typeof severities)[number];

export interface Finding {
  /** `F-` and eight hex digits. */
  id: string;
  severity: Severity;
  path?: GitPath;
  line?: number;
  title: string;
  detail: string;
  /** The numbered lines around `line`, as the reviewer saw them. */
  excerpt?: string;
}

export function blocks(finding: Pick<Finding, 'severity'>, blockOn: Severity): boolean {
  return severities.indexOf(finding.severity) <= severities.indexOf(blockOn);
}

/** Each finding once, the most severe first. */
export function distinctFindings(findings: Finding[]): Finding[] {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  return [...byId.values()].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}
