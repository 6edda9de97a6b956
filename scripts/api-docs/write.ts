// `npm run api-docs` brings the generated tables of docs/api.md up to date.
import { writeFileSync } from "node:fs";
import { API_PAGE, currentApiPage } from "./page";

writeFileSync(API_PAGE, await currentApiPage());
