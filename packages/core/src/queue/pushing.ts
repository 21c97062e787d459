import type { Time } from '../api/job.ts'
import type { PushOptions } from '../api/options.ts'
import { invalid, QueueError } from '../errors.ts'
import { encodeItem } from '../items/encode.ts'
import { callTooLarge, checkCallBytes } from '../items/payload.ts'
import { MAX_JOBS_PER_CALL } from '../limits.ts'
import type { WirePushOptions } from '../protocol/fields.ts'
import type { Payload } from '../protocol/messages.ts'
import type { OperationOf } from '../protocol/operations.ts'
import { toPushOptions } from './arguments.ts'
import { whenReady } from './decoding.ts'
import type { Link } from './link.ts'

export type OptionsFor<T> =
  Time | PushOptions | ((item: T, index: number) => Time | PushOptions | undefined)

export function encodeFor({ connection, codec }: Link, item: unknown): Payload | Promise<Payload> {
  return encodeItem(item, { maxBytes: connection.route.transport.limits.itemBytes, codec })
}

/** Has the engine told the caller's zone, if one of these times is a phrase that may need it. */
export function shareTimeZone({ connection }: Link, ...times: unknown[]): void {
  if (connection.timeZone || !times.some((time) => typeof time === 'string')) return
  connection.timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone
}

/** The items given to `pushMany`, as far as one call may hold them. */
export function* itemsOfCall<T>(items: Iterable<T>): Iterable<T> {
  if (typeof items === 'string' || typeof items?.[Symbol.iterator] !== 'function') {
    throw invalid('pushMany takes an array of items. For one item, use push.')
  }
  let count = 0
  for (const item of items) {
    if (++count > MAX_JOBS_PER_CALL) {
      throw new QueueError(
        'TOO_LARGE',
        `One call holds at most ${MAX_JOBS_PER_CALL} jobs. Split it.`,
      )
    }
    yield item
  }
}

/** Says where the jobs of an operation are to be forwarded, as things stand at this moment. */
export function addressed<Op extends object>(
  link: Link,
  operation: Op | Promise<Op>,
): Op | Promise<Op> {
  const asked = link.destination?.()
  if (asked === undefined) return operation
  return whenBothReady(operation, asked, (op, destination) => ({ ...op, destination }))
}

/** As `whenReady`, for two values, either of which may reject first. */
export function whenBothReady<First, Second, Result>(
  first: First | Promise<First>,
  second: Second | Promise<Second>,
  use: (first: First, second: Second) => Result,
): Result | Promise<Result> {
  if (!(second instanceof Promise)) return whenReady(first, (ready) => use(ready, second))
  return Promise.all([first, second]).then((both) => use(...both))
}

/** Takes its snapshot of the items and options now, though a Blob among them is read later. */
export function pushOperation<T>(
  link: Link,
  items: Iterable<T>,
  given: OptionsFor<T> | undefined,
): OperationOf<'push'> | Promise<OperationOf<'push'>> {
  return addressed(link, encodePush(link, items, given))
}

function encodePush<T>(
  link: Link,
  items: Iterable<T>,
  given: OptionsFor<T> | undefined,
): OperationOf<'push'> | Promise<OperationOf<'push'>> {
  const { callBytes } = link.connection.route.transport.limits
  const optionsOf = (own: Time | PushOptions | undefined): WirePushOptions | undefined => {
    const options = toPushOptions(own)
    if (options) shareTimeZone(link, options.eta, options.expires)
    return options
  }
  const operation: OperationOf<'push'> = { op: 'push', items: [], defaults: link.pushDefaults }
  if (link.pushDefaults) shareTimeZone(link, link.pushDefaults.expires)
  if (typeof given === 'function') operation.each = []
  else operation.options = optionsOf(given)

  // A call that is far too large is refused before all of it has been encoded.
  let leastBytes = 0
  const count = (payload: Payload): Payload => {
    leastBytes += payload.length
    if (leastBytes > callBytes) throw callTooLarge(callBytes)
    return payload
  }
  const complete = (ready: Payload[]): OperationOf<'push'> => {
    checkCallBytes(ready, callBytes)
    operation.items = ready
    return operation
  }
  const payloads: (Payload | Promise<Payload>)[] = []
  let isReady = true
  for (const item of itemsOfCall(items)) {
    if (typeof given === 'function')
      operation.each?.push(optionsOf(given(item, payloads.length)) ?? {})
    const payload = encodeFor(link, item)
    if (payload instanceof Promise) {
      isReady = false
      // A later item may throw before anything awaits this one.
      payload.catch(() => {})
    }
    payloads.push(payload instanceof Promise ? payload : count(payload))
  }
  if (isReady) return complete(payloads as Payload[])
  const reading = payloads.map((each) => (each instanceof Promise ? each.then(count) : each))
  return Promise.all(reading).then(complete)
}
