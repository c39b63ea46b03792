import type { Assessment } from '../../check/assess.js';
import { absent, type GitPath } from '../../gate/change.js';
import type { FileStatus } from '../../gate/decision.js';
import { basisOf } from '../../gate/verdict.js';
import { displayPath } from '../../messages/status-report.js';
import { printableName } from '../../platform/printable.js';
import type { FileDiff } from '../file-diff.js';

const mostNamed = 200;

/** The files of the change that have no diff in a batch, a line for each state. */
export function otherFiles({ whole, items }: Assessment, all: FileDiff[], batch: FileDiff[]): string[] {
  const [here, anywhere] = [pathsIn(batch), pathsIn(all)];
  const selected = new Set(items);
  const byState = new Map<string, FileStatus[]>();
  for (const file of whole) {
    const { path } = file.change;
    // An untracked file that was not asked about may be nobody's business, its name included.
    if (here.has(path) || (file.isUntracked && !selected.has(file))) continue;
    const state = anywhere.has(path) ? 'in another batch' : stateOf(file);
    if (!byState.get(state)?.push(file)) byState.set(state, [file]);
  }
  return [...byState].map(([state, files]) => {
    const more = files.length > mostNamed ? [`and ${files.length - mostNamed} more`] : [];
    return `${state}: ${[...files.slice(0, mostNamed).map(nameOf), ...more].join(', ')}`;
  });
}

function pathsIn(fileDiffs: FileDiff[]): Set<GitPath> {
  return new Set(fileDiffs.flatMap(({ item, removal = item }) => [item.change.path, removal.change.path]));
}

function stateOf({ verdict, withheld }: FileStatus): string {
  if (withheld) return 'withheld';
  const basis = basisOf(verdict);
  return {
    exempt: 'exempt',
    covered: basis === 'reviewed' ? 'reviewed' : `covered (${basis})`,
    findings: 'with open findings',
    'below-floor': 'to be reviewed again',
    unreviewed: 'to be reviewed',
    'needs-approval': 'for a person to approve',
  }[verdict.state];
}

function nameOf({ change: { path, before, after } }: FileStatus): string {
  const name = printableName(displayPath(path));
  if (after === absent) return `${name} (deleted)`;
  return before === absent ? `${name} (new)` : name;
}
