export const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

const WHOLE = new RegExp(`^${UUID}$`, "i");
const DATED = new RegExp(`^\\d{4}-\\d\\d-\\d\\d-(?=${UUID}$)`);

export const isUuid = (id: string): boolean => WHOLE.test(id);

/** Entire keeps a session under the day's date and the tool's own id. It is the same session. */
export function undated(sessionId: string): string {
  return sessionId.replace(DATED, "");
}
