import { invalid } from '../../errors.ts'
import { EARLIEST_TIME_MS } from '../../limits.ts'
import type { WirePushOptions } from '../../protocol/fields.ts'
import { backoffOf } from '../../time/backoff.ts'
import { parseDuration, toMilliseconds } from '../../time/duration.ts'
import { checkTimeZone, resolveTime, type TimeContext } from '../../time/eta.ts'
import { DEFAULT_PRIORITY, type JobPolicy } from '../job-record.ts'
import type { NewJob } from './adding.ts'

/** As epoch milliseconds this is in 2001, and as a duration it is 31 years. */
export const SURELY_A_TIME_MS = 1e12

type GivenOptions = { [Name in keyof WirePushOptions]: NonNullable<WirePushOptions[Name]> }

function withoutNulls(options: WirePushOptions): GivenOptions {
  if (!Object.values(options).includes(null)) return options as GivenOptions
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null))
}

/** Works out a push's options, over its queue's `defaults`, at the caller's time and in its zone. */
export function resolveOptions(
  given: WirePushOptions,
  caller: TimeContext,
  defaults?: WirePushOptions,
): NewJob {
  const options = withoutNulls(given)
  const fallback = defaults && withoutNulls(defaults)
  const zone = options.timeZone ?? fallback?.timeZone
  const context = zone === undefined ? caller : { now: caller.now, timeZone: checkTimeZone(zone) }
  const spec: NewJob = { policy: policyOf(options), defaults: fallback && policyOf(fallback) }
  if (options.eta === undefined) setDelay(spec, options.delay ?? fallback?.delay ?? 0, context)
  else if (options.delay === undefined) setEta(spec, options.eta, context)
  else throw invalid('Give eta or delay, not both.')

  const expires = options.expires ?? fallback?.expires
  if (expires !== undefined) setExpires(spec, expires, context)
  checkExpiry(spec)
  return spec
}

/** As `resolveOptions`, but it never throws for a schedule that any version has stored. */
export function resolveSlotOptions(options: WirePushOptions, slot: number): NewJob {
  const { expires } = options
  // Format 1 took a number that a push now refuses as ambiguous.
  const isDuration = typeof expires === 'number' && expires < SURELY_A_TIME_MS
  const given = isDuration ? { ...options, expires: `${Math.ceil(expires)}ms` } : options
  return resolveOptions(given, { now: slot, timeZone: 'UTC' })
}

export function checkExpiry({ eta, expires }: NewJob): void {
  if (eta === undefined || expires === undefined || expires > eta) return
  const [dueAt, endsAt] = [eta, expires].map((time) => new Date(time).toISOString())
  throw invalid(
    `The job would expire before it is due: at ${endsAt}, and not after ${dueAt}. ` +
      'A duration in expires runs from the push.',
  )
}

/** Whether `time` is so long from now, as `'+5 minutes'` is, and so moves with the clock. */
export function isRelative(time: number | string, resolved: number, context: TimeContext): boolean {
  if (typeof time === 'number') return false
  return resolveTime(time, { ...context, now: context.now + 1 }, 'eta') === resolved + 1
}

function setDelay(spec: NewJob, delay: number | string, { now }: TimeContext): void {
  if (typeof delay === 'number' && delay >= SURELY_A_TIME_MS) {
    throw invalid(`delay ${delay} is over 30 years, and looks like a time. Give a time as eta.`)
  }
  const waitMs = toMilliseconds(delay, 'delay')
  if (waitMs > 0) Object.assign(spec, { eta: now + waitMs, waitMs })
}

function setEta(spec: NewJob, eta: number | string, context: TimeContext): void {
  spec.eta = resolveTime(eta, context, 'eta')
  const waitMs = spec.eta - context.now
  if (waitMs > 0 && isRelative(eta, spec.eta, context)) spec.waitMs = waitMs
}

function setExpires(spec: NewJob, expires: number | string, context: TimeContext): void {
  const isNumber = typeof expires === 'number'
  if (isNumber && expires >= EARLIEST_TIME_MS && expires < SURELY_A_TIME_MS) {
    throw invalid(
      `expires ${expires} could be a duration of over three years, or a time in ` +
        `${new Date(expires).getUTCFullYear()}. Give text such as '1461 days', or a Date to come.`,
    )
  }
  const isDuration = isNumber ? expires < EARLIEST_TIME_MS : parseDuration(expires) !== undefined
  spec.expires = isDuration
    ? context.now + toMilliseconds(expires, 'expires')
    : resolveTime(expires, context, 'expires')
  if (isDuration || isRelative(expires, spec.expires, context)) spec.isExpiryRelative = true
}

/** Holds only what was given, so that a plain job stays small and a replaced one keeps the rest. */
function policyOf(options: GivenOptions): Partial<JobPolicy> {
  const { priority, name, key, group, groupFailure, inOrder, after } = options
  const { replace, maxDelay, remember, maxAttempts, backoff } = options
  if (key === undefined && (replace || (remember ?? maxDelay) !== undefined)) {
    throw invalid(
      `${replace ? 'replace' : remember === undefined ? 'maxDelay' : 'remember'} needs a key.`,
    )
  }
  const policy: Partial<JobPolicy> = {}
  if (priority !== undefined) policy.priority = priority
  if (replace && priority === DEFAULT_PRIORITY) policy.resetsPriority = true
  if (name !== undefined) policy.name = name
  if (key !== undefined) policy.key = key
  if (replace) policy.replace = true
  if (maxDelay !== undefined) policy.maxDelayMs = toMilliseconds(maxDelay, 'maxDelay')
  if (remember !== undefined) policy.rememberMs = toMilliseconds(remember, 'remember')
  if (group !== undefined) policy.group = group
  if (inOrder !== undefined) policy.inOrder = inOrder
  if (groupFailure !== undefined) policy.groupFailure = groupFailure
  if (after !== undefined) policy.after = after.length > 0 ? after : undefined
  if (maxAttempts !== undefined) policy.maxAttempts = maxAttempts === 'Infinity' ? 0 : maxAttempts
  if (backoff !== undefined) policy.backoff = backoffOf(backoff)
  return policy
}
