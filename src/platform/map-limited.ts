import pLimit from 'p-limit';

/** Maps a few items at a time, for work that holds a file's content or a process while it runs. */
export function mapLimited<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
  atOnce = 16,
): Promise<Result[]> {
  const limit = pLimit(atOnce);
  return Promise.all(items.map((item) => limit(work, item)));
}
