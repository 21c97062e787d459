import type { Service } from '../protocol.ts'

/** A way to reach a host. Queues that have the same one share a line. */
export interface Dialer {
  /** The kind of line that it tries first. */
  kind: Line['kind']
  dial(): Promise<Line>
}

/** One connection to a host, in a SharedWorker or in this thread. */
export class Line {
  readonly kind: 'shared-worker' | 'direct'
  readonly service: Service
  isBroken = false
  readonly #letGo: () => void
  readonly #unanswered = new Set<(error: Error) => void>()

  /** `letGo` must do no harm when called twice. */
  constructor(kind: Line['kind'], service: Service, letGo: () => void) {
    this.kind = kind
    this.service = service
    this.#letGo = letGo
  }

  /** Settles as `answer` does, or when a line to a worker breaks: comlink would wait for ever. */
  await<T>(answer: Promise<T>): Promise<T> {
    if (this.kind === 'direct') return answer
    return new Promise((resolve, reject) => {
      this.#unanswered.add(reject)
      answer.then(resolve, reject).then(() => this.#unanswered.delete(reject))
      if (this.isBroken) this.break()
    })
  }

  /** Has the host close this side's queues. Batches can still be sent, as a page is being left. */
  retire(): void {
    this.#letGo()
  }

  break(): void {
    this.isBroken = true
    this.#letGo()
    for (const reject of this.#unanswered) reject(new Error('the connection to the engine ended'))
    this.#unanswered.clear()
  }
}
