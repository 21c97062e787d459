import type { Schedule, Stats, StoredSettings } from '../api/job.ts'
import { invalid, QueueError } from '../errors.ts'
import { encodeItem, encodeValue } from '../items/encode.ts'
import { payloadBytes, toText } from '../items/payload.ts'
import type { Payload } from '../protocol/messages.ts'
import type { DumpedJob } from '../protocol/transfer.ts'
import { ENCODING_OF, ENCODINGS, type Encoding, payloadFields, type Slot } from './encodings.ts'

export const EXPORT_VERSION = 2

/** A line of an export, parsed. Any but a job's has `dueq`, which says what it is. */
export type Fields = Record<string, unknown>

export interface Header {
  dueq: 'export'
  version: number
  id: string
  queue: string
  exportedAt: number
  settings: StoredSettings
  paused: Stats['paused']
  /** Only in version 1. Each now has a line of its own, since a line's length is limited. */
  schedules?: Fields[]
}

/** A multiple of three, so that the pieces of base64 join up. */
const BASE64_PIECE = 3 * 2 ** 12

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function toBase64(bytes: Uint8Array): string {
  let text = ''
  for (let start = 0; start < bytes.length; start += BASE64_PIECE) {
    const piece = bytes.subarray(start, start + BASE64_PIECE)
    text += btoa(Reflect.apply(String.fromCharCode, undefined, piece))
  }
  return text
}

function fromBase64(text: string): Payload {
  const binary = atob(text)
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at)
  return bytes
}

function spell(slot: Slot, payload: Payload | undefined): Fields {
  return payloadFields(slot, payload, toBase64)
}

/** Takes the fields of one payload out of a line. */
export function takePayload(fields: Fields, slot: Slot, maxBytes: number): Payload | undefined {
  const { [slot]: value, [ENCODING_OF[slot]]: encoding } = fields
  delete fields[slot]
  delete fields[ENCODING_OF[slot]]
  if (value === undefined) return undefined
  // Only a Blob makes encoding wait, and JSON has none.
  if (encoding === undefined) return encodeItem(value, { maxBytes }) as Payload
  const payload = decode(slot, value, encoding)
  if (payloadBytes(payload) <= maxBytes) return payload
  throw new QueueError('TOO_LARGE', `${slot} is larger than this queue's ${maxBytes} bytes.`)
}

function decode(slot: Slot, value: unknown, given: unknown): Payload {
  // Version 1 spelled it with a plus.
  const encoding = given === 'dueq+base64' ? 'dueq-base64' : (given as Encoding)
  if (!ENCODINGS.includes(encoding)) {
    throw invalid(`${ENCODING_OF[slot]} must be "dueq" or "dueq-base64", or be left out for JSON.`)
  }
  try {
    if (typeof value === 'string') return encoding === 'dueq' ? value : fromBase64(value)
  } catch {
    // Said below.
  }
  throw invalid(`${slot} is not in the encoding "${given}".`)
}

/** As `takePayload`, for the small values that are always text. */
export function takeValue(fields: Fields, slot: Slot): string | undefined {
  const { [slot]: value, [ENCODING_OF[slot]]: encoding } = fields
  delete fields[slot]
  delete fields[ENCODING_OF[slot]]
  if (value === undefined) return undefined
  return encoding === undefined
    ? (encodeValue(value, slot) as string)
    : toText(decode(slot, value, encoding))
}

export function jobLine(job: DumpedJob, item: Payload): Fields {
  const { id, state, result, progress, endedParents, ...rest } = job
  return {
    id,
    state,
    ...spell('item', item),
    ...rest,
    ...spell('result', result),
    ...spell('progress', progress),
    endedParents: endedParents?.map((each) => ({ ...each, ...spell('result', each.result) })),
  }
}

/** What `jobLine` wrote, once its item is taken. The engine judges the other fields. */
export function toDumpedJob(fields: Fields): DumpedJob {
  const result = takeValue(fields, 'result')
  const progress = takeValue(fields, 'progress')
  for (const parent of Array.isArray(fields.endedParents) ? fields.endedParents : []) {
    if (isObject(parent)) parent.result = takeValue(parent, 'result')
  }
  return { ...fields, result, progress } as DumpedJob
}

export function scheduleLine({ item, ...rest }: Schedule<string>): Fields {
  return { dueq: 'schedule', ...rest, ...spell('item', item) }
}
