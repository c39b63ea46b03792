import type { Assessment } from '../../check/assess.js';
import type { Session } from '../../check/session.js';
import { severities } from '../../gate/finding.js';
import { demandsOn } from '../../gate/path-rules.js';
import type { Rules } from '../../gate/policy.js';
import { displayPath } from '../../messages/status-report.js';
import { printableName } from '../../platform/printable.js';
import { checklistToInject } from '../../task/inject.js';
import type { FileDiff } from '../file-diff.js';
import type { Background } from '../prompt.js';
import { maskerOf } from '../secrets/index.js';
import { cut, longestFile } from './cut.js';
import { displacedFindings, gatherSettled } from './earlier.js';
import { gatherInstructions } from './instructions.js';
import { commitMessages } from './messages.js';
import { otherFiles } from './other-files.js';

/** What one call is told, given the files that it shows. */
export type BackgroundOf = (batch: FileDiff[]) => Background;

export interface BackgroundRequest {
  /** Those of all batches. */
  fileDiffs: FileDiff[];
  /** What the author says that the work is for. */
  message?: string;
  warn: (warning: string) => void;
}

export async function gatherBackground(
  session: Session,
  assessment: Assessment,
  { fileDiffs, message, warn }: BackgroundRequest,
): Promise<BackgroundOf> {
  const subject = assessment.scope.kind === 'plan' ? 'plan' : 'change';
  const [masker, instructionsFor, settledFor, committed, { checklist, warning }] = await Promise.all([
    maskerOf(session.git),
    gatherInstructions(session, assessment, fileDiffs, warn),
    gatherSettled(session, assessment, fileDiffs, warn),
    commitMessages(session, assessment, fileDiffs),
    checklistToInject(session.repo, session.env),
  ]);
  if (warning) warn(warning);
  const common = {
    subject,
    blockOn: assessment.base.policy.config.blockOn,
    task: checklist && cut(masker.prose(checklist), longestFile),
    messages: [...new Set([message?.trim() ?? '', ...committed])].filter(Boolean),
    displaced: subject === 'plan' ? [] : displacedFindings(session, assessment, fileDiffs),
  } as const;
  return (batch) => ({
    ...common,
    instructions: instructionsFor(batch),
    settled: settledFor(batch),
    others: otherFiles(assessment, fileDiffs, batch),
    stricter: stricterFiles(batch, assessment.base.policy.rules),
  });
}

function stricterFiles(batch: FileDiff[], rules: Rules): string[] | undefined {
  const lines = severities
    .filter((severity) => severity !== rules.blockOn)
    .flatMap((severity) => {
      const files = batch.filter(({ item }) => demandsOn([item.change], rules).blockOn === severity);
      const names = files.map(({ item }) => printableName(displayPath(item.change.path)));
      return names.length > 0 ? `from ${severity} up: ${names.join(', ')}` : [];
    });
  return lines.length > 0 ? lines : undefined;
}
