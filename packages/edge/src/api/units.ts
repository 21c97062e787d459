import { invalid } from '@dueq/core/errors.ts'
import * as field from '@dueq/core/protocol/fields.ts'
import type * as v from 'valibot'
import { alternativesOf, elementOf, entriesOf } from './schema-parts.ts'

// A bare number is milliseconds, as in JavaScript. Most other languages count seconds, so a number
// that is too small to be of use as milliseconds is refused rather than guessed at.

/** Less than a request and its reply may take. */
const LEAST_MS = 100
/** These say how long something lasts, which nobody wants to be under a second. */
const LIFETIMES = ['lease', 'expires', 'remember', 'every', 'age']
const LEAST_LIFETIME_MS = 1000

const DURATION = `Text with a unit, such as "30s" or "5 minutes", or a number of milliseconds.`
const TIME = 'Text such as "2027-03-01T08:15Z" or "tomorrow 9am", or epoch milliseconds.'

function leastMsOf(name: string): number {
  return LIFETIMES.includes(name) ? LEAST_LIFETIME_MS : LEAST_MS
}

/** `expires` takes a time or a duration. */
function isDuration(name: string, schema: v.GenericSchema): boolean {
  return name === 'expires' || alternativesOf(schema).includes(field.duration)
}

/** Refuses a duration, anywhere in `value`, whose number is surely meant as seconds. */
export function checkUnits(value: unknown, schema: v.GenericSchema, path: string[] = []): void {
  const name = path.at(-1) ?? ''
  if (typeof value === 'number') {
    if (value <= 0 || value >= leastMsOf(name) || !isDuration(name, schema)) return
    throw invalid(
      `${path.join('.')} is ${value}, and a bare number is milliseconds. Give its unit: "${value}s" or "${value}ms".`,
    )
  }
  if (typeof value !== 'object' || value === null) return
  const element = elementOf(schema)
  const entries = entriesOf(schema)
  // An item is any JSON, and none of its fields are dueq's.
  if (element ? element.type === 'unknown' : !entries) return
  for (const [key, inner] of Object.entries(value)) {
    const innerSchema = element ?? entries?.[key]
    if (innerSchema) checkUnits(inner, innerSchema, [...path, key])
  }
}

/** For OpenAPI: the unit of a duration or a time. */
export function describeUnit(schema: unknown): string | undefined {
  if (schema === field.duration) return `${DURATION} A number that looks like seconds is refused.`
  if (schema === field.jobPolicy.expires) return `A duration: ${DURATION} Or a time: ${TIME}`
  return schema === field.time ? TIME : undefined
}
