export { checkAgents } from './check.js';
export { detectAgents } from './detect.js';
export { installAgent } from './install.js';
export { uninstallAgents } from './uninstall.js';
