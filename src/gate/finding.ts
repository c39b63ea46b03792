import type { GitPath } from './change.js';

/** From the most severe to the least. */
export const severities = ['blocker', 'major', 'minor', 'nit'] as const;

export type Severity = (typeof severities)[number];

export interface Finding {
  /** `F-` and eight hex digits. */
  id: string;
  severity: Severity;
  path?: GitPath;
  /** The other files that it holds, as far as rules name them. */
  alsoOn?: GitPath[];
  line?: number;
  title: string;
  detail: string;
  /** The numbered lines around `line`, as the reviewer saw them. */
  excerpt?: string;
}

export function isAsSevereAs(severity: Severity, least: Severity): boolean {
  return severities.indexOf(severity) <= severities.indexOf(least);
}

/** Each finding once, the most severe first. */
export function distinctFindings(findings: Finding[]): Finding[] {
  const byId = new Map<string, Finding>();
  for (const finding of findings) {
    const known = byId.get(finding.id)?.alsoOn;
    const alsoOn = known && [...new Set([...known, ...(finding.alsoOn ?? [])])];
    byId.set(finding.id, alsoOn ? { ...finding, alsoOn } : finding);
  }
  return [...byId.values()].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}
