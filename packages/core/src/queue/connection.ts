import { fromWireError, hasCode, inQueue, QueueError } from '../errors.ts'
import { payloadBytes } from '../items/payload.ts'
import { MAX_OPERATIONS_PER_BATCH } from '../limits.ts'
import { type Batch, type Outcome, type Payload, PROTOCOL_VERSION } from '../protocol/messages.ts'
import type { Operation, OperationName, OperationOf, Results } from '../protocol/operations.ts'
import { deliver, type Route } from './delivery.ts'
import { firstJoined, type Joinable, join, shareOut } from './joining.ts'

/**
 * A batch leaves once no call has joined it for this many microtasks. Callers that were woken by
 * one reply take a few each to call again, and should all share the next commit.
 */
const QUIET_MICROTASKS = 16
/** What an item costs in a message and in memory, however short it is. */
const ITEM_OVERHEAD_BYTES = 32

interface Pending {
  /** A promise while its item is still being read. It keeps its turn meanwhile. */
  operation: Operation | Promise<unknown>
  bytes: number
  signal: AbortSignal | undefined
  /** For work that goes in slices: the operation that follows this answer, if one does. */
  next?(value: never): Operation | undefined
  resolve(value: never): void
  reject(error: unknown): void
}

type Named<Name extends OperationName> = OperationOf<Name> & { op: Name }

export interface ConnectionOptions extends Route {
  session: string
  settings: unknown
  report(error: unknown): void
}

function bytesOf(operation: Operation): number {
  // Its `items` is a flag.
  if (operation.op === 'list') return JSON.stringify(operation).length
  const { items = [], item, ...rest } = operation as { items?: Payload[]; item?: Payload }
  let bytes = payloadBytes(JSON.stringify(rest)) + (item ? payloadBytes(item) : 0)
  for (const each of items) bytes += payloadBytes(each) + ITEM_OVERHEAD_BYTES
  return bytes
}

/** Gathers a `Queue`'s calls into batches, and has one in flight at a time, which keeps order. */
export class Connection {
  readonly route: Route
  readonly session: string
  /** Sent once a call has needed it: finding the caller's zone is slow. */
  timeZone: string | undefined
  /** The queue's id, from the first reply. */
  instance: string | undefined
  /** Whether it closed because someone else destroyed the queue. */
  wasDestroyed = false
  readonly #closing = new AbortController()
  readonly #report: (error: unknown) => void
  #settings: unknown
  #pending: Pending[] = []
  #number = 0
  #sending: Promise<void> | undefined

  constructor({ session, settings, report, ...route }: ConnectionOptions) {
    this.#report = report
    this.route = route
    this.session = session
    this.#settings = settings
  }

  /** Aborts, with a `CLOSED` error, when no more calls are taken. */
  get closed(): AbortSignal {
    return this.#closing.signal
  }

  /** If `signal` has aborted by the time the call would be sent, it never is. */
  call<Name extends OperationName>(
    operation: Named<Name> | Promise<Named<Name>>,
    signal?: AbortSignal,
  ): Promise<Results[Name]> {
    return this.#enqueue(operation, signal)
  }

  /** Sends `first`, and then what `next` makes of each answer. `close` waits for them all. */
  async callInSlices<Name extends OperationName>(
    first: Named<Name>,
    next: (answer: Results[Name]) => Named<Name> | undefined,
  ): Promise<void> {
    await this.#enqueue(first, undefined, next as Pending['next'])
  }

