#!/usr/bin/env node
import { runMain } from '../process.js';

const typed = process.argv.slice(2);
const [first = '--'] = typed;
const isOptionOfStatus = first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first);
const args = isOptionOfStatus ? ['status', ...typed] : typed;

// Each of these is a bundle of its own, so that the commands that run all day load nothing else.
runMain(async () => {
  const isQuick = args[0] === 'status' || args[0] === 'fingerprint';
  const { run } = await (isQuick ? import('./quick-commands.js') : import('./all-commands.js'));
  return run(args);
});
