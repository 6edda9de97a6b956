import { assuranceEndpoints } from "./assurance";
import { auditEndpoints } from "./audit";
import { commitsEndpoints } from "./commits";
import { connectEndpoints } from "./connect";
import { demoEndpoints } from "./demo";
import { deskEndpoints } from "./desk";
import { fleetsEndpoints } from "./fleets";
import { graphEndpoints } from "./graph";
import { importsEndpoints } from "./imports";
import { incarnationsEndpoints } from "./incarnations";
import { lineagesEndpoints } from "./lineages";
import { operationsEndpoints } from "./operations";
import { otlpEndpoints } from "./otlp";
import { overviewEndpoints } from "./overview";
import { peopleEndpoints } from "./people";
import { projectsEndpoints } from "./projects";
import { reviewsEndpoints } from "./reviews";
import { searchEndpoints } from "./search";
import { sessionsEndpoints } from "./sessions";
import { statementEndpoints } from "./statements";
import { systemEndpoints } from "./system";

/** Their types are left to be inferred, here and in each file, since the transport in lib/client is typed from them. */
export const endpoints = [
  ...systemEndpoints,
  ...operationsEndpoints,
  ...incarnationsEndpoints,
  ...lineagesEndpoints,
  ...fleetsEndpoints,
  ...projectsEndpoints,
  ...graphEndpoints,
  ...reviewsEndpoints,
  ...deskEndpoints,
  ...statementEndpoints,
  ...searchEndpoints,
  ...overviewEndpoints,
  ...importsEndpoints,
  ...sessionsEndpoints,
  ...otlpEndpoints,
  ...commitsEndpoints,
  ...assuranceEndpoints,
  ...connectEndpoints,
  ...auditEndpoints,
  ...peopleEndpoints,
  ...demoEndpoints,
];
