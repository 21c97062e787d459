import type { Clock } from '../time/clock.ts'

const LARGE_BYTES = 256 * 1024
/** An upload slower than 16 KiB a second may be dead, so the next one starts beside it. */
const SLOW_BYTES_PER_MS = 16.384

/**
 * Has large uploads go one at a time. Side by side they end no sooner, and if the link then drops,
 * none has arrived.
 */
export class UploadTurns {
  readonly #clock: Clock
  #last: Promise<unknown> = Promise.resolve()

  constructor(clock: Clock) {
    this.#clock = clock
  }

  /** Runs `upload` in its turn, or at once if it is small. */
  run<T>(bytes: number, upload: () => Promise<T>): Promise<T> {
    if (bytes < LARGE_BYTES) return upload()
    const turn = this.#last
    const running = turn.then(upload)
    this.#last = turn.then(
      () =>
        new Promise<void>((resolve) => {
          const cancel = this.#clock.setTimer(resolve, Math.ceil(bytes / SLOW_BYTES_PER_MS))
          const end = (): void => {
            cancel()
            resolve()
          }
          running.then(end, end)
        }),
    )
    return running
  }
}
