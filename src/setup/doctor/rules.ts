import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { faultInApprovals, nameOf, ruleReviewers, rulesByPathOf } from '../../config/rules.js';
import type { Config } from '../../config/schema.js';
import type { GitPath } from '../../gate/change.js';
import { isAsSevereAs } from '../../gate/finding.js';
import { hasRule } from '../../gate/path-rules.js';
import { People } from '../../gate/people.js';
import { policyFile } from '../../gate/policy.js';
import { ifPossible } from '../../platform/errors.js';
import { count } from '../../platform/words.js';
import { type Check, failed, passed } from './check.js';
import { checkReviewer } from './reviewer.js';

/** Whether the rules can be met: by the people who are listed, and with the reviewers that are installed here. */
export async function checkRules(session: Session, config: Config): Promise<Check[]> {
  const checks = [...checkPeople(session, config), ...(await checkPaths(session, config))];
  for (const [id, reviewer] of ruleReviewers(config)) {
    const check = await checkReviewer(session, { ...config, reviewer });
    checks.push({ ...check, name: `reviewer ${id}`, fix: check.fix?.replace('"reviewer"', '"rules"') });
  }
  return checks;
}

function checkPeople({ repo }: Session, config: Config): Check[] {
  const { signers, bots = [] } = config.receipts ?? {};
  if (!signers) return [];
  const listing = ifPossible(() => fs.readFileSync(path.join(repo.top, signers)));
  const people = new People(new TextDecoder().decode(listing), bots);
  // A slip in a bot's name would make it a person.
  const unknown = bots.find((bot) => !people.isListed(bot));
  const fault =
    faultInApprovals(config, people) ?? (unknown && `the bot ${unknown} is not in the signers file`);
  return fault ? [failed('people', fault, `mend ${signers} or ${policyFile}`)] : [];
}

/** A rule that does nothing is no failure: its folder may be yet to come. */
async function checkPaths({ git }: Session, config: Config): Promise<Check[]> {
  const { rules: settings = [], blockOn } = config;
  if (settings.length === 0) return [];
  const { stdout } = await git.run(['ls-files', '-z']);
  const files = stdout.toString('latin1').split('\0').filter(Boolean) as GitPath[];
  const { byPath } = rulesByPathOf(config);
  const remarks = settings.flatMap((setting, index) => {
    const alone = { blockOn, byPath: byPath.slice(index, index + 1) };
    const name = nameOf(setting, index);
    if (!files.some((file) => hasRule(file, alone))) return `${name} matches no tracked file`;
    const isMilder = setting.blockOn && !isAsSevereAs(blockOn, setting.blockOn);
    return isMilder ? `${name} cannot make "blockOn" milder than "${blockOn}"` : [];
  });
  return [passed('rules', [count(settings.length, 'rule'), ...remarks].join('; '))];
}
