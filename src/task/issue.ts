/** The issue of work that has none. */
export const noIssue = 'none';

/** An issue as it is compared: its digits, or `none`. Undefined for anything else. */
export function normaliseIssue(value: string): string | undefined {
  const bare = value.trim().replace(/^#/, '').trim().toLowerCase();
  return bare === noIssue || /^\d+$/.test(bare) ? bare : undefined;
}

export function formatIssue(issue: string): string {
  return issue === noIssue ? noIssue : `#${issue}`;
}

const leadingNumber = /(?:^|\/)(?:(?:issues?|gh)[-_]?)?#?(\d+)(?=$|[-_/])/gi;
const trailingNumber = /[-_]#?(\d+)$/g;

/** The number that opens a part of the name or ends it. A name that offers two numbers names no issue. */
export function issueOfBranch(branch: string): string {
  const matches = [...branch.matchAll(leadingNumber), ...branch.matchAll(trailingNumber)];
  const [first, ...others] = matches.map((match) => match[1]);
  return first !== undefined && others.every((other) => other === first) ? first : noIssue;
}
