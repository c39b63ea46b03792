import type { AddCommands } from '../program.js';

export const addReportCommands: AddCommands = () => {};
