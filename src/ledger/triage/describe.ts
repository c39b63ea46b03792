import { printable } from '../../platform/printable.js';
import { indent } from '../../platform/words.js';
import { isBlank, squeeze } from '../text.js';
import type { TriageDecision, TriagePlan } from './plan.js';

/** A plan as a person reads it before it is applied. Safe to print. */
export function describePlan(plan: TriagePlan): string {
  const sections: [string, string[]][] = [
    ['Already resolved, to be closed', plan.already_resolved.map(({ id, evidence }) => row(id, evidence))],
    [
      'Ready to build',
      plan.bundles.map(({ name, dw_ids, intent }) => row(`${name} (${dw_ids.join(', ')})`, intent)),
    ],
    ['Blocked', plan.blocked.map(({ id, blocker }) => row(id, blocker))],
    ['Skipped', plan.skip.map(({ id, reason }) => row(id, reason))],
    ['For a person to decide', plan.decisions.map(describeDecision)],
  ];
  return sections
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => `${heading}:\n${indent(rows.join('\n'))}`)
    .join('\n\n');
}

function describeDecision({ id, question, context, options, recommendation }: TriageDecision): string {
  const details = options.map(({ key, label, effect, resolution, intent }) => {
    const name = `[${key}] ${label} (${effect}${key === recommendation ? ', recommended' : ''})`;
    return row(name, isBlank(resolution) ? intent : resolution);
  });
  if (!isBlank(context)) details.unshift(row(context));
  return `${row(id, question)}\n${indent(details.join('\n'))}`;
}

function row(...parts: string[]): string {
  return printable(parts.map(squeeze).filter(Boolean).join(': '));
}
