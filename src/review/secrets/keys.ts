import { longestSecret, looksRandom, type Secret, type Span, valueSpan } from './secret.js';

const keyHeader = /BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4}|Private-Lines: \d+/g;
// An escaped line break is no part of the body, and an escaped slash is.
const bodyRun = /\\+[nr]|(?<run>(?:[A-Za-z\d+/]|\\\/){1,20000}={0,2})|-{4} ?END/g;
// Room for an encrypted key's headers, and for the quotes and indentation between two lines.
const [firstGap, laterGap] = [300, 100];
const shortestLine = 24;

const jwkMember = /(?<![\w-])(?:d|p|q|dp|dq|qi|k)\\?["']?\s{0,4}[:=]>?\s{0,4}\\?["']?(?<value>[\w-]+)/dg;

/** Private keys: PEM, OpenSSH, PGP, PuTTY and JWK, however they are quoted or indented. */
export function findKeys(text: string): Secret[] {
  const keys: Secret[] = [];
  let done = 0;
  for (const { index, 0: header } of text.matchAll(keyHeader)) {
    if (index < done) continue;
    const body = bodyAt(text, index + header.length);
    done = body.at(-1)?.[1] ?? done;
    keys.push(body);
  }
  const members = /\bkty\b/.test(text) ? [...text.matchAll(jwkMember)].map(valueSpan) : [];
  return [...keys, ...members.filter((span) => looksRandom(text.slice(...span))).map((span) => [span])];
}

/** The lines of base64 that follow. Whatever else stands between them stays in sight. */
function bodyAt(text: string, start: number): Secret {
  const lines: Span[] = [];
  let [end, gap] = [start, ''];
  bodyRun.lastIndex = start;
  for (let match = bodyRun.exec(text); match; match = bodyRun.exec(text)) {
    if (match[0].startsWith('-') || match.index - end > (lines.length > 0 ? laterGap : firstGap)) break;
    const run = match.groups?.run;
    if (!run) continue;
    const before = text.slice(end, match.index);
    // A short line belongs to the key if it is set just as the line above it is.
    const goesOn = lines.length > 0 && before === gap && !text.endsWith('=', end);
    const isLast =
      goesOn &&
      /^[^A-Za-z]{0,100}(?:[nr][^A-Za-z]{0,100}){0,2}(?:END|=\S{4}|Private-MAC)/.test(
        text.slice(bodyRun.lastIndex, bodyRun.lastIndex + laterGap),
      );
    if (!isLast && !(run.length >= shortestLine && (goesOn || run.length >= 40 || looksRandom(run))))
      continue;
    lines.push([match.index, bodyRun.lastIndex]);
    [end, gap] = [bodyRun.lastIndex, before];
  }
  return lines;
}

const shortestEncoded = 40;
const encodedRun = /[A-Za-z\d+/]+={0,2}/y;
const isEncoding = Array.from({ length: 128 }, (_, code) => /[A-Za-z\d+/]/.test(String.fromCharCode(code)));
const nextLine = /(?:\r?\n|\\n)[ \t]{0,40}(?<value>[A-Za-z\d+/]+={0,2})/dy;

/** Looks inside base64. Only the part that encodes a secret is masked, so nothing can ride along with one. */
export function findInBase64(text: string, findPlain: (text: string) => Secret[]): Secret[] {
  const secrets: Secret[][] = [];
  for (let first = encodedLineFrom(text, 0); first; ) {
    const lines = wrappedLines(text, first);
    first = encodedLineFrom(text, (lines.at(-1) as Span)[1]);
    const decoded = Buffer.from(lines.map((line) => text.slice(...line)).join(''), 'base64').toString(
      'latin1',
    );
    const found = /^[\s -~]{30}/.test(decoded) ? findPlain(decoded) : findBinaryKey(decoded);
    secrets.push(found.map((secret) => encodedSpans(secret, lines)));
  }
  return secrets.flat();
}

/** The next long run of base64. Each stretch is read from its end, so most of a text is never looked at. */
function encodedLineFrom(text: string, from: number): Span | undefined {
  for (let start = from; start + shortestEncoded <= text.length; ) {
    let at = start + shortestEncoded;
    while (at > start && isEncoding[text.charCodeAt(at - 1)]) at -= 1;
    encodedRun.lastIndex = start;
    if (at === start && encodedRun.test(text)) return [start, encodedRun.lastIndex];
    start = at;
  }
  return undefined;
}

/** An encoder fills every line but the last. */
function wrappedLines(text: string, first: Span): Span[] {
  const width = first[1] - first[0];
  const lines = [first];
  for (let last = first; last[1] - last[0] === width && !text.endsWith('=', last[1]); lines.push(last)) {
    nextLine.lastIndex = last[1];
    const match = nextLine.exec(text);
    if (!match) break;
    last = valueSpan(match);
    if (last[1] - last[0] > width) break;
  }
  return lines;
}

/** A key without its armour: OpenSSH's, or the DER of PKCS #1, PKCS #8 or SEC 1, which states its length. */
function findBinaryKey(bytes: string): Secret[] {
  if (bytes.startsWith('openssh-key-v1\0')) return [[[0, Math.min(bytes.length, longestSecret)]]];
  const head = Buffer.from(bytes.slice(0, 8), 'latin1').toString('hex');
  const [, length] = /^30(82....|81..|[2-7].)02010[01](?:02|04|30)/.exec(head) ?? [];
  if (!length) return [];
  return [[[0, 1 + length.length / 2 + Number.parseInt(length.slice(2) || length, 16)]]];
}

/** Three bytes are four characters. */
function encodedSpans(secret: Secret, lines: Span[]): Secret {
  const [first] = lines as [Span];
  const width = first[1] - first[0];
  const spans: Span[] = [];
  for (const [from, to] of secret) {
    const [start, end] = [Math.floor(from / 3) * 4, Math.ceil(to / 3) * 4];
    for (let row = Math.floor(start / width); row * width < end && row < lines.length; row++) {
      const [left, right] = lines[row] as Span;
      const span: Span = [left + Math.max(0, start - row * width), Math.min(right, left + end - row * width)];
      const last = spans.at(-1);
      if (last && last[1] >= span[0]) last[1] = span[1];
      else spans.push(span);
    }
  }
  return spans;
}
