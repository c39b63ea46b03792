import { sampleBlob } from '../../check/content.js';
import { marksOfChange } from '../../check/findings.js';
import type { Session } from '../../check/session.js';
import { afterOf, beforeOf, type Change, type FileVersion, keyOf } from '../../gate/change.js';
import { type Evidence, factsAbout, openFindings, replaySources, resolvedOn } from '../../gate/evidence.js';
import type { Finding } from '../../gate/finding.js';
import { bringsIn } from '../../gate/following.js';
import type { Marks } from '../../gate/footprint.js';
import type { RecordedFinding, Review } from '../../gate/record.js';
import { findRoute } from '../../gate/route.js';
import { textOf } from '../../gate/text.js';
import { maskerOf } from '../../review/secrets/index.js';
import type { StoredRecord } from '../../state/records.js';
import { type Ending, limits, type StatedFinding, type StatedHold } from '../format/receipt.js';
import { shortName } from './reviewed-route.js';

const mostWithFindings = 64;

/** A pushed change. */
export interface Subject extends Change {
  /** Versions that it was put together from, whose findings pass to it. */
  sources?: FileVersion[];
}

/** How one finding stands to the pushed changes. */
interface Standing {
  open: Map<string, { file: FileVersion; marks: Marks }>;
  /** The pushed versions whose review, or one on the way to it, ended the finding. */
  answered: Map<string, FileVersion>;
}

/**
 * What this clone's own records say about the findings that bear on some pushed changes. It names no
 * version that is not pushed, and holds no digest of a line that never was.
 */
export async function stateFindings(
  session: Session,
  subjects: Subject[],
  withText: boolean,
): Promise<StatedFinding[]> {
  const standings = new Map<string, Standing>();
  for (const subject of subjects) await noteStandings(session, subject, standings);
  const pushed = new Set(subjects.flatMap((change) => [beforeOf(change), afterOf(change)].map(keyOf)));
  const paths = new Set(subjects.map(({ path }) => path));
  const stated: StatedFinding[] = [];
  for (const [id, standing] of standings) {
    const history = session.records.aboutFinding(id);
    const mentions = mentionsOf(id, history);
    const own = mentions.filter(({ record }) => !record.receipt);
    const holds = own.length > 0 ? holdsOf(own, standing) : [];
    const endings = endingsOf(id, history, standing, publishedMarks(mentions, pushed));
    const latest = own[0] ?? mentions[0];
    if (!latest || holds.length + endings.length === 0) continue;
    const { severity, path, line } = latest.finding;
    // A model may name any file, and any line.
    const place =
      path && paths.has(path)
        ? { path, line: Number.isSafeInteger(line) && Number(line) > 0 ? line : undefined }
        : {};
    const raiser = own.at(-1)?.record.reviewer;
    const mask = withText ? await maskFor(session, mentions) : () => undefined;
    stated.push({
      id,
      severity,
      ...place,
      title: mask(own[0]?.finding.title),
      detail: mask(own[0]?.finding.detail),
      reviewer: raiser && shortName(raiser),
      holds,
      endings: endings.map((ending) => ({ ...ending, reason: mask(ending.reason) })),
    });
  }
  return stated;
}

async function noteStandings(
  session: Session,
  subject: Subject,
  standings: Map<string, Standing>,
): Promise<void> {
  const { git, loader, records } = session;
  const after = afterOf(subject);
  const results = [after, ...(subject.sources ?? [])];
  const evidence = loader.evidenceFor(
    results.map(({ path, version }) => ({ ...subject, path, after: version })),
  );
  const along = [...results, ...versionsAlong(subject, evidence)];
  const ids = new Set(
    [beforeOf(subject), ...along]
      .flatMap((file) => records.aboutVersion(file))
      .flatMap((record) => (record.kind === 'review' ? [...record.findings, ...record.resolved] : []))
      .map(({ id }) => id),
  );
  const elsewhere = records.withFindingsOn(subject.path, mostWithFindings).flatMap(findingsIn);
  if (ids.size + elsewhere.length === 0) return;

  const marks = await marksOfChange(git, beforeOf(subject), after);
  for (const { id, holds } of elsewhere) {
    if (holds.some(({ path, footprint }) => path === subject.path && bringsIn(marks, footprint?.made)))
      ids.add(id);
  }
  const idsOf = (findings: Finding[]): string[] => findings.map(({ id }) => id);
  const open = results.flatMap((file) => idsOf(openFindings(file, evidence)));
  const answered = along.flatMap((file) => resolvedOn(file, evidence));
  for (const id of [...ids, ...open]) {
    const standing: Standing = standings.get(id) ?? { open: new Map(), answered: new Map() };
    standings.set(id, standing);
    if (open.includes(id)) standing.open.set(keyOf(after), { file: after, marks: marks.after });
    else if (answered.includes(id)) standing.answered.set(keyOf(after), after);
  }
}

