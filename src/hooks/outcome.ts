import type { Config } from '../config/schema.js';

/** A hook's answer. In advise mode there is a message and no refusal. */
export interface HookOutcome {
  refused: boolean;
  message?: string;
}

export const pass: HookOutcome = { refused: false };

export function refuse({ mode }: Config, message: string): HookOutcome {
  return { refused: mode === 'block', message };
}
