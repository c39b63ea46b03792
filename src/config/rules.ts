import type { PathRule, Quorum, RulesByPath } from '../gate/path-rules.js';
import { type People, unmeetable } from '../gate/people.js';
import { type ReviewerSetting, reviewerId } from './reviewers.js';
import type { Config } from './schema.js';

type RuleSetting = NonNullable<Config['rules']>[number];

const converted = new WeakMap<Config, RulesByPath>();

/** The same for the same config, so that its globs are compiled once. */
export function rulesByPathOf(config: Config): RulesByPath {
  const rules = converted.get(config) ?? { blockOn: config.blockOn, byPath: pathRulesOf(config) };
  converted.set(config, rules);
  return rules;
}

function pathRulesOf({ rules = [] }: Config): PathRule[] {
  return rules.map((rule) => ({
    paths: rule.paths,
    blockOn: rule.blockOn,
    reviewers: rule.reviewers?.map(reviewerId) ?? [],
    quorum: quorumOf(rule),
  }));
}

/** The reviewers that rules ask for, by id. */
export function ruleReviewers({ rules = [] }: Config): Map<string, ReviewerSetting> {
  return new Map(rules.flatMap(({ reviewers = [] }) => reviewers).map((one) => [reviewerId(one), one]));
}

/** What is wrong with a rule, as far as the config alone tells. */
export function faultInRules({ rules = [], receipts }: Config): string | undefined {
  for (const [index, rule] of rules.entries()) {
    const { paths, reviewers = [], approvals = 1, approvers } = rule;
    const ids = reviewers.map(reviewerId);
    const repeated = ids.find((id, place) => ids.indexOf(id) < place);
    const fault = [
      paths.every((glob) => glob.startsWith('!')) && 'only takes files back, so it matches none',
      repeated && `has the reviewer ${repeated} twice`,
      quorumOf(rule) && !receipts && 'can never be met: approvals need "receipts"',
      approvers &&
        approvers.length < approvals &&
        `can never be met: it has fewer "approvers" than "approvals"`,
    ].find(Boolean);
    if (fault) return `${nameOf(rule, index)} ${fault}`;
  }
  return undefined;
}

/** What is wrong with a rule, given who is in the signers file. */
export function faultInApprovals({ rules = [] }: Config, people: People): string | undefined {
  const quorums = rules.flatMap((rule, index): [string, Quorum][] => {
    const quorum = quorumOf(rule);
    return quorum ? [[nameOf(rule, index), quorum]] : [];
  });
  return unmeetable(quorums, people);
}

export function nameOf({ paths }: RuleSetting, index: number): string {
  return `rule ${index + 1} (${paths.slice(0, 3).join(', ')})`;
}

function quorumOf({ approvals, approvers }: RuleSetting): Quorum | undefined {
  return approvals || approvers ? { approvals: approvals ?? 1, approvers } : undefined;
}
