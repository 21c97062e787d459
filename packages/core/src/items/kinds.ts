export const BINARY_KIND =
  /^(ArrayBuffer|DataView|Buffer|Blob|File|(Big)?(Int|Uint|Float)\d+(Clamped)?Array)$/

/**
 * The name of the built-in type of which `value` is a direct instance, in this realm or another,
 * such as a frame's. An instance of any other class has none.
 */
export function kindOf(value: object): string | undefined {
  const prototype = Object.getPrototypeOf(value)
  const tag = Object.prototype.toString.call(value).slice(8, -1)
  if (!prototype) return tag === 'Object' ? tag : undefined
  const name = Object.hasOwn(prototype, 'constructor') && prototype.constructor?.name
  if (name === tag || (name === 'Buffer' && tag === 'Uint8Array')) return name
  // happy-dom's are plain classes, which have no tag.
  return (['Blob', 'File'] as const).find((kind) => prototype === globalThis[kind]?.prototype)
}

export function hasSymbolKey(value: object): boolean {
  const symbols = Object.getOwnPropertySymbols(value)
  return symbols.length > 0 && symbols.some((key) => ({}).propertyIsEnumerable.call(value, key))
}

/** JSON writes the others as null or 0. */
export function isPlainNumber(value: unknown): boolean {
  return Number.isFinite(value) && !Object.is(value, -0)
}
