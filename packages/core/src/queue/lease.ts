import type { Duration, Job } from '../api/job.ts'
import type { ReleaseOptions } from '../api/options.ts'
import type { Lease } from '../api/queue.ts'
import { asyncDispose } from '../dispose.ts'
import { hasCode } from '../errors.ts'
import { encodeValue } from '../items/encode.ts'
import { encodeError } from '../items/error.ts'
import type { Operation } from '../protocol/operations.ts'
import { checkOptions, runCall, toWire } from './arguments.ts'
import { whenReady } from './decoding.ts'
import type { Network } from './device.ts'
import type { Link } from './link.ts'

export type EncodedValue = string | undefined | Promise<string>

export function encodeOptional(value: unknown, field: string): EncodedValue {
  return value === undefined ? undefined : encodeValue(value, field)
}

/** The caller's side of a lease. Whether it still holds is for the engine to say. */
export class JobLease<T> implements Lease<T> {
  readonly item: T
  readonly job: Job<T>
  readonly #link: Link
  readonly #held: { id: string; token: string }
  #isSettled = false

  constructor(link: Link, job: Job<T>, token: string) {
    this.item = job.item
    this.job = job
    this.#link = link
    this.#held = { id: job.id, token }
    link.holdings++
  }

  ack(result?: unknown, ...extra: unknown[]): Promise<void> {
    return runCall(this.#link, extra, () => this.ackEncoded(encodeOptional(result, 'result')))
  }

  ackEncoded(encoded: EncodedValue): Promise<void> {
    return this.#settle(whenReady(encoded, (result) => ({ op: 'ack', ...this.#held, result })))
  }

  release(options: ReleaseOptions = {}, ...extra: unknown[]): Promise<void> {
    return runCall(this.#link, extra, () => {
      checkOptions(options, ['delay', 'priority', 'reason'])
      return this.#settle({ op: 'release', ...this.#held, ...toWire<object>(options, 'options') })
    })
  }

  fail(error: unknown, ...extra: unknown[]): Promise<void> {
    return runCall(this.#link, extra, () => this.failOn(error))
  }

  /** `network` is given for a browser's request that got no answer. */
  failOn(error: unknown, network?: Network): Promise<void> {
    return this.#settle({ op: 'fail', ...this.#held, error: encodeError(error), network })
  }

  abort(error: unknown, ...extra: unknown[]): Promise<void> {
    return runCall(this.#link, extra, () =>
      this.#settle({ op: 'fail', ...this.#held, error: encodeError(error), permanent: true }),
    )
  }

  extend(duration?: Duration, ...extra: unknown[]): Promise<void> {
    return runCall(this.#link, extra, () => {
      const lease = toWire<number | string>(duration, 'lease')
      return this.#link.connection.call({ op: 'extend', ...this.#held, lease })
    })
  }

  /** Extends it by its own length, and says whether the holder is out of sight. */
  renew(isHidden: boolean): Promise<void> {
    return this.#link.connection.call({
      op: 'extend',
      ...this.#held,
      hidden: isHidden || undefined,
    })
  }

  progress(value: unknown, ...extra: unknown[]): Promise<void> {
    return runCall(this.#link, extra, () => {
      const encoded = encodeOptional(value, 'progress')
      return this.#link.connection.call<'progress'>(
        whenReady(encoded, (text) => ({ op: 'progress' as const, ...this.#held, value: text })),
      )
    })
  }

  async [asyncDispose](): Promise<void> {
    if (this.#isSettled) return
    await this.release().catch((error) => {
      // Either way the job is no longer held, which is all that was asked.
      if (!hasCode(error, 'LEASE_LOST', 'CLOSED')) throw error
    })
  }

  async #settle(operation: Operation | Promise<Operation>): Promise<void> {
    await this.#link.connection.call(operation as Operation)
    if (!this.#isSettled) this.#link.holdings--
    this.#isSettled = true
  }
}
