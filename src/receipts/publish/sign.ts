import fs from 'node:fs';
import path from 'node:path';
import type { Git } from '../../git/git.js';
import { unavailableError } from '../../platform/errors.js';
import { writeError } from '../../platform/process.js';
import { type Signed, signatureNamespace } from '../format/receipt.js';
import { Signers } from '../signers.js';
import { sshKeygen } from '../ssh-keygen.js';
import { isLiteral, pathSetting, type SigningKey, setKey } from './key.js';

export async function sign(git: Git, key: SigningKey, statement: Buffer): Promise<Signed> {
  const folder = fs.mkdtempSync(path.join(git.scratch.path, 'sign-'));
  const file = path.join(folder, 'statement');
  fs.writeFileSync(file, statement);
  const { failed, stderr } = await sshKeygen(
    ['sign', '-n', signatureNamespace, '-f', keyFile(key, folder), file],
    git.place,
    { program: await pathSetting(git, 'gpg.ssh.program'), onNotice: relayTouchRequest },
  );
  if (!failed && fs.existsSync(`${file}.sig`)) {
    return { statement, signature: fs.readFileSync(`${file}.sig`) };
  }
  throw unavailableError(
    `The receipt could not be signed with ${key.setting}: ${stderr.trim() || 'no signature was written'}`,
    `Load the key into your agent with ssh-add, or name an SSH key that is on this machine:\n  ${setKey}`,
  );
}

/** Whose key this is, going by a trial signature that is checked as `verify` would. Nothing, if it is not listed. */
export async function nameOfKey(git: Git, key: SigningKey, listing: string): Promise<string | undefined> {
  const outcome = await new Signers(git, listing).signerOf(await sign(git, key, Buffer.from('A trial.\n')));
  return 'signer' in outcome ? outcome.signer : undefined;
}

function keyFile({ value }: SigningKey, folder: string): string {
  if (!isLiteral(value)) return value;
  const file = path.join(folder, 'key.pub');
  fs.writeFileSync(file, `${value.replace(/^key::/, '')}\n`, { mode: 0o600 });
  return file;
}

function relayTouchRequest(notice: string): void {
  if (notice.includes('Confirm user presence')) {
    writeError('review-gate: touch your key to sign the receipt.\n');
  }
}
