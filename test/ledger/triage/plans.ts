export const openIds = ['DW-1', 'DW-2', 'DW-3', 'DW-4', 'DW-5'];

export function validPlan() {
  const blank = { intent: '', resolution: '', bundle_name: '' };
  return {
    already_resolved: [{ id: 'DW-1', evidence: 'gone in\na.ts:8' }],
    blocked: [{ id: 'DW-2', blocker: 'the design' }],
    skip: [{ id: 'DW-3', reason: 'cosmetic' }],
    bundles: [{ name: 'retries', dw_ids: ['DW-4'], intent: 'cap them' }],
    decisions: [
      {
        id: 'DW-5',
        question: 'Cache it?',
        context: 'It is slow.',
        options: [
          {
            ...blank,
            key: 'a',
            label: 'Build',
            effect: 'build',
            intent: 'add a cache',
            bundle_name: 'cache',
          },
          {
            ...blank,
            key: 'b',
            label: 'Accept',
            effect: 'close',
            intent: 'leave it',
            resolution: 'fast enough',
          },
          { ...blank, key: 'c', label: 'Drop', effect: 'close' },
          { ...blank, key: 'd', label: 'Wait', effect: 'keep-open' },
        ],
        recommendation: 'b',
      },
    ],
  };
}

/** A valid answer as JSON, after `change` has had its way with it. */
export function answer(change = (_plan) => {}) {
  const plan = { workflow: 'deferred-sweep-triage', open_ids: openIds.toReversed(), ...validPlan() };
  change(plan);
  return JSON.stringify(plan);
}
