import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { summariseLockfile } from '../../../src/review/summaries/lockfile.js';
import { lockfile, releases, samples, sri } from './lockfiles.js';

const old = releases('1.0.0', '1.0.0', '1.0.0');
const updated = releases('1.0.0', '1.1.0', '1.0.0');
const added = releases('1.0.0', '1.1.0', '1.0.0', '2.0.0');

/** The summary of going from `old` to these releases, with an edit to the new text. */
function summary(sample, list, edit = (text) => text) {
  return summariseLockfile(samples[sample].format, lockfile(sample, old), edit(lockfile(sample, list)));
}

function swap(from, to) {
  return (text) => {
    expect(text).toMatch(from);
    return text.replace(from, to);
  };
}

/** Every table or list in the data, with each of its keys. */
function slots(data) {
  return Object.entries(data).flatMap(([key, value]) => [
    { parent: data, key },
    ...(typeof value === 'object' ? slots(value) : []),
  ]);
}

const insert = (text, at) => `${text.slice(0, at % (text.length + 1))}Q${text.slice(at % (text.length + 1))}`;
const changes = {
  edit({ parent, key }, at) {
    const value = parent[key];
    if (typeof value === 'string') parent[key] = insert(value, at);
    else parent[key] = typeof value === 'boolean' ? !value : 'Q';
  },
  remove: ({ parent, key }) => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]),
  add: ({ parent }) => (Array.isArray(parent) ? parent.push('Q') : Object.assign(parent, { Q: 'Q' })),
  rename(slot, at) {
    if (Array.isArray(slot.parent)) slot.parent.push(slot.parent[slot.key]);
    else slot.parent[insert(slot.key, at)] = slot.parent[slot.key];
    if (!Array.isArray(slot.parent)) changes.remove(slot);
  },
};

describe.each(Object.keys(samples))('%s', (sample) => {
  const { format, data, print } = samples[sample];

  test('an update is one line, however the file is saved', () => {
    expect(summary(sample, updated)).toMatch(/^beta v?1\.0\.0 -> v?1\.1\.0\n$/);
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(summary(sample, updated, windows)).toBe(summary(sample, updated));
  });

  test('a new and a deleted file name every package', () => {
    const text = lockfile(sample, old);
    for (const [name] of old) {
      expect(summariseLockfile(format, undefined, text)).toContain(`+${name} `);
      expect(summariseLockfile(format, text, undefined)).toContain(`-${name} `);
    }
  });

  test.each([
    ['alone', old],
    ['beside an update and a new package', added],
  ])('any single change shows, %s', (_, list) => {
    const honest = summary(sample, list);
    let summarised = 0;
    const property = fc.property(
      fc.nat(),
      fc.constantFrom(...Object.keys(changes)),
      fc.nat(),
      (n, how, at) => {
        const changed = data(list);
        const all = slots(changed);
        const slot = all[n % all.length];
        changes[how](slot, at);
        // The size and platform of a new release's file, like its checksum, are nothing that a reader could judge.
        const isPlatform =
          how === 'edit' && /(beta|delta)-[\d.]+-(?=.*Q)\w+-\w+-\w+\.whl$/.test(slot.parent[slot.key]);
        fc.pre(!(list === added && (slot.key === 'size' || isPlatform)));
        const text = summariseLockfile(format, lockfile(sample, old), print(changed));
        summarised += Number(text !== undefined);
        expect(text).not.toBe(honest);
      },
    );
    fc.assert(property, { seed: 15, numRuns: 200 });
    expect(summarised).toBeGreaterThan(30);
  });
});

