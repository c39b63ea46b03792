import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { isWholeRange } from '../check/work.js';
import { commandOf, reviewerId, reviewersOf } from '../config/reviewers.js';
import { ruleReviewers } from '../config/rules.js';
import type { Config } from '../config/schema.js';
import { keyOf } from '../gate/change.js';
import { type FileStatus, findingsOf, needsReviewer } from '../gate/decision.js';
import type { Finding } from '../gate/finding.js';
import { blocks, demandsOn, mayResolve, narrowedTo } from '../gate/path-rules.js';
import type { Rules } from '../gate/policy.js';
import { unavailableError, usageError } from '../platform/errors.js';
import { readNamedReviewers } from '../state/named-reviewers.js';
import { type FileDiff, isNew } from './file-diff.js';
import { possibleFixes, untoldChanges } from './possible-fixes.js';
import { prepareFileDiffs } from './prepare.js';
import { showableIn, withRepeats } from './range.js';
import { raiserOf } from './record.js';
import { lineUp } from './reviewers/index.js';

/** One reviewer's share of a review. */
export interface Seat {
  /** Its `reviewer` is the one to ask. */
  config: Config;
  /** The work as this reviewer knows it: only its own reviews count where rules name several. */
  assessment: Assessment;
  fileDiffs: FileDiff[];
  /** Files that it is not shown, but whose open findings it is. */
  unshownFiles: FileStatus[];
}

export interface PanelRequest {
  /** The one that programs may come from. */
  config: Config;
  /** The id of the finding that the author disputes. */
  disputed?: string;
  withTools: boolean;
}

/** The id of a reviewer that rules name. Nothing stands for the default one. */
type Who = string | undefined;

/** Shares out what is not covered among the reviewers that it needs. Each gets one seat, however many rules name it. */
export async function seatPanel(
  session: Session,
  assessment: Assessment,
  request: PanelRequest,
): Promise<Seat[]> {
  const { config, disputed, withTools } = request;
  const panel = new Panel(session, assessment, config);
  const isWhole = isWholeRange(assessment.scope);
  const candidates = isWhole ? await showableIn(session, assessment) : assessment.items;
  const asked = candidates.flatMap((item) => panel.askedAbout(item, disputed).map((who) => ({ who, item })));
  if (disputed && asked.length === 0) {
    throw usageError(
      `${disputed} is not open on any of these changes.`,
      'For a staged or committed version, add --staged, --commit REV or --range BASE..HEAD.',
    );
  }
  const open = panel.blockingFindings();
  const members = new Set([...asked, ...(disputed ? [] : open)].map(({ who }) => who));

  const seats: (Seat & { who: Who })[] = [];
  for (const who of members) {
    const share = asked.filter((one) => one.who === who).map(({ item }) => item);
    const view = asSeenBy(who, assessment, share);
    const diffs = await prepareFileDiffs(session, view.assessment, view.share, 'model', withTools);
    const all = [...diffs, ...(await untoldChanges(session, view.assessment, diffs))];
    const fileDiffs = isWhole ? await withRepeats(session, view.assessment, all) : all;
    const shown = new Set(fileDiffs.flatMap(({ item, removal }) => [item, removal]));
    const unshownFiles = view.assessment.items.filter(
      (item) => !shown.has(item) && item.verdict.findings.some((finding) => panel.mayResolve(who, finding)),
    );
    seats.push({
      who,
      config: panel.configFor(who, share),
      assessment: view.assessment,
      fileDiffs,
      unshownFiles,
    });
  }

  const fixes = await possibleFixes(session, assessment);
  const news = seats.flatMap(({ fileDiffs }) => fileDiffs.filter(isNew));
  return seats.flatMap(({ who, fileDiffs: own, ...seat }) => {
    const its = open.filter((one) => one.who === who);
    // The fix of a finding that no other can resolve may be in a file that is another's.
    const isWaiting = !own.some(isNew) && its.some(({ finding }) => !panel.mayResolve(undefined, finding));
    const shown = [...own, ...(isWaiting ? asContext(news, own) : [])];
    // Restoring a file is a change of its own once the faulty version has been committed.
    const starts = new Set(shown.map(({ from }) => keyOf(from)));
    const fileDiffs = [...shown, ...fixes.filter(({ from }) => its.length > 0 && !starts.has(keyOf(from)))];
    return fileDiffs.length > 0 ? { ...seat, fileDiffs } : [];
  });
}

