import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { looksRandom, type Secret, type Span, valueSpan } from './secret.js';

// A comment must not switch masking off, and `gcp` opens files. The rest report more than the value,
// and find less than keys.ts and passwords.ts.
const unwanted = /-(filter-comments|gcp|privatekey|basicauth|database-connection-string)$/;
const scanners = rules.filter(({ meta }) => !unwanted.test(meta.id));

/** Kinds that secretlint lacks. */
const otherTokens = [
  /[rs]k_(?:live|test)_\w{20,200}|whsec_[\w+/]{24,100}/, // Stripe
  /AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,2000}/, // Google
  /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,200}/, // GitLab
  /sk-[\w-]{32,300}|(?:hf|gsk|r8)_\w{30,100}|xai-\w{60,100}/, // Hosts of models
  /pypi-AgE[\w-]{50,1000}|rubygems_\w{48}|dckr_pat_[\w-]{27,60}/, // Registries
  /do[opr]_v1_\w{64}|hv[sb]\.[\w-]{24,300}|dapi[\da-f]{32}|glsa_\w{41}|sntry[su]_[\w+/]{40,300}/, // Clouds
  /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  /eyJ[\w-]{10,1000}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}/, // A signed JWT
];
const anyToken = otherTokens.map(({ source }) => source).join('|');
const patterns = [
  String.raw`(?:^|[^\w-]|\\[nrt])(?<value>${anyToken})`,
  String.raw`\b(?:Bearer|Basic|[Tt]oken) (?<value>[\w+/.~-]+={0,2})`,
  String.raw`discord(?:app)?\.com/api/webhooks/\d{17,20}/(?<value>[\w-]{60,100})`,
].map((source) => new RegExp(source, 'dg'));

// No rule is given more than this at once, so none can take more than linear time.
const windowLength = 16 * 1024;
const longestToken = 2048;

/** Tokens that are known by their form. */
export function findTokens(text: string): Secret[] {
  const spans = patterns
    .flatMap((pattern) => [...text.matchAll(pattern)].map(valueSpan))
    .filter((span) => looksRandom(text.slice(...span)));
  for (let offset = 0; offset < text.length; offset += windowLength) {
    for (const [start, end] of lint(text.slice(offset, offset + windowLength + longestToken))) {
      spans.push([offset + start, offset + end]);
    }
  }
  return spans.map((span) => [span]);
}

/** Runs the rules without secretlint's engine, which is asynchronous and keeps a profile of every call. */
function lint(content: string): Span[] {
  const spans: Span[] = [];
  const context = {
    createTranslator: () => (_id: string, data: Record<string, string>) => Object.values(data),
    report({ message: [value = ''], range }: { message: string[]; range: Span }): void {
      // One rule's range starts at the name that the value is given to.
      const start = value === '' ? -1 : content.indexOf(value, range[0]);
      spans.push(start < 0 ? range : [start, start + value.length]);
    },
  };
  for (const scanner of scanners) void scanner.create(context as never, {}).file?.({ content } as never);
  return spans;
}
