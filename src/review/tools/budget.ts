/** What a reviewer may read for one prompt. With the prompt, it fits a context of 200,000 tokens. */
export const budget = { calls: 50, bytes: 300_000 };

/** The vendors' programs cut a reply that is much longer, or put it in a file. */
const pageBytes = 20_000;

/** As many of these lines as fit in one reply. */
export function firstPage(lines: Iterable<string>): string[] {
  const page: string[] = [];
  let room = pageBytes;
  for (const line of lines) {
    room -= Buffer.byteLength(line) + 1;
    if (room < 0) break;
    page.push(line);
  }
  return page;
}
