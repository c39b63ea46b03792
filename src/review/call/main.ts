import { exitCodes } from '../../platform/errors.js';
import { runMain } from '../../platform/process.js';
import { KeptCall } from '../../state/kept-calls.js';
import { runCall } from './run.js';

// usage: call.cjs FOLDER KEY. One call to a reviewer, in a process that outlives the `review` that started it.

runMain(async () => {
  const [folder = '', key = ''] = process.argv.slice(2);
  await runCall(new KeptCall(folder, key), process.env);
  return exitCodes.done;
});
