import { letterOf, toText } from '../items/payload.ts'
import { plainSize } from '../items/plain.ts'
import type { Payload } from '../protocol/messages.ts'

// How an export and the HTTP API write an item, a result or a progress value. JSON is JSON.
// Anything else is written as it is stored, with the name of that encoding beside it.

/** The stored text, or the stored bytes in base64. */
export const ENCODINGS = ['dueq', 'dueq-base64'] as const
export type Encoding = (typeof ENCODINGS)[number]

/** The field that names the encoding of each value that is not plain JSON. */
export const ENCODING_OF = {
  item: 'encoding',
  result: 'resultEncoding',
  progress: 'progressEncoding',
}
export type Slot = keyof typeof ENCODING_OF

/**
 * The fields that stand for a payload, such as `{ item }` or `{ item, encoding }`. It never throws:
 * the item may have just been popped, and this is its only copy.
 */
export function payloadFields(
  slot: Slot,
  payload: Payload | null | undefined,
  toBase64: (bytes: Uint8Array) => string,
): Record<string, unknown> {
  if (payload === null || payload === undefined) return {}
  try {
    const value = letterOf(payload) === 'j' ? JSON.parse(toText(payload).slice(1)) : undefined
    if (plainSize(value, { maxBytes: Infinity, open: [] }) > 0) return { [slot]: value }
  } catch {
    // Whatever it holds goes out as it is.
  }
  const [text, encoding]: [string, Encoding] =
    typeof payload === 'string' ? [payload, 'dueq'] : [toBase64(payload), 'dueq-base64']
  return { [slot]: text, [ENCODING_OF[slot]]: encoding }
}
