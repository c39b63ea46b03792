import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { ifPossible, usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { findKey, isLiteral } from '../../receipts/publish/key.js';

export interface ChosenKey {
  /** For git's config: a file's name, or a literal. */
  value: string;
  /** `TYPE BASE64`, without the comment. */
  publicKey: string;
  /** The clone signs with it already. */
  isSet: boolean;
}

/** Lets a person pick one of the keys that were found, or name another. */
export type AskKey = (found: string[]) => Promise<string | undefined>;

// Keys that need a touch come first: nothing can sign with them unnoticed.
const usualNames = ['id_ed25519_sk', 'id_ecdsa_sk', 'id_ed25519', 'id_ecdsa', 'id_rsa'];
const largestKeyFile = 100_000;

/** The key that is named, or that the clone signs with, or else one of the user's, preferably a listed one. */
export async function chooseKey(
  session: Session,
  listing: string,
  { key: named, askKey }: { key?: string; askKey?: AskKey },
): Promise<ChosenKey> {
  if (named !== undefined) return readKey(session, named);
  const current = await findKey(session.git);
  if (current) return { ...readKey(session, current.value, session.repo.top), isSet: true };
  const found = usualNames.flatMap(
    (name) => ifPossible(() => readKey(session, path.join(homeFolder(session.env), '.ssh', name))) ?? [],
  );
  const listed = found.find(({ publicKey }) => isListed(publicKey, listing));
  if (listed) return listed;
  const values = found.map(({ value }) => value);
  const answer = askKey && found.length !== 1 ? await askKey(values) : values[0];
  if (answer) return readKey(session, answer);
  throw usageError(
    'Receipts are signed with an SSH key, and none was found or named.',
    'Name yours with --key PATH, or make one and try again:\n  ssh-keygen -t ed25519',
  );
}

export function isListed(publicKey: string, listing: string): boolean {
  const [, blob = ''] = publicKey.split(' ');
  return listing.split(/[\r\n]+/).some((line) => !/^\s*#/.test(line) && line.split(/\s+/).includes(blob));
}

/** Either half of a pair may be named. Only the public one is ever read. */
function readKey({ cwd, env }: Session, typed: string, from = cwd): ChosenKey {
  if (isLiteral(typed)) {
    const publicKey = parsePublicKey(typed.replace(/^key::/, ''), 'The key');
    return { value: `key::${publicKey}`, publicKey, isSet: false };
  }
  const expanded = typed.trim().replace(/^~(?=[/\\])/, () => homeFolder(env));
  const secret = path.resolve(from, expanded).replace(/\.pub$/, '');
  const file = `${secret}.pub`;
  const stats = ifPossible(() => fs.statSync(file));
  if (!stats?.isFile() || stats.size > largestKeyFile) {
    throw usageError(
      `There is no public key at ${printable(file)}.`,
      'Name another with --key PATH. If only the private half is left, `ssh-keygen -y -f PATH` prints the public one.',
    );
  }
  const publicKey = parsePublicKey(fs.readFileSync(file, 'utf8'), printable(file));
  return { value: fs.existsSync(secret) ? secret : file, publicKey, isSet: false };
}

function parsePublicKey(text: string, name: string): string {
  const [, type, blob] = /^([\w@.-]+)[ \t]+(AAAA[\w+/]+=*)(?:\s|$)/.exec(text.trim()) ?? [];
  if (blob) return `${type} ${blob}`;
  throw usageError(`${name} is not a public key of OpenSSH.`, 'That is one line, such as: ssh-ed25519 AAAA…');
}
