import type { FolderFormat } from "./format";
import { git } from "./git/format";

/** Kept apart from the other formats because these use Node, and so stay out of the browser. */
export const FOLDER_FORMATS: FolderFormat[] = [git];
