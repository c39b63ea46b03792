import type { ScopeFlags } from '../commands/scope.js';
import { scopeOf } from '../commands/scope.js';
import { status } from '../commands/status.js';
import type { ExitCode } from '../platform/errors.js';
import type { JsonFlag } from './options.js';
import { printStatus } from './output.js';

export function showStatus(paths: string[], flags: ScopeFlags & JsonFlag): Promise<ExitCode> {
  return printStatus(status({ scope: scopeOf(flags), paths }), flags);
}
