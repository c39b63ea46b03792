import { withheldReasons } from '../messages/lists.js';
import { count } from '../platform/words.js';
import type { LogEntry } from '../review/log.js';
import type { FileState, Report, ReportedFile, ReportedFinding } from './report.js';

export type Tone = 'good' | 'warn' | 'bad' | 'quiet';

export const fileStates: Record<FileState, { label: string; tone: Tone }> = {
  findings: { label: 'has findings', tone: 'bad' },
  unreviewed: { label: 'unreviewed', tone: 'bad' },
  'needs-approval': { label: 'needs a person', tone: 'warn' },
  'below-floor': { label: 'needs another pass', tone: 'warn' },
  trusted: { label: 'no review here', tone: 'warn' },
  covered: { label: 'reviewed', tone: 'good' },
  exempt: { label: 'exempt', tone: 'quiet' },
};

export const explanations = {
  debt: 'These were committed without a review. They stop the push.',
  withheld: 'These are untracked, and never sent to a reviewer.',
  trusted:
    '“No review here” means that the gate trusts the commits, as pushed or older than itself, but this clone has no review of them.',
  scope: 'It shows what reviewers were given, not that they were right.',
};

/** The verdict in a few words. It says "reviewed" only of work that all was. */
export function headline({ files, debt, findings }: Report): { text: string; tone: Tone } {
  const having = (...states: FileState[]): number =>
    files.filter(({ state }) => states.includes(state)).length;
  const blocking = findings.filter((finding) => finding.status === 'open' && finding.blocking).length;
  const waiting = having('unreviewed', 'needs-approval', 'below-floor', 'findings');
  if (blocking > 0) {
    return { text: `${count(blocking, 'blocking finding is', 'blocking findings are')} open`, tone: 'bad' };
  }
  if (waiting > 0) return { text: `${count(waiting, 'file awaits', 'files await')} review`, tone: 'bad' };
  if (debt.length > 0) return { text: 'Reviewed, but the commits hold debt', tone: 'warn' };
  if (having('trusted') > 0) {
    return { text: `${count(having('trusted'), 'file has', 'files have')} no review here`, tone: 'warn' };
  }
  if (files.length === 0) return { text: 'No changes to report', tone: 'quiet' };
  if (having('covered') === 0) return { text: 'No change needs a review', tone: 'good' };
  const overrides = findings.filter((finding) => finding.blocking && isWaived(finding)).length;
  if (overrides > 0) {
    return { text: `Reviewed, with ${count(overrides, 'blocking finding')} set aside`, tone: 'warn' };
  }
  return { text: 'Reviewed, and nothing blocks', tone: 'good' };
}

/** Closed by someone's decision, and not by a fix. */
function isWaived({ status }: ReportedFinding): boolean {
  return status === 'overridden' || status === 'dismissed' || status === 'deferred';
}

/** The findings by what became of them. Groups with none are left out. */
export function findingGroups({ findings }: Report): { title: string; findings: ReportedFinding[] }[] {
  const groups = {
    'Open findings': ['open'],
    Overrides: ['overridden', 'dismissed'],
    Deferred: ['deferred'],
    'Earlier findings': ['resolved', 'outdated'],
  };
  return Object.entries(groups)
    .map(([title, statuses]) => ({
      title,
      findings: findings.filter(({ status }) => statuses.includes(status)),
    }))
    .filter((group) => group.findings.length > 0);
}

export function extent({ commits, files }: Report): string {
  const uncommitted = files.some((file) => file.uncommitted);
  if (commits === 0) return uncommitted ? 'uncommitted changes' : 'no commits';
  return `${count(commits, 'commit')}${uncommitted ? ' and uncommitted changes' : ''}`;
}

export function fileRemarks({ kind, uncommitted, debt, withheld }: ReportedFile): string[] {
  const remarks = [
    kind !== 'modified' && kind !== 'renamed' && kind,
    uncommitted && 'uncommitted',
    debt && 'debt',
    withheld && withheldReasons[withheld],
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

export function placeOf({ file, line, currentLine = line }: ReportedFinding): string | undefined {
  return file && `${file}${currentLine ? `:${currentLine}` : ''}`;
}

export const roundVerbs: Record<LogEntry['kind'], string> = {
  review: 'Reviewed by',
  approve: 'Approved by',
  script: 'Outside review by',
  tool: 'Outside review by the tool',
  subagent: 'Outside review by the subagent',
  dismiss: 'Dismissed',
  defer: 'Deferred',
};

export function isReview({ kind }: LogEntry): boolean {
  return kind !== 'dismiss' && kind !== 'defer';
}

/** What came of a round, or which finding was closed. */
export function roundOutcome(round: LogEntry): string {
  const { kind, files, findings, resolved, milliseconds = 0 } = round;
  if (!isReview(round)) return findings.map(({ id }) => id).join(', ');
  const parts = [
    count(files.length, 'file'),
    kind !== 'approve' && (findings.length > 0 ? count(findings.length, 'finding') : 'no findings'),
    resolved.length > 0 && `${resolved.length} ${kind === 'approve' ? 'overridden' : 'resolved'}`,
    milliseconds >= 1000 && `${Math.round(milliseconds / 1000)} s`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function shortTime(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}

export function shortId(commit: string): string {
  return commit.slice(0, 12);
}
