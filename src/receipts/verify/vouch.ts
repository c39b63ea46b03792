import { type GitPath, pathText } from '../../gate/change.js';
import { policyPath } from '../../gate/policy.js';
import { withoutStaleApprovals } from '../../gate/receipts.js';
import type { Git } from '../../git/git.js';
import { formerSigners } from '../audit/former-signers.js';
import type { Signed, StatedFinding } from '../format/receipt.js';
import { type CoveredEntry, isCovered, type Receipt, type Rejection } from '../format/receipt.js';
import { isNameOf } from '../format/ref-name.js';
import { Signers } from '../signers.js';
import type { Terms } from '../terms.js';
import type { Claim } from './fetcher.js';
import { areRelated } from './shallow.js';

export const foreign = 'was made for another repository';

interface Said {
  entries: CoveredEntry[];
  findings: StatedFinding[];
}

type Vouched = Said & { signer: string; isBot: boolean };

/** A bot reports what models have said. It approves nothing, and closes no finding. */
function withoutPersonsWord({ entries, findings }: Said): Said {
  return {
    entries: entries.filter(({ by }) => by !== 'person'),
    findings: findings.map((finding) => ({
      ...finding,
      endings: finding.endings.filter(({ action }) => action === 'resolved'),
    })),
  };
}

/** Decides whether a receipt counts, and for which of its changes. */
export class Voucher {
  private readonly signers: Signers;
  private readonly trunkSigners: Signers | undefined;
  private former: Promise<Signers> | undefined;
  private readonly atHome = new Map<string, Promise<boolean>>();

  /** A key has to be listed by both `terms` and `trunk`, the default branch's. */
  constructor(
    private readonly git: Git,
    private readonly terms: Terms,
    private readonly trunk: Terms = terms,
  ) {
    const { listing } = trunk.signers;
    this.signers = new Signers(git, terms.signers.listing);
    this.trunkSigners = listing === terms.signers.listing ? undefined : new Signers(git, listing);
  }

  async vouchFor({ ref, signed, receipt }: Claim): Promise<Vouched | Rejection> {
    const outcome = await this.signers.signerOf(signed);
    if ('fault' in outcome) return this.withFormerSigner(outcome, signed, receipt);
    if (this.trunkSigners && 'fault' in (await this.trunkSigners.signerOf(signed))) {
      const fault = 'is signed by a key that the default branch does not list';
      return { fault, former: { signer: outcome.signer, receipt } };
    }
    if (!isNameOf(receipt, ref)) return { fault: 'is under a name that is not its own' };
    if (!(await this.isForThisRepository(receipt))) return { fault: foreign };
    const entries = withoutStaleApprovals(
      receipt.changes.filter(isCovered),
      await this.changedSince(receipt),
    );
    const isBot = [this.terms, this.trunk].some(({ people }) => people.isBot(outcome.signer));
    const said = { entries, findings: receipt.findings };
    return { ...outcome, isBot, ...(isBot ? withoutPersonsWord(said) : said) };
  }

  private async withFormerSigner(rejection: Rejection, signed: Signed, receipt: Receipt): Promise<Rejection> {
    this.former ??= formerSigners(this.git, this.terms);
    const outcome = await (await this.former).signerOf(signed);
    return 'fault' in outcome ? rejection : { ...rejection, former: { ...outcome, receipt } };
  }

  /** By BASE's history and not the range's, into which anyone can merge another repository. */
  private async isForThisRepository({ history }: Receipt): Promise<boolean> {
    const { git, terms, atHome } = this;
    const isAtHome = async (commit: string): Promise<boolean> =>
      (await git.info(commit))?.type === 'commit' && areRelated(git, [commit, terms.commit]);
    for (const commit of history) {
      if (!atHome.has(commit)) atHome.set(commit, isAtHome(commit));
      if (await atHome.get(commit)) return true;
    }
    return false;
  }

  /** Those of the policy's files in a receipt that BASE has a change to, which was in none of the signer's history. */
  private async changedSince({ history, changes }: Receipt): Promise<GitPath[]> {
    const { git, terms } = this;
    const unknown = [terms.commit, ...history.map((oid) => `^${oid}`)];
    const args = ['rev-list', '--max-count=1', '--first-parent', '--ignore-missing', ...unknown, '--'];
    const files = [policyPath, terms.signers.path].filter((file) =>
      changes.some(({ path }) => path === file),
    );
    const answers = await Promise.all(files.map((file) => git.run([...args, pathText(file)])));
    return files.filter((_, index) => answers[index]?.stdout.length);
  }
}
