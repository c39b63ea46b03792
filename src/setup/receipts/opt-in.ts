import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { People } from '../../gate/people.js';
import { policyFile } from '../../gate/policy.js';
import { ownCommand } from '../../messages/own-command.js';
import { ifPossible, usageError } from '../../platform/errors.js';
import { relativeWithSlashes } from '../../platform/paths.js';
import { printable } from '../../platform/printable.js';
import { usersShell } from '../../platform/shell.js';
import { ownSetting } from '../../receipts/publish/key.js';
import { brokenSettings, lineEnd, readSettings, writeSettings } from '../agent-settings/settings-file.js';
import type { ConfigPlan } from '../plan-config.js';
import { type AskKey, type ChosenKey, chooseKey, isListed } from './choose-key.js';
import {
  bytewise,
  configIn,
  hasRuleOnPolicy,
  withBot,
  withReceipts,
  withTwoPersonRule,
} from './policy-edits.js';

export interface ReceiptOptions {
  /** An SSH key's file, or a public key itself. By default, the clone's or the user's own. */
  key?: string;
  /** Lists `key` under this name as a bot's, and leaves the clone's key alone. */
  bot?: string;
  askKey?: AskKey;
}

/** What `init --receipts` is to change. */
export interface OptIn {
  /** The new text of each file, by its path from the top. */
  files: Map<string, string>;
  /** The key for this clone to sign with, if it does not yet. */
  signingKey?: string;
  notes: string[];
}

const defaultSigners = '.allowed-signers';

/** Changes nothing, so that a fault leaves nothing half done. */
export async function planOptIn(session: Session, plan: ConfigPlan, options: ReceiptOptions): Promise<OptIn> {
  const { bot } = options;
  if (bot !== undefined && options.key === undefined) throw usageError("--bot needs the bot's --key.");
  const signers = path.posix.normalize(plan.config.receipts?.signers ?? defaultSigners);
  const before = {
    config: (await readOwnFile(session, policyFile)) || bytewise(plan.text),
    listing: await readOwnFile(session, signers),
  };
  const key = await chooseKey(session, before.listing, options);
  const notes: string[] = [];
  let { config, listing } = before;

  if (!plan.config.receipts) {
    config = withReceipts(config, signers);
    notes.push(`Switched receipts on in ${policyFile}.`);
  }
  if (!isListed(key.publicKey, listing)) {
    const name = requirePrincipal(bot ?? (await emailOf(session)));
    listing = withLine(listing, bytewise(`${name} ${key.publicKey}`));
    notes.push(`Listed the key of ${name} in ${signers}.`);
  } else if (bot !== undefined && !peopleIn(listing, config).isListed(bot)) {
    throw usageError(`${signers} has that key under another name.`, 'A bot needs a key of its own.');
  }
  if (bot !== undefined && !peopleIn(listing, config).isBot(bot)) {
    config = withBot(config, bot);
    notes.push(`Named ${bot} as a bot, whose receipts report reviews and approve nothing.`);
  }
  const hasTwo = peopleIn(listing, config).countFor({ approvals: 2 }) >= 2;
  if (notes.length > 0 && hasTwo && !hasRuleOnPolicy(configIn(config))) {
    config = withTwoPersonRule(config, signers);
    notes.push(`Added a rule: from now on, two people approve each change to ${policyFile} or ${signers}.`);
  }

  const files = new Map<string, string>();
  if (listing !== before.listing) files.set(signers, listing);
  if (config !== before.config) files.set(policyFile, config);
  const isOwn = bot === undefined;
  return {
    files,
    signingKey: isOwn && !key.isSet ? key.value : undefined,
    notes: [...notes, ...(isOwn ? [describeKey(key)] : [])],
  };
}

/** Returns lines to print. */
export async function optIn(session: Session, { files, signingKey, notes }: OptIn): Promise<string[]> {
  const { git, repo, cwd } = session;
  // Ours alone, so that commits are signed as they were.
  if (signingKey) await git.run(['config', '--local', ownSetting, signingKey]);
  for (const [file, text] of files) writeSettings(repo.top, file, text);
  if (files.size === 0) return notes;
  const { word, inTurn } = usersShell(session.env);
  const names = [...files.keys()]
    .map((file) => word(relativeWithSlashes(fs.realpathSync(cwd), path.join(repo.top, file))))
    .join(' ');
  return [
    ...notes,
    'A key counts once the default branch lists it. Approve and commit this, then have it merged:',
    `  ${inTurn(`${ownCommand(session)} approve -- ${names}`, `git add -- ${names}`, `git commit -m 'List a key for receipts' -- ${names}`)}`,
  ];
}

/** The config may be a stranger's, so the file that it names has to be the project's own. */
async function readOwnFile({ git, repo }: Session, name: string): Promise<string> {
  const parts = name.split(/[/\\]/);
  const isLink = (_: string, index: number): boolean | undefined =>
    ifPossible(() => fs.lstatSync(path.join(repo.top, ...parts.slice(0, index + 1))).isSymbolicLink());
  if (path.isAbsolute(name) || parts.some((part) => /^\.(\.|git)$/i.test(part)) || parts.some(isLink)) {
    throw brokenSettings(printable(name), 'is not a plain file inside the worktree');
  }
  const file = path.join(repo.top, name);
  if (!fs.existsSync(file) && (await git.info(`HEAD:${name}`))) {
    throw usageError(
      `${printable(name)} is committed, but not in the worktree.`,
      `Bring it back, then try again:\n  git restore -- ${printable(usersShell().word(`:/${name}`))}`,
    );
  }
  const text = readSettings(file);
  if (text.includes('\0')) throw brokenSettings(file, 'is not UTF-8 text (it may have been saved as UTF-16)');
  return text;
}

function peopleIn(listing: string, config: string): People {
  return new People(
    new TextDecoder().decode(Buffer.from(listing, 'latin1')),
    configIn(config).receipts?.bots,
  );
}

function withLine(text: string, line: string): string {
  const end = lineEnd(text);
  return `${text}${text === '' || text.endsWith('\n') ? '' : end}${line}${end}`;
}

async function emailOf({ git }: Session): Promise<string> {
  const email = (await git.run(['config', 'user.email'], { allow: [1] })).stdout.toString().trim();
  if (email) return email;
  throw usageError(
    'A key is listed under an address, and git has none for you.',
    'Set yours, then try again:\n  git config user.email YOU@EXAMPLE.COM',
  );
}

/** To ssh-keygen, anything else is a list, a pattern or a comment. */
function requirePrincipal(name: string): string {
  if (/^[^\s\p{Cc}",*?!#]+$/u.test(name)) return name;
  throw usageError(`"${printable(name)}" cannot name a key.`, 'Use a plain address, such as ci@example.com.');
}

function describeKey({ value }: ChosenKey): string {
  return `This clone signs its receipts with ${value}.`;
}
