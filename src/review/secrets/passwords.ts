import { looksRandom, type Secret, valueSpan } from './secret.js';

const passwordName = 'pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)';
const keyName = 'secret|token|credentials?|(?<![a-z])auth|key(?:_base)?';
const name = String.raw`(?:(?<password>${passwordName})|${keyName})(?:[_-]?(?:\d{1,2}|b64|base64|hex|value|prod|dev|test))?`;
const quote = String.raw`\\?["'\x60]`;
const space = '[ \\t]{0,40}';

const quotedValue = String.raw`[bru@]?(?<quote>${quote})(?<value>[^\s"'\x60]{4,4000}?)\k<quote>`;
const bareValue = String.raw`(?<value>[^\s"'\x60\\;,&<]{4,4000})(?![^\s"'\x60\\;,&<])`;

/** What may stand between a name and its value. */
const links = [
  String.raw`(?:${quote})?\]?${space}(?::${space}&?\w{1,10}${space}=|:=|=>|={1,3}|:)${space}`,
  // Kubernetes' `env`, .NET's settings, and Terraform's variables.
  String.raw`(?:${quote})?[\s,{]{1,80}(?:${quote})?(?:value|default)(?:${quote})?${space}[:=]${space}`,
];
const assignments = [
  ...links.flatMap((link) => [link + quotedValue, link + bareValue]),
  // `define('DB_PASSWORD', '…')`, `setPassword("…")`, `PASSWORD '…'`, and a value on the next line.
  String.raw`(?<argument>${quote},${space}|\(| |${space}[=:]\r?\n${space})${quotedValue}`,
  `>${bareValue}(?=</)`,
].map((rest) => new RegExp(name + rest, 'dgi'));

const urlPassword = /:\/\/[^\s:/@"'`]{0,200}:(?<value>[^\s/"'`\\]{3,500})@[\w[$]/dg;
const urlToken = /:\/\/(?<value>[\w-]{20,200})(?::[\w-]{0,20})?@\w/dg;
const anyValue = /[=:][ \t]{0,40}["']?(?<value>[\w+/-]{16,4000}={0,2})["']?[ \t]{0,40},?\r?$/dgm;

/** Where a value needs no quotes. In a program, a bare word is a name. */
const settingsFile =
  /(^|\/)(\.[^/]*rc|\.env[^/]*|[^/.]*|dockerfile[^/]*)$|\.(ya?ml|ini|cfg|co?nf|config|properties|env|sh|bash|zsh|service|xml|txt|example|sample|template|dist)$/i;
/** Where a random value is a secret under any name. */
const valuesFile = /\.tfvars(\.json)?$|(^|\/)\.(npmrc|yarnrc(\.yml)?)$/i;

// A substitution or a call runs, and is not the secret itself.
const code =
  /\$[({]|[#%]\{|\{[{%]|\{\w*\}|<%|%\(|^%\w+%?$|^\$\w+$|^[$@]\w+[./[-]|\w\(.*\)|\w[([]$|\w\[.*\]|^[<[({].*[>\])}]$|^[-+.&|?:*,;].*[-+.&|?:*,;]$/;
const placeholder =
  /^(.)\1*$|x{4}|\*{3}|\.{3}|example|change.?(me|it|this)|your|placeholder|redacted|dummy|^(true|false|null|none|nil|undefined|required|optional|string)$/i;
const location = /^(\w+:\/\/|[.~]{0,2}\/[a-z.])|\.(pem|key|crt|json|txt|ya?ml|html?|[jt]s|py|sh)$/;

/** Credentials that are known only by where they stand. `file` is empty for prose. */
export function findPasswords(text: string, file: string): Secret[] {
  const secrets: Secret[] = [];
  const collect = (pattern: RegExp, accepts: (value: string, match: RegExpExecArray) => boolean): void => {
    for (const match of text.matchAll(pattern)) {
      const value = match.groups?.value as string;
      if (isLiteral(value) && accepts(value, match)) secrets.push([valueSpan(match)]);
    }
  };
  const takesBareValues = settingsFile.test(file);
  for (const pattern of assignments) {
    collect(pattern, (value, match) => isCredential(value, match, takesBareValues));
  }
  collect(urlPassword, (value) => !/^(pass(word|wd)?|pwd|secret|token|x-oauth-basic)$/i.test(value));
  collect(urlToken, looksRandom);
  if (valuesFile.test(file)) collect(anyValue, looksRandom);
  return secrets;
}

function isLiteral(value: string): boolean {
  // Chance puts anything into a long random value, but for the characters that code needs.
  if (/^[\w+/-]+=*$/.test(value) && looksRandom(value)) return true;
  return value.length <= 200 && ![code, placeholder, location].some((pattern) => pattern.test(value));
}

function isCredential(value: string, match: RegExpExecArray, takesBareValues: boolean): boolean {
  const { password, quote, argument } = match.groups ?? {};
  const before = match.input.slice(Math.max(0, match.index - 20), match.index);
  const isPlainKey =
    /^key/i.test(match[0]) &&
    !/(api|access|secret|private|account|auth|app|client|master|signing|encryption|license|shared)[_.-]?$/i.test(
      before,
    );
  if (isPlainKey) return looksRandom(value) && /[A-Z][_-]$/.test(before) && !/PUB(LIC)?_/.test(before);
  if (!quote && !takesBareValues) return looksRandom(value) && !/[.([]/.test(value);
  if (looksRandom(value)) return true;
  const hasDigits = /\d/.test(value) && /[a-z]/i.test(value);
  if (!password) return hasDigits && value.length >= 8 && !argument;
  if (argument) return hasDigits;
  return (
    /\d/.test(value) ||
    (value.length >= 6 && !/pass|pwd|^[A-Z][a-z]+$|^[A-Z_]+$|[^ -~]/.test(value) && !/^password/i.test(value))
  );
}
