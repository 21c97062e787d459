import type { Queue } from '../api/queue.ts'
import { toBytes } from '../items/payload.ts'
import type { Payload } from '../protocol/messages.ts'
import type { Results } from '../protocol/operations.ts'
import type { Dump, DumpedJob } from '../protocol/transfer.ts'
import { checkFunction, checkOptions } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import type { Link } from '../queue/link.ts'
import { randomId, systemRandom } from '../random.ts'
import { EXPORT_VERSION, type Fields, type Header, jobLine, scheduleLine } from './format.ts'

/** How `exportQueue` runs. */
export interface ExportOptions {
  /** Called as the stream is read. `total` is how many jobs the queue held at the start. */
  onProgress?: (progress: { exported: number; total: number }) => void
  /** Ends the stream with the signal's reason. */
  signal?: AbortSignal
}

const CHUNK_CHARS = 2 ** 18

/**
 * A whole queue as JSON Lines in UTF-8, read from storage as the stream is. The queue can go on
 * working: each job that it holds throughout is written once, in whatever state it is found.
 */
export function exportQueue<T>(
  queue: Queue<T>,
  options: ExportOptions = {},
): ReadableStream<Uint8Array<ArrayBuffer>> {
  const { onProgress = (): void => {}, signal } = checkOptions(options, ['onProgress', 'signal'])
  checkFunction(onProgress, 'onProgress')
  const exporter = new Exporter(linkOf(queue), signal)
  const lines = exporter.lines()
  const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
    signal?.throwIfAborted()
    let text = ''
    let isDone = false
    while (text.length < CHUNK_CHARS && !isDone) {
      const { value, done } = await lines.next()
      if (done) isDone = true
      else text += `${JSON.stringify(value)}\n`
    }
    if (text) controller.enqueue(toBytes(text))
    onProgress({ ...exporter.progress })
    if (isDone) controller.close()
  }
  return new ReadableStream({ pull })
}

class Exporter {
  readonly progress = { exported: 0, total: 0 }
  readonly #link: Link
  readonly #signal: AbortSignal | undefined
  /** Jobs written out of turn, because an earlier one depends on them or was replaced by them. */
  readonly #early = new Set<string>()
  /** The last id that has had its turn. */
  #position = ''
  #lastOrder: number | undefined

  constructor(link: Link, signal: AbortSignal | undefined) {
    this.#link = link
    this.#signal = signal
  }

  async *lines(): AsyncGenerator<Fields | Header, void> {
    const { connection } = this.#link
    let page: Dump | undefined = await this.#dump({})
    this.#lastOrder = page.lastOrder
    yield await this.#header()
    const schedules = yield* this.#schedules()
    while (page) {
      for (const [at, job] of page.jobs.entries()) {
        if (this.#unwrittenParent(page, at)) yield* this.#outOfTurn(job.id)
        else if (!this.#early.has(job.id)) yield this.#line(job, page.items[at] as Payload)
        this.#early.delete(job.id)
        this.#position = job.id
      }
      for (const id of page.successors) yield* this.#outOfTurn(id)
      page = page.cursor === undefined ? undefined : await this.#dump({ cursor: page.cursor })
    }
    let cursor: string | undefined
    do {
      const slice = await connection.call({ op: 'dumpKeys', cursor }, this.#signal)
      for (const key of slice.keys) yield { dueq: 'key', ...key }
      cursor = slice.cursor
    } while (cursor !== undefined)
    yield { dueq: 'end', jobs: this.progress.exported, schedules }
  }

  async #header(): Promise<Header> {
    const { name: queue, connection, clock } = this.#link
    const { settings, paused, outstanding, done } = await connection.call({ op: 'stats' })
    this.progress.total = outstanding + done
    const about = { id: randomId(systemRandom), queue, exportedAt: Math.floor(clock.now()) }
    return { dueq: 'export', version: EXPORT_VERSION, ...about, settings, paused }
  }

  /** Returns how many there were. */
  async *#schedules(): AsyncGenerator<Fields, number> {
    let count = 0
    let cursor: string | undefined
    do {
      const operation = { op: 'schedules', cursor, options: true } as const
      const page: Results['schedules'] = await this.#link.connection.call(operation, this.#signal)
      yield* page.schedules.map(scheduleLine)
      count += page.schedules.length
      cursor = page.cursor
    } while (cursor !== undefined)
    return count
  }

  /** Writes a job after those of its ancestors that are still to come, so that an import has them. */
  async *#outOfTurn(first: string): AsyncGenerator<Fields> {
    const path = [first]
    const onPath = new Set<string>()
    for (let id = path.at(-1); id !== undefined; id = path.at(-1)) {
      const page = this.#early.has(id) ? undefined : await this.#dump({ only: id })
      const job = page?.jobs[0]
      onPath.add(id)
      const parent = page && job && this.#unwrittenParent(page, 0, onPath)
      if (parent) {
        path.push(parent)
        continue
      }
      // Failed jobs can name one another in a circle, which no import could begin.
      if (job?.after) job.after = job.after.filter((each) => !onPath.has(each))
      if (job) yield this.#line(job, page.items[0] as Payload)
      this.#early.add(id)
      onPath.delete(id)
      path.splice(-1, 1, ...(page?.successors ?? []))
    }
  }

  #unwrittenParent(page: Dump, at: number, except?: Set<string>): string | undefined {
    const isUnwritten = ([id, isNew]: [string, boolean]): boolean =>
      (isNew || id > this.#position) && !this.#early.has(id) && !except?.has(id)
    return page.parents[at]?.find(isUnwritten)?.[0]
  }

  #line(job: DumpedJob, item: Payload): Fields {
    this.progress.exported++
    return jobLine(job, item)
  }

  #dump(where: { cursor?: string; only?: string }): Promise<Dump> {
    const operation = { op: 'dump', lastOrder: this.#lastOrder, ...where } as const
    return this.#link.connection.call(operation, this.#signal)
  }
}
