import { looksRandom, type Secret, valueSpan } from './secret.js';

const passwordName = 'pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)';
const keyName = 'secret|token|credentials?|(?<![a-z])auth|key(?:_base)?';
const name = String.raw`(?:(?<password>${passwordName})|${keyName})(?:[_-]?(?:\d{1,2}|b64|base64|hex|value|prod|dev|test))?`;
const quote = String.raw`\\?["'\x60]`;
const space = '[ \\t]{0,40}';

const quotedValue = String.raw`[bru@]?(?<quote>${quote})(?<value>[^\s"'\x60]+)\k<quote>`;
// With no upper bound it takes a whole run at once, and no part of one is read twice.
const bareValue = String.raw`(?<value>[^\s"'\x60\\;,&<>]+)`;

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
  // What stands in for a variable that is not set.
  String.raw`(?:${quote})?[)\]]?\s{0,40}(?:\|\|=?|\?\?=?|\?:|or )\s{0,40}${quotedValue}`,
  // A Dockerfile's `ENV NAME value`, and `--password value`.
  String.raw`(?<=(?:\bENV |--)[\w-]{1,60})(?<argument> )(?!-)${bareValue}`,
  `>${bareValue}(?=</)`,
].map((rest) => new RegExp(name + rest, 'dyi'));
const nameStart = new RegExp(`${passwordName}|${keyName}`, 'gi');

const urlPassword = /:\/\/[^\s:/@"'`]{0,200}:(?<value>[^\s/"'`\\]{3,500})@[\w[$]/dg;
const userPassword = / (?:-u|--user)[ =]["']?[\w.@-]{1,100}:(?<value>[^\s"'`\\;,&<>]{1,200})/dg;
const urlToken = /:\/\/(?<value>[\w-]{20,200})(?::[\w-]{0,20})?@\w/dg;
const anyValue = /[=:][ \t]{0,40}["']?(?<value>[\w+/-]{16,4000}={0,2})["']?[ \t]{0,40},?\r?$/dgm;

/** Where a value needs no quotes. In a program, a bare word is a name. */
const settingsFile =
  /(^|\/)(\.[^/]*rc|\.env[^/]*|[^/.]*|dockerfile[^/]*)$|\.(ya?ml|ini|cfg|co?nf|config|properties|env|sh|bash|zsh|service|xml|txt|example|sample|template|dist)$/i;
const valuesFile = /\.tfvars(\.json)?$|(^|\/)\.(npmrc|yarnrc(\.yml)?)$/i;
const lineOfEnv = /^(#|\s*$|(export )?[A-Z_][A-Z\d_]*=)/;

// A substitution or a call runs, and is not the secret itself.
const code =
  /\$[({]|[#%]\{|\{[{%]|\{\w*\}|<%|%\(|^%\w+%?$|^\$\w+$|^[$@]\w+[./[-]|\w\(.*\)|\w[([]$|\w\[.*\]|^[<[({].*[>\])}]$|^[-+.&|?:*,;].*[-+.&|?:*,;]$/;
const placeholder =
  /^(.)\1*$|x{4}|\*{3}|\.{3}|example|change.?(me|it|this)|your|placeholder|redacted|dummy|^(true|false|null|none|nil|undefined|required|optional|string)$/i;
const version = /^[~^]?\d+\.\d+\.\d+/;
const location = /^(\w+:\/\/|[.~]{0,2}\/[a-z.])|\.(pem|key|crt|json|txt|ya?ml|html?|[jt]s|py|sh)$/;
/** What a form, a translation or a constant calls a password. */
const label = /pass|pwd|^Pass|^[A-Z][a-z]+(-[A-Za-z]+)*$|^[A-Z_]+$|[^ -~]/;
/** Most keys are those of a map. */
const secretKind =
  /(api|access|secret|private|account|auth|app|client|master|signing|encryption|license|shared)[_.-]?$/i;

/** Credentials that are known only by where they stand. `file` is empty for prose. */
export function findPasswords(text: string, file: string): Secret[] {
  const secrets: Secret[] = [];
  const collect = (
    matches: Iterable<RegExpExecArray>,
    accepts: (value: string, match: RegExpExecArray) => boolean,
  ): void => {
    for (const match of matches) {
      const value = match.groups?.value as string;
      if (isLiteral(value) && accepts(value, match)) secrets.push([valueSpan(match)]);
    }
  };
  const isValues = file !== '' && holdsValues(text, file);
  const takesBareValues = isValues || settingsFile.test(file);
  const starts = namesIn(text);
  for (const pattern of assignments) {
    collect(matchesAt(starts, pattern, text), (value, match) => isCredential(value, match, takesBareValues));
  }
  collect(
    text.matchAll(urlPassword),
    (value) => !/^(pass(word|wd)?|pwd|secret|token|x-oauth-basic)$/i.test(value),
  );
  collect(text.matchAll(userPassword), (value) => isMixed(value) || looksRandom(value));
  collect(text.matchAll(urlToken), looksRandom);
  if (isValues) collect(text.matchAll(anyValue), looksRandom);
  return secrets;
}

/** Where each name starts. Two may overlap, as in `secretoken`. */
function namesIn(text: string): number[] {
  const starts: number[] = [];
  for (let match = nameStart.exec(text); match; match = nameStart.exec(text)) {
    starts.push(match.index);
    nameStart.lastIndex = match.index + 1;
  }
  return starts;
}

/** Like `matchAll`, for a sticky pattern that can only start at these places. So the text is searched once for all. */
function* matchesAt(starts: number[], pattern: RegExp, text: string): Generator<RegExpExecArray> {
  let end = 0;
  for (const start of starts) {
    pattern.lastIndex = start;
    const match = start >= end && pattern.exec(text);
    if (!match) continue;
    end = pattern.lastIndex;
    yield match;
  }
}

/** Where a random value is a secret under any name: that includes a `.env` whose original is gone. */
function holdsValues(text: string, file: string): boolean {
  const isEnv = text.split('\n', 100).every((line) => lineOfEnv.test(line));
  return isEnv || valuesFile.test(file) || /^kind: Secret\r?$/m.test(text);
}

function isLiteral(value: string): boolean {
  // Chance puts anything into a long random value, but for the characters that code needs.
  if (/^[\w+/-]+=*$/.test(value) && looksRandom(value)) return true;
  return (
    value.length >= 3 &&
    value.length <= 200 &&
    ![code, placeholder, version, location].some((pattern) => pattern.test(value))
  );
}

/** How much a value has to look like a credential depends on how surely its name says that it is one. */
function isCredential(value: string, match: RegExpExecArray, takesBareValues: boolean): boolean {
  const { password, quote, argument } = match.groups ?? {};
  const before = match.input.slice(Math.max(0, match.index - 20), match.index);
  if (/^key/i.test(match[0]) && !secretKind.test(before)) {
    return looksRandom(value) && /[A-Z]_$/.test(before) && !/PUB(LIC)?_/.test(before);
  }
  if (!quote && !takesBareValues) return looksRandom(value) && !/[.([]/.test(value);
  if (looksRandom(value)) return true;
  if (value.length < 4) return false;
  if (!password) return isMixed(value) && value.length >= 8 && !argument;
  if (argument) return isMixed(value);
  return /\d/.test(value) || (value.length >= 6 && !label.test(value));
}

function isMixed(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value);
}
