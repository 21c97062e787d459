/// <reference lib="es2024.string" />
import * as v from 'valibot'
import { JOB_STATES } from '../api/job.ts'
import { plainSize } from '../items/plain.ts'
import {
  MAX_INLINE_CHARS,
  MAX_JOB_NAMES,
  MAX_JOBS_PER_CALL,
  MAX_NAME_BYTES,
  MAX_PARENTS,
  MAX_VALUE_BYTES,
} from '../limits.ts'
import type { Bytes } from '../storage/store.ts'

// Each message finishes a sentence that begins with the field's name.

export function integer(min: number, max = 2 ** 31 - 1) {
  const message = `must be a whole number from ${min} to ${max}`
  return v.pipe(
    v.number(message),
    v.integer(message),
    v.minValue(min, message),
    v.maxValue(max, message),
  )
}

export function between(min: number, max: number) {
  const message = `must be a number from ${min} to ${max}`
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message))
}

export function atMost<T extends v.GenericSchema>(limit: number, element: T) {
  return v.pipe(
    v.array(element, 'must be an array'),
    v.maxLength(limit, `holds more than ${limit} entries`),
  )
}

export const flag = v.boolean('must be true or false')
export const text = (limit: number) =>
  v.pipe(v.string('must be text'), v.maxLength(limit, `is longer than ${limit} characters`))
const label = v.pipe(
  text(MAX_NAME_BYTES),
  v.maxBytes(MAX_NAME_BYTES, `is longer than ${MAX_NAME_BYTES} bytes`),
)
export const name = v.pipe(label, v.minLength(1, 'must not be empty'))
export const names = atMost(MAX_JOB_NAMES, label)
export const id = v.pipe(v.string('must be a job id'), v.regex(/^[\w-]{1,64}$/, 'must be a job id'))
export const state = v.picklist(JOB_STATES, `must be one of ${JOB_STATES.join(', ')}`)
export const priority = integer(-(2 ** 31))
export const jobCount = v.pipe(
  integer(1, Number.MAX_SAFE_INTEGER),
  v.maxValue(MAX_JOBS_PER_CALL, `is more than the ${MAX_JOBS_PER_CALL} jobs of one call`),
)
export const duration = v.union([v.number(), text(200)], "must be milliseconds or text like '5m'")
export const time = v.union([v.number(), text(200)], 'must be a Date, epoch milliseconds or text')
export const timeZone = text(100)
export const groupFailure = v.picklist(['block', 'continue'], "must be 'block' or 'continue'")

// A line break would end the record's line, and a lone surrogate would not survive UTF-8.
const encoded = (limit: number) =>
  v.pipe(
    text(limit),
    v.check(
      (payload) => /^[a-z]/.test(payload) && !payload.includes('\n') && payload.isWellFormed(),
      'is not encoded',
    ),
  )
export const value = encoded(MAX_VALUE_BYTES)
export const payload = v.union(
  [encoded(MAX_INLINE_CHARS), v.custom<Bytes>((input) => input instanceof Uint8Array)],
  'is not encoded',
)
export const perJob = <T extends v.GenericSchema>(element: T) => atMost(MAX_JOBS_PER_CALL, element)

/** Its other fields, such as `cause` and `code`, are any JSON. */
export const jobError = v.pipe(
  v.looseObject({
    name: text(MAX_NAME_BYTES),
    message: text(MAX_VALUE_BYTES),
    stack: v.optional(text(MAX_VALUE_BYTES)),
  }),
  v.check(({ name, message, stack, ...fields }) => {
    return plainSize(fields, { maxBytes: MAX_VALUE_BYTES, open: [] }) <= MAX_VALUE_BYTES
  }, `must be JSON of up to ${MAX_VALUE_BYTES} bytes`),
)

/** Where a queue's jobs are forwarded to: the remote queue's name, and whose they are. */
export const destination = v.strictObject({ to: name, owner: v.optional(name) })
export type Destination = v.InferOutput<typeof destination>

/** Each destination has keys of its own. With none, it is the one that was last named. */
const keyRef = v.strictObject({ key: name, destination: v.optional(destination) })
export const jobRef = v.union([text(64), keyRef], 'must be an id or { key }')

const backoff = v.union(
  [
    duration,
    v.strictObject({
      initial: v.optional(duration),
      max: v.optional(duration),
      factor: v.optional(between(1, 1000)),
      jitter: v.optional(between(0, 1)),
    }),
  ],
  'must be a duration or { initial, max, factor, jitter }',
)

/** The push options that a schedule takes too. */
export const jobPolicy = {
  priority: v.nullish(priority),
  name: v.nullish(name),
  group: v.nullish(name),
  // JSON has no Infinity.
  maxAttempts: v.nullish(
    v.union([integer(1), v.literal('Infinity')], 'must be a whole number from 1, or Infinity'),
  ),
  backoff: v.nullish(backoff),
  expires: v.nullish(time),
}

/** `null` is the same as leaving an option out. */
export const pushOptions = v.strictObject({
  ...jobPolicy,
  eta: v.nullish(time),
  timeZone: v.nullish(timeZone),
  delay: v.nullish(duration),
  key: v.nullish(name),
  replace: v.nullish(flag),
  maxDelay: v.nullish(duration),
  inOrder: v.nullish(flag),
  remember: v.nullish(duration),
  groupFailure: v.nullish(groupFailure),
  after: v.nullish(atMost(MAX_PARENTS, id)),
})

export const settings = v.strictObject({
  keep: v.nullish(
    v.union(
      [flag, v.strictObject({ age: v.optional(duration), count: v.optional(integer(1)) })],
      'must be true, false or { age, count }',
    ),
  ),
  concurrency: v.nullish(integer(1)),
  rateLimit: v.nullish(v.strictObject({ max: integer(1), per: duration })),
  maxLength: v.nullish(integer(1)),
  groupFailure: v.nullish(groupFailure),
  /** Set once, by `openShards`. */
  shards: v.optional(integer(1)),
})

export type WirePushOptions = v.InferOutput<typeof pushOptions>
export type WireSettings = v.InferOutput<typeof settings>
