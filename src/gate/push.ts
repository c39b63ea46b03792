export interface PushedRef {
  /** Its name on the remote. */
  ref: string;
  commit: string;
}

/** Notes and receipts are remarks about commits. */
export function holdsNoWork(ref: string): boolean {
  return /^refs\/(notes|review-gate)\//.test(ref);
}
