import picomatch from 'picomatch';
import type { Quorum } from './path-rules.js';

/** Who the principals of an allowed-signers file are. Names that share a key are one person, with all their keys. */
export class People {
  /** For each name and each key, all the names and keys of its person. */
  private readonly groups = new Map<string, string[]>();
  /** The patterns of principals that a certificate authority vouches for. They may be any number of people. */
  private readonly certified: string[] = [];

  constructor(
    listing: string,
    private readonly bots: string[] = [],
  ) {
    for (const line of listing.split(/[\r\n]+/)) {
      const [, quoted, bare, options = '', key] = signerLine.exec(line.trim()) ?? [];
      if (!key) continue;
      const names = (quoted ?? bare ?? '').split(',').map(fold);
      if (/(^|[\s,])cert-authority([\s,]|$)/i.test(options)) this.certified.push(...names);
      else this.join([...names, `${keyPrefix}${key}`]);
    }
  }

  /** The same for all of one person's names. */
  idOf(name: string): string {
    return this.namesOf(name)[0] as string;
  }

  isBot(name: string): boolean {
    return this.namesOf(name).some((own) => this.bots.some((bot) => isMatch(fold(bot), own)));
  }

  isListed(name: string): boolean {
    return this.groups.has(fold(name)) || this.certified.some((pattern) => isMatch(fold(name), pattern));
  }

  mayApprove(name: string, { approvers }: Quorum): boolean {
    return !this.isBot(name) && (approvers?.some((one) => this.idOf(one) === this.idOf(name)) ?? true);
  }

  /** How many people could approve. */
  countFor(quorum: Quorum): number {
    if (!quorum.approvers && this.certified.length > 0) return Number.POSITIVE_INFINITY;
    const names = quorum.approvers ?? [...this.groups.keys()].filter(isName);
    const able = names.filter((name) => this.isListed(name) && this.mayApprove(name, quorum));
    return new Set(able.map((name) => this.idOf(name))).size;
  }

  private namesOf(name: string): string[] {
    return (this.groups.get(fold(name)) ?? [fold(name)]).filter(isName);
  }

  private join(members: string[]): void {
    const group = [...new Set([...members.flatMap((member) => this.groups.get(member) ?? []), ...members])];
    for (const member of group) this.groups.set(member, group);
  }
}

// Principals, options, the key's type, and the key. What follows is a comment.
const signerLine = /^(?!#)(?:"([^"]*)"|(\S+))((?:\s+(?:"[^"]*"|[^\s"])+)??)\s+[\w@.-]+\s+(AAAA[\w+/]+)/;
// No principal has a comma.
const keyPrefix = ',';

function isName(member: string): boolean {
  return !member.startsWith(keyPrefix);
}

function fold(name: string): string {
  return name.trim().toLowerCase();
}

function isMatch(name: string, pattern: string): boolean {
  return name === pattern || (/[*?]/.test(pattern) && picomatch.isMatch(name, pattern, { bash: true }));
}

/** Why one of these rules, each by its name in the config, can never be met. */
export function unmeetable(quorums: [name: string, quorum: Quorum][], people: People): string | undefined {
  for (const [name, quorum] of quorums) {
    const unknown = quorum.approvers?.find((approver) => !people.isListed(approver));
    if (unknown) return `${name} has the approver ${unknown}, who is not in the signers file`;
    const bot = quorum.approvers?.find((approver) => people.isBot(approver));
    if (bot) return `${name} has the approver ${bot}, who is a bot`;
    const able = people.countFor(quorum);
    if (able < quorum.approvals) {
      return `${name} can never be met: it has "approvals": ${quorum.approvals}, and ${able} of the people in the signers file could approve`;
    }
  }
  return undefined;
}
