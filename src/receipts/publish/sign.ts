import fs from 'node:fs';
import path from 'node:path';
import type { Git } from '../../git/git.js';
import { unavailableError, usageError } from '../../platform/errors.js';
import { writeError } from '../../platform/process.js';
import { type Signed, signatureNamespace } from '../format/receipt.js';
import { sshKeygen } from '../ssh-keygen.js';

const setKey = 'git config user.signingKey ~/.ssh/id_ed25519';

/** Signs with the key that git would sign a commit with. */
export async function sign(git: Git, statement: Buffer): Promise<Signed> {
  const [key, program] = await Promise.all([
    setting(git, 'user.signingKey'),
    setting(git, 'gpg.ssh.program'),
  ]);
  if (!key) {
    throw usageError(
      'This repository asks for a signed receipt with each push, and git has no signing key.',
      `Name your SSH key, then try again:\n  ${setKey}`,
    );
  }
  const folder = fs.mkdtempSync(path.join(git.scratch.path, 'sign-'));
  const file = path.join(folder, 'statement');
  fs.writeFileSync(file, statement);
  const { failed, stderr } = await sshKeygen(
    ['sign', '-n', signatureNamespace, '-f', keyFile(key, folder), file],
    git.place,
    { program, onNotice: relayTouchRequest },
  );
  if (!failed && fs.existsSync(`${file}.sig`)) {
    return { statement, signature: fs.readFileSync(`${file}.sig`) };
  }
  throw unavailableError(
    `The receipt could not be signed with user.signingKey: ${stderr.trim() || 'no signature was written'}`,
    `Load the key into your agent with ssh-add, or name an SSH key that is on this machine:\n  ${setKey}`,
  );
}

/** `--type=path` expands a leading `~`, as git does for both settings. */
async function setting(git: Git, name: string): Promise<string | undefined> {
  const { stdout } = await git.run(['config', '--type=path', '--get', name], { allow: [1] });
  return stdout.toString().trim() || undefined;
}

/** The setting is a file's name, or a public key whose private half an agent holds. */
function keyFile(key: string, folder: string): string {
  if (!/^(key::|ssh-\S+ )/.test(key)) return key;
  const file = path.join(folder, 'key.pub');
  fs.writeFileSync(file, `${key.replace(/^key::/, '')}\n`, { mode: 0o600 });
  return file;
}

function relayTouchRequest(notice: string): void {
  if (notice.includes('Confirm user presence')) {
    writeError('review-gate: touch your key to sign the receipt.\n');
  }
}
