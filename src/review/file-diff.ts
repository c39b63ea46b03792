import type { FileVersion } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import type { Finding } from '../gate/finding.js';
import type { Proof } from '../gate/record.js';

/** Marks a diff that leaves out what an earlier review has seen. */
export const sinceLastReview = 'since its last review';

/** Marks one that leaves out what the formatter did, or a bump of the version. */
export const afterProofs = 'changes to layout or the version number are left out';

/** Adds to a heading what its reader has to know. No line of a file can pass for that, since each has a prefix. */
export function marked(heading: string, ...marks: (string | false | undefined)[]): string {
  const end = heading.indexOf('\n');
  return [heading.slice(0, end), ...marks.filter(Boolean), heading.slice(end + 1)].join('\n');
}

/** One file, as a reviewer is shown it. */
export interface FileDiff {
  item: FileStatus;
  /** Where its diff starts: the change's own start, or a later version that has been reviewed. */
  from: FileVersion;
  /** What lies on the way to `from` that no reviewer saw. The review covers only the rest. */
  proofs?: Proof[];
  /** The file that the reviews up to `from` started from, if that had another name. */
  renamedFrom?: FileVersion;
  /** The reviewers who have each seen all of the way to `from`. Absent if no model had a part. */
  seenBy?: string[];
  /** For a rename, the deletion that is its other half. */
  removal?: FileStatus;
  /** Says which file it is and what happened to it. */
  heading: string;
  /** Unified diff hunks. A binary, a gitlink and a pure rename have none. */
  hunks: string;
  /** The open findings that pass to this version unless the review resolves them. */
  carried: Finding[];
  /** It is shown only because it may be the fix of a finding: an exempt edit, or a file that was restored. */
  isContext?: boolean;
  /** A range shows it again, as it was when the open findings were last looked at. */
  isRepeat?: boolean;
  /** How many reviews this work has had before. */
  passes: number;
}

/** Whether it holds anything that no reviewer has seen beside the open findings. */
export function isNew({ item: { verdict }, isContext, isRepeat }: FileDiff): boolean {
  return !isRepeat && (isContext || !verdict.route || Boolean(verdict.awaiting?.length));
}
