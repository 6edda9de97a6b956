import { importSession } from "@/lib/integrations/agents/catch-up";
import { inTurn, type Transcript } from "@/lib/integrations/agents/catching-up";
import { serverTransport } from "../server-transport";

const PATIENCE_MS = 30_000;

export const catchUpCommand = (transcript: Transcript): Promise<void> =>
  inTurn(transcript, () => importSession(transcript, serverTransport({ timeoutMs: PATIENCE_MS })));
