import * as v from 'valibot';
import type { GitPath, Version } from '../../gate/change.js';
import { severities } from '../../gate/finding.js';
import { markDigits } from '../../gate/footprint.js';
import { upgradeChanges } from './format-1.js';
import { endings, limits, type Receipt, type Rejection } from './receipt.js';

const statementType = 'https://in-toto.io/Statement/v1';
const predicateType = 'urn:review-gate:receipt';
const newestFormat = 2;

/** Writes an in-toto statement. */
export function writeStatement({ commit, ...predicate }: Receipt): Buffer {
  const statement = {
    _type: statementType,
    subject: [{ digest: { gitCommit: commit } }],
    predicateType,
    predicate,
  };
  const json = JSON.stringify(statement, (key, value) =>
    key === 'path' && value ? escapePath(value) : value,
  );
  return Buffer.from(`${json}\n`);
}

/** Reads what anyone who can push may have written. */
export function readStatement(content: Buffer): Receipt | Rejection {
  const json = parseJson(content);
  if (v.is(laterFormat, json)) {
    return { fault: `was written by a newer review-gate (format ${json.predicate.format})` };
  }
  const { success, output } = v.safeParse(statementSchema, json, { abortEarly: true });
  if (!success) return { fault: 'is malformed' };
  const { subject, predicate } = output;
  const commit = subject[0].digest.gitCommit;
  return predicate.format === 1
    ? { commit, ...predicate, ...upgradeChanges(predicate.changes) }
    : { commit, ...predicate };
}

const oidPattern = '(?:[0-9a-f]{40}|[0-9a-f]{64})';
const versionPattern = new RegExp(`^(?:absent|(?:100644|100755|120000|160000):${oidPattern})$`);
const oid = v.pipe(v.string(), v.regex(new RegExp(`^${oidPattern}$`)));
const version = v.custom<Version>((value) => typeof value === 'string' && versionPattern.test(value));
const path = v.pipe(v.string(), v.regex(/^[ -~]+$/), v.transform(unescapePath), v.check(couldBeTracked));
const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const name = v.pipe(v.string(), v.maxLength(limits.reviewerLength));
const names = v.pipe(v.array(name), v.maxLength(limits.reviewers));
const text = v.optional(v.pipe(v.string(), v.maxLength(limits.textLength)));
const marks = v.optional(v.array(v.pipe(v.string(), v.regex(new RegExp(`^[0-9a-f]{${markDigits}}$`)))));
const severity = v.picklist(severities);
const file = { path, version };
const change = { path, before: version, after: version };
const covered = {
  ...change,
  reviewers: names,
  passes: v.union([wholeNumber, v.literal('enough')]),
  replayed: v.optional(v.boolean()),
  renamedFrom: v.optional(v.strictObject(file)),
};

// All are strict, because a key that this version does not know may be one that takes coverage away.
const uncoveredEntry = v.strictObject({ ...change, by: v.picklist(['exempt', 'trusted']) });

const entryOfFormat1 = v.variant('by', [
  uncoveredEntry,
  v.strictObject({ ...covered, by: v.picklist(['model', 'person']), openFinding: v.optional(severity) }),
]);

const proofs = v.pipe(v.array(v.picklist(['format', 'version'])), v.nonEmpty());
const entry = v.variant('by', [
  uncoveredEntry,
  v.strictObject({ ...covered, by: v.literal('model'), coveredBy: names, proofs: v.optional(proofs) }),
  v.strictObject({ ...covered, by: v.literal('person'), proofs: v.optional(proofs) }),
  v.strictObject({ ...covered, by: v.literal('proof'), proofs }),
]);

const findingId = v.pipe(v.string(), v.regex(/^F-[0-9a-f]{8}$/));
const finding = v.strictObject({
  id: findingId,
  severity,
  path: v.optional(path),
  line: v.optional(wholeNumber),
  title: text,
  detail: text,
  reviewer: v.optional(name),
  holds: v.array(v.strictObject({ ...file, footprint: marks })),
  endings: v.array(
    v.strictObject({
      action: v.picklist(endings),
      by: v.optional(name),
      at: v.optional(v.array(v.strictObject(file))),
      left: marks,
      reason: text,
    }),
  ),
});

const review = v.strictObject({
  id: name,
  reviewer: name,
  time: wholeNumber,
  milliseconds: wholeNumber,
  bytes: v.optional(wholeNumber),
  tokens: v.optional(v.strictObject({ input: wholeNumber, output: wholeNumber })),
  isApproval: v.optional(v.literal(true)),
  raised: v.optional(v.array(findingId)),
});

const origin = { time: wholeNumber, history: v.pipe(v.array(oid), v.maxLength(limits.historyCommits)) };

const statementSchema = v.strictObject({
  _type: v.literal(statementType),
  subject: v.strictTuple([v.strictObject({ digest: v.strictObject({ gitCommit: oid }) })]),
  predicateType: v.literal(predicateType),
  predicate: v.variant('format', [
    v.strictObject({ format: v.literal(1), ...origin, changes: v.array(entryOfFormat1) }),
    v.strictObject({
      format: v.literal(2),
      ...origin,
      changes: v.array(entry),
      findings: v.array(finding),
      reviews: v.optional(v.array(review)),
    }),
  ]),
});

const laterFormat = v.object({
  predicate: v.object({ format: v.pipe(wholeNumber, v.gtValue(newestFormat)) }),
});

function parseJson(content: Buffer): unknown {
  try {
    return JSON.parse(content.toString());
  } catch {
    return undefined;
  }
}

/** Git's names are bytes and JSON holds text, so all but printable ASCII is percent-encoded. */
function escapePath(name: GitPath): string {
  return name.replace(
    /[^ -~]|%/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}

function unescapePath(text: string): GitPath {
  return text.replace(/%([0-9A-F]{2})/g, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  ) as GitPath;
}

/** Paths are handed to git, which fails on one that leaves the repository. */
function couldBeTracked(name: GitPath): boolean {
  return !name.includes('\0') && name.split('/').every((part) => !['', '.', '..'].includes(part));
}
