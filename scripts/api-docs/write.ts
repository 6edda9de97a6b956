// `npm run api-docs` brings the generated tables of docs/api.md and docs/events.md up to date.
import { writeFileSync } from "node:fs";
import { API_PAGE, currentApiPage, currentEventsPage, EVENTS_PAGE } from "./page";

writeFileSync(API_PAGE, await currentApiPage());
writeFileSync(EVENTS_PAGE, await currentEventsPage());
