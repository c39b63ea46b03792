import * as v from 'valibot';
import type { GitPath, Version } from '../../gate/change.js';
import { severities } from '../../gate/finding.js';
import { limits, type Receipt, type Rejection } from './receipt.js';

const statementType = 'https://in-toto.io/Statement/v1';
const predicateType = 'urn:review-gate:receipt';
const format = 1;

/** Writes an in-toto statement. */
export function writeStatement({ commit, ...predicate }: Receipt): Buffer {
  const statement = {
    _type: statementType,
    subject: [{ digest: { gitCommit: commit } }],
    predicateType,
    predicate: { format, ...predicate },
  };
  const json = JSON.stringify(statement, (key, value) => (key === 'path' ? escapePath(value) : value));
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
  const { format: _, ...predicate } = output.predicate;
  return { commit: output.subject[0].digest.gitCommit, ...predicate };
}

const oidPattern = '(?:[0-9a-f]{40}|[0-9a-f]{64})';
const versionPattern = new RegExp(`^(?:absent|(?:100644|100755|120000|160000):${oidPattern})$`);
const oid = v.pipe(v.string(), v.regex(new RegExp(`^${oidPattern}$`)));
const version = v.custom<Version>((value) => typeof value === 'string' && versionPattern.test(value));
const path = v.pipe(v.string(), v.regex(/^[ -~]+$/), v.transform(unescapePath), v.check(couldBeTracked));
const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const change = { path, before: version, after: version };

// Strict, because a key that this version does not know may be one that takes coverage away.
const entry = v.variant('by', [
  v.strictObject({ ...change, by: v.picklist(['exempt', 'trusted']) }),
  v.strictObject({
    ...change,
    by: v.picklist(['model', 'person']),
    reviewers: v.pipe(
      v.array(v.pipe(v.string(), v.maxLength(limits.reviewerLength))),
      v.maxLength(limits.reviewers),
    ),
    passes: v.union([wholeNumber, v.literal('enough')]),
    replayed: v.optional(v.boolean()),
    renamedFrom: v.optional(v.strictObject({ path, version })),
    openFinding: v.optional(v.picklist(severities)),
  }),
]);

const statementSchema = v.strictObject({
  _type: v.literal(statementType),
  subject: v.strictTuple([v.strictObject({ digest: v.strictObject({ gitCommit: oid }) })]),
  predicateType: v.literal(predicateType),
  predicate: v.strictObject({
    format: v.literal(format),
    time: wholeNumber,
    history: v.pipe(v.array(oid), v.maxLength(limits.historyCommits)),
    changes: v.array(entry),
  }),
});

const laterFormat = v.object({ predicate: v.object({ format: v.pipe(wholeNumber, v.gtValue(format)) }) });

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
