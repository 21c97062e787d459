import type { PushOptions } from '../api/options.ts'
import type { Queue } from '../api/queue.ts'
import { hasCode, invalid, messageOf, QueueError } from '../errors.ts'
import { decodeItem } from '../items/decode.ts'
import type { Payload } from '../protocol/messages.ts'
import type { DumpedJob, RememberedKey } from '../protocol/transfer.ts'
import { checkFunction, checkOptions } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import type { Link } from '../queue/link.ts'
import { type Fields, isObject, takePayload, toDumpedJob } from './format.ts'
import { addSchedule, applyHeader, checkHeader } from './header.ts'
import { type JsonLine, readJsonLines, type TextSource } from './lines.ts'

/** How far an import has got. */
export interface ImportProgress {
  /** Jobs that are now in the queue. */
  imported: number
  /** Exported jobs that it had already, by id or by key. */
  skipped: number
}

/** How `importQueue` runs. */
export interface ImportOptions {
  /** Whether to take the export's settings and pause. Default: if the queue has never had a job. */
  settings?: boolean
  /** Called after each batch. */
  onProgress?: (progress: ImportProgress) => void
  /** Stops before the next batch. The call rejects with the signal's reason. */
  signal?: AbortSignal
}

/** What `importQueue` rejects with. Every line before `line` has been imported. */
export interface ImportError extends QueueError, ImportProgress {
  line: number
}

const BATCH_LINES = 1000
const BATCH_CHARS = 2 * 2 ** 20
/** The lines that are about the queue or the export, and take effect as soon as they are read. */
const UNBATCHED: unknown[] = ['export', 'schedule', 'end']

type Entry = { line: number } & (
  | { kind: 'new'; item: unknown; options: PushOptions }
  | { kind: 'job'; job: DumpedJob; payload: Payload }
  | { kind: 'key'; key: RememberedKey }
)

/**
 * Adds the jobs of an export to a queue, in bounded memory. Importing it again adds nothing. A
 * line with only an `item` and push options is a new job. Rejects with an `ImportError`.
 */
export async function importQueue<T>(
  queue: Queue<T>,
  source: TextSource,
  options: ImportOptions = {},
): Promise<ImportProgress> {
  checkOptions(options, ['settings', 'onProgress', 'signal'])
  if (options.onProgress !== undefined) checkFunction(options.onProgress, 'onProgress')
  if (typeof (options.settings ?? false) !== 'boolean')
    throw invalid('settings must be true or false.')
  return new Importer(queue as Queue, options).run(source)
}

class Importer {
  readonly #queue: Queue
  readonly #link: Link
  readonly #options: ImportOptions
  readonly #progress: ImportProgress = { imported: 0, skipped: 0 }
  /** The export that is being read, from its header to its end. */
  #export: { id: string; jobs: number; schedules: number; ignoreMaxLength: boolean } | undefined
  /** Entries of one kind that have yet to be sent. */
  #batch: Entry[] = []
  #batchChars = 0
  #isHolding = false
  /** Every line before this has been imported. */
  #line = 1

  constructor(queue: Queue, options: ImportOptions) {
    this.#queue = queue
    this.#link = linkOf(queue)
    this.#options = options
  }

