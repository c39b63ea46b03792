import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Dialect, isKnown } from '../../../src/agents/shell/call.js';
import { Budget } from '../../../src/agents/shell/limits.js';
import { Reader } from '../../../src/agents/shell/reader.js';
import { shellWord } from '../../../src/platform/words.js';
import { Sandbox } from '../../support/sandbox.js';

function read(line: string, { cwd = '/repo', env = {}, dialect = 'posix' as Dialect } = {}) {
  return new Reader(env, new Budget()).read(line, { cwd }, dialect);
}

const word = fc.constantFrom(
  ...String.raw`commit ◦ -n ◦ "" ◦ '' ◦ "a b" ◦ 'it'\''s' ◦ a\ b ◦ "\"\$x\\ \a" ◦ $'a\tb\x41' ◦ $A ◦ "$A" ◦ x$A"y" ◦ $E ◦ "$E"
    ◦ ~ ◦ ~/x ◦ "~" ◦ a{b,c}d ◦ {a,b}{c,} ◦ "{a,b}" ◦ a#b ◦ 'git push; x' ◦ $(echo p q) ◦ "$(echo p  q)" ◦ "$(pwd)"
    ◦ "$(printf '%s\n' a b)" ◦ a=b ◦ --x="$A" ◦ 2>/dev/null ◦ 2>&1 ◦ "$(git inner >/dev/null; echo z)"`.split(
    /\s+◦\s+/,
  ),
  '`echo t`',
  ...['A', 'E:-d e', 'A:-d'].flatMap((inner) => [`\${${inner}}`, `"\${${inner}}"`]),
  'a\\\nb',
  `"$(cat <<'EOF'\nit's (a) $A \`x\` "\n\ngit push\nEOF\n)"`,
  '"$(cat <<EOF\n$A \\$A \\a\nEOF\n)"',
  '"$(cat <<-EOF\n\ta \\$A\n\tEOF\n)"',
);
const git = fc.array(word, { maxLength: 4 }).map((words) => ['git', ...words].join(' '));
const prefix = fc.constantFrom('', 'V=1 ', 'env V="$A" ', 'command ', 'env -u V ', 'time ', 'A=other ');
const simple = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(prefix, git).map((parts) => parts.join('')) },
  fc.constantFrom(
    'cd sub',
    'cd "$HOME"',
    'A=" n  m "',
    'A+=z',
    'export V=2',
    'unset V',
    'V=3',
    'echo git push >/dev/null',
    ': # git push\n:',
  ),
);
const { line } = fc.letrec<{ line: string }>((tie) => ({
  line: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    simple,
    fc.tuple(tie('line'), fc.constantFrom('; ', ' && ', '\n'), tie('line')).map((parts) => parts.join('')),
    tie('line').chain((inner) =>
      fc.constantFrom(
        `( ${inner} )`,
        `{ ${inner}; }`,
        `{ ${inner}; } | cat`,
        `bash -c ${shellWord(inner)}`,
        `eval ${shellWord(inner)}`,
        `bash <<< ${shellWord(inner)}`,
        `if true; then ${inner}; fi`,
        `for A in 1 "2 3"; do ${inner}; done`,
        `f${inner.length}() { git "$@" $2; ${inner}; }; f${inner.length} x "y z"`,
        `X=$( ${inner}\n)`,
      ),
    ),
  ),
}));

test('it finds the calls that bash makes, with their words, folder and environment', () => {
  const box = new Sandbox();
  const deep = 'sub/'.repeat(40);
  box.run(`mkdir -p ${deep} home/${deep}`);
  box.program(
    'git',
    `printf '%s\\037' "$PWD" "\${V-unset}" "$@" >> ${box.root}/log; printf '\\036' >> ${box.root}/log`,
  );
  Object.assign(box.env, { A: 'one two', E: '' });
  const check = (script: string) => {
    box.write('log', '');
    box.run(script);
    const made = box.read('log').split('\x1e').slice(0, -1);
    const found = read(script, box).filter(({ words }) => words[0] === 'git');
    expect(found.map(({ cwd, env, words }) => [cwd, env.V ?? 'unset', ...words.slice(1)])).toEqual(
      made.map((call) => call.split('\x1f').slice(0, -1)),
    );
  };
  fc.assert(fc.property(line, check), { seed: 1, numRuns: Number(process.env.RUNS ?? 150) });
});

test('what only running the line would tell is marked as unknown', () => {
  const [call] = read('git $UNSET "$(date)" a$((1 + 1)) {1..3} known').slice(-1);
  expect(call?.words.filter(isKnown)).toEqual(['git', 'known']);
});

test.each([
  ['cd a && cd b && git', true],
  ['cd a || exit; git', true],
  ['if a; then exit; fi; git', true],
  ['a && cd b; git', false],
  ['cd a || cd b; git', false],
  ['a || git', false],
  ['exit; git', false],
  ['git &', false],
  ['xargs git', false],
])('in `%s`, whether git is sure to run as read: %s', (script, isSure) => {
  expect(read(script).at(-1)?.isSure).toBe(isSure);
});

test.each([
  ['1,000,000 characters', 'x'.repeat(1_000_001)],
  ['64 levels of nesting', `${'$('.repeat(500)}git${')'.repeat(500)}`],
  ['64 levels of nesting', 'a()'.repeat(300_000)],
  ['2 seconds to parse', '$('.repeat(400_000)],
  ['100,000 parts of words', '$a'.repeat(100_001)],
  ['64 levels of nesting', `${'env '.repeat(100)}git`],
  ['64 levels of nesting', `a='eval "$a"'; eval "$a"`],
  ['10,000 commands', 'a;'.repeat(10_001)],
  ['10,000 commands', `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(9)}:${'; done'.repeat(9)}`],
  ['50,000 words', 'a '.repeat(50_001)],
  ['8,000,000 expanded characters', `a=x;${'a=$a$a;'.repeat(60)}`],
])('it gives up past %s', (limit, script) => {
  expect(() => read(script)).toThrow(`more than ${limit}`);
});

test('no line makes it fail', () => {
  const fragment = fc.constantFrom(
    ...String.raw`git commit -n -c -- ; & && || | ( ) { } ' " \ $ $( $(( )) [[ ]] < > << <<< EOF @' '@ # = a= $a $@ , * ~ if then
      fi for in do done case esac function eval sh env xargs find -exec cd alias export shift set __proto__
      constructor printf echo trap command npx`.split(/\s+/),
    ...['\n', ' ', ' ', '`', '${', '\0', '\r\n'],
  );
  const script = fc.tuple(fc.array(fragment, { maxLength: 25, size: 'max' }), fc.constantFrom('', ' '));
  const dialects = fc.constantFrom<Dialect>('posix', 'powershell');
  const property = fc.property(script, dialects, ([parts, gap], dialect) => {
    const calls = read(parts.join(gap), { dialect });
    expect(calls.flatMap(({ words }) => words).every((part) => typeof part === 'string')).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 20 * Number(process.env.RUNS ?? 150) });
});
