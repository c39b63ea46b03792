import { type GitPath, pathText } from './change.js';

const secretNames = [
  /^\.env([._-].+|rc)?$/,
  /\.env$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /\.(p12|pfx|jks|keystore|kdbx|tfstate|tfstate\.backup)$/,
  /^(\.netrc|_netrc|\.pgpass|\.pypirc|\.htpasswd|\.git-credentials|\.dev\.vars)$/,
  /^(credentials|credentials\.json|secrets\.(json|ya?ml|toml)|master\.key)$/,
];
const backupSuffix = /(~|\.(bak|old|orig|swp))$/;
const template = /[._-](example|sample|template|dist|defaults)(\.|$)/;

// Rules out most names at once, since whole trees are searched.
const likelyName = /env|id_|credentials|secrets|rc|pass|vars|tfstate|\.(p12|pfx|jks|k)/i;

export function hasSecretName(path: GitPath): boolean {
  if (!likelyName.test(path.slice(path.lastIndexOf('/') + 1))) return false;
  return !isTemplate(path) && secretNames.some((pattern) => pattern.test(nameOf(path)));
}

/** Such as `.env.example`, which is there to be copied. */
export function isTemplate(path: GitPath): boolean {
  return template.test(nameOf(path));
}

function nameOf(path: GitPath): string {
  return pathText(path).replace(/^.*\//s, '').toLowerCase().replace(backupSuffix, '');
}

// A header alone is how code talks about keys, so the start of a body has to follow it.
const privateKey =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]{0,200}?[A-Za-z\d+/]{40}|^Private-Lines: \d|^AGE-SECRET-KEY-1[A-Z\d]{58}/m;
/** Armour, base64, or a header or comment as OpenSSL, GnuPG, PuTTY and age write them. */
const lineOfKey =
  /^(-----[A-Z\d ]+-----|[\w+/=-]*|#.*|Bag Attributes.*|(Key Attributes|localKeyID|friendlyName|Proc-Type|DEK-Info|Version|Comment|Encryption|(PuTTY|Public|Private|Key|Argon2)-[\w-]+):.*|(subject|issuer)=.*)$/;

/** Whether a text is a private key and nothing else. One that stands in other text is masked instead. */
export function isPrivateKey(text: string): boolean {
  for (const [line] of text.matchAll(/[^\n]+/g)) if (!lineOfKey.test(line.trim())) return false;
  return privateKey.test(text);
}

/** The lines that say something, without what a copy gains or loses on its way into another file. */
export function settingsIn(text: string): Set<string> {
  const lines = text.split('\n').map((line) => line.trim().replace(/^export |,$/g, ''));
  return new Set(lines.filter((line) => /\w/.test(line) && !/^(#|;|\/\/ )|[=:]$/.test(line)));
}

const variable = /^[A-Za-z_][\w.]*=|^[^\s(;]{16,}$/;
const setting = /^(- )?["']?[\w.@/-]+["']? *[=:]|^(machine|login|password) |^[^\s(;]+$/;
const credential =
  /(pass(word|wd)?|secret|token|[_.-]key|apikey|credentials?)(_base)?["']? *[=: ] *["']?(?!\W*(your|change|example|xxx)|[$<{])[^\s"']{4}|:\/\/[^\s/]{0,99}:[^\s/]{1,99}@|"terraform_version"/i;

const firstLines = 12;

/**
 * Whether a text, or its start, reads as a secret file would, so that a search for its original is worth the time.
 * A file that is not new has to look more like one, or every edit to a manifest would pay for the search.
 */
export function mayBeCopy(lines: Set<string>, isNew: boolean): boolean {
  const all = [...lines].map((line) => line.slice(0, 500));
  const mostAre = (kind: RegExp): boolean =>
    [all.slice(0, firstLines), all].some(
      (some) => some.filter((line) => kind.test(line)).length * 2 > some.length,
    );
  return mostAre(variable) || (mostAre(setting) && (isNew || all.some((line) => credential.test(line))));
}

/** Half of the lines are the same, on average. That is what git asks of a rename. */
export function isCopy(lines: Set<string>, original: Set<string>): boolean {
  const shared = [...original].filter((line) => lines.has(line)).length;
  return shared > 0 && shared * 4 >= lines.size + original.size;
}

/** A template is like the files made from it. It is their copy only if it has gained a credential of theirs. */
export function isFilledIn(lines: Set<string>, committed: Set<string>, original: Set<string>): boolean {
  const isGained = (line: string): boolean => lines.has(line) && !committed.has(line);
  return isCopy(lines, original) && [...original].some((line) => isGained(line) && credential.test(line));
}
