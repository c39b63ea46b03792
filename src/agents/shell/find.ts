export interface Find {
  /** Globs for the nearest of the files that it finds. */
  found: string[];
  /** What its `-exec` and `-delete` come to. */
  commands: string[][];
}

const mostFollowed = 8;

export function readFind(args: string[]): Find {
  const words = args.filter((word) => !/^-[HLP]$/.test(word));
  const starts = words.slice(
    0,
    [...words, '-'].findIndex((word) => /^[-(!]/.test(word)),
  );
  const names = words.filter(
    (_, index) => /^-i?name$/.test(words[index - 1] ?? '') && !isExcluded(words, index),
  );
  const isNarrowed = words.some((word) => /^-(i?path|i?regex|empty)$/.test(word));
  const tails = names.length > 0 || isNarrowed ? names.flatMap((name) => [name, `*/${name}`]) : ['*'];
  const found = (starts.length > 0 ? starts : ['.'])
    .slice(0, mostFollowed)
    .flatMap((start) => tails.slice(0, mostFollowed).map((tail) => `${start}/${tail}`));

  const commands = words.includes('-delete') ? [['rm', '--', ...found]] : [];
  let running: string[] | undefined;
  for (const word of words) {
    if (word === ';' || word === '+') {
      running = undefined;
    } else if (running) {
      running.push(...(word === '{}' ? found : [word]));
    } else if (/^-(exec|ok)(dir)?$/.test(word)) {
      running = [];
      commands.push(running);
    }
  }
  return { found, commands };
}

function isExcluded(words: string[], name: number): boolean {
  return /^(!|-not)$/.test(words[name - 2] ?? '') || words[name + 1] === '-prune';
}
