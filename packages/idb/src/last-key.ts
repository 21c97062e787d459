/** One request tells whether `lastKey` is there and has nothing after it. */
export function keysFrom(
  records: IDBObjectStore,
  lastKey: string | undefined,
): IDBRequest<IDBValidKey[]> {
  return records.getAllKeys(IDBKeyRange.lowerBound(lastKey ?? ''), 2)
}

/** Reads the answer to `keysFrom`. */
export function isOnly(keys: IDBValidKey[], lastKey: string | undefined): boolean {
  return keys[0] === lastKey && keys.length < 2
}
