import path from 'node:path';
import * as v from 'valibot';
import { realPath } from '../../agents/shell/folders.js';
import type { ReviewOptions } from '../../commands/conclude.js';
import { dispute } from '../../commands/findings.js';
import { listFindings } from '../../commands/hand-over.js';
import { type ReviewRequest, review } from '../../commands/review.js';
import { scopeOf } from '../../commands/scope.js';
import { status } from '../../commands/status.js';
import { describeFinding, paragraphs } from '../../messages/lists.js';
import type { StatusReport } from '../../messages/status-report.js';
import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { count } from '../../platform/words.js';
import { withProgress } from '../progress.js';
import { type AddTool, type Call, flag, text } from '../tool.js';
import { describeVerdict, type Target } from '../wording.js';

const scope = {
  staged: flag('The index, instead of the worktree'),
  commit: v.optional(text('A commit and the unreviewed commits under it, instead of the worktree')),
  range: v.optional(text('BASE..HEAD: all that a branch changes, covered or not, instead of the worktree')),
  plan: v.optional(text('The file of a plan or a spec, taken as text, instead of the worktree')),
};
const paths = v.optional(v.pipe(v.array(v.string()), v.description('Only these files or folders')));

export function addReviewTools(add: AddTool): void {
  add('status', {
    description: 'Says which changes are reviewed, which findings are open, and what to do next.',
    input: { ...scope, paths },
    effect: 'reads',
    run: async (target, call) => describeVerdict(await status(optionsOf(target, call)), target, call.top),
  });

  add('review', {
    description:
      'Has the reviewer read the changes that are not covered yet, and returns its findings. Call it before you commit, and again after each fix. It can take minutes; with nothing new it costs nothing.',
    input: { ...scope, paths, message: v.optional(text('What the work is for, for the reviewer')) },
    effect: 'asks',
    run: ({ message, ...target }, call) =>
      consult(target, call, (request) => review({ ...request, message })),
  });

  add('findings', {
    description: 'Lists the open findings, each with its id, its place and the code around it.',
    input: scope,
    effect: 'reads',
    async run(target, call) {
      const { findings, warnings } = await listFindings(optionsOf(target, call));
      const listed =
        findings.length > 0 ? findings.map((finding) => describeFinding(finding)) : ['No open findings.'];
      return paragraphs(...listed, ...warnings.map(printable));
    },
  });

  add('dispute', {
    description: 'Puts your argument against a finding to the reviewer, who alone decides whether it stands.',
    input: { id: text('The finding, such as F-1a2b3c4d'), reason: text('Why it is no fault'), ...scope },
    effect: 'asks',
    run: ({ id, reason, ...target }, call) =>
      consult(target, call, (request) => dispute({ ...request, id, reason })),
  });
}

async function consult(
  target: Target,
  call: Call,
  ask: (request: ReviewRequest) => Promise<StatusReport>,
): Promise<string> {
  const report = await withProgress(call, (tell) =>
    ask({
      ...optionsOf(target, call),
      signal: call.request.signal,
      onProgress: ({ reviewer, files, done, calls }) =>
        tell(`${printable(reviewer)} is reviewing ${count(files, 'file')}`, { done, total: calls }),
    }),
  );
  return describeVerdict(report, target, call.top);
}

/** Models often fill an argument that they do not mean with an empty string. */
function optionsOf({ staged, commit, range, plan, paths }: Target, { place, top }: Call): ReviewOptions {
  if ([staged, commit, range, plan].filter(Boolean).length > 1) {
    throw usageError(
      '`staged`, `commit`, `range` and `plan` exclude each other.',
      'Pass at most one of them.',
    );
  }
  if (plan) requirePlan(path.resolve(place.cwd, plan), top);
  return {
    ...place,
    paths,
    scope: scopeOf({
      staged,
      commit: commit || undefined,
      range: range || undefined,
      plan: plan || undefined,
    }),
  };
}

/** The server sends a plan to the reviewer from outside the agent's sandbox. Hosts keep their plans under HOME. */
function requirePlan(file: string, top: string): void {
  const real = realPath(file);
  if (real.startsWith(path.join(top, path.sep)) || /\.(md|markdown)$/i.test(real)) return;
  throw usageError(
    `${file} is outside the worktree, where only a Markdown file is taken for a plan.`,
    'Name the file that holds the plan, or save the plan in the worktree.',
  );
}
