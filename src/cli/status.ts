import { status } from '../check/status.js';
import type { ExitCode } from '../errors.js';
import { type JsonFlag, type ScopeFlags, scopeOf } from './options.js';
import { printStatus } from './output.js';

export function showStatus(paths: string[], flags: ScopeFlags & JsonFlag): Promise<ExitCode> {
  return printStatus(status({ scope: scopeOf(flags), paths }), flags);
}
