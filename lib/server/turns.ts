import type { RequestListener } from "node:http";

const REQUESTS_A_TURN = 4;

/**
 * Starts requests in their order of arrival, a few in each turn of the event loop. Node accepts one connection a turn,
 * so a turn that served every busy client would keep new ones waiting for as many such turns as there are of them.
 */
export function inTurns(handle: RequestListener): RequestListener {
  const waiting: Parameters<RequestListener>[] = [];

  function takeTurn(): void {
    const starting = waiting.splice(0, REQUESTS_A_TURN);
    if (waiting.length > 0) setImmediate(takeTurn);
    for (const exchange of starting) handle(...exchange);
  }

  return (...exchange) => {
    if (waiting.push(exchange) === 1) setImmediate(takeTurn);
  };
}
