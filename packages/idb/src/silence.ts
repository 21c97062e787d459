import { hasLocks, whenFree } from './locks.ts'

/** An engine has stopped announcing its writes; one is listening for them. */
export type SilenceWord = 'silent' | 'listening'

/**
 * A SharedWorker is mostly alone, and announcing a write adds a twentieth to a commit. So it keeps
 * silent until it hears of another engine, and holds a lock for as long. The others look again
 * when that lock comes free, which it does even if the worker dies with a write unsaid.
 */
export class Silence {
  readonly #lock: string
  readonly #say: (word: SilenceWord) => void
  readonly #wake: () => void
  readonly #closing = new AbortController()
  #end: (() => void) | undefined

  constructor(name: string, say: (word: SilenceWord) => void, wake: () => void) {
    this.#lock = `dueq-silence:${name}`
    this.#say = say
    this.#wake = wake
    if (!hasLocks()) return
    this.askToHear()
    // A page may freeze, and would then hear nobody.
    if (!('onconnect' in globalThis)) return
    const keep = (): Promise<void> =>
      new Promise((end) => {
        say('silent')
        this.#end = end
      })
    // Without the lock, it goes on announcing.
    navigator.locks.request(this.#lock, { signal: this.#closing.signal }, keep).catch(() => {})
  }

  get isKept(): boolean {
    return this.#end !== undefined
  }

  /** Ends another engine's silence. */
  askToHear(): void {
    this.#say('listening')
    whenFree(this.#lock, this.#wake, this.#closing.signal)
  }

  end(): void {
    this.#end?.()
    this.#end = undefined
  }

  close(): void {
    this.#closing.abort()
    this.end()
  }
}
