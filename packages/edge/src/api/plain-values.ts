/// <reference lib="esnext.typedarrays" />
import { invalid, messageOf } from '@dueq/core/errors.ts'
import { decodeItem } from '@dueq/core/items/decode.ts'
import { encodeItem, encodeValue } from '@dueq/core/items/encode.ts'
import { codecOf, toBytes } from '@dueq/core/items/payload.ts'
import { EDGE_LIMITS, MAX_INLINE_CHARS } from '@dueq/core/limits.ts'
import type { Payload } from '@dueq/core/protocol/messages.ts'
import type { WireJob, WireJobs } from '@dueq/core/protocol/operations.ts'
import { type Encoding, payloadFields, type Slot } from '@dueq/core/transfer/encodings.ts'

// Items and results as the plain routes take and show them.

/** JSON holds no `Blob`, so its encoding is ready at once. */
export function toPayload(item: unknown, encoding?: Encoding): Payload {
  if (!encoding) return encodeItem(item, { maxBytes: EDGE_LIMITS.itemBytes }) as Payload
  try {
    if (typeof item !== 'string') throw new Error('it is not text')
    // `fromBase64` would pass over it, and give other bytes.
    if (encoding === 'dueq-base64' && item.includes(' ')) {
      throw new Error('it holds a space. In a query, write + as %2B')
    }
    const asText = item.length > MAX_INLINE_CHARS ? toBytes : String
    const payload = encoding === 'dueq' ? asText(item) : Uint8Array.fromBase64(item)
    if (codecOf(payload) === undefined) decodeItem(payload)
    return payload
  } catch (error) {
    throw invalid(`item is not in the encoding "${encoding}": ${messageOf(error)}.`)
  }
}

export function toValue(value: unknown, field: string): string | undefined {
  return value === undefined ? undefined : (encodeValue(value, field) as string)
}

/** `{ item }`, or `{ item, encoding }`. Other fields have `resultEncoding` and the like. */
export function showField(slot: Slot, payload: Payload | null | undefined): object {
  return payloadFields(slot, payload, (bytes) => bytes.toBase64())
}

function showJob(queue: string, wire: WireJob, item: Payload | null | undefined): object {
  return {
    ...wire,
    queue,
    maxAttempts: wire.maxAttempts || 'Infinity',
    results: wire.results?.map((result) => showField('result', result)),
    ...showField('item', item),
    ...showField('progress', wire.progress),
    ...showField('result', wire.result),
  }
}

export function showJobs(queue: string, { jobs, items }: WireJobs): object[] {
  return jobs.map((wire, at) => showJob(queue, wire, items[at]))
}
