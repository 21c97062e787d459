import type { EventRun, Notice, WatchLevel } from '../protocol/messages.ts'

/** Beyond this many in one notice, events give way to a single `missed`. */
const MAX_EVENTS = 20_000

/** The events by which a consumer can lose a job that it is running. */
const TAKEN_AWAY = new Set<EventRun[0]>(['cancelled', 'cleared', 'missed', 'overdue'])

export function missed(): EventRun {
  return ['missed', []]
}

export function toEventRuns(events: readonly [EventRun[0], string?][]): EventRun[] {
  const runs: EventRun[] = []
  let run: EventRun | undefined
  for (const [type, id] of events.slice(0, MAX_EVENTS)) {
    if (run?.[0] !== type) {
      run = [type, []]
      runs.push(run)
    }
    if (id !== undefined) run[1].push(id)
  }
  return events.length > MAX_EVENTS ? [...runs, missed()] : runs
}

function joinEvents(earlier: EventRun[], later: EventRun[]): EventRun[] {
  if (later.length === 0) return earlier
  const joined = [...earlier, ...later]
  if (joined.reduce((sum, [, ids]) => sum + ids.length + 1, 0) <= MAX_EVENTS) return joined
  return earlier.at(-1)?.[0] === 'missed' ? earlier : [...earlier, missed()]
}

/** A listener that returns a promise gets no further notice until it settles. */
export type NoticeListener = (notice: Notice) => unknown

/** One watcher's stream of notices. While it is slow they merge, so it costs bounded memory. */
export class NoticeFeed {
  readonly #level: WatchLevel
  readonly #listener: NoticeListener
  #last: Pick<Notice, 'instance' | 'commit'> | undefined
  #supply: Pick<Notice, 'available' | 'saturated'> | undefined
  #backlog: Notice | undefined
  #isBusy = false

  /** `last` is where the watcher carries on from. It hears nothing of that commit itself. */
  constructor(
    level: WatchLevel,
    listener: NoticeListener,
    last?: Pick<Notice, 'instance' | 'commit'>,
  ) {
    this.#last = last
    this.#level = level
    this.#listener = listener
  }

  offer(whole: Notice): void {
    const isFirst = !this.#last || this.#last.instance !== whole.instance
    if (!isFirst && this.#last?.commit === whole.commit) return
    // A new watcher starts from the present.
    const events = this.#last ? whole.events : []
    this.#last = { instance: whole.instance, commit: whole.commit }

    const notice = { ...whole, events }
    if (this.#level === 'hints') {
      notice.stats = undefined
      notice.events = events.filter(([type]) => TAKEN_AWAY.has(type))
      if (!this.#mayEndAWait(notice) && !isFirst && notice.events.length === 0) return
    }
    if (this.#backlog) notice.events = joinEvents(this.#backlog.events, notice.events)
    this.#backlog = notice
    this.#deliver()
  }

  /** While a backlog drains, each commit says the same, and no taker is waiting to hear it. */
  #mayEndAWait({ available, saturated, turnedAway }: Notice): boolean {
    const before = this.#supply
    this.#supply = { available, saturated }
    const isSame =
      before?.saturated === saturated &&
      before.available.length === available.length &&
      before.available.every((name, at) => name === available[at])
    return available.length > 0 && (turnedAway || !isSame)
  }

  #deliver(): void {
    const notice = this.#backlog
    if (!notice || this.#isBusy) return
    this.#backlog = undefined
    const delivery = this.#listener(notice)
    if (!delivery) return
    this.#isBusy = true
    const resume = (): void => {
      this.#isBusy = false
      this.#deliver()
    }
    Promise.resolve(delivery).then(resume, resume)
  }
}
