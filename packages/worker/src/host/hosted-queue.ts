import { Engine } from '@dueq/core/engine/engine.ts'
import type { Batch, Reply } from '@dueq/core/protocol/messages.ts'
import type { Durability } from '@dueq/idb/schema.ts'
import { IdbStore } from '@dueq/idb/store.ts'
import { Holders } from './holders.ts'

const running = new Map<string, HostedQueue>()

/** The one engine that this thread runs for a queue, for as long as anyone uses it. */
export class HostedQueue {
  readonly engine: Engine
  readonly #name: string
  readonly #store: IdbStore
  readonly #holders: Holders
  /** The batches that the engine has yet to answer. */
  readonly #unanswered = { strict: 0, relaxed: 0 }
  #users = 0

  /** Call `release` when done with it. */
  static use(name: string): HostedQueue {
    const queue = running.get(name) ?? new HostedQueue(name)
    running.set(name, queue)
    queue.#users++
    return queue
  }

  private constructor(name: string) {
    this.#name = name
    this.#holders = new Holders(name, (batch) => this.execute(batch, 'strict'))
    const durability = (): Durability =>
      this.#unanswered.strict === 0 && this.#unanswered.relaxed > 0 ? 'relaxed' : 'strict'
    this.#store = new IdbStore(name, durability)
    this.engine = new Engine({
      store: this.#store,
      holders: this.#holders,
      // Or the first round would let the lease of a tab that is only busy expire.
      gather: () => this.#holders.known,
    })
  }

  /** Returns the leases of sessions that have ended. Gives those of `departed` that are done with. */
  review(departed: string[]): Promise<string[]> {
    return this.#holders.review(departed).catch(() => [])
  }

  async execute(batch: Batch, durability: Durability): Promise<Reply> {
    this.#unanswered[durability]++
    const reply = await this.engine.execute(batch)
    this.#unanswered[durability]--
    return reply
  }

  async release(): Promise<void> {
    if (--this.#users > 0) return
    running.delete(this.#name)
    this.#holders.close()
    // A page may enter the back/forward cache before the engine closes. A message would evict it.
    this.#store.peers.close()
    await this.engine.close()
  }
}