  #enqueue<Value>(
    operation: unknown,
    signal: AbortSignal | undefined,
    next?: Pending['next'],
  ): Promise<Value> {
    return new Promise((resolve, reject) => {
      const pending: Pending = {
        operation: operation as Operation,
        bytes: 0,
        signal,
        next,
        resolve,
        reject,
      }
      const prepare = (ready: unknown): void => {
        pending.operation = ready as Operation
        pending.bytes = bytesOf(pending.operation)
      }
      const drop = (error: unknown): void => {
        this.#pending = this.#pending.filter((each) => each !== pending)
        reject(error)
      }
      if (operation instanceof Promise) pending.operation = operation.then(prepare, drop)
      else prepare(operation)
      this.closed.throwIfAborted()
      this.#pending.push(pending)
      this.#sending ??= this.#sendAll()
    })
  }

  /**
   * For an operation that is safe to repeat: one try, out of turn and with no receipt. `patience`
   * multiplies the time that its bytes may take.
   */
  async callOnce<Name extends OperationName>(
    given: Named<Name>,
    patience: number,
    confirm?: Route['confirm'],
  ): Promise<Results[Name]> {
    const operation = given as Operation
    const batch = { protocol: PROTOCOL_VERSION, operations: [operation], settings: this.#settings }
    const route = { ...this.route, confirm }
    const [outcome] = (await deliver(route, batch, patience * bytesOf(operation))).outcomes
    this.#settings = undefined
    if (outcome?.error) throw fromWireError(outcome.error, this.route.name)
    return outcome?.value as Results[Name]
  }

  /** Takes no more calls, and resolves once those already made have settled. */
  async close(): Promise<void> {
    const message = 'This queue has been closed. Open it again to use it.'
    this.#closing.abort(new QueueError('CLOSED', message, { queue: this.route.name }))
    await this.#sending
  }

  /** After `close`: gives back this session's leases, and confirms its last receipt. */
  abandon(): Promise<void> {
    return new Promise((resolve, reject) => {
      const operation = { op: 'abandon', holder: this.session, crashed: false } as const
      void this.#send([{ operation, bytes: 0, signal: undefined, resolve, reject }])
    })
  }

  async #sendAll(): Promise<void> {
    while (this.#pending.length > 0) {
      for (let quiet = 0, seen = 0; quiet < QUIET_MICROTASKS; quiet++) {
        await undefined
        const isGrowing = this.#pending.length > seen && seen < MAX_OPERATIONS_PER_BATCH
        if (isGrowing) quiet = 0
        seen = this.#pending.length
      }
      const first = this.#pending[0]?.operation
      await (first instanceof Promise ? first : this.#send(this.#takeBatch()))
    }
    this.#sending = undefined
  }

  #takeBatch(): Pending[] {
    const batch: Pending[] = []
    let bytes = 0
    let used = 0
    for (const pending of this.#pending) {
      const { operation, signal } = pending
      if (operation instanceof Promise || batch.length === MAX_OPERATIONS_PER_BATCH) break
      bytes += pending.bytes
      const mustBeAlone =
        operation.op === 'destroy' || bytes > this.route.transport.limits.callBytes
      if (mustBeAlone && batch.length > 0) break
      used++
      if (signal?.aborted) pending.reject(signal.reason)
      else batch.push(pending)
      if (mustBeAlone) break
    }
    this.#pending.splice(0, used)
    return batch
  }

  async #send(calls: Pending[]): Promise<void> {
    if (calls.length === 0) return
    const { name, transport } = this.route
    const first = firstJoined(calls as Joinable[])
    const joined = calls.slice(first) as Joinable[]
    const operations = calls.slice(0, first).map(({ operation }) => operation as Operation)
    if (joined.length > 0) operations.push(join(joined))
    const batch: Batch = {
      protocol: PROTOCOL_VERSION,
      operations,
      session: this.session,
      number: transport.lossless ? undefined : ++this.#number,
      instance: this.instance,
      timeZone: this.timeZone,
      settings: this.#settings,
    }
    try {
      const bytes = calls.reduce((sum, call) => sum + call.bytes, 0)
      const { instance, outcomes, warnings = [] } = await deliver(this.route, batch, bytes)
      for (const warning of warnings) this.#report(fromWireError(warning, name))
      this.instance ??= instance
      this.#settings = undefined
      if (outcomes.length > first) outcomes.push(...shareOut(joined, outcomes.pop() as Outcome))
      const unfinished = calls.filter((call, at) => !this.#answer(call, outcomes[at]))
      if (unfinished.length > 0) this.#pending = [...unfinished, ...this.#pending]
    } catch (error) {
      inQueue(error, name)
      if (hasCode(error, 'CLOSED') && !this.closed.aborted) {
        this.wasDestroyed = true
        this.#closing.abort(error)
      }
      for (const call of calls) call.reject(error)
    }
  }

  /** False if the call has to go again, or has another slice. */
  #answer(call: Pending, outcome: Outcome | undefined): boolean {
    if (!outcome) return false
    if (outcome.error) {
      call.reject(fromWireError(outcome.error, this.route.name))
      return true
    }
    const next = call.next?.(outcome.value as never)
    if (next) call.operation = next
    else call.resolve(outcome.value as never)
    return !next
  }
}
