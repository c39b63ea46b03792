import { type GitPath, pathText } from './change.js';

const secretNames = [
  /^\.env([._-].+|rc)?$/,
  /\.env$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /\.(p12|pfx|jks|keystore|kdbx|tfstate|tfstate\.backup)$/,
  /^(\.netrc|_netrc|\.npmrc|\.pgpass|\.pypirc|\.htpasswd|\.git-credentials|\.dev\.vars)$/,
  /^(credentials|credentials\.json|secrets\.(json|ya?ml|toml)|master\.key)$/,
];
const backupSuffix = /(~|\.(bak|old|orig|swp))$/;
const template = /[._-](example|sample|template|dist|defaults)(\.|$)/;

// A header alone is how code talks about keys, so the start of a body has to follow it.
const privateKeys = [
  /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]{0,200}?[A-Za-z0-9+/]{40}/,
  /PuTTY-User-Key-File-\d[\s\S]{0,4000}?Private-Lines: \d/,
  /AGE-SECRET-KEY-1[A-Z0-9]{58}/,
];

export function hasSecretName(path: GitPath): boolean {
  const name = pathText(path).replace(/^.*\//s, '').toLowerCase().replace(backupSuffix, '');
  return !template.test(name) && secretNames.some((pattern) => pattern.test(name));
}

export function holdsPrivateKey(text: string): boolean {
  return privateKeys.some((pattern) => pattern.test(text));
}
