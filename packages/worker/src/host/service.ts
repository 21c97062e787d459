import type { Batch, Reply, WatchLevel } from '@dueq/core/protocol/messages.ts'
import type { Caller, Service, WatchStep } from '../protocol.ts'
import { HostedQueue } from './hosted-queue.ts'
import { PulledWatch } from './watch.ts'

interface OpenQueue {
  queue: HostedQueue
  /** Until it settles, batches wait, so that the first take finds the jobs of dead sessions. */
  review: Promise<string[]> | undefined
}

/** Keeps track of what one tab or worker has open, so that all of it ends when that does. */
export class HostService implements Service {
  readonly #sessions = new Map<string, OpenQueue>()
  readonly #watches = new Map<number, PulledWatch>()
  #hasEnded = false

  async open({ queue: name, session }: Caller, departed: string[]): Promise<string[]> {
    if (this.#hasEnded) return []
    const queue = HostedQueue.use(name)
    const review = queue.review(departed)
    const opened: OpenQueue = { queue, review }
    this.#sessions.set(session, opened)
    const ended = await review
    opened.review = undefined
    return ended
  }

  async execute(caller: Caller, batch: Batch): Promise<Reply> {
    const queue = HostedQueue.use(caller.queue)
    const review = this.#sessions.get(caller.session)?.review
    if (review && batch.operations.some(({ op }) => op !== 'push')) await review
    const reply = await queue.execute(batch, caller.durability)
    void queue.release()
    return reply
  }

  watch(id: number, queue: string, level: WatchLevel): Promise<WatchStep> {
    if (!this.#hasEnded) this.#watches.set(id, new PulledWatch(queue, level))
    return this.nextStep(id)
  }

  async nextStep(id: number): Promise<WatchStep> {
    return this.#watches.get(id)?.next() ?? {}
  }

  async unwatch(id: number): Promise<void> {
    this.#watches.get(id)?.stop()
    this.#watches.delete(id)
  }

  async wakeUp(): Promise<void> {
    // A fault reaches those who watch, and the next call.
    await Promise.allSettled([...this.#sessions.values()].map(({ queue }) => queue.engine.wakeUp()))
  }

  async close({ session }: Pick<Caller, 'session'>): Promise<void> {
    const opened = this.#sessions.get(session)
    this.#sessions.delete(session)
    await opened?.queue.release()
  }

  async end(): Promise<void> {
    this.#hasEnded = true
    await Promise.all([
      ...[...this.#watches.keys()].map((id) => this.unwatch(id)),
      ...[...this.#sessions.keys()].map((session) => this.close({ session })),
    ])
  }
}
