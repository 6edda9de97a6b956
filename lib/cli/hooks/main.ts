import { agentHook } from "./agent-hook";
import { reportBadInput } from "./bad-input";

const [program = "", ...args] = process.argv.slice(3);

agentHook(program, args).catch(reportBadInput);
