import fs from 'node:fs';
import path from 'node:path';
import type { Git } from '../git/git.js';
import { type Rejection, type Signed, signatureNamespace } from './format/receipt.js';
import { type KeygenResult, sshKeygen } from './ssh-keygen.js';

/** An allowed-signers file. Only ssh-keygen reads it, so its options mean what they always do. */
export class Signers {
  private readonly folder: string;
  private readonly principals = new Map<string, Promise<string[]>>();
  private serial = 0;

  constructor(
    private readonly git: Git,
    listing: string,
  ) {
    this.folder = fs.mkdtempSync(path.join(git.scratch.path, 'signers-'));
    fs.writeFileSync(path.join(this.folder, 'allowed'), listing);
  }

  /** Who signed these very bytes. */
  async signerOf({ statement, signature }: Signed): Promise<{ signer: string } | Rejection> {
    const file = path.join(this.folder, `${this.serial++}.sig`);
    fs.writeFileSync(file, signature);
    const principals = await this.principalsOf(signature, file);
    for (const signer of principals) {
      const { failed } = await this.run(['verify', '-I', signer, '-n', signatureNamespace], file, statement);
      if (!failed) return { signer };
    }
    return {
      fault: principals.length > 0 ? 'has a signature that does not hold' : 'is not signed by a listed key',
    };
  }

  /** Asked once for each key. `verify` has the last word, so a wrong answer here admits nobody. */
  private async principalsOf(signature: Buffer, file: string): Promise<string[]> {
    const key = keyIn(signature);
    const known = await this.principals.get(key);
    if (known?.length) return known;
    // A malformed signature that borrows a listed key must not get that key turned away.
    const found = this.run(['find-principals'], file).then(({ failed, stdout }) =>
      failed ? [] : stdout.split('\n').filter(Boolean),
    );
    this.principals.set(key, found);
    return found;
  }

  private run(args: string[], signature: string, input?: Buffer): Promise<KeygenResult> {
    const files = ['-f', path.join(this.folder, 'allowed'), '-s', signature];
    return sshKeygen([...args, ...files], this.git.place, { input });
  }
}

/** A signature begins with "SSHSIG", a version, and the length of the public key that follows. */
function keyIn(signature: Buffer): string {
  const bytes = Buffer.from(signature.toString().replace(/^-----.*/gm, ''), 'base64');
  return bytes.length < 14 ? '' : bytes.toString('hex', 14, 14 + bytes.readUInt32BE(10));
}
