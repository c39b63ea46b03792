export const severities = ['critical', 'high', 'medium', 'low'] as const;

export type Severity = (typeof severities)[number];

const aliases: Record<Severity, string[]> = {
  critical: ['blocker'],
  high: ['major'],
  medium: ['med', 'moderate'],
  low: ['minor', 'trivial', 'nit'],
};

/** The severity that a word or one of its aliases stands for, in any case. */
export function toSeverity(word: string): Severity | undefined {
  const lower = word.toLowerCase();
  return severities.find((severity) => severity === lower || aliases[severity].includes(lower));
}
