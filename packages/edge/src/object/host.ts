import type { QueueOptions } from '@dueq/core/api/options.ts'
import type { Queue } from '@dueq/core/api/queue.ts'
import { Engine, type Outlook } from '@dueq/core/engine/engine.ts'
import { hasCode, QueueError, toWireError } from '@dueq/core/errors.ts'
import { EDGE_LIMITS } from '@dueq/core/limits.ts'
import { type Batch, PROTOCOL_VERSION, type Reply } from '@dueq/core/protocol/messages.ts'
import { OPERATIONS } from '@dueq/core/protocol/operations.ts'
import { checkBatch, operationName } from '@dueq/core/protocol/validate.ts'
import { reportTo } from '@dueq/core/queue/arguments.ts'
import { createQueue, linkOf } from '@dueq/core/queue/create.ts'
import { directTransport } from '@dueq/core/queue/direct-transport.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { sleep, systemClock } from '@dueq/core/time/clock.ts'
import { executeGranted, type Grant } from '../access/grant.ts'
import { decodeFrame, encodeFrame } from '../wire/frame.ts'
import type { Alarm } from './alarm.ts'
import { allDone, Chore } from './chore.ts'
import { failuresTask, faultIn, type Handlers, jobsTask } from './handling.ts'
import { Lingering } from './lingering.ts'
import { Listing } from './listing.ts'
import { Sockets } from './sockets.ts'
import { SqlStore } from './sql-store.ts'

/** Holds the leases of the object's own handler, in every life of the object. */
const HANDLER_SESSION = 'object:handler'
/** The batches that wait for a commit. The whole isolate has 128 MB. */
const MAX_WAITING_BYTES = 40 * 2 ** 20
/** How long a call that makes or destroys a queue waits for `listQueues` to show it. */
const LISTING_WAIT_MS = 5000
const RETRY_ALARM_MS = 10_000
/** Only a deploy helps, and the next call after it sets the alarm again too. */
const RETRY_NEWER_FORMAT_MS = 10 * 60_000

/** The parts of a `QueueObject` that its subclass may set. They are read late, as fields are. */
export interface Owner<T> extends Handlers<T> {
  queueOptions: QueueOptions<T>
  maxStorageBytes: number
  maxSockets: number
}

function onlyReads({ operations, settings }: Batch): boolean {
  const reads = (operation: unknown): boolean => {
    const name = operationName(operation)
    return name === undefined || OPERATIONS[name].effect === 'reads'
  }
  return settings === undefined && operations.every(reads)
}

/** Runs one queue's engine in a Durable Object, and joins it to the alarm, sockets and handlers. */
export class Host<T> {
  readonly sockets: Sockets
  readonly #owner: Owner<T>
  readonly #fault: QueueError | undefined
  readonly #alarm: Alarm
  readonly #store: SqlStore
  readonly #engine: Engine
  readonly #listing: Listing
  readonly #listingChore: Chore
  readonly #chores: Chore[]
  readonly #queues = new Map<string | undefined, Queue<T>>()
  readonly #lingering = new Lingering()
  #outlook: Outlook | undefined
  #waitingBytes = 0
  #hasRecovered = false

