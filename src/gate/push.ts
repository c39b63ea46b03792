export interface PushedRef {
  /** Its name on the remote. */
  ref: string;
  commit: string;
  /** What the remote says that it holds now. */
  replaces?: string;
}

/** Notes and receipts are remarks about commits. */
export function holdsNoWork(ref: string): boolean {
  return /^refs\/(notes|review-gate)\//.test(ref);
}
