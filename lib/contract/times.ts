/** With negative `hours`, before. */
export const hoursAfter = (time: string, hours: number): string =>
  new Date(Date.parse(time) + Math.round(hours * 3_600_000)).toISOString();