/** The versions on any route of a change, and those that they are replays of. */
function versionsAlong(change: Change, evidence: Evidence): FileVersion[] {
  const isOnRoute = ({ path, version }: FileVersion): boolean =>
    path === change.path && Boolean(findRoute({ ...change, after: version }, evidence, () => true)?.length);
  const onRoute = [...evidence.facts.values()].map(({ file }) => file).filter(isOnRoute);
  const along = new Map(onRoute.map((file) => [keyOf(file), file]));
  for (const file of along.values()) {
    for (const source of replaySources(factsAbout(file, evidence))) along.set(keyOf(source), source);
  }
  return [...along.values()];
}

interface Mention {
  record: Review;
  finding: RecordedFinding;
}

function findingsIn(record: StoredRecord): RecordedFinding[] {
  return record.kind === 'review' ? record.findings : [];
}

function mentionsOf(id: string, history: StoredRecord[]): Mention[] {
  return history.flatMap((record) =>
    findingsIn(record).flatMap((finding) => (finding.id === id ? { record: record as Review, finding } : [])),
  );
}

function holdsOf(own: Mention[], { open }: Standing): StatedHold[] {
  const known = own.flatMap(({ finding }) => finding.holds);
  return [...open].map(([key, { file, marks }]) => {
    // The finding may have come to this version by a replay, or a rename.
    const hold =
      known.find((other) => keyOf(other) === key) ?? known.find(({ path }) => path === file.path) ?? known[0];
    const footprint = hold?.footprint?.made.filter((mark) => marks.has(mark));
    return { ...file, footprint: footprint?.length ? footprint : undefined };
  });
}

/** A digest gives away a line that can be guessed, such as the password that a finding was about. */
function publishedMarks(mentions: Mention[], pushed: ReadonlySet<string>): Set<string> {
  const holds = mentions.flatMap(({ record, finding }) =>
    finding.holds.filter((hold) => record.receipt || pushed.has(keyOf(hold))),
  );
  return new Set(holds.flatMap(({ footprint }) => footprint?.made ?? []));
}

function endingsOf(
  id: string,
  history: StoredRecord[],
  standing: Standing,
  published: Set<string>,
): Ending[] {
  return history.flatMap((record): Ending[] => {
    if (record.receipt || record.kind === 'derivation') return [];
    if (record.kind === 'closure') {
      return [{ action: record.action === 'defer' ? 'deferred' : 'dismissed', reason: record.reason }];
    }
    return record.resolved
      .filter((resolution) => resolution.id === id)
      .map(({ left = [] }) => ({
        action: record.source === 'approve' ? 'overridden' : 'resolved',
        by: shortName(record.reviewer),
        at: [...standing.answered.values()],
        left: [...new Set(left)].filter((mark) => published.has(mark)),
        reason: record.note,
      }));
  });
}

/** The masker reads the files first, so that it knows a value of theirs again where the text quotes one. */
async function maskFor(
  { git }: Session,
  mentions: Mention[],
): Promise<(text?: string) => string | undefined> {
  const masker = await maskerOf(git);
  const files = new Map(mentions.flatMap(({ finding }) => finding.holds).map((file) => [keyOf(file), file]));
  for (const file of files.values()) {
    const sample = await sampleBlob(git, file);
    masker.file(file.path, (sample && textOf(file.path, sample.bytes)) ?? '');
  }
  return (text) => text && masker.prose(text).slice(0, limits.textLength);
}
