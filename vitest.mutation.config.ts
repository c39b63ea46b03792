import { defineConfig } from 'vitest/config';

// Stryker sees only what runs in the test's own process, so this leaves out what drives the built program.
export default defineConfig({
  test: {
    include: ['test/{gate,check,fingerprint,git,ledger}/**/*.test.ts'],
    exclude: [
      'test/check/explain.test.ts',
      'test/ledger/project.test.ts',
      'test/ledger/write/processes.test.ts',
    ],
    testNamePattern: /^(?!.*(every code point can be written|10,000 entries))/,
    testTimeout: 60_000,
  },
});
