import path from 'node:path';
import { requireConfig } from '../config/parse.js';
import { rulesByPathOf } from '../config/rules.js';
import type { Config } from '../config/schema.js';
import { absent, type GitPath, isRegularFile, oidOf, toGitPath, type Version } from '../gate/change.js';
import type { RulesByPath } from '../gate/path-rules.js';
import { People } from '../gate/people.js';
import { policyFile, policyPath } from '../gate/policy.js';
import { readCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { versionAt } from '../git/trees.js';
import { usageError } from '../platform/errors.js';

/** What a commit asks of the work that is built on it. */
export interface Terms {
  commit: string;
  policy: Version;
  config: Config;
  rules: RulesByPath;
  people: People;
  /** Whether receipts carry the text of findings. */
  withText: boolean;
  signers: { path: GitPath; version: Version; listing: string };
}

const largestListing = 4 * 1024 * 1024;

/** Nothing, if the commit has not opted in to receipts. `name` is what errors call it. */
export async function readTerms(git: Git, commit: string, name: string): Promise<Terms | undefined> {
  const { tree } = await readCommit(git, commit);
  const policy = await versionAt(git, tree, policyPath);
  if (policy === absent) return undefined;
  const config = requireConfig((await git.read(oidOf(policy))).content, `in ${name}`);
  const { receipts } = config;
  if (!receipts) return undefined;

  const unusable = (fault: string): Error =>
    usageError(
      `The signers file ${receipts.signers} in ${name} ${fault}.`,
      `Commit it there in OpenSSH's allowed-signers format, with a line for each key: EMAIL ssh-ed25519 AAAA…`,
    );
  const file = toGitPath(path.posix.normalize(receipts.signers));
  const version = await versionAt(git, tree, file);
  if (!isRegularFile(version)) throw unusable(version === absent ? 'is missing' : 'is not a regular file');
  if (((await git.info(oidOf(version)))?.size ?? 0) > largestListing) throw unusable('is over 4 MB long');
  const { content } = await git.read(oidOf(version));
  if (content.includes(0)) throw unusable('is not UTF-8 text (it may have been saved as UTF-16)');
  // ssh-keygen would take a byte-order mark or a carriage return for part of a line.
  const listing = new TextDecoder().decode(content).replace(/\r\n?/g, '\n');
  return {
    commit,
    policy,
    config,
    rules: rulesByPathOf(config),
    people: new People(listing, receipts.bots),
    withText: receipts.findings === 'full',
    signers: { path: file, version, listing },
  };
}

export async function requireTerms(git: Git, commit: string, name: string): Promise<Terms> {
  const terms = await readTerms(git, commit, name);
  if (terms) return terms;
  throw usageError(
    `${name} has not opted in to receipts, and only the base of a range can say whose keys count.`,
    `Merge a commit into it that lists the keys and adds this to ${policyFile}: "receipts": {"signers": "PATH"}`,
  );
}
