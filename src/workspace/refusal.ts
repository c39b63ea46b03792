export type RefusalKind = 'unconfirmed' | 'escapes' | 'unusable' | 'exhausted' | 'no-workspace';

/** A reason not to write to a path. Only its kind reaches a warning. */
export class Refusal extends Error {
  constructor(readonly kind: RefusalKind) {
    super(`refused: ${kind}`);
  }
}

export function refusalKind(error: unknown): RefusalKind | undefined {
  return error instanceof Refusal ? error.kind : undefined;
}
