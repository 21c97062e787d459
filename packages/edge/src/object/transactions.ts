import { intercept } from './intercept.ts'

interface Open {
  isAsync: boolean
  listeners: ((isCommitted: boolean) => void)[]
}

/**
 * Follows the transactions on an object's storage. Whatever is written while one is open becomes
 * part of it, so the queue must not write then, or must know how the transaction ends.
 */
export class Transactions {
  /** The outermost comes first. */
  readonly #open: Open[] = []

  constructor(storage: DurableObjectStorage) {
    intercept(storage, 'transactionSync', (transact) => (callback) => {
      const open = this.#begin(false)
      try {
        const result = transact(callback)
        this.#end(open, true)
        return result
      } finally {
        this.#end(open, false)
      }
    })
    intercept(storage, 'transaction', (transact) => async (callback) => {
      let open: Open | undefined
      try {
        const result = await transact((txn) => {
          open = this.#begin(true)
          intercept(txn, 'rollback', (rollback) => () => {
            rollback()
            this.#end(open, false)
          })
          return callback(txn)
        })
        this.#end(open, true)
        return result
      } finally {
        this.#end(open, false)
      }
    })
  }

  get isOpen(): boolean {
    return this.#open.length > 0
  }

  /** Whether a `storage.transaction` is open. No code but its own runs until it ends. */
  get isAsyncOpen(): boolean {
    return this.#open.some(({ isAsync }) => isAsync)
  }

  /** Calls back when what is written now has been kept or rolled back, if that is still in doubt. */
  onEnd(listener: (isCommitted: boolean) => void): void {
    this.#open.at(-1)?.listeners.push(listener)
  }

  /** Runs `work` at the first moment when no transaction is open. */
  async outside<T>(work: () => T): Promise<T> {
    while (this.isOpen) await new Promise((resolve) => this.onEnd(resolve))
    return work()
  }

  #begin(isAsync: boolean): Open {
    const open = { isAsync, listeners: [] }
    this.#open.push(open)
    return open
  }

  /** Does nothing for one that has ended already. */
  #end(open: Open | undefined, isCommitted: boolean): void {
    const at = this.#open.indexOf(open as Open)
    if (!open || at < 0) return
    this.#open.splice(at, 1)
    const outer = this.#open[at - 1]
    for (const listener of isCommitted ? open.listeners : open.listeners.reverse()) {
      if (isCommitted && outer) outer.listeners.push(listener)
      else listener(isCommitted)
    }
  }
}
