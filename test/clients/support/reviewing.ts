import { parseAnswer } from '../../../src/review/answer.js';
import { answerSchema } from '../../../src/review/answer-schema.js';
import { toReviewer } from '../../../src/review/reviewers/index.js';
import { serve } from '../../review/tools/support.js';
import { Sandbox } from '../../support/sandbox.js';
import { setUpClient } from './clients.js';
import type { Message } from './wire-formats.js';

export const reviewers = ['codex', 'claude', 'gemini'] as const;
export const pass = { findings: [], resolved: [] };
export const secret = 'hunter2-not-for-vendors';

type Name = (typeof reviewers)[number];

/** A repository with an ignored secret, and a real reviewer that has the tools and the user's `settings`. */
export async function setUpReviewer(name: Name, settings = (_: Sandbox) => ({})) {
  const sandbox = new Sandbox();
  sandbox.run('git init -q repo');
  sandbox.cwd = sandbox.path('repo');
  sandbox.write('.gitignore', '.env\n');
  sandbox.write('.env', `KEY=${secret}\n`);
  const model = await setUpClient(sandbox, name, settings(sandbox));

  const { argv: tools } = await serve(sandbox);

  async function ask(prompt = 'Review this.', options = {}) {
    const reviewer = toReviewer({ use: name, timeout: 100, ...options }, sandbox.env);
    const { text, tokens } = await reviewer.ask({ prompt, schema: answerSchema, cwd: sandbox.cwd, tools });
    return { answer: parseAnswer(text), tokens };
  }

  return { sandbox, model, ask, answer: (value: object) => answerOf(name, value) };
}

/** The turn in which a reviewer's model gives its answer. */
export function answerOf(name: Name, value: object): Message {
  return name === 'claude' ? { tool: 'StructuredOutput', input: value } : { text: JSON.stringify(value) };
}
