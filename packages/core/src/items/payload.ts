import { QueueError } from '../errors.ts'
import type { Payload } from '../protocol/messages.ts'

// A payload's first letter names its encoding. JSON text holds no raw tab, so a tab ends it.
//
//   j JSON
//   d tagged JSON [TAB binary data in base64]
//   b tagged JSON TAB raw binary data
//   c codec name as JSON TAB one of the above

const TAB = 9

const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { fatal: true })

export const toBytes = (text: string) => encoder.encode(text)

export function toText(payload: Payload): string {
  return typeof payload === 'string' ? payload : decoder.decode(payload)
}

/** The size of a payload, in UTF-8 if it is text. */
export function payloadBytes(payload: Payload): number {
  const isWide = typeof payload === 'string' && /[\x80-\uffff]/.test(payload)
  return (isWide ? toBytes(payload) : payload).length
}

/** Refuses the payloads of one call if together they pass `limit`. */
export function checkCallBytes(payloads: readonly Payload[], limit: number): void {
  const total = (measure: (payload: Payload) => number): number =>
    payloads.reduce((sum, payload) => sum + measure(payload), 0)
  // No character takes more than three bytes, so most calls need no measuring.
  if (3 * total(({ length }) => length) > limit && total(payloadBytes) > limit) {
    throw callTooLarge(limit)
  }
}

export function callTooLarge(limit: number): QueueError {
  return new QueueError('TOO_LARGE', `One call holds at most ${limit} bytes. Split it.`)
}

export function letterOf(payload: Payload): string {
  return typeof payload === 'string' ? payload.charAt(0) : String.fromCharCode(payload[0] ?? 0)
}

/** The text between the letter and the first tab, and what follows that tab. */
export function split(payload: Payload): [head: string, tail: Payload] {
  const isText = typeof payload === 'string'
  const tab = isText ? payload.indexOf('\t') : payload.indexOf(TAB)
  const end = tab < 0 ? payload.length : tab
  return isText
    ? [payload.slice(1, end), payload.slice(end + 1)]
    : [toText(payload.subarray(1, end)), payload.subarray(end + 1)]
}

/** The name of the codec that a payload needs. Damage is left for `decodeItem` to report. */
export function codecOf(payload: Payload): string | undefined {
  if (letterOf(payload) !== 'c') return undefined
  try {
    const name: unknown = JSON.parse(split(payload)[0])
    return typeof name === 'string' ? name : undefined
  } catch {
    return undefined
  }
}
