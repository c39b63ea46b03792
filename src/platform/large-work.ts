import { channel } from 'node:diagnostics_channel';

/** Hears of work on a thousand files or more, before it is in memory. Each bundle gets the same channel. */
export const largeWork = channel('review-gate:large-work');