  async run(source: TextSource): Promise<ImportProgress> {
    try {
      try {
        for await (const line of readJsonLines(source)) await this.#read(line)
      } finally {
        // What came before a bad line is imported, so that the error can say where to go on from.
        await this.#flush(false)
      }
      if (this.#export) throw invalid('The export has no last line, so it was cut short.')
      return { ...this.#progress }
    } catch (error) {
      throw error === this.#options.signal?.reason ? error : this.#explain(error)
    } finally {
      if (this.#isHolding) await this.#release()
    }
  }

  async #read({ line, value, length }: JsonLine): Promise<void> {
    this.#options.signal?.throwIfAborted()
    const kind = !isObject(value) || value.dueq !== undefined ? 'key' : value.state ? 'job' : 'new'
    const isFull = this.#batch.length === BATCH_LINES || this.#batchChars + length > BATCH_CHARS
    const isUnbatched = isObject(value) && UNBATCHED.includes(value.dueq)
    if (isFull || isUnbatched || kind !== this.#batch[0]?.kind)
      await this.#flush(isFull && !isUnbatched)
    try {
      if (!isObject(value)) throw invalid('It must be an object, such as {"item": …}.')
      if (isUnbatched) await this.#apply(value)
      else this.#batch.push(this.#toEntry(line, value))
      this.#batchChars += length
    } catch (error) {
      throw atLine(line, error)
    }
    if (isUnbatched) this.#line = line + 1
  }

  async #apply(fields: Fields): Promise<void> {
    const found = this.#export
    if (fields.dueq === 'export') {
      if (found) throw invalid('Another export begins here, so the one before was cut short.')
      const header = checkHeader(fields)
      const ignoreMaxLength = await applyHeader(this.#link, header, this.#options.settings)
      this.#export = { id: header.id, jobs: 0, schedules: 0, ignoreMaxLength }
    } else if (fields.dueq === 'schedule') {
      await addSchedule(this.#link, fields)
      if (found) found.schedules++
    } else {
      this.#export = undefined
      for (const kind of ['jobs', 'schedules'] as const) {
        if (!found || !(found[kind] < Number(fields[kind]))) continue
        throw invalid(
          `The export had ${fields[kind]} ${kind}, and only ${found[kind]} are left in it.`,
        )
      }
    }
  }

  #toEntry(line: number, { dueq, ...fields }: Fields): Entry {
    if (dueq === 'key') return { line, kind: 'key', key: fields as RememberedKey }
    if (dueq !== undefined) throw invalid('dueq must be "export", "schedule", "key" or "end".')
    if (fields.item === undefined) throw invalid('It has no item. Write a job as {"item": …}.')
    if (typeof fields.state === 'string') fields.state = fields.state.trim().toLowerCase()
    if (!fields.state && fields.id !== undefined) {
      throw invalid('It has an id and no state. Put the state back, or for a new job use key.')
    }
    if (!fields.state && fields.encoding === undefined) {
      const { item, ...options } = fields
      return { line, kind: 'new', item, options }
    }
    const { itemBytes } = this.#link.connection.route.transport.limits
    const payload = takePayload(fields, 'item', itemBytes) as Payload
    if (!fields.state) {
      return { line, kind: 'new', item: decodeItem(payload, this.#link.codec), options: fields }
    }
    if (this.#export) this.#export.jobs++
    return { line, kind: 'job', job: toDumpedJob(fields), payload }
  }

  async #flush(hasMore: boolean): Promise<void> {
    const batch = this.#batch
    this.#batch = []
    this.#batchChars = 0
    if (batch.length === 0) return
    this.#options.signal?.throwIfAborted()
    this.#isHolding ||= hasMore && batch.some((each) => each.kind === 'job' && each.job.group)
    await this.#send(batch)
    this.#options.onProgress?.({ ...this.#progress })
  }

  /** A batch goes in whole or not at all, so halving it finds the line that is at fault. */
  async #send(batch: Entry[]): Promise<void> {
    try {
      await this.#add(batch)
      this.#line = (batch.at(-1) as Entry).line + 1
    } catch (error) {
      const isOfOneLine = hasCode(error, 'INVALID_ARGUMENT', 'TOO_LARGE', 'NOT_FOUND', 'QUEUE_FULL')
      if (batch.length === 1 || !isOfOneLine) throw atLine((batch[0] as Entry).line, error)
      await this.#send(batch.slice(0, batch.length >> 1))
      await this.#send(batch.slice(batch.length >> 1))
    }
  }

  async #add(batch: Entry[]): Promise<void> {
    const fresh = batch.filter((each) => each.kind === 'new')
    if (fresh.length > 0) {
      const items = fresh.map(({ item }) => item)
      await this.#queue.pushMany(items, (_, at) => fresh[at]?.options)
      this.#progress.imported += fresh.length
      return
    }
    const jobs = batch.filter((each) => each.kind === 'job')
    const added = await this.#link.connection.call({
      op: 'restore',
      from: this.#export?.id,
      ignoreMaxLength: this.#export?.ignoreMaxLength,
      hold: this.#isHolding || undefined,
      jobs: jobs.map(({ job }) => job),
      items: jobs.map(({ payload }) => payload),
      keys: batch.filter((each) => each.kind === 'key').map(({ key }) => key),
    })
    this.#progress.imported += added
    this.#progress.skipped += jobs.length - added
  }

  /** If this fails, the hold ends by itself a little later. */
  #release(): Promise<unknown> {
    const { connection, report } = this.#link
    return connection.call({ op: 'restore', jobs: [], items: [], hold: false }).catch(report)
  }

  #explain(cause: unknown): ImportError {
    const { imported } = this.#progress
    const jobs = imported === 1 ? '1 job was' : `${imported} jobs were`
    const message = `${messageOf(cause).replace(/\.?$/, '.')} ${jobs} imported before that.`
    const code = cause instanceof QueueError ? cause.code : 'INVALID_ARGUMENT'
    const error = new QueueError(code, message, { queue: this.#link.name, cause })
    const line = Number(/^Line (\d+)/.exec(message)?.[1] ?? this.#line)
    return Object.assign(error, this.#progress, { line })
  }
}

function atLine(line: number, cause: unknown): QueueError {
  const code = cause instanceof QueueError ? cause.code : 'INVALID_ARGUMENT'
  // The engine names a field by its path in the call.
  const message = messageOf(cause).replace(/\b(jobs|each|keys)\.0\.|\bitems\.0/, (path) =>
    path.startsWith('items') ? 'item' : '',
  )
  return new QueueError(code, `Line ${line}: ${message}`, { cause })
}
