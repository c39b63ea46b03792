import { type InputRequiredResult, inputRequired, inputResponse } from '@modelcontextprotocol/server';
import * as v from 'valibot';
import { unavailableError, usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import {
  buildReport,
  questionBeforeSavingReport,
  readSavedReport,
  renderReport,
  reportFormats,
  type SaveRequest,
  saveReport,
} from '../../report/index.js';
import type { Ask } from '../../workspace/index.js';
import { type AddTool, type Call, text } from '../tool.js';
import { withWarnings } from '../wording.js';

// Hosts refuse a result of much over 25,000 tokens.
const longestResult = 60_000;
const timeToAnswer = 10 * 60 * 1000;

const contents = {
  format: v.optional(v.picklist(reportFormats), 'md'),
  base: v.optional(text('The branch that the work would be merged into')),
};

export function addReportTools(add: AddTool): void {
  add('report', {
    description:
      "Writes up the reviews of this branch's commits and uncommitted changes. The Markdown is fit for a pull request.",
    input: contents,
    effect: 'reads',
    async run({ format, base }, { place }) {
      const content = renderReport(await buildReport({ ...place, base }), format);
      if (content.length <= longestResult) return content;
      throw usageError(
        `The report has ${content.length} characters, too many for one result.`,
        'Call `save_report` instead.',
      );
    },
  });

  add('save_report', {
    description:
      'Saves that report to a new file, never over an old one. A path outside the worktree needs a yes from the user.',
    input: {
      ...contents,
      path: v.optional(
        text('A file or a folder. By default, review-report with the extension of the format'),
      ),
    },
    effect: 'writes',
    async run({ format, base, path: file }, call) {
      const report = await buildReport({ ...call.place, base });
      const request = { ...call.place, content: renderReport(report, format), format, path: file };
      const ask = await wayToAsk(request, call);
      if (typeof ask === 'object') return ask;
      const { saved, warnings, notice } = await saveReport({ ...request, ask });
      if (!saved) throw unavailableError(warnings.join(' '), 'Try another path, or call `report`.');
      const notes = [...report.warnings.map(printable), ...warnings, ...(notice ? [notice] : [])];
      return withWarnings(`Saved as: ${printable(saved.path)}\nWorktree: ${printable(call.top)}`, notes);
    },
  });

  add('read_report', {
    description:
      'Reads back a report that `save_report` saved and that has not been edited since. It reads no other file.',
    input: {
      path: text('As `save_report` gave it'),
      offset: v.optional(
        v.pipe(v.number(), v.integer(), v.minValue(0), v.description('Where to go on from')),
        0,
      ),
    },
    effect: 'reads',
    async run({ path: file, offset }, { place }) {
      const saved = await readSavedReport({ ...place, path: file });
      if (!saved) {
        throw unavailableError(
          'That is no report as `save_report` saved it.',
          'Call `save_report` for a new one.',
        );
      }
      const content = saved.content.toString();
      const end = offset + longestResult;
      return (
        content.slice(offset, end) + (end < content.length ? `\n[For the rest, pass the offset ${end}.]` : '')
      );
    },
  });
}

/** How the writer can put its question to the user, or else the question to return so that the client calls again. */
async function wayToAsk(
  save: SaveRequest,
  { caller, request }: Call,
): Promise<Ask | InputRequiredResult | undefined> {
  if (!caller.canShowForms) return undefined;
  if (!caller.asksByRetry) {
    return (question) => request.elicitInput(question, { signal: request.signal, timeout: timeToAnswer });
  }

  const answered = request.requestState<string>();
  if (answered === undefined) {
    const question = await questionBeforeSavingReport(save);
    const requestState = question?.message;
    return (
      question && inputRequired({ inputRequests: { save: inputRequired.elicit(question) }, requestState })
    );
  }
  // The target may have changed between the two calls, and the user's yes was for the one that was shown.
  const answer = inputResponse(request.inputResponses, 'save');
  return async ({ message }) =>
    answer.kind === 'elicit' && message === answered ? answer : { action: 'cancel' };
}
