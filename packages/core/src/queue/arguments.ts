import type { Duration, Time } from '../api/job.ts'
import type { PushOptions } from '../api/options.ts'
import { invalid, runInQueue } from '../errors.ts'
import { EARLIEST_TIME_MS } from '../limits.ts'
import type { WirePushOptions } from '../protocol/fields.ts'
import { toMilliseconds } from '../time/duration.ts'

// The engine judges what it is sent. This file checks only what never gets there, and what JSON
// would change on the way.

const TIME_FIELDS = ['eta', 'expires', 'until']
const MAX_DEPTH = 3

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}

/** Refuses anything but an object with no keys beyond `known`. */
export function checkOptions<T extends object>(options: T, known: readonly (keyof T)[]): T {
  if (!isPlainObject(options)) throw invalid(`Options must be an object; got ${String(options)}.`)
  for (const key of Object.keys(options)) {
    if (known.includes(key as keyof T) || options[key] === undefined) continue
    throw invalid(`Unknown option "${key}". The options here include: ${known.join(', ')}.`)
  }
  if (options.signal !== undefined && !(options.signal instanceof AbortSignal)) {
    throw invalid('signal must be an AbortSignal.')
  }
  return options
}

/**
 * Refuses what was given past a call's last parameter. A method that is passed as a callback gets
 * an event, or an index and an array, and those ask for nothing.
 */
export function refuseExtra(extra: readonly unknown[]): void {
  if (typeof extra[0] === 'number' && Array.isArray(extra[1])) return
  const given = extra.find(asksForSomething)
  if (given === undefined) return
  const shown = isPlainObject(given) ? `{ ${Object.keys(given).join(', ')} }` : `"${String(given)}"`
  throw invalid(`This call has no use for the argument ${shown}, and so has done nothing.`)
}

function asksForSomething(value: unknown): boolean {
  if (value === undefined || value === null || 'preventDefault' in Object(value)) return false
  return !isPlainObject(value) || Object.values(value).some((each) => each !== undefined)
}

/** Starts a call on a queue at once, unless it was given `extra` arguments. */
export function runCall<T>(
  queue: { name: string },
  extra: readonly unknown[],
  call: () => Promise<T>,
): Promise<T> {
  return runInQueue(queue.name, () => {
    refuseExtra(extra)
    return call()
  })
}

/** For a queue whose engine runs elsewhere, by a clock of its own. */
export function refuseClock(options: object): void {
  if ((options as { clock?: unknown }).clock === undefined) return
  throw invalid("This queue takes no clock. Use 'dueq/memory', or fake the platform's timers.")
}

export function checkFunction(value: unknown, field: string): void {
  if (typeof value !== 'function') throw invalid(`${field} must be a function.`)
}

/** Calls a user's error handler, whose own throw must not stop the caller. */
export function reportTo<Extra>(
  onError: (error: unknown, extra?: Extra) => void,
  error: unknown,
  extra?: Extra,
): void {
  try {
    onError(error, extra)
  } catch (own) {
    console.error(own)
  }
}

/** Calls a user's listener, and reports what it throws or rejects with. */
export function callListener(call: () => unknown, report: (error: unknown) => void): void {
  try {
    Promise.resolve(call()).catch(report)
  } catch (error) {
    report(error)
  }
}

export function checkCount(value: number, field: string): number {
  if (value >= 1 && (Number.isInteger(value) || value === Infinity)) return value
  const shown = typeof value === 'string' ? `"${value}"` : String(value)
  throw invalid(`${field} must be a whole number from 1; got ${shown}.`)
}

/** A duration that may be `Infinity`. */
export function toWaitMs(duration: Duration, field: string): number {
  return duration === Infinity ? duration : toMilliseconds(duration, field)
}

/** A copy of an argument as plain JSON. */
export function toWire<Wire>(value: unknown, field: string, depth = 0): Wire {
  const copy = (inner: unknown, name: string): unknown => toWire(inner, name, depth + 1)
  if (value === Infinity) return 'Infinity' as Wire
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
    return value as Wire
  }
  if (value === undefined || value === null) return value as Wire
  if (value instanceof Date && TIME_FIELDS.includes(field)) {
    const time = value.getTime()
    if (Number.isNaN(time)) throw invalid(`${field} is an invalid Date.`)
    // A small number would be refused, so an early date goes as text.
    return (time >= EARLIEST_TIME_MS ? time : value.toISOString()) as Wire
  }
  if (String(Object(value)[Symbol.toStringTag]).startsWith('Temporal.')) return `${value}` as Wire
  if (depth < MAX_DEPTH && Array.isArray(value)) {
    return Array.from(value, (each) => copy(each, field)) as Wire
  }
  if (depth < MAX_DEPTH && isPlainObject(value)) {
    const given = Object.entries(value).filter(([, each]) => each !== undefined)
    return Object.fromEntries(given.map(([key, each]) => [key, copy(each, key)])) as Wire
  }
  const what =
    typeof value === 'number' ? value : Object.prototype.toString.call(value).slice(8, -1)
  throw invalid(`${field} cannot be ${typeof what === 'number' ? what : `of type ${what}`}.`)
}

/** The second argument of `push`. */
export function toPushOptions(given: Time | PushOptions | undefined): WirePushOptions | undefined {
  if (given === undefined || given === null) return undefined
  return toWire<WirePushOptions>(isPlainObject(given) ? given : { eta: given }, 'options')
}
