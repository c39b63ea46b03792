import { type Command, command, type Node, type Piece, type Word } from './tree.js';

const token = new RegExp(
  [
    String.raw`(?<space>[ \t\r]+|\x60\r?\n|<#[^]*?(?:#>|$))`,
    String.raw`@(?<hereQuote>['"])\r?\n(?<here>[^]*?)(?:\r?\n\k<hereQuote>@|$)`,
    "'(?<single>[^']*(?:''[^']*)*)'?",
    String.raw`"(?<double>[^"\x60]*(?:(?:\x60[^]|"")[^"\x60]*)*)"?`,
    String.raw`(?<merge>[\d*]?>&\d)`,
    String.raw`(?<redirect>[\d*]?>>?)`,
    String.raw`(?<end>&&|\|\||[;|&\n{}()])`,
    String.raw`(?<bare>(?:\x60[^]|@\{\w+\}|\$\{[^{}]*\}|[^ \t\r\n'";|&{}()>])+)`,
  ].join('|'),
  'y',
);

const variable = /(\$\{[^{}]*\}|\$[\w:]+|\$\([^()]*\)?|`[\s\S])/;
const unknownPiece: Piece = { kind: 'unknown', scripts: [] };

/**
 * Splits PowerShell into commands by its quotes and separators, which is no full parse. Once a line
 * has a block or a bracket, nothing after that counts as sure to run.
 */
export function parsePowerShell(source: string): Node {
  const nodes: Node[] = [];
  let current = command('', {});
  let word: Word | undefined;
  let isOutput = false;
  let isSure = true;
  let start = 0;
  const endCommand = (end: number): void => {
    const body = withAssignment({ ...current, text: source.slice(start, end).trim() });
    if (current.words.length + current.outputs.length > 0)
      nodes.push(isSure ? body : { kind: 'maybe', body });
    [current, start] = [command('', {}), token.lastIndex];
  };

  token.lastIndex = 0;
  for (let match = token.exec(source); match; match = token.exec(source)) {
    const { end, redirect, bare, ...quoted } = match.groups as Record<string, string | undefined>;
    if (!word && bare?.startsWith('#')) {
      token.lastIndex = source.indexOf('\n', match.index) + 1 || source.length + 1;
      endCommand(match.index);
      continue;
    }
    const pieces = bare === undefined ? quotedPieces(quoted) : expandable(bare.replace(/^~/, '$HOME'));
    if (pieces && !word) {
      word = [];
      (isOutput ? current.outputs : current.words).push(word);
      isOutput = false;
    }
    if (pieces) for (const piece of pieces) word?.push(piece);
    else word = undefined;
    if (redirect) isOutput = true;
    if (end === '(' && current.words.length > 0) current.words.push([unknownPiece]);
    if (end && '{}()'.includes(end)) isSure = false;
    if (end) endCommand(match.index);
    if (end === '||') isSure = false;
  }
  endCommand(source.length);
  return { kind: 'sequence', nodes };
}

function quotedPieces(groups: Record<string, string | undefined>): Piece[] | undefined {
  const { single, double, here, hereQuote } = groups;
  const literal = hereQuote === "'" ? here : single?.replaceAll("''", "'");
  if (literal !== undefined) return [text(literal)];
  const expanded = here ?? double?.replaceAll('""', '"');
  return expanded === undefined ? undefined : expandable(expanded);
}

function expandable(source: string): Piece[] {
  return source.split(variable).map((part, index): Piece => {
    if (index % 2 === 0) return text(part);
    if (part.startsWith('`')) return text(part === '`n' ? '\n' : part.slice(1));
    if (part === '$null') return text('/dev/null');
    const name = part.replace(/[${}]|env:/gi, '');
    return part.startsWith('$(') ? unknownPiece : { kind: 'variable', name, isQuoted: true };
  });
}

/** A backslash escapes nothing here, and mostly parts folders. */
function text(value: string): Piece {
  return { kind: 'text', value: value.replaceAll('\\', '/') };
}

/** `$env:A = 'b'` is an export. `$a = git commit` runs its right side. */
function withAssignment(node: Command): Node {
  const [assignment, isExported, name] = /^\$(env:)?(\w+)\s*=\s*/i.exec(node.text) ?? [];
  if (!assignment || !name) return node;
  const source = node.text.slice(assignment.length);
  const [value] = source.startsWith('$') && source.includes('=') ? [] : rightSide(source);
  const isLiteral = /^['"$\d]/.test(source);
  const assigned = (isLiteral && value?.words[0]) || [unknownPiece];
  const assign = isExported
    ? command(node.text, { words: [[text('export')], [text(`${name}=`), ...assigned]] })
    : command(node.text, { assignments: [{ name, value: assigned }] });
  return { kind: 'sequence', nodes: value && !isLiteral ? [value, assign] : [assign] };
}

function rightSide(source: string): Command[] {
  const position = token.lastIndex;
  const parsed = parsePowerShell(source);
  token.lastIndex = position;
  return 'nodes' in parsed ? parsed.nodes.filter((node) => node.kind === 'command') : [];
}
