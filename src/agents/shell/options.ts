interface Option {
  /** Its last name in the spec. One that the spec lacks keeps its dashes. */
  name: string;
  value?: string;
}

interface Spelling {
  alias: string;
  name: string;
  /** `=`, `?` or nothing, as in the spec. */
  takes: string;
}

/** The options and operands of a command, read as getopt and git read them. */
export class Arguments {
  readonly options: Option[] = [];
  readonly operands: string[] = [];
  private readonly letters = new Map<string, Spelling>();
  private readonly spellings: Spelling[] = [];

  /**
   * `spec` lists options as in `a|all m|message= S|gpg-sign?`, where `=` takes a value and `?` takes
   * one only if it is attached. A leading `+` ends the options at the first operand.
   */
  constructor(words: string[], spec: string) {
    for (const [, names = '', takes = ''] of spec.matchAll(/([\w|-]+)([=?]?)/g)) {
      const aliases = names.split('|');
      const name = aliases.at(-1) as string;
      for (const alias of aliases) {
        if (alias.length === 1) {
          this.letters.set(alias, { alias, name, takes });
        } else {
          this.spellings.push(
            { alias, name, takes },
            { alias: opposite(alias), name: opposite(name), takes: '' },
          );
        }
      }
    }
    const rest = words.values();
    let isOver = false;
    for (const word of rest) {
      if (isOver || !/^-./s.test(word)) {
        this.operands.push(word);
        isOver ||= spec.startsWith('+');
      } else if (word === '--' || word === '--end-of-options') {
        isOver = true;
      } else if (word.startsWith('--')) {
        this.readLong(word.slice(2), rest);
      } else {
        this.readBundle(word, rest);
      }
    }
  }

  /** Whether any of these is given, and not taken back by a later `--no-…`. */
  has(...names: string[]): boolean {
    return names.some((wanted) => {
      const last = this.options.findLast(({ name }) => name === wanted || name === opposite(wanted));
      return last?.name === wanted;
    });
  }

  values(...names: string[]): string[] {
    return this.options.flatMap(({ name, value }) =>
      names.includes(name) && value !== undefined ? value : [],
    );
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1);
  }

  get hasStrangers(): boolean {
    return this.options.some(({ name }) => name.startsWith('-'));
  }

  private readLong(word: string, rest: Iterator<string>): void {
    const [typed, attached] = splitAt(word, '=');
    const begun = this.spellings.filter(({ alias }) => alias.startsWith(typed));
    const exact = begun.find(({ alias }) => alias === typed);
    const option = exact ?? (begun.every(({ name }) => name === begun[0]?.name) ? begun[0] : undefined);
    const value = attached ?? (option?.takes === '=' ? rest.next().value : undefined);
    this.options.push({ name: option?.name ?? `--${typed}`, value });
  }

  private readBundle(word: string, rest: Iterator<string>): void {
    for (let index = 1; index < word.length; index += 1) {
      const letter = word[index] as string;
      const { name, takes } = this.letters.get(letter) ?? { name: `-${letter}`, takes: '' };
      const value = takes
        ? word.slice(index + 1) || (takes === '=' ? rest.next().value : undefined)
        : undefined;
      this.options.push({ name, value });
      if (takes) return;
    }
  }
}

/** Splits at the first separator, if there is one. */
export function splitAt(text: string, separator: string): [string, string | undefined] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + separator.length)];
}

function opposite(name: string): string {
  return name.startsWith('no-') ? name.slice(3) : `no-${name}`;
}
