import { printable, printableLines } from '../../platform/printable.js';

/** Text that is HTML already. Only `html` and `lines` make it out of anything foreign. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

/** The single point where values enter the page: each is escaped, unless it is markup. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: template }, ...values.map(toSource)));
}

/** Text whose line breaks and tabs are to stay. */
export function lines(text: string): Markup {
  return new Markup(escapeText(printableLines(text)));
}

function toSource(value: Content): string {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(toSource).join('');
  return value || value === 0 ? escapeText(printable(String(value))) : '';
}

function escapeText(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
