/** A copy with some fields replaced. Unlike a spread, it keeps the hidden ones that an SDK has put there. */
export function copyWith<T extends object>(original: T, fields: object): T {
  const descriptors = { ...Object.getOwnPropertyDescriptors(original), ...Object.getOwnPropertyDescriptors(fields) };
  return Object.create(Object.getPrototypeOf(original), descriptors) as T;
}
