import type { Socket } from 'node:net'
import { setImmediate } from 'node:timers/promises'
import { sleep, systemClock } from '@dueq/core/time/clock.ts'
import type { Descriptor } from './descriptor.ts'
import { unlessAborted } from './signals.ts'

/** How long to wait for the end of a pipe, which something the program left running may hold open. */
const DRAIN_MS = 1000
/** More than a pipe holds. */
const DRAIN_BYTES = 2 * 2 ** 20

/** Copies what a program writes to one of this process's streams, no faster than that is read. */
export class Relay {
  /** Why something could not be copied. */
  error: NodeJS.ErrnoException | undefined
  readonly #source: Socket
  readonly #closed = new AbortController()
  #lastWrite: Promise<void> = Promise.resolve()
  #pendingBytes = 0
  #maxPendingBytes = 0

  constructor(source: Socket, target: Descriptor, onError?: () => void) {
    this.#source = source
    const fail = (error: Error): void => {
      this.error ??= error
      onError?.()
    }
    source.on('error', fail).on('close', () => this.#closed.abort())
    source.on('data', (chunk: Buffer) => {
      this.#addPending(chunk.length)
      this.#lastWrite = target
        .write(chunk)
        .catch(fail)
        .then(() => this.#addPending(-chunk.length))
    })
  }

  /** Reads what the program, which has ended, left in the pipe. */
  async drain(): Promise<void> {
    this.#maxPendingBytes = DRAIN_BYTES
    this.#addPending(0)
    await sleep(systemClock, DRAIN_MS, this.#closed.signal)
    // Timers run before reads, so after a stall the pipe may not have had its turn yet.
    await setImmediate()
    if (!this.#source.destroyed) this.#source.unref()
  }

  /** Waits for the writes of all that has been read. False if `signal` aborts with some to do. */
  flush(signal: AbortSignal): Promise<boolean> {
    return unlessAborted(this.#lastWrite, signal).then(
      () => true,
      () => this.#pendingBytes === 0,
    )
  }

  #addPending(bytes: number): void {
    this.#pendingBytes += bytes
    if (this.#pendingBytes > this.#maxPendingBytes) this.#source.pause()
    else this.#source.resume()
  }
}
