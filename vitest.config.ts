import { defineConfig } from 'vitest/config';

// These suites install real third-party programs, so each has a script of its own that sets SUITE.
const installedSuites = ['clients', 'managers', 'browser', 'platforms'];
const suite = process.env.SUITE;

export default defineConfig({
  test: {
    include: [`test/${suite ?? '.'}/**/*.test.ts`],
    exclude: suite ? [] : installedSuites.map((name) => `test/${name}/**`),
    globalSetup: 'test/support/build.ts',
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
