/** Thrown by an operation that cannot be answered in this commit. It runs again in the next. */
export class Deferred extends Error {}

/** What the operations of one batch know of their caller and their reply. */
export class Call {
  readonly session: string
  readonly timeZone: string
  readonly keepsReceipt: boolean
  /** Set by an operation to be kept in the receipt in place of its whole answer. */
  stub: unknown
  /** Keys in the `held` table, of blobs that the receipt needs. */
  readonly held: string[] = []
  readonly #budgetBytes: number
  #spentBytes = 0

  constructor(
    batch: { session?: string; number?: number; timeZone?: string },
    budgetBytes: number,
  ) {
    this.session = batch.session ?? ''
    this.timeZone = batch.timeZone ?? 'UTC'
    this.keepsReceipt = batch.session !== undefined && batch.number !== undefined
    this.#budgetBytes = budgetBytes
  }

  get spentBytes(): number {
    return this.#spentBytes
  }

  get isSpent(): boolean {
    return this.#spentBytes >= this.#budgetBytes
  }

  /**
   * Claims room in the reply for one more job, if there is any. The first of an operation must
   * fit, since an answer with none would read as "empty".
   */
  claim(bytes: number, isFirst: boolean): boolean {
    if (this.#spentBytes > 0 && this.#spentBytes + bytes > this.#budgetBytes) {
      if (isFirst) throw new Deferred()
      return false
    }
    this.spend(bytes)
    return true
  }

  spend(bytes: number): void {
    this.#spentBytes += bytes
  }
}
