import { filingProjection } from "./fleets/projection";
import { graphProjection } from "./graph/projection";
import type { Projection } from "./projection";
import { webhookProjection } from "./webhooks/projection";

export const PROJECTIONS: Projection[] = [graphProjection, filingProjection, webhookProjection];
