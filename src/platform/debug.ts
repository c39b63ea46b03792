import { debuglog } from 'node:util';

/** Writes to stderr under `NODE_DEBUG=review-gate`. */
export const debug: (format: string, ...values: unknown[]) => void = debuglog('review-gate');
