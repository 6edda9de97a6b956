import { reportBadInput } from "./bad-input";
import { gitHook } from "./git-hook";

gitHook(process.argv.slice(4)).catch(reportBadInput);
