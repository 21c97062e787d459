import type { Consumer, Queue } from '../api/queue.ts'
import { linkOf } from '../queue/create.ts'
import { onReconnect } from '../sync/reconnect.ts'
import { sleep } from '../time/clock.ts'
import type { StoredRequest } from './api.ts'
import type { ExchangeContext } from './exchange.ts'
import { wakeHeld } from './holds.ts'
import { jobNameFor, jobNamesFor, whoIsSignedIn } from './owners.ts'
import { Sender } from './sender.ts'
import { unstall, watchForStalls } from './stalls.ts'

const DEFAULT_CONCURRENCY = 4
const RESTART_PAUSE_MS = 5000

/** Keeps a consumer running for whoever is signed in, and wakes what is held when it may go. */
export class Dispatcher {
  readonly done: Promise<void>
  /** Called when someone else turns out to be signed in. */
  onOwnerChange: (() => void) | undefined
  readonly #queue: Queue<StoredRequest>
  readonly #context: ExchangeContext
  readonly #sender: Sender
  readonly #stopping = new AbortController()
  /** The last person's may still be finishing a request. */
  readonly #consumers = new Set<Consumer>()
  #current: { owner: string | undefined; consumer: Consumer } | undefined
  #failure: { error: unknown } | undefined
  /** Wake-ups take turns, so that an old answer about the owner cannot follow a newer one. */
  #lastWake: Promise<unknown> = Promise.resolve()
  #isWakeWaiting = false

  constructor(queue: Queue<StoredRequest>, context: ExchangeContext) {
    this.#queue = queue
    this.#context = context
    this.#sender = new Sender(context, {
      onOwnerGone: (name) => {
        if (this.#current && jobNameFor(this.#current.owner) === name) this.#retire()
        this.wakeSoon()
      },
      onRecovery: () => this.wakeSoon(),
      isStopping: () => this.#stopping.signal.aborted,
    })
    this.done = this.#run()
    // The consumer has reported it.
    this.done.catch(() => {})
  }

  async stop(): Promise<void> {
    this.#stopping.abort()
    await this.done.catch(() => {})
  }

  /** Wakes what is held, unless the consumer is already `owner`'s. */
  noticeOwner(owner: string | undefined): void {
    if (!this.#current || this.#current.owner !== owner) this.wakeSoon()
  }

  /** Looks at who is signed in, and makes their held requests due. */
  wake(evenIfAskedToWait: boolean): Promise<void> {
    const woken = this.#lastWake.then(async () => {
      this.#isWakeWaiting = false
      const owner = await whoIsSignedIn(this.#context.options)
      this.#sender.wake(evenIfAskedToWait)
      await wakeHeld(this.#queue, owner, (note) => evenIfAskedToWait || !note.isAskedFor)
      // It would stop before the watch for stalls has had its look.
      if (this.#context.options.untilEmpty) await unstall(this.#queue)
      this.#serve(owner)
    })
    this.#lastWake = woken.catch(() => {})
    return woken
  }

  /** For signs that come in bursts, and have no caller to throw to. */
  wakeSoon = (): void => {
    const { signal } = this.#stopping
    if (this.#isWakeWaiting || signal.aborted) return
    this.#isWakeWaiting = true
    this.wake(false).catch(async (error) => {
      if (signal.aborted) return
      this.#context.report(error)
      if (this.#context.options.untilEmpty) return this.#fail(error)
      await sleep(this.#context.clock, RESTART_PAUSE_MS, signal)
      this.wakeSoon()
    })
  }

  async #run(): Promise<void> {
    const { connection } = linkOf(this.#queue)
    const { signal } = this.#stopping
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve))
    connection.closed.addEventListener('abort', () => this.#stopping.abort(), { signal })
    const stopListening = onReconnect(this.wakeSoon)
    const stopWatching = watchForStalls(this.#queue, this.#context.report)
    this.wakeSoon()
    await stopped
    stopListening()
    stopWatching()
    await Promise.all([...this.#consumers].map((consumer) => consumer.stop()))
    if (connection.wasDestroyed) throw connection.closed.reason
    if (this.#failure) throw this.#failure.error
  }

  #serve(owner: string | undefined): void {
    if (this.#stopping.signal.aborted || (this.#current && this.#current.owner === owner)) return
    this.#retire()
    const { concurrency = DEFAULT_CONCURRENCY, untilEmpty } = this.#context.options
    const consumer = this.#queue.work((_, job) => this.#sender.handle(job), {
      names: jobNamesFor(owner),
      concurrency,
      untilEmpty,
      signal: this.#stopping.signal,
      onError: this.#context.report,
    })
    this.#current = { owner, consumer }
    this.#consumers.add(consumer)
    const ended = (): void => {
      this.#consumers.delete(consumer)
      if (this.#current?.consumer === consumer) this.#stopping.abort()
    }
    consumer.done.then(ended, (error) => this.#fail(error))
    this.onOwnerChange?.()
  }

  #retire(): void {
    void this.#current?.consumer.stop()
    this.#current = undefined
  }

  #fail(error: unknown): void {
    this.#failure = { error }
    this.#stopping.abort()
  }
}