  constructor(ctx: DurableObjectState, env: object, alarm: Alarm, owner: Owner<T>) {
    this.#owner = owner
    this.#fault = faultIn(owner)
    this.#alarm = alarm
    this.#listing = new Listing(ctx, env, alarm)
    this.#listingChore = new Chore(this.#listing, alarm, this.#report)
    this.#store = new SqlStore(ctx.storage, {
      maxBytes: () => owner.maxStorageBytes,
      onExistence: (exists) => this.#listing.record(exists),
      onCommit: () => this.#listingChore.check(),
    })
    this.#engine = new Engine({
      store: this.#store,
      limits: EDGE_LIMITS,
      reportFailures: owner.onFailed !== undefined,
      // One turn of the event loop, with no timer. Callers that the last commit woke get to ask again.
      gather: () => ctx.storage.sync(),
      onOutlook: (outlook) => this.#follow(outlook),
      onNotice: (notice) => {
        this.#lingering.hear(notice)
        this.sockets.announce(notice)
      },
      onError: this.#report,
    })
    this.sockets = new Sockets(ctx, {
      maxSockets: () => owner.maxSockets,
      call: (frame, grant) => this.call(frame, grant),
      refresh: () => this.#wakeUp(),
    })
    const context = {
      handlers: owner,
      queue: () => this.queue(HANDLER_SESSION),
      outlook: () => this.#outlook,
    }
    const tasks = [
      ...(owner.handle || owner.handleMany ? [jobsTask(context)] : []),
      ...(owner.onFailed ? [failuresTask(context)] : []),
    ]
    this.#chores = [
      this.#listingChore,
      ...tasks.map((task) => new Chore(task, alarm, this.#report)),
    ]
  }

  /** Answers a frame. One with no grant comes from a Worker that has the binding, and is trusted. */
  async call(frame: Bytes, grant: Grant | undefined): Promise<Bytes> {
    this.#waitingBytes += frame.length
    try {
      if (this.#waitingBytes > MAX_WAITING_BYTES) {
        throw new QueueError('UNAVAILABLE', 'The queue is busy with other large calls. Try again.')
      }
      const batch = decodeFrame(frame)
      checkBatch(batch)
      if (this.#fault && !onlyReads(batch)) throw this.#fault
      const execute = (allowed: Batch): Promise<Reply> => this.#execute(allowed)
      return encodeReply(await (grant ? executeGranted(batch, grant, execute) : execute(batch)))
    } catch (error) {
      return encodeFrame({ error: toWireError(error) })
    } finally {
      this.#waitingBytes -= frame.length
    }
  }

  /** A `Queue` on the engine in this object, made anew if it has been closed or destroyed. */
  queue(session?: string): Queue<T> {
    const open = this.#queues.get(session)
    if (open && !linkOf(open).connection.closed.aborted) return open
    const queue = createQueue<T>(this.#listing.name, this.#owner.queueOptions, () => ({
      ...directTransport(this.#engine, { lossless: true }),
      // The object outlives a `destroy`, so its calls go to whichever queue is there.
      send: async (batch) => {
        if (session === HANDLER_SESSION) await this.#lingering.before(batch)
        return this.#execute({ ...batch, instance: undefined, session: session ?? batch.session })
      },
    }))
    this.#queues.set(session, queue)
    return queue
  }

  ring(): Promise<void> {
    return this.#alarm.ring(async () => {
      try {
        await this.#wakeUp()
      } catch (error) {
        // Thrown, it would be retried six times, and then the alarm would be gone for good.
        this.#report(error)
        const retryMs = hasCode(error, 'NEWER_FORMAT') ? RETRY_NEWER_FORMAT_MS : RETRY_ALARM_MS
        this.#alarm.wakeBy(Date.now() + retryMs)
        this.#listingChore.check()
      }
      await allDone(this.#chores)
    })
  }

  async #execute(batch: Batch): Promise<Reply> {
    this.#recover()
    // A session would make the queue, and a look at one that is not there must leave no storage.
    const wasEmpty = this.#store.isEmpty
    const isIdleLook = wasEmpty && onlyReads(batch)
    const replying = this.#engine.execute(isIdleLook ? { ...batch, session: undefined } : batch)
    this.#lingering.release()
    const reply = await replying
    if (this.#store.isEmpty !== wasEmpty) {
      const done = new AbortController()
      await Promise.race([
        allDone([this.#listingChore]),
        sleep(systemClock, LISTING_WAIT_MS, done.signal),
      ])
      done.abort()
    }
    return reply
  }

  #wakeUp(): Promise<void> {
    this.#recover()
    return this.#engine.wakeUp()
  }

  /** Jobs that the handler still holds were running when the object was reset. */
  #recover(): void {
    if (this.#hasRecovered) return
    this.#hasRecovered = true
    if (!this.#owner.handle && !this.#owner.handleMany) return
    const abandon = { op: 'abandon', holder: HANDLER_SESSION, crashed: true } as const
    // If this fails, the leases expire instead.
    void this.#engine.execute({ protocol: PROTOCOL_VERSION, operations: [abandon] })
  }

  #follow(outlook: Outlook): void {
    this.#outlook = outlook
    this.#alarm.wakeBy(outlook.wakeAt)
    for (const chore of this.#chores) chore.check()
  }

  readonly #report = (error: unknown): void => {
    reportTo(this.#owner.queueOptions.onError ?? ((each) => console.error(each)), error)
  }
}

/** The engine keeps a reply within the limit. If it ever did not, the call has still happened. */
function encodeReply(reply: Reply): Bytes {
  try {
    return encodeFrame(reply)
  } catch (cause) {
    throw new QueueError('OUTCOME_UNKNOWN', 'The reply is too large to send.', { cause })
  }
}
