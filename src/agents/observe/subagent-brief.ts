import type { Session } from '../../check/session.js';
import type { Look } from '../../commands/outside.js';
import { listCut, paragraphs } from '../../messages/lists.js';
import { displayPath, findingReport } from '../../messages/status-report.js';
import { printable } from '../../platform/printable.js';
import { gatherBackground } from '../../review/background/index.js';
import { asData } from '../../review/fence.js';
import { prepareFileDiffs } from '../../review/prepare.js';
import { answerExample, writePrompt } from '../../review/prompt.js';
import { openFindingsByFile } from '../../review/record.js';
import { maskBrief, maskerOf } from '../../review/secrets/index.js';
import { writeAtomic } from '../../state/files.js';
import { listFindings, longestContext, shortLine } from './wording.js';

export const declining = 'NOT REVIEWED';

const ifNotReviewed = `If you have not reviewed all of the changes, give no JSON: write ${declining} and say why.`;

export const howToAnswer = `Your last message must be this JSON and nothing else, with "findings":[] if you found nothing:\n${answerExample}\n${ifNotReviewed}`;

const opening =
  'review-gate: your last message is recorded as the review of the uncommitted and unpushed changes here.';
const mostListed = 20;
const mostWarnings = 2;

/** The prompt that any reviewer gets. One that is too long for a hook to pass on is left in `file`. */
export async function briefSubagent(
  session: Session,
  { assessment, items }: Look,
  file: string,
): Promise<string> {
  const fileDiffs = await prepareFileDiffs(session, assessment, items, 'model');
  const warnings: string[] = [];
  const backgroundOf = await gatherBackground(session, assessment, {
    fileDiffs,
    warn: (text) => warnings.push(shortLine(text)),
  });
  const background = backgroundOf(fileDiffs);
  const open = openFindingsByFile({ fileDiffs, unshownFiles: [] });
  const diff = fileDiffs.map(({ heading, hunks }) => heading + hunks).join('');
  const prompt = writePrompt(maskBrief(await maskerOf(session.git), { ...background, open, diff }));
  const whole = paragraphs(opening, ...warnings.slice(0, mostWarnings), prompt + ifNotReviewed);
  if (whole.length <= longestContext) return whole;

  writeAtomic(file, prompt, { mode: 0o600 });
  const names = listCut(items, mostListed, ({ change }) => shortLine(displayPath(change.path)));
  return paragraphs(
    opening,
    ...warnings.slice(0, mostWarnings),
    `Your brief, with the diff, is in this file. Read all of it, in parts if need be:\n  ${printable(file)}`,
    asData('The changed files', 'files', names),
    open.length > 0 &&
      listFindings(open.map((finding) => findingReport(finding, assessment.base.policy.rules))),
    howToAnswer,
  );
}
