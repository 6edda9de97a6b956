import type { Endpoint } from "../frame/endpoint";
import { assuranceEndpoints } from "./assurance";
import { auditEndpoints } from "./audit";
import { commitsEndpoints } from "./commits";
import { connectEndpoints } from "./connect";
import { demoEndpoints } from "./demo";
import { fleetsEndpoints } from "./fleets";
import { graphEndpoints } from "./graph";
import { importsEndpoints } from "./imports";
import { incarnationsEndpoints } from "./incarnations";
import { lineagesEndpoints } from "./lineages";
import { operationsEndpoints } from "./operations";
import { overviewEndpoints } from "./overview";
import { peopleEndpoints } from "./people";
import { reviewsEndpoints } from "./reviews";
import { searchEndpoints } from "./search";
import { systemEndpoints } from "./system";

export const endpoints: Endpoint[] = [
  ...systemEndpoints,
  ...operationsEndpoints,
  ...incarnationsEndpoints,
  ...lineagesEndpoints,
  ...fleetsEndpoints,
  ...graphEndpoints,
  ...reviewsEndpoints,
  ...searchEndpoints,
  ...overviewEndpoints,
  ...importsEndpoints,
  ...commitsEndpoints,
  ...assuranceEndpoints,
  ...connectEndpoints,
  ...auditEndpoints,
  ...peopleEndpoints,
  ...demoEndpoints,
];
