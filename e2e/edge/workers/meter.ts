/** Counts what an object asks of its storage, as the bill does. Make it before the queue is made. */
export class Meter {
  /** Each statement that holds this text throws. */
  fault = ''
  readonly #usage = { rows: 0, alarms: 0, commits: 0 }
  #cursor

  constructor(storage) {
    this.#spy(storage.sql, 'exec', (cursor) => this.#countRows(cursor))
    this.#spy(storage, 'setAlarm', () => this.#usage.alarms++)
    this.#spy(storage, 'deleteAlarm', () => this.#usage.alarms++)
    this.#spy(storage, 'transactionSync', () => this.#usage.commits++)
  }

  read() {
    this.#countRows()
    return { ...this.#usage }
  }

  #spy(target, method: string, count: (result) => void) {
    const original = target[method].bind(target)
    target[method] = (...args) => {
      if (this.fault && String(args[0]).includes(this.fault)) throw new Error('injected fault')
      const result = original(...args)
      count(result)
      return result
    }
  }

  /** A cursor knows its rows once it has been read, which it has by the time of the next. */
  #countRows(next?) {
    this.#usage.rows += this.#cursor?.rowsWritten ?? 0
    this.#cursor = next
  }
}
