import { randomId, systemRandom } from '@dueq/core/random.ts'
import type { Peers } from '@dueq/core/storage/store.ts'
import { setDeadline } from './deadline.ts'
import { hasLocks, holdLock } from './locks.ts'
import { Silence, type SilenceWord } from './silence.ts'

/** For how long another engine counts as busy after its last word. */
const BUSY_MS = 500
/** An engine that keeps the others waiting this long is taken to be frozen or dead. */
const TURN_DEADLINE_MS = 1000

/** A write has begun; an engine's turn was spoiled by another's write; that turn is over. */
type Word = 'writing' | ['overtaken' | 'done', engine: string] | SilenceWord

/**
 * The other engines on one database. An engine that is alone takes no lock. Once one is overtaken
 * it says so, and all take turns until things are quiet again.
 */
export class ChannelPeers implements Peers {
  readonly #name: string
  readonly #id = randomId(systemRandom)
  readonly #listeners = new Set<() => void>()
  readonly #channel: BroadcastChannel
  readonly #silence: Silence
  /** The engines that are trying again after being overtaken, with who waits for each. */
  readonly #overtaken = new Map<string, (() => void) | undefined>()
  #isOvertaken = false
  #isClosed = false
  #heardAt = -Infinity
  #heardWriteAt = -Infinity

  constructor(name: string) {
    this.#name = name
    this.#channel = new BroadcastChannel(name)
    this.#channel.onmessage = ({ data }) => this.#hear(data)
    this.#silence = new Silence(name, this.#say.bind(this), this.wake.bind(this))
  }

  listen(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async takeTurn<T>(commit: (contended: boolean) => Promise<T>): Promise<T> {
    let release: (() => void) | undefined
    if (performance.now() - this.#heardAt < BUSY_MS) {
      if (hasLocks()) release = await this.#lock()
      else await this.#giveWay()
    }
    try {
      return await commit(performance.now() - this.#heardWriteAt < BUSY_MS)
    } finally {
      release?.()
      if (this.#isOvertaken) this.#say(['done', this.#id])
      this.#isOvertaken = false
    }
  }

  /** Call from inside a transaction that has begun, and will write. */
  announceWrite(): void {
    if (!this.#silence.isKept) this.#say('writing')
  }

  /** Call when another engine's commit got in before this one's. */
  announceOvertaken(): void {
    this.#isOvertaken = true
    this.#heardAt = performance.now()
    this.#say(['overtaken', this.#id])
  }

  /** Has this store's own engine look again. */
  wake(): void {
    for (const listener of this.#listeners) listener()
  }

  /** Stops hearing the others. A write that is still under way is announced all the same. */
  close(): void {
    this.#isClosed = true
    this.#silence.close()
    this.#channel.close()
  }

  #say(word: Word): void {
    const channel = this.#isClosed ? new BroadcastChannel(this.#name) : this.#channel
    channel.postMessage(word)
    if (this.#isClosed) channel.close()
  }

  #hear(word: Word): void {
    this.#silence.end()
    if (word === 'silent') this.#silence.askToHear()
    if (word === 'silent' || word === 'listening') return
    this.#heardAt = performance.now()
    if (word === 'writing') {
      this.#heardWriteAt = this.#heardAt
      this.wake()
    } else if (word[0] === 'done') {
      this.#stopWaitingFor(word[1])
    } else if (!this.#overtaken.has(word[1])) {
      this.#overtaken.set(word[1], undefined)
    }
  }

  /** `undefined` if the lock is refused: the commit is safe without it. */
  async #lock(): Promise<(() => void) | undefined> {
    const name = `dueq-turn:${this.#name}`
    const patience = new AbortController()
    const cancel = setDeadline(() => patience.abort(), TURN_DEADLINE_MS)
    return holdLock(name, { signal: patience.signal })
      .catch(() => holdLock(name, { steal: true }))
      .catch(() => undefined)
      .finally(cancel)
  }

  /** With no locks, turns are fair because nobody starts one before the overtaken have finished. */
  async #giveWay(): Promise<void> {
    const engines = [...this.#overtaken.keys()]
    if (engines.length === 0) return
    const cancel = setDeadline(() => {
      for (const engine of engines) this.#stopWaitingFor(engine)
    }, TURN_DEADLINE_MS)
    await Promise.all(
      engines.map((engine) => new Promise<void>((done) => this.#overtaken.set(engine, done))),
    )
    cancel()
  }

  #stopWaitingFor(engine: string): void {
    this.#overtaken.get(engine)?.()
    this.#overtaken.delete(engine)
  }
}
