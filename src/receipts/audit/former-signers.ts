import { pathText } from '../../gate/change.js';
import type { Git } from '../../git/git.js';
import { fields } from '../../git/run.js';
import { Signers } from '../signers.js';
import type { Terms } from '../terms.js';

const mostVersions = 200;

/** Everyone whom the signers file has ever listed. It names who signed a receipt, and makes none count. */
export async function formerSigners(git: Git, { commit, signers }: Terms): Promise<Signers> {
  const file = pathText(signers.path);
  const args = ['rev-list', '--first-parent', `--max-count=${mostVersions}`, commit, '--', file];
  const lines = new Set<string>();
  for (const one of fields((await git.run(args)).stdout, '\n')) {
    const blob = await git.info(`${one}:${file}`);
    const text = blob?.type === 'blob' ? new TextDecoder().decode((await git.read(blob.oid)).content) : '';
    for (const line of text.split(/[\r\n]+/)) lines.add(line);
  }
  return new Signers(git, `${[...lines].join('\n')}\n`);
}
