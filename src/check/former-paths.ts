import { absent, afterOf, beforeOf, type Change, hasBlob } from '../gate/change.js';
import { hasRule, type RulesByPath } from '../gate/path-rules.js';
import type { Git } from '../git/git.js';
import { storeEdits } from './content.js';
import { pairByContent } from './renames.js';

/** The same changes, in which each file that was moved out from under a rule has the name that it had there. */
export async function withFormerPaths(git: Git, changes: Change[], rules: RulesByPath): Promise<Change[]> {
  const gone = changes.filter(({ path, after }) => after === absent && hasRule(path, rules));
  if (gone.length === 0) return changes;
  const added = changes.filter(({ before, after }) => before === absent && hasBlob(after)).map(afterOf);
  if (added.length === 0) return changes;
  await storeEdits(git, added);
  const origins = await pairByContent(git, gone.map(beforeOf), added);
  return changes.map((change) => {
    const origin = change.before === absent && origins.get(change.path);
    return origin ? { ...change, formerPath: origin.path } : change;
  });
}
