import { ifPossible, unavailableError } from '../../platform/errors.js';
import { type Answer, parseAnswerJson, reportedFailure } from '../../review/answer.js';
import { isEcho, type Question, readAnswer } from '../../review/blockers.js';
import { isObject } from './call-input.js';

const wrapperFields = ['review', 'output', 'summary', 'result', 'response', 'content', 'text'];
// Claude Code words a result that is merely too long as an error.
const failedText = /^(error\b(?!: result \()|MCP error|INCOMPLETE \|)/i;
// mcp-codex-dev joins the replies of its two reviewers under these headings.
const twoReviews = /^## Spec Compliance Review\n(.*?)\n---\s+## Code Quality Review\n(.*)$/s;

/** The reviewers' own words in a tool's result. Throws if any layer around them reports a failure. */
export function unwrap(result: string): string[] {
  const text = result.trim();
  const value = jsonIn(text);
  if (isObject(value)) return unwrapObject(value) ?? [text];
  const replies = twoReviews.exec(text)?.slice(1) ?? [text];
  const failed = replies.map((reply) => reply.trim()).find((reply) => failedText.test(reply));
  if (failed) throw failure(failed);
  return replies;
}

/** Reads one reviewer's answer. A pass has to be all of the reply: after other words it may be an example. */
export function readReply(reply: string, question: Question): Answer {
  const text = reply.trim();
  const answer = readAnswer(text, question);
  const isExample =
    answer.findings.length > 0 && answer.findings.every(({ title }) => isEcho(title, question));
  if (isExample || question.texts.some((asked) => asked.trim() === text)) {
    throw unavailableError("The reviewer's answer only repeats the question's example.");
  }
  return answer;
}

/** The findings of all, and what all of them resolve. */
export function joinAnswers(answers: Answer[]): Answer {
  const resolved = answers[0]?.resolved.filter((id) => answers.every((other) => other.resolved.includes(id)));
  return { findings: answers.flatMap(({ findings }) => findings), resolved: resolved ?? [] };
}

function unwrapObject(wrapper: Record<string, unknown>): string[] | undefined {
  const reason = reportedFailure(wrapper);
  if (reason !== undefined) throw failure(reason);
  if (wrapper.findings !== undefined) return undefined;
  const inner = wrapperFields.map((field) => wrapper[field]).filter(Boolean);
  if (inner.length === 0) return undefined;
  return inner.flatMap((part) => unwrap(typeof part === 'string' ? part : JSON.stringify(part)));
}

function jsonIn(text: string): unknown {
  return ifPossible(() => parseAnswerJson(text));
}

function failure(reason: string): Error {
  return unavailableError(`The reviewer failed: ${reason.slice(0, 300)}`);
}
