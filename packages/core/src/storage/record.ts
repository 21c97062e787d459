import CRC32 from 'crc-32'
import { QueueError } from '../errors.ts'
import type { Bytes, KeyRange } from './store.ts'

export const FORMAT_VERSION = 2

/** The same in every format: a checksum of the key and of all that follows, then the version. */
const CHECKSUM_BYTES = 4
const HEADER_BYTES = CHECKSUM_BYTES + 1
const BLANK_HEADER = '\0'.repeat(HEADER_BYTES)

const encoder = new TextEncoder()
const decoder = new TextDecoder()

function checksum(key: string, record: Bytes): number {
  return CRC32.buf(record.subarray(CHECKSUM_BYTES), CRC32.bstr(key))
}

function view(record: Bytes): DataView {
  return new DataView(record.buffer, record.byteOffset)
}

function withBlankHeader(body: string | Bytes): Bytes {
  if (typeof body === 'string') return encoder.encode(BLANK_HEADER + body)
  const record = new Uint8Array(HEADER_BYTES + body.length)
  record.set(body, HEADER_BYTES)
  return record
}

/** Wraps a body as it is stored. */
export function seal(key: string, body: string | Bytes, format = FORMAT_VERSION): [string, Bytes] {
  const record = withBlankHeader(body)
  record[CHECKSUM_BYTES] = format
  view(record).setInt32(0, checksum(key, record))
  return [key, record]
}

/** The body of a stored record, if it is whole and in a format that this code knows. */
export function unseal(key: string, record: Bytes | undefined): Bytes {
  if (!record) throw new DamageError(key, 'is missing')
  if (!(record.length >= HEADER_BYTES) || view(record).getInt32(0) !== checksum(key, record)) {
    throw new DamageError(key, 'is damaged')
  }
  const format = record[CHECKSUM_BYTES] as number
  if (format > FORMAT_VERSION) {
    throw new QueueError(
      'NEWER_FORMAT',
      `This queue is stored in format ${format}, and this dueq reads format ${FORMAT_VERSION}. ` +
        'Its jobs are untouched: reload the page or upgrade dueq.',
    )
  }
  return record.subarray(HEADER_BYTES)
}

export function unsealText(key: string, record: Bytes | undefined): string {
  return decoder.decode(unseal(key, record))
}

/** A record is damaged or missing. To an engine that has fallen behind, deleted ones look so too. */
export class DamageError extends QueueError {
  readonly key: string
  readonly problem: string

  constructor(key: string, problem: string) {
    super(
      'STORAGE',
      `The stored record "${key}" ${problem}. Restore the queue from an export, after clear() or destroy().`,
    )
    this.key = key
    this.problem = problem
  }
}

/** Every key that begins with `prefix`. */
export function prefixRange(prefix: string): KeyRange {
  return [prefix, `${prefix}~`]
}

/**
 * For a slow function of a number that the rows of one commit mostly share. Base 36 is slow past
 * 31 bits.
 */
export function rememberLast(format: (value: number) => string): (value: number) => string {
  let lastValue = Number.NaN
  let lastText = ''
  return (value) => {
    if (value !== lastValue) lastText = format(value)
    lastValue = value
    return lastText
  }
}

/** A whole number as text that sorts as the number does. */
export function sortable(value: number, width: number): string {
  return value.toString(36).padStart(width, '0')
}
