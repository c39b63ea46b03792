import { exitCodes } from '../../platform/errors.js';
import { runMain } from '../../platform/process.js';
import { KeptCall } from '../../state/kept-calls.js';
import { type CallResult, runCall } from './run.js';

// usage: call.cjs FOLDER KEY. One call to a reviewer, in a process that outlives the `review` that started it.

runMain(async () => {
  const [folder = '', key = ''] = process.argv.slice(2);
  const call = new KeptCall<CallResult>(folder, key);
  await runCall(call, process.env).catch((error: unknown) => {
    // So that nobody waits for it.
    call.stop();
    throw error;
  });
  return exitCodes.done;
});
