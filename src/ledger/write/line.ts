import { oneLine } from '../text.js';

declare const rendered: unique symbol;

/** Text that is fit to be a line of the ledger. Only `line` makes one, and a patch takes nothing else. */
export type Line = string & { readonly [rendered]: true };

/** The single point where free text becomes ledger text: each value passes through the one-line rule. */
export function line(template: TemplateStringsArray, ...values: string[]): Line {
  return String.raw({ raw: template }, ...values.map(oneLine)) as Line;
}
