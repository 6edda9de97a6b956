import { filingProjection } from "./fleets/projection";
import { graphProjection } from "./graph/projection";
import { spendingProjection } from "./limits/projection";
import { refusalProjection } from "./limits/refusals";
import { noticeProjection } from "./notices/projection";
import type { Projection } from "./projection";

export const PROJECTIONS: Projection[] = [
  graphProjection,
  filingProjection,
  spendingProjection,
  refusalProjection,
  noticeProjection,
];
