import { QueueError } from '../errors.ts'
import type { EventRun, Notice, WatchLevel } from '../protocol/messages.ts'
import { isLasting, type Watcher } from './watcher.ts'

/** How many takers a hint wakes. Each that then leaves wakes more, as there may be more jobs. */
const FIRST_WOKEN = 16
const NEXT_WOKEN = 4

const ENDINGS: EventRun[0][] = ['done', 'failed', 'cancelled', 'superseded']

/** What a call waits for: jobs to take, or without `isOffered` the end of the job named. */
export interface Topic {
  name: string
  isOffered?(notice: Notice): boolean
}

/** The calls that wait for the same thing. */
export class WaitingLine {
  readonly topic: Topic
  size = 0
  /** An error that ends every wait. */
  failure: unknown
  readonly #asleep = new Set<() => void>()
  /** Wake-ups that came while the calls were asking. */
  #missed = 0

  constructor(topic: Topic) {
    this.topic = topic
  }

  wake(count: number): void {
    const asking = this.size - this.#asleep.size
    let left = count
    for (const wake of this.#asleep) {
      if (left === 0) break
      left--
      this.#asleep.delete(wake)
      wake()
    }
    this.#missed = Math.min(this.#missed + left, asking)
  }

  /** Calls `wake` when it is worth asking again. Returns a function that cancels. */
  sleep(wake: () => void): () => void {
    if (this.#missed > 0) {
      this.#missed--
      wake()
    } else this.#asleep.add(wake)
    return () => this.#asleep.delete(wake)
  }

  leave(): void {
    this.size--
    if (this.topic.isOffered) this.wake(NEXT_WOKEN)
  }
}

/** One `Queue`'s waiting calls of one level. A notice costs only as much as the calls it wakes. */
export class Waiters {
  readonly #watcher: Watcher
  readonly #level: WatchLevel
  readonly #lines = new Map<string, WaitingLine>()
  #stopListening: (() => void) | undefined

  constructor(watcher: Watcher, level: WatchLevel) {
    this.#watcher = watcher
    this.#level = level
  }

  join(topic: Topic): WaitingLine {
    const line = this.#lines.get(topic.name) ?? new WaitingLine(topic)
    this.#lines.set(topic.name, line)
    line.size++
    this.#stopListening ??= this.#watcher.listen({
      level: this.#level,
      onNotice: this.#hear,
      onError: this.#hearError,
    })
    return line
  }

  leave(line: WaitingLine): void {
    line.leave()
    if (line.size === 0) this.#lines.delete(line.topic.name)
    if (this.#lines.size > 0) return
    this.#stopListening?.()
    this.#stopListening = undefined
  }

  readonly #hear = (notice: Notice, isFresh: boolean): void => {
    if (this.#watcher.isOfAnotherQueue(notice)) this.#wakeAll()
    else if (this.#level === 'events') this.#hearEndings(notice, isFresh)
    else {
      for (const line of this.#lines.values()) {
        if (line.topic.isOffered?.(notice)) line.wake(FIRST_WOKEN)
      }
    }
  }

  #hearEndings({ events }: Notice, isFresh: boolean): void {
    if (isFresh || events.some(([type]) => type === 'missed' || type === 'cleared')) this.#wakeAll()
    for (const [type, ids] of events) {
      if (ENDINGS.includes(type)) for (const id of ids) this.#lines.get(id)?.wake(Infinity)
    }
  }

  /** A lost connection is ridden out. Anything else, a call will run into and explain. */
  readonly #hearError = (error: unknown): void => {
    if (!(error instanceof QueueError) || error.code === 'UNAVAILABLE') return
    if (isLasting(error)) for (const line of this.#lines.values()) line.failure = error
    this.#wakeAll()
  }

  #wakeAll(): void {
    for (const line of this.#lines.values()) line.wake(Infinity)
  }
}
