import type { Git } from '../git/git.js';
import { unavailableError } from '../platform/errors.js';
import { runProgram } from '../platform/programs/run-program.js';
import { receiptRefs } from './format/ref-name.js';

/** Ids by the names of their refs. */
export type Listing = ReadonlyMap<string, string>;

/** A server that was made with one of these names and filled under the other has a HEAD that leads nowhere. */
export const defaultBranchNames = ['HEAD', 'refs/heads/main', 'refs/heads/master'];

const patienceSeconds = 10;
const noPrompts = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', SSH_ASKPASS_REQUIRE: 'never' };

/** Asks each remote once for its receipts and its default branch. */
export class Listings {
  private readonly known = new Map<string, Promise<Listing>>();

  /** A command that can do without them is `impatient`: it asks for no password, and soon gives up. */
  constructor(
    readonly git: Git,
    private readonly options: { impatient?: boolean } = {},
  ) {}

  of(remote: string): Promise<Listing> {
    const listing = this.known.get(remote) ?? this.ask(remote).then(parseListing);
    this.known.set(remote, listing);
    return listing;
  }

  private async ask(remote: string): Promise<string> {
    const args = ['ls-remote', '--', remote, ...defaultBranchNames, `${receiptRefs}*`];
    if (!this.options.impatient) return (await this.git.run(args)).stdout.toString();
    const { cwd, env } = this.git.place;
    const { exitCode, stdout, stderr } = await runProgram({
      label: 'git ls-remote',
      argv: ['git', ...args],
      cwd,
      env: { ...env, ...noPrompts },
      timeout: patienceSeconds,
    });
    if (exitCode !== 0) throw unavailableError(`git ls-remote failed: ${stderr.trim()}`);
    return stdout;
  }
}

/** Reads lines of `OID<tab>NAME`. */
export function parseListing(text: string): Listing {
  return new Map([...text.matchAll(/^(\w+)\t(.+)$/gm)].map(([, oid = '', name = '']) => [name, oid]));
}
