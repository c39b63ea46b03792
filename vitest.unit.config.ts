import { defineConfig } from 'vitest/config';

// What runs in the test's own process, and needs no build.
export default defineConfig({
  test: {
    include: [
      'test/{gate,config,platform}/*.test.ts',
      'test/agents/shell/*.test.ts',
      'test/git/{folder,output}.test.ts',
      'test/ledger/{read/*,select,text,triage/validate}.test.ts',
      'test/receipts/format/statement.test.ts',
      'test/review/{answer,diffs/*,secrets/masker,summaries/images,summaries/lockfile}.test.ts',
    ],
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
