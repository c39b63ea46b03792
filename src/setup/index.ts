export { reasonToSkip } from './auto-init.js';
export { doctor } from './doctor/doctor.js';
export { init } from './init.js';
export { switchOff, switchOn } from './switch.js';
export { uninstall } from './uninstall.js';
export { rewire } from './wiring/wire.js';
