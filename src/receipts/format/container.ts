import { modes, toGitPath } from '../../gate/change.js';
import type { Git } from '../../git/git.js';
import { makeTree } from '../../git/trees.js';
import { limits, type Rejection, type Signed } from './receipt.js';

// A receipt is a commit of two files. It has no parent, so it keeps none of the pushed work alive.
const files = { statement: 'statement.json', signature: 'statement.json.sig' };
const largestWrapping = 4096;

/** Makes the commit that holds a receipt. Servers with push rules want to see a real committer on it. */
export async function wrap(git: Git, signed: Signed, committer: string): Promise<string> {
  const tree = await makeTree(
    git,
    (['statement', 'signature'] as const).map((part) => [
      toGitPath(files[part]),
      `${modes.file}:${git.put('blob', signed[part])}`,
    ]),
  );
  const content = `tree ${tree}\nauthor ${committer}\ncommitter ${committer}\n\nreview-gate receipt\n`;
  return git.put('commit', Buffer.from(content));
}

/** Takes the two files out. It asks for each object's size before it reads any of it. */
export async function unwrap(git: Git, oid: string): Promise<Signed | Rejection> {
  const parts = [
    [oid, 'commit', largestWrapping],
    [`${oid}^{tree}`, 'tree', largestWrapping],
    [`${oid}:${files.statement}`, 'blob', limits.statementBytes],
    [`${oid}:${files.signature}`, 'blob', limits.signatureBytes],
  ] as const;
  for (const [name, type, largest] of parts) {
    const object = await git.info(name);
    if (object?.type !== type) return { fault: 'is malformed' };
    if (object.size > largest) return { fault: 'is too large' };
  }
  const read = async (file: string): Promise<Buffer> => (await git.read(`${oid}:${file}`)).content;
  return { statement: await read(files.statement), signature: await read(files.signature) };
}
