/** The later of two times, of which the second may be missing. */
export const later = (a: string, b = ""): string => (a > b ? a : b);
