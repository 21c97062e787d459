import type { JobError } from '../api/job.ts'
import { MAX_NAME_BYTES, MAX_VALUE_BYTES } from '../limits.ts'
import { payloadBytes } from './payload.ts'
import { plainSize } from './plain.ts'

/** Of causes and inner errors, all told. It also ends a chain that runs in a circle. */
const MAX_INNER_ERRORS = 20
const TEXT_FIELDS = ['name', 'message', 'stack']

/** What is left to spend on one error. */
interface Room {
  /** For each text or field. */
  chars: number
  errors: number
}

/** Describes any thrown value, and never throws. As JSON it fits in `MAX_VALUE_BYTES`. */
export function encodeError(error: unknown): JobError {
  for (let chars = MAX_VALUE_BYTES; chars > 100; chars = Math.floor(chars * 0.8)) {
    const fitted = describe(error, { chars, errors: MAX_INNER_ERRORS })
    const isJson = plainSize(fitted, { maxBytes: MAX_VALUE_BYTES, open: [] }) <= MAX_VALUE_BYTES
    if (isJson && payloadBytes(JSON.stringify(fitted)) <= MAX_VALUE_BYTES) return fitted
  }
  // It has thousands of fields, or one that is nested too deeply.
  return describeText(error, 1000)
}

/** Makes an `Error` again from its description, and likewise its causes and inner errors. */
export function decodeError(described: JobError): Error {
  const inner = (value: unknown): unknown => (isError(value) ? decodeError(value) : value)
  const error = Object.assign(new Error(), described)
  if ('cause' in described) error.cause = inner(described.cause)
  if (Array.isArray(described.errors)) error.errors = described.errors.map(inner)
  return error
}

/** By its fields, since an error from another realm is no `instanceof Error`. */
function isError(value: unknown): value is JobError {
  return textOf(value, 'name') !== undefined && textOf(value, 'message') !== undefined
}

function describe(error: unknown, room: Room): JobError {
  const described = describeText(error, room.chars)
  if (typeof error !== 'object') return described
  const ownFields = attempt(() => Object.keys(error as object)) ?? []
  for (const field of new Set([...ownFields, 'cause', 'errors'])) {
    if (TEXT_FIELDS.includes(field) || field === '__proto__') continue
    const value = attempt(() => describeField((error as JobError)[field], room))
    if (value !== undefined) described[field] = value
  }
  return described
}

/** `undefined` for what is not plain data, such as a request with its credentials. */
function describeField(value: unknown, room: Room): unknown {
  if (typeof value === 'string' || typeof value === 'bigint') return cut(`${value}`, room.chars)
  if (value instanceof Date) return value.toJSON()
  if (plainSize(value, { maxBytes: room.chars, open: [] }) <= room.chars) {
    return JSON.parse(JSON.stringify(value))
  }
  const isList = Array.isArray(value)
  if (!(isList || isError(value)) || room.errors-- <= 0) return undefined
  if (!isList) return describe(value, room)
  return value.flatMap((each) => (room.errors > 0 ? (describeField(each, room) ?? []) : []))
}

function describeText(error: unknown, maxChars: number): JobError {
  const message =
    textOf(error, 'message') ??
    attempt(() => (typeof error === 'object' ? JSON.stringify(error) : undefined)) ??
    attempt(() => String(error)) ??
    'Unknown error'
  const name = cut(textOf(error, 'name') || 'Error', MAX_NAME_BYTES)
  const stack = textOf(error, 'stack')
  return { name, message: cut(message, maxChars), ...(stack && { stack: cut(stack, maxChars) }) }
}

function textOf(error: unknown, field: string): string | undefined {
  const value = attempt(() => (error as JobError)[field])
  return typeof value === 'string' ? value : undefined
}

/** Getters, proxies and `toString` can all throw. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** Half of a surrogate pair would not survive UTF-8. */
function cut(text: string, maxChars: number): string {
  const short = text.length > maxChars ? `${text.slice(0, maxChars - 1)}…` : text
  return short.replace(/\p{Cs}/gu, '\ufffd')
}
