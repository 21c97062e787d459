import { intercept } from './intercept.ts'
import type { Transactions } from './transactions.ts'

/** The engine's waits for storage. They are the only points at which other code runs between its steps. */
export class Flushes {
  readonly #storage: DurableObjectStorage
  readonly #transactions: Transactions
  readonly #waiting = new Set<() => void>()

  constructor(ctx: DurableObjectState, transactions: Transactions) {
    this.#storage = ctx.storage
    this.#transactions = transactions
    // No wait that began outside this call ends inside it. If the callback used the queue while the
    // engine was waiting, each would wait for the other. So the engine's wait begins again inside.
    intercept(ctx, 'blockConcurrencyWhile', (block) => (callback) => {
      return block(() => {
        for (const done of this.#waiting) void this.#storage.sync().then(done)
        return callback()
      })
    })
  }

  /** Resolves once all writes so far are on disk, and never inside a transaction. */
  wait(): Promise<void> {
    return new Promise((resolve, reject) => {
      const done = (): void => {
        this.#waiting.delete(done)
        void this.#transactions.outside(resolve)
      }
      this.#waiting.add(done)
      this.#storage.sync().then(done, reject)
    })
  }
}
