import { explain } from '../../commands/explain.js';
import type { ScopeFlags } from '../../commands/scope.js';
import { scopeOf } from '../../commands/scope.js';
import type { Version } from '../../gate/change.js';
import { absent, modeOf, modes, oidOf } from '../../gate/change.js';
import { policyFile } from '../../gate/policy.js';
import { isSatisfied } from '../../gate/verdict.js';
import type { Act, ExplainedFinding, ExplainedStep, Explanation } from '../../messages/explanation.js';
import { describeNext, findingLine, listChanges, paragraphs } from '../../messages/lists.js';
import { exitCodes } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { writeResult } from '../../platform/process.js';
import { indent } from '../../platform/words.js';
import type { JsonFlag } from '../options.js';
import { withJson, withScope } from '../options.js';
import { paint, printJson } from '../output.js';
import type { AddCommands } from '../program.js';

export const addExplainCommand: AddCommands = (program, act) => {
  withJson(withScope(program.command('explain')))
    .description("tell why a file's change passes or does not")
    .argument('<path>')
    .action(
      act(async (path: string, flags: ScopeFlags & JsonFlag) => {
        const explanation = await explain({ scope: scopeOf(flags), path });
        if (flags.json) printJson(explanation);
        else writeResult(describe(explanation));
        return isSatisfied(explanation) ? exitCodes.done : exitCodes.unsatisfied;
      }),
    );
};

function describe(explanation: Explanation): string {
  const { commit, kind, debt, state, basis, steps, missing, findings, bounds, advice, next } = explanation;
  const { approved = [], revoked = [] } = explanation;
  const arrow = (from: Version, to: Version): string => `${short(from)} -> ${short(to)}`;
  const lines = [
    ...steps.map((step) => `${arrow(step.from, step.to)}  ${describeStep(step)}`),
    ...(missing ? [`${arrow(missing.from, missing.to)}  no review covers this`] : []),
  ];
  return paragraphs(
    listChanges([{ ...explanation, findings: [] }], 1, paint).trimStart() +
      (commit ? `, in commit ${commit.slice(0, 12)}` : ''),
    kind === 'conflict' && "It starts from git's own merge, with the conflict's markers.",
    debt && 'Some of it was committed without a review, so it starts from the last version before that.',
    state === 'exempt' && `A glob under "exempt" in ${policyFile} matches it.`,
    basis === 'part' &&
      'It has only the lines of a covered change, in their order. It is debt until the rest follows.',
    lines.length > 0 && indent(lines.join('\n')),
    approved.length > 0 && `Approved:\n${indent(approved.map(describeAct).join('\n'))}`,
    revoked.length > 0 &&
      `These count for nothing now, since the key is no longer listed:\n${indent(revoked.map(describeReview).join('\n'))}`,
    findings.length > 0 && indent(findings.map(describeFate).join('\n')),
    ...bounds,
    advice && next && describeNext(advice, next),
  );
}

const proofs = {
  part: 'a part',
  format: "the formatter's output",
  version: "a bump of the project's version",
};

function describeStep(step: ExplainedStep): string {
  const { kind, replayOf, reviews, commits = [] } = step;
  const grounds = [
    ...reviews.map(describeReview),
    ...(commits.length > 0
      ? [
          `trusted, as ${commits
            .slice(0, 3)
            .map((oid) => oid.slice(0, 12))
            .join(', ')} on a remote`,
        ]
      : []),
    ...(step.proofs ?? []).map((proof) => proofs[proof]),
  ].join('; ');
  if (kind !== 'replay') return grounds;
  return `a clean merge of ${replayOf ? `the work in ${short(replayOf)}` : 'covered work'}, as in a rebase${grounds && `: ${grounds}`}`;
}

function describeReview(review: Act): string {
  return `${review.isPerson ? 'approved' : 'reviewed'} ${describeAct(review)}`;
}

function describeFate(finding: ExplainedFinding): string {
  return `${findingLine(finding, paint)}\n  ${finding.fate}${finding.closed ? ` ${describeAct(finding.closed)}` : ''}`;
}

function describeAct({ by, at, signer, note }: Act): string {
  const when = `on ${at.slice(0, 16).replace('T', ' ')} UTC`;
  return printable(
    [by && `by ${by}`, when, signer && signer !== by && `(signed by ${signer})`, note && `(${note})`]
      .filter(Boolean)
      .join(' '),
  );
}

/** The mode is named only where it is not that of a plain file. */
function short(version: Version): string {
  if (version === absent) return absent;
  return `${oidOf(version).slice(0, 7)}${modeOf(version) === modes.file ? '' : ` (${modeOf(version)})`}`;
}