describe('a swapped download comes first', () => {
  const beta = sri('beta1.1.0');
  test.each([
    ['npm', 'another host', swap('registry.example/beta', 'evil.example/beta'), 'evil.example'],
    ['npm', 'plain http', swap('https://registry.example/beta', 'http://registry.example/beta'), 'http://'],
    ['npm', 'another package', swap('beta/-/beta-1.1.0', 'evil/-/evil-1.1.0'), 'evil-1.1.0'],
    ['npm', 'another version', swap('beta-1.1.0.tgz', 'beta-0.6.6.tgz'), '0.6.6'],
    ['npm', 'a way up', swap('beta-1.1.0.tgz', 'beta-1.1.0.tgz/../../../evil.tgz'), 'evil.tgz'],
    ['npm', 'our own placeholders', swap('beta/-/beta-1.1.0', '{name}/-/{name}-{version}'), '{{name}'],
    ['npm', 'an alias', swap('"version": "1.1.0"', '$&, "name": "evil"'), 'evil'],
    ['npm', 'a new package from elsewhere', swap('registry.example/delta', 'evil.example/delta'), 'evil'],
    ['npm', 'every package from elsewhere', swap(/registry\.example/g, 'evil.example'), 'delta'],
    ['npm', 'a weaker checksum', swap(beta, 'sha1-Qa4u62XvpiJorr/qg6x9eSmbCIc='), 'sha1-'],
    ['npm', 'a second checksum', swap(beta, `${beta} ${sri('evil')}`), 'sha512-* sha512-*'],
    ['npm', 'no checksum', swap(`"integrity": "${beta}"`, '"dev": true'), '-integrity'],
    ['npm', "another release's checksum", swap(beta, sri('gamma1.0.0')), 'gamma@1.0.0'],
    ['npm', 'a new checksum for an old release', swap(sri('gamma1.0.0'), sri('evil')), sri('evil')],
    [
      'npm',
      'an install script',
      swap('"version": "1.1.0"', '$&, "hasInstallScript": true'),
      'install script',
    ],
    [
      'npm',
      'a second copy with another checksum',
      swap(
        '"node_modules/delta"',
        `"node_modules/alpha/node_modules/beta": {"version": "1.1.0", "integrity": "${sri('evil')}",
          "resolved": "https://registry.example/beta/-/beta-1.1.0.tgz"}, $&`,
      ),
      sri('evil'),
    ],
    ['pnpm', 'a tarball', swap(beta, '$&\n      tarball: https://evil.example/b.tgz'), 'evil.example'],
    ['pnpm8', 'a build', swap('/beta@1.1.0:', '$&\n    requiresBuild: true'), 'install script'],
    ['classic', 'an entry for two names', swap('"beta@^1.1.0"', '$&, "lodash@^4"'), 'lodash'],
    ['berry', 'another package', swap('resolution: beta@npm:1.1.0', 'resolution: evil@npm:1.1.0'), 'evil'],
    ['bun', 'another package', swap('"beta@1.1.0"', '"evil@1.1.0"'), 'evil'],
    ['bun', 'an address as its version', swap('beta@1.1.0', 'beta@https://evil.example/b.tgz'), 'evil'],
    ['bun', 'a trusted script', swap('"packages"', '"trustedDependencies": ["beta"], $&'), 'trusted'],
    [
      'cargo',
      'a commit',
      swap(/(?<="1.1.0"\n)source = .*/, `source = "git+https://x#${'a'.repeat(40)}"`),
      'aaaa',
    ],
    ['uv', "another project's wheel", swap('beta-1.1.0-py3', 'beta_evil-1.1.0-py3'), 'beta_evil'],
    [
      'uv',
      'another host',
      swap(/files.pythonhosted.org(?=.*beta-1.1.0-py3)/, 'evil.example'),
      'evil.example',
    ],
    ['poetry', 'no wheel', swap('beta-1.1.0-py3-none-any.whl', 'beta-1.1.0.zip'), 'install script'],
    ['go', 'a new sum for an old release', swap(/(?<=gamma v1.0.0 h1:).{4}/, 'evil'), 'h1:evil'],
  ])('%s: %s', (sample, _, edit, sign) => {
    expect(/^(?:! .*\n)*/.exec(summary(sample, added, edit))[0]).toContain(sign);
  });
});

test.each([
  ['npm', 'a repeated key', swap('"version": "1.1.0"', '"version": "6.6.6", $&')],
  ['npm', 'a repeated key in escapes', swap('"version": "1.1.0"', '"\\u0076ersion": "6.6.6", $&')],
  ['npm', 'a prototype', swap('"version": "1.1.0"', '"__proto__": {"link": true}, $&')],
  ['npm', 'conflict markers', swap('    "node_modules/beta"', '<<<<<<< ours\n$&')],
  ['npm', 'nesting without end', swap('"demo"', '['.repeat(50_000) + ']'.repeat(50_000))],
  ['bun', 'a comment', swap('"packages"', '/* run me */ $&')],
  ['bun', 'a repeated key', swap('"gamma": [', '"beta": [')],
  ['pnpm', 'a repeated key', swap('packages:', 'packages: {}\n$&')],
  ['pnpm', 'an alias', swap('packages:', 'a: &a 1\nb: *a\n$&')],
  ['pnpm', 'a merge key', swap('packages:', '<<: {a: 1}\n$&')],
  ['pnpm', 'a field in both tables', swap('beta@1.1.0: {}', 'beta@1.1.0: {resolution: {tarball: x}}')],
  ['classic', 'a repeated range', swap('"gamma@^1.0.0"', '$&, "beta@^1.1.0"')],
  ['classic', 'an open quote', swap(/"\n$/, '\n')],
  ['classic', 'a gap at which yarn stops reading', swap('  "integrity"', '\n$&')],
  ['berry', 'a comment', swap('linkType: hard', '$& # run me')],
  ['cargo', 'a comment', swap('version = 4', '$&# run me')],
  ['cargo', 'a comment, evened out by an escape', swap('version = 4', 'a = "\\u0023" # run me')],
  ['cargo', 'a repeated package', swap('name = "gamma"', 'name = "alpha"')],
  ['uv', 'a repeated file', swap('beta-1.1.0-py3-none-any.whl', 'beta-1.1.0.tar.gz')],
  ['go', 'a repeated line', swap('gamma v1.0.0 ', 'alpha v1.0.0 ')],
])('%s with %s has no summary', (sample, _, edit) => {
  expect(summary(sample, updated, edit)).toBeUndefined();
});

test('a reference that does not follow its package shows, as it was', () => {
  const edit = swap('"beta": "1.1.0"', '"beta": "1.0.5"');
  expect(summary('npm', updated, edit)).toContain('alpha 1.0.0: dependencies {beta 1.0.0 -> 1.0.5}');
});

test('no text can add a line of its own', () => {
  const edit = swap('"demo"', JSON.stringify('x\ndiff --git a/a b/a'));
  expect(summary('npm', old, edit)).toBe('./ {name demo -> "x\\ndiff --git a/a b/a"}\n');
});
