import { requireConfig } from '../../config/parse.js';
import { rulesByPathOf } from '../../config/rules.js';
import type { Config } from '../../config/schema.js';
import { demandsOn } from '../../gate/path-rules.js';
import { policyFile, policyPath } from '../../gate/policy.js';
import { append, member, parseObject } from '../agent-settings/jsonc.js';

// Edits of the config's text that keep its comments. The text has a character for each byte.

export function configIn(text: string): Config {
  return requireConfig(Buffer.from(text, 'latin1'));
}

/** A server is to guard the default branch alone, or a newcomer could not push the branch that lists their key. */
export function withReceipts(text: string, signers: string): string {
  return append(text, parseObject(text, policyFile), { signers, branches: [] }, 'receipts');
}

export function withBot(text: string, name: string): string {
  return withItem(text, ['receipts'], 'bots', bytewise(name));
}

export function withTwoPersonRule(text: string, signers: string): string {
  return withItem(text, [], 'rules', { paths: [policyFile, bytewise(signers)], approvals: 2 });
}

/** Whether the team has said already who approves its policy. */
export function hasRuleOnPolicy(config: Config): boolean {
  return demandsOn([{ path: policyPath }], rulesByPathOf(config)).quorums.length > 0;
}

export function bytewise(text: string): string {
  return Buffer.from(text).toString('latin1');
}

function withItem(text: string, parents: string[], key: string, item: unknown): string {
  const root = parseObject(text, policyFile);
  const parent = parents.reduce((node, name) => member(node, name) ?? node, root);
  const list = member(parent, key);
  return list ? append(text, list, item) : append(text, parent, [item], key);
}
