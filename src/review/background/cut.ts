/** Of an instruction file or a checklist, in characters. */
export const longestFile = 40_000;

/** Mask a text before it is cut: a part of a credential cannot be recognised. */
export function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}\n[cut here]` : text;
}
