import { hasLocks, whenFree } from './locks.ts'

/** An engine has stopped announcing its writes; one is listening for them. */
export type SilenceWord = 'silent' | 'listening'

/**
 * A SharedWorker is mostly alone, and announcing a write adds a twentieth to a commit. So it keeps
 * silent until it hears of another engine, and holds a lock for as long. The others look again
 * when that lock comes free, which it does even if the worker dies with a write unsaid.
 */
export class Silence {
  isKept = false
  readonly #lock: string
  readonly #say: (word: SilenceWord) => void
  readonly #wake: () => void
  readonly #closing = new AbortController()
  #release: (() => void) | undefined
  #writing: Promise<unknown> | undefined

  constructor(name: string, say: (word: SilenceWord) => void, wake: () => void) {
    this.#lock = `dueq-silence:${name}`
    this.#say = say
    this.#wake = wake
    if (!hasLocks()) return
    this.askToHear()
    // A page may freeze, and would then hear nobody.
    if (!('onconnect' in globalThis)) return
    const keep = (): Promise<void> =>
      new Promise((release) => {
        say('silent')
        this.#release = release
        this.isKept = true
      })
    // Without the lock, it goes on announcing.
    navigator.locks.request(this.#lock, { signal: this.#closing.signal }, keep).catch(() => {})
  }

  /** Ends another engine's silence. */
  askToHear(): void {
    this.#say('listening')
    whenFree(this.#lock, this.#wake, this.#closing.signal)
  }

  /** Whether another engine is still silent after `patienceMs`, and so is stuck or very busy. */
  async isKeptByAnother(patienceMs: number): Promise<boolean> {
    if (this.isKept || !hasLocks()) return false
    const signal = AbortSignal.timeout(patienceMs)
    return navigator.locks
      .request(this.#lock, { mode: 'shared', signal }, () => false)
      .catch(() => signal.aborted)
  }

  /** If the silence ends during this write, the others do not learn so until the write has too. */
  keepLockFor(writing: Promise<unknown>): void {
    this.#writing = writing
  }

  end(): void {
    if (this.isKept) void Promise.resolve(this.#writing).then(this.#release, this.#release)
    this.isKept = false
  }

  close(): void {
    this.#closing.abort()
    this.end()
  }
}