/** Who is in charge of which file and which finding. */
class Panel {
  private readonly rules: Rules;
  /** The default reviewer. By its id where there are rules, so that it is one with a reviewer that they name. */
  private readonly usual: Who;

  constructor(
    private readonly session: Session,
    private readonly assessment: Assessment,
    private readonly config: Config,
  ) {
    this.rules = assessment.base.policy.rules;
    if (this.rules.byPath.length === 0) return;
    const [first] = lineUp(config, session.env, readNamedReviewers(session.layout)).settings;
    this.usual = first && reviewerId(first);
  }

  askedAbout(item: FileStatus, disputed: string | undefined): Who[] {
    if (disputed) {
      const finding = findingsOf([item]).find(({ id }) => id === disputed);
      return finding && item.verdict.state !== 'needs-approval' ? [this.judgeOf(finding, item)] : [];
    }
    const isWhole = isWholeRange(this.assessment.scope);
    if (!isWhole && !needsReviewer(item)) return [];
    const named = (!isWhole && item.verdict.owedBy) || this.namedFor(item);
    return named.length > 0 ? named : [this.usual];
  }

  /** Each with the reviewer that decides on it. */
  blockingFindings(): { who: Who; finding: Finding }[] {
    return this.assessment.items.flatMap((item) =>
      findingsOf([item])
        .filter((finding) => blocks(finding, this.rules))
        .map((finding) => ({ who: this.judgeOf(finding, item), finding })),
    );
  }

  mayResolve(who: Who, finding: Finding): boolean {
    return (
      this.rules.byPath.length === 0 || mayResolve(who, finding, raiserOf(this.session, finding), this.rules)
    );
  }

  /** The default reviewer keeps its stand-ins, unless it is asked only because a rule names it. */
  configFor(who: Who, share: FileStatus[]): Config {
    const { config, assessment } = this;
    const reviewer = who === undefined ? undefined : ruleReviewers(assessment.base.policy.config).get(who);
    if (!reviewer || (who === this.usual && share.some((item) => this.namedFor(item).length === 0)))
      return config;
    // The rule may be in another commit's policy. A vendor's CLI is safe to take from there, and a command is not.
    const isKnown = [...reviewersOf(config), ...ruleReviewers(config).values()].some(
      (one) => reviewerId(one) === who,
    );
    if (isKnown || commandOf(reviewer).length === 0) return { ...config, reviewer };
    throw unavailableError(
      `A rule for this work asks for the reviewer ${who}, a command that the policy which is checked out does not have.`,
      'Check out the branch that the work is on, and review it there.',
    );
  }

  private judgeOf(finding: Finding, item: FileStatus): Who {
    if (!this.mayResolve(undefined, finding)) return raiserOf(this.session, finding);
    return this.namedFor(item)[0] ?? this.usual;
  }

  private namedFor({ change }: FileStatus): string[] {
    return demandsOn([change], this.rules).reviewers;
  }
}

function asSeenBy(
  who: Who,
  assessment: Assessment,
  share: FileStatus[],
): { assessment: Assessment; share: FileStatus[] } {
  const { base, items, whole } = assessment;
  if (base.policy.rules.byPath.length === 0) return { assessment, share };
  const views = new Map<FileStatus, FileStatus>();
  const viewOf = (item: FileStatus): FileStatus => {
    const own = item.verdict.named?.find(({ reviewer }) => reviewer === who);
    if (own && !views.has(item)) views.set(item, { ...item, verdict: { ...item.verdict, route: own.route } });
    return views.get(item) ?? item;
  };
  const policy = { ...base.policy, rules: narrowedTo(who, base.policy.rules) };
  return {
    assessment: {
      ...assessment,
      base: { ...base, policy },
      items: items.map(viewOf),
      whole: whole.map(viewOf),
    },
    share: share.map(viewOf),
  };
}

/** Each file once, as something to read that the review does not cover. */
function asContext(fileDiffs: FileDiff[], own: FileDiff[]): FileDiff[] {
  const byPath = new Map(fileDiffs.map((fileDiff) => [fileDiff.item.change.path, fileDiff]));
  for (const { item } of own) byPath.delete(item.change.path);
  return [...byPath.values()].map((fileDiff) => ({ ...fileDiff, carried: [], isContext: true }));
}
