import { isDeepStrictEqual } from 'node:util';
import { difference, differences, type Follow, field, show } from './differences.js';
import { Downloads, withoutDownload } from './downloads.js';
import { type Lockfile, type Package, readers } from './formats.js';
import type { LockfileFormat } from './kinds.js';
import { groupBy, type Pair, pairUp, releaseOf } from './pairs.js';

/** What is said of one package. Packages of which the same is said share a line. */
interface Remark {
  subject: string;
  changes: string[];
}

const scriptFields = ['hasInstallScript', 'requiresBuild', 'buildsFromSource'];
// These settings say whose scripts may run, or put other code in a package's place.
const weightySetting =
  /^[+-]?(?:trustedDependencies|onlyBuiltDependencies|patchedDependencies|pnpmfileChecksum)\b/;

/**
 * All that differs between two texts of a lockfile, a line for each package, with changed downloads and
 * install scripts first. Nothing, if either text is not plainly such a lockfile. A new file has no `before`.
 */
export function summariseLockfile(
  format: LockfileFormat,
  before: string | undefined,
  after: string | undefined,
): string | undefined {
  const read = (text?: string): Lockfile =>
    text === undefined ? { packages: [], rest: new Map() } : readers[format](text.replace(/^\uFEFF/, ''));
  try {
    return compare(read(before), read(after));
  } catch {
    // The diff is shown instead, which hides nothing.
    return undefined;
  }
}

function compare(before: Lockfile, after: Lockfile): string {
  const { pairs, follow } = pairUp(before.packages, after.packages);
  const changed = pairs.filter(({ old, now }) => !isDeepStrictEqual(old, now));
  const downloads = new Downloads(before.packages, after.packages);
  const copies = [before, after].map(({ packages }) => groupBy(packages, releaseOf));
  const hasCopies = (one: Package): boolean => copies.some((side) => side.get(releaseOf(one))?.[1]);

  const alerts: Remark[] = [];
  const remarks: Remark[] = [];
  for (const { old, now } of changed) {
    const subject = subjectOf({ old, now }, hasCopies);
    const isNewRelease = old?.version !== now?.version;
    const changes = now ? otherChanges(old, now, follow) : [];
    if (isNewRelease || changes.length > 0) remarks.push({ subject, changes });
    const weighty = now ? [...downloads.changes(old, now), ...newScripts(old, now)] : [];
    if (weighty.length > 0) alerts.push({ subject, changes: weighty });
  }
  const settings = differences(before.rest, after.rest, follow);
  const usual = before.packages.length === 0 ? [...downloads.usual] : [];
  const lines = [
    ...[
      ...(usual.length > 0 ? [`unless said otherwise: ${usual.join(', ')}`] : []),
      ...toLines(alerts),
      ...settings.filter((setting) => weightySetting.test(setting)),
    ].map((line) => `! ${line}`),
    ...toLines(remarks),
    ...settings.filter((setting) => !weightySetting.test(setting)),
  ];
  return `${lines.join('\n') || 'only the layout differs'}\n`;
}

function subjectOf({ old, now }: Pair, hasCopies: (one: Package) => boolean): string {
  const one = (now ?? old) as Package;
  const sign = old && now ? '' : now ? '+' : '-';
  const versions = [...new Set([old?.version, now?.version])].filter((version) => version !== undefined);
  const place = one.place && (!old || hasCopies(one)) ? ` in ${show(one.place)}` : '';
  return `${sign}${show(one.name)} ${versions.map(show).join(' -> ')}${place}`;
}

function otherChanges(old: Package | undefined, now: Package, follow: Follow): string[] {
  const fields = withoutDownload(now.fields);
  if (!old) return [...fields].map(([key, value]) => field(key, value));
  const move = difference(old.place, now.place, follow, []);
  return [...(move ? [`in ${move}`] : []), ...differences(withoutDownload(old.fields), fields, follow)];
}

/** Another version of a package that has a script is another script. */
function newScripts(old: Package | undefined, now: Package): string[] {
  const hasScript = (one: Package): boolean => scriptFields.some((name) => one.fields.get(name));
  const isKnown = old?.version === now.version && hasScript(old);
  return hasScript(now) && !isKnown ? ['runs an install script'] : [];
}

function toLines(remarks: Remark[]): string[] {
  return [...groupBy(remarks, ({ changes }) => changes.join(', '))].flatMap(([changes, group]) => {
    const subjects = group.map(({ subject }) => subject);
    return changes ? `${subjects.join(', ')}: ${changes}` : subjects;
  });
}
