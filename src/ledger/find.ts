const ledgerName = /(?:^|\/)deferred-work\.md$/;
const usualPlaces = ['docs/deferred-work.md', '_bmad-output/implementation-artifacts/deferred-work.md'];
// A ledger in one of these folders is test data or another project's.
const notOurs = /(?:^|\/)(?:node_modules|vendor|third_party|tests?|testdata|fixtures|examples|templates)\//;

/** The ledger that a project already keeps: one in a usual place, or else the one nearest the top. */
export function findLedger(trackedPaths: string[]): string | undefined {
  const found = trackedPaths.filter((file) => ledgerName.test(file) && !notOurs.test(file)).sort();
  return usualPlaces.find((file) => found.includes(file)) ?? found.sort((a, b) => depth(a) - depth(b))[0];
}

function depth(file: string): number {
  return file.split('/').length;
}
