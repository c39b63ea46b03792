import path from 'node:path';
import type { StateLayout } from '../../state/layout.js';

/** Holds a mark for each agent that `init` has set up, so that `doctor` can miss settings that were deleted. */
export function chosenFolder(layout: StateLayout): string {
  return path.join(layout.root, 'agents');
}
