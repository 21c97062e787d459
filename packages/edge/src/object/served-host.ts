import type { Outlook } from '@dueq/core/engine/engine.ts'
import { QueueError, toWireError } from '@dueq/core/errors.ts'
import type { Batch, Notice, Reply } from '@dueq/core/protocol/messages.ts'
import { checkBatch } from '@dueq/core/protocol/validate.ts'
import { linkOf } from '@dueq/core/queue/create.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { sleep, systemClock } from '@dueq/core/time/clock.ts'
import { executeGranted, type Grant } from '../access/grant.ts'
import { decodeFrame, encodeFrame } from '../wire/frame.ts'
import { allDone, type Chore } from './chore.ts'
import { Host, type Owner, onlyReads, type SharedObject } from './host.ts'
import { Listing } from './listing.ts'
import { withPushDefaults } from './push-defaults.ts'
import { Sockets } from './sockets.ts'
import { Watchdog } from './watchdog.ts'

/** How long a call that makes or destroys a queue waits for `listQueues` to show it. */
const LISTING_WAIT_MS = 5000

/** A host whose queue is listed, and is called from outside its object by frames and sockets. */
export class ServedHost<T> extends Host<T> {
  readonly sockets: Sockets
  readonly watchdog: Watchdog
  readonly #listing: Listing
  readonly #listingChore: Chore
  #isWaiting = false

  constructor(shared: SharedObject, owner: Owner<T> & { maxSockets: number }, env: object) {
    super(shared, owner)
    this.watchdog = new Watchdog(shared, env)
    this.#listing = new Listing(shared, env)
    this.#listingChore = this.addChore(this.#listing)
    this.sockets = new Sockets(shared.ctx, {
      maxSockets: () => owner.maxSockets,
      call: (frame, grant) => this.call(frame, grant),
      refresh: () => this.refresh(),
    })
  }

  override get name(): string {
    return this.#listing.name
  }

  /** Answers a frame. One with no grant comes from a Worker that has the binding, and is trusted. */
  async call(frame: Bytes, grant: Grant | undefined): Promise<Bytes> {
    this.memory.take('frames', frame.length)
    try {
      if (this.memory.freeFor('frames') < 0) {
        throw new QueueError('UNAVAILABLE', 'The queue is busy with other large calls. Try again.')
      }
      const batch = decodeFrame(frame)
      checkBatch(batch)
      if (this.fault && !onlyReads(batch)) throw this.fault
      const execute = (allowed: Batch): Promise<Reply> =>
        this.execute(withPushDefaults(allowed, linkOf(this.queue()).pushDefaults))
      return encodeReply(await (grant ? executeGranted(batch, grant, execute) : execute(batch)))
    } catch (error) {
      return encodeFrame({ error: toWireError(error) })
    } finally {
      this.memory.take('frames', -frame.length)
    }
  }

  /** For the registry's watchdog. A round sets the alarm again, if it was lost. */
  async check(): Promise<void> {
    await super.refresh()
    this.#listing.setWatched(this.#isWaiting)
    this.#listingChore.check()
  }

  override around<Result>(deleteAll: () => Result): Result {
    const result = this.#listing.around(() => super.around(deleteAll))
    if (this.#listing.isNeeded()) this.#listingChore.check()
    return result
  }

  protected override async refresh(): Promise<void> {
    await super.refresh()
    // Only the registry has work for it, and the registry has no queue.
    if (this.store.isEmpty) await this.watchdog.wakeUp()
  }

  protected override onOutlook(outlook: Outlook): void {
    this.#isWaiting = outlook.wakeAt !== Infinity
    if (this.#isWaiting) this.#listing.setWatched(true)
    super.onOutlook(outlook)
  }

  protected override async execute(batch: Batch): Promise<Reply> {
    const wasEmpty = this.store.isEmpty
    const reply = await super.execute(batch)
    if (this.store.isEmpty !== wasEmpty) {
      const done = new AbortController()
      await Promise.race([
        allDone([this.#listingChore]),
        sleep(systemClock, LISTING_WAIT_MS, done.signal),
      ])
      done.abort()
    }
    return reply
  }

  protected override onExistence(exists: boolean): void {
    super.onExistence(exists)
    this.#listing.record(exists)
  }

  protected override onCommit(): void {
    this.#listingChore.check()
  }

  protected override onNotice(notice: Notice): void {
    super.onNotice(notice)
    this.sockets.announce(notice)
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
