import { createScanner } from 'jsonc-parser';
import { blocks, type Severity } from '../../gate/finding.js';
import { unavailableError } from '../../platform/errors.js';
import { type Answer, parseAnswer, parseAnswerJson, reportedFailure } from '../../review/answer.js';
import { ifPossible } from '../../state/files.js';
import { isObject } from './call-input.js';

/** What it takes to tell a reviewer's answer from an echo of its question. */
export interface Question {
  texts: string[];
  blockOn: Severity;
}

const mostTried = 10;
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

/**
 * Reads one reviewer's answer. A pass has to be all of the reply: after other words it may be an example,
 * or follow "I could not read the files". An answer that blocks is no pass, and may be part of a longer reply.
 */
export function readReply(reply: string, { texts, blockOn }: Question): Answer {
  const text = reply.trim();
  const part = jsonIn(text) === undefined ? blockingPart(text, blockOn) : undefined;
  const answer = part ?? parseAnswer(text);
  const quotedTitles = answer.findings.map(({ title }) => `"title":${JSON.stringify(title)}`);
  const isExample = (question: string): boolean =>
    quotedTitles.length > 0 &&
    quotedTitles.every((title) => question.replaceAll('": ', '":').includes(title));
  if (texts.some((question) => question.trim() === text || isExample(question))) {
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

function blockingPart(text: string, blockOn: Severity): Answer | undefined {
  return [...text.matchAll(/^\{|\{\s*"(?:findings|resolved)"/gm)]
    .slice(-mostTried)
    .map(({ index }) => ifPossible(() => parseAnswer(valueAt(text, index))))
    .findLast((answer) => answer?.findings.some((finding) => blocks(finding, blockOn)));
}

/** The text from an opening brace to the one that closes it. */
function valueAt(text: string, start: number): string {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  let depth = 0;
  do {
    scanner.scan();
    const mark = text[scanner.getTokenOffset()];
    if (mark === '{') depth += 1;
    if (mark === '}') depth -= 1;
  } while (depth > 0 && scanner.getPosition() < text.length);
  return text.slice(start, scanner.getPosition());
}

function jsonIn(text: string): unknown {
  return ifPossible(() => parseAnswerJson(text));
}

function failure(reason: string): Error {
  return unavailableError(`The reviewer failed: ${reason.slice(0, 300)}`);
}
