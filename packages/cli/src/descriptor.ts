import { write } from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import { isatty } from 'node:tty'
import { promisify } from 'node:util'

const writeSome = promisify(write)
const LONGEST_PAUSE_MS = 50

/**
 * Writes to standard output or standard error, whole and in order, on a thread of Node's pool.
 * Node's own streams will not do: they ignore a short write to a file, as on a full disk, and a
 * paused terminal or pipe can block them, and with them the timers that renew leases.
 */
export class Descriptor {
  readonly fd: 1 | 2
  readonly isTerminal: boolean
  /** How many bytes the system has taken so far. */
  bytesWritten = 0
  #last: Promise<unknown> = Promise.resolve()

  constructor(fd: 1 | 2) {
    this.fd = fd
    this.isTerminal = isatty(fd)
  }

  /** Resolves once the system has taken all of the data. */
  write(data: string | Uint8Array): Promise<void> {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data
    const written = this.#last.then(() => this.#writeAll(bytes))
    this.#last = written.catch(() => {})
    return written
  }

  async #writeAll(bytes: Uint8Array): Promise<void> {
    if (this.isTerminal && process.platform === 'win32') {
      // A Windows console reads bytes in its own code page. Node's streams convert them.
      process[this.fd === 1 ? 'stdout' : 'stderr'].write(bytes)
      return
    }
    let pauseMs = 1
    for (let at = 0; at < bytes.length; ) {
      try {
        const { bytesWritten } = await writeSome(this.fd, bytes.subarray(at))
        at += bytesWritten
        this.bytesWritten += bytesWritten
        pauseMs = 1
      } catch (error) {
        // The pipe is full, and one of the processes that share it has made it non-blocking.
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
        await delay(pauseMs)
        pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)
      }
    }
  }
}

export const stdout: Descriptor = new Descriptor(1)
export const stderr: Descriptor = new Descriptor(2)
