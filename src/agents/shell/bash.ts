import type * as Bash from 'unbash';
import { forEachChild, parse } from 'unbash';
import { type Budget, parseWithinLimits } from './limits.js';
import { type Command, command, type Node, type Piece, type Word } from './tree.js';

/** Parses a POSIX or Bash command line. No other module knows unbash. */
export function parseBash(source: string, budget: Budget): Node {
  return parseWithinLimits(source, () => new Translation(source, budget).node(parse(source)));
}

const unknownWord: Word = [{ kind: 'unknown', scripts: [] }];

class Translation {
  constructor(
    private readonly source: string,
    private readonly budget: Budget,
  ) {}

  node(node: Bash.SyntaxNode): Node {
    const inner = (child: Bash.SyntaxNode): Node => this.budget.nested(() => this.node(child));
    switch (node.type) {
      case 'Script':
        return this.script(node);
      case 'CompoundList':
        return { kind: 'sequence', nodes: node.commands.map(inner) };
      case 'Statement': {
        const body = this.node(node.command);
        return node.background ? { kind: 'subshell', body: { kind: 'maybe', body } } : body;
      }
      case 'Command':
        return this.command(node);
      case 'AndOr': {
        const nodes = node.commands.map((child, index): Node => {
          const body = this.node(child);
          return node.operators[index - 1] === '||' ? { kind: 'otherwise', body } : body;
        });
        return { kind: 'and', nodes };
      }
      case 'Pipeline':
        return { kind: 'pipeline', nodes: node.commands.map((child) => this.node(child)) };
      case 'Subshell':
        return { kind: 'subshell', body: this.node(node.body) };
      case 'BraceGroup':
        return this.node(node.body);
      case 'Redirected': {
        const redirects = command(this.textOf(node), this.redirects(node.redirects));
        return { kind: 'sequence', nodes: [redirects, this.node(node.command)] };
      }
      case 'For': {
        const values = node.wordlist?.map((word) => this.word(word)) ?? [unknownWord];
        return { kind: 'for', name: node.name.value, values, body: this.node(node.body) };
      }
      case 'Function':
        return { kind: 'function', name: node.name.value, body: inner(node.body) };
      default:
        return { kind: 'maybe', body: { kind: 'sequence', nodes: this.scriptsIn(node) } };
    }
  }

  private script(script: Bash.ParsedScript): Node {
    const own = script.source === undefined ? this : new Translation(script.source, this.budget);
    const nodes = script.commands.map((child) => this.budget.nested(() => own.node(child)));
    // The shell may run what stands before a mistake, and the mistake may be the parser's.
    if (script.errors?.length) nodes.unshift({ kind: 'unreadable', text: own.textOf(script) });
    return { kind: 'sequence', nodes };
  }

  /** Whatever runs anywhere inside a node. */
  private scriptsIn(node: Bash.SyntaxNode): Node[] {
    const found: Node[][] = [];
    forEachChild(node, (child) => {
      if (child.type === 'Script') found.push([{ kind: 'subshell', body: this.node(child) }]);
      else if (child.type === 'CompoundList' || child.type === 'Command') found.push([this.node(child)]);
      // A long sum is as deep as it is long, and seldom holds a command.
      else if (!child.type.startsWith('Arithmetic') || /\$\(|`/.test(this.textOf(child))) {
        found.push(this.budget.nested(() => this.scriptsIn(child)));
      }
    });
    return found.flat();
  }

  private command(node: Bash.Command): Command {
    const assignments = node.prefix
      .filter((part) => part.type === 'Assignment')
      .map((part) => ({ name: part.name, value: this.assigned(part) }));
    const words = [...(node.name ? [node.name] : []), ...node.args].map(
      (word): Word =>
        word.type === 'Word' ? this.word(word) : [text(`${word.name}=`), ...this.assigned(word)],
    );
    return command(this.textOf(node), { assignments, words, ...this.redirects(node.redirects) });
  }

  private assigned({ name, value, append, index }: Bash.Assignment): Word {
    if (value.type === 'ArrayValue' || index) return [{ kind: 'unknown', scripts: this.scriptsIn(value) }];
    const before: Word = append ? [{ kind: 'variable', name, isQuoted: true }] : [];
    return [...before, ...this.word(value, true)];
  }

  private redirects(
    redirects: readonly Bash.Redirection[],
  ): Pick<Command, 'outputs' | 'isSilenced' | 'input'> {
    const outputs: Word[] = [];
    let input: Word | undefined;
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        input = this.hereDocument(redirect);
        continue;
      }
      if (!redirect.target) continue;
      if (redirect.type === 'HereString') {
        input = [...this.word(redirect.target, true), text('\n')];
      } else if (!redirect.operator.includes('>')) {
        input = [{ kind: 'unknown', scripts: this.scriptsIn(redirect.target) }];
      } else if (redirect.operator !== '>&' || !/^(\d+-?|-)$/.test(redirect.target.value)) {
        outputs.push(this.word(redirect.target));
      }
    }
    const isSilenced = redirects.some(
      ({ operator, descriptor: from }) =>
        operator.includes('>') && (!from || (from.type === 'FileDescriptor' && from.value === 1)),
    );
    return { outputs, isSilenced, input };
  }

  private hereDocument({ body, operator, delimiter }: Bash.HereDoc): Word {
    const literal = delimiter?.quoted ? body.text : body.text.replace(/\\(?:\n|([\\$`]))/g, '$1');
    const pieces = body.parts?.flatMap((part) => this.pieces(part, true)) ?? [text(literal)];
    if (operator === '<<') return pieces;
    return pieces.map((piece) => (piece.kind === 'text' ? text(piece.value.replace(/^\t+/gm, '')) : piece));
  }

  private word(word: Bash.Word, isQuoted = false): Word {
    const pieces = word.parts?.flatMap((part) => this.pieces(part, isQuoted)) ?? [text(word.value)];
    const [first, ...rest] = pieces;
    if (first?.kind !== 'text' || !/^~(\/|$)/.test(word.text)) return pieces;
    return [{ kind: 'variable', name: 'HOME', isQuoted: true }, text(first.value.slice(1)), ...rest];
  }

  private pieces(part: Bash.WordPart, isQuoted: boolean): Piece[] {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return [text(part.value)];
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts.length === 0 ? [text('')] : part.parts.flatMap((child) => this.pieces(child, true));
      case 'SimpleExpansion':
        return [{ kind: 'variable', name: part.text.slice(1), isQuoted }];
      case 'ParameterExpansion': {
        const { parameter: name, prefix, index, operation } = part;
        if (prefix || index) break;
        if (!operation) return [{ kind: 'variable', name, isQuoted }];
        if (operation.type !== 'Default' || operation.operator !== ':-') break;
        const fallback = this.budget.nested(() => this.word(operation.operand, isQuoted));
        return [{ kind: 'variable', name, isQuoted, fallback }];
      }
      case 'CommandExpansion':
        if (!part.script) break;
        return [{ kind: 'output', script: this.node(part.script), isQuoted }];
      case 'Glob':
        if (/[$`]/.test(part.text)) break;
        return [text(part.value)];
      case 'BraceExpansion':
        if (!/^\{[^{}$`'"\\]*\}$/.test(part.text) || !part.text.includes(',')) break;
        return [{ kind: 'choice', options: part.text.slice(1, -1).split(',') }];
    }
    return [{ kind: 'unknown', scripts: this.scriptsIn(part) }];
  }

  private textOf({ pos, end }: { pos: number; end: number }): string {
    return this.source.slice(pos, end);
  }
}

function text(value: string): Piece {
  return { kind: 'text', value };
}
