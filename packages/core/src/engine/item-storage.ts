import { QueueError } from '../errors.ts'
import { payloadBytes } from '../items/payload.ts'
import type { Payload } from '../protocol/messages.ts'
import { DamageError } from '../storage/record.ts'
import type { Transaction } from './transaction.ts'

/** No payload begins with this. It is followed by the blob's id and its length. */
const BLOB_MARK = '@'

export const DAMAGED_ITEM = {
  name: 'DamagedItem',
  message: 'Its stored item is damaged or missing. Retry it with a new item, or cancel it.',
}

function blobOf(item: string): [id: number, length: number] | undefined {
  if (item[0] !== BLOB_MARK) return undefined
  return item.slice(1).split(':').map(Number) as [number, number]
}

export function blobIdOf(item: string): number | undefined {
  return blobOf(item)?.[0]
}

export function itemBytes(item: string): number {
  return blobOf(item)?.[1] ?? payloadBytes(item)
}

/** Returns what a job's row holds for this payload. */
export function storeItem(tx: Transaction, payload: Payload): string {
  if (typeof payload === 'string') return payload
  const limit = tx.environment.limits.itemBytes
  if (payload.length > limit) {
    throw new QueueError('TOO_LARGE', `An item is ${payload.length} bytes; the limit is ${limit}.`)
  }
  const id = tx.nextSeq()
  tx.map.blobs.put(id, payload)
  return `${BLOB_MARK}${id}:${payload.length}`
}

export async function loadWholeItem(tx: Transaction, item: string): Promise<Payload> {
  const blob = blobOf(item)
  return blob ? tx.map.blobs.get(...blob) : item
}

/** Returns the error if the item is damaged, since that must fail this job and no other. */
export async function loadItem(tx: Transaction, item: string): Promise<Payload | DamageError> {
  if (item[0] !== BLOB_MARK) return item
  try {
    return await loadWholeItem(tx, item)
  } catch (error) {
    if (error instanceof DamageError) return error
    throw error
  }
}

export function deleteItem(tx: Transaction, item: string): void {
  const id = blobIdOf(item)
  if (id !== undefined) tx.map.blobs.delete(id)
}
