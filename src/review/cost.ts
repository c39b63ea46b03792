import type { Cost } from '../gate/record.js';
import { totalToolUse } from './tools/folder.js';

/** Adds up calls. What none of them reported stays unreported. */
export function totalCost(costs: Cost[]): Cost | undefined {
  if (costs.length === 0) return undefined;
  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);
  const bytes = costs.flatMap((cost) => cost.bytes ?? []);
  const tokens = costs.flatMap((cost) => cost.tokens ?? []);
  return {
    milliseconds: sum(costs.map(({ milliseconds }) => milliseconds)),
    bytes: bytes.length > 0 ? sum(bytes) : undefined,
    tokens:
      tokens.length > 0
        ? { input: sum(tokens.map(({ input }) => input)), output: sum(tokens.map(({ output }) => output)) }
        : undefined,
    tools: totalToolUse(costs.flatMap((cost) => cost.tools ?? [])),
  };
}
