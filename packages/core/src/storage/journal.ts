import { hasCode, messageOf, QueueError } from '../errors.ts'
import { type Random, randomId } from '../random.ts'
import { Compaction, reclaimAt } from './compaction.ts'
import { type Manifest, NO_PAGES, nextManifest } from './manifest.ts'
import { OrderedMap } from './ordered-map.ts'
import { PageReader } from './page-reader.ts'
import { DamageError, prefixRange, seal, sortable, unsealText } from './record.ts'
import { charsIn } from './run.ts'
import { DEFAULT_TUNING, type Tuning } from './segment.ts'
import type { Bytes, Store, StoreWrite } from './store.ts'
import { readsOf, type StoreReads } from './store-errors.ts'
import { Table } from './table.ts'

/** Sorts after pages and blobs, so that a store's last key names its latest commit. */
const JOURNAL_PREFIX = 'z/'
/** Holds the checkpoint's key and text again, since without it no page could be found. */
const SPARE_KEY = 'y/checkpoint'
const RETRY_CHECKPOINT_MS = 60_000

export interface JournalOptions {
  store: Store
  random: Random
  tuning?: Tuning
  /** Small tables that nothing could rebuild. They stay in the checkpoint, which has a spare. */
  unpaged?: readonly string[]
  /** Hears of damage that cost nothing. */
  onError(error: DamageError): void
}

export interface CommitOptions {
  grows: boolean
  /** Write a checkpoint, whether or not one is due. */
  checkpoint?: boolean
  /** One line for the other engines to read when they catch up. */
  note?: string
}

/** The notes of the commits that an engine caught up with, and `undefined` for any it missed. */
export type Notes = (string | undefined)[]

const isCheckpoint = (text: string): boolean => text[0] !== '\n'

/** The note is the second line. Only an engine that reads on needs it, and it may be long. */
const withoutNote = (text: string): string => text.replace(/\n[^\n]*/, '\n')

function textOrDamage(key: string, record: Bytes | undefined): string | DamageError {
  try {
    return unsealText(key, record)
  } catch (error) {
    if (error instanceof DamageError) return error
    throw error
  }
}

/**
 * Keeps an ordered map in a store. Each commit is one record of changes; now and then a commit is
 * a checkpoint instead, which folds them into pages and starts the journal anew. A record's lines
 * are a manifest (empty unless it is a checkpoint), a note, and the changes.
 */
export class Journal {
  map: OrderedMap
  /** Random, and new each time the queue is made. `undefined` while it does not exist. */
  instance: string | undefined
  commitNumber = 0
  /** Damaged records that were passed over, or read from the spare, since the last commit. */
  damage: { error: DamageError; isLost: boolean }[] = []
  readonly #store: Store
  readonly #reads: StoreReads
  readonly #reader: PageReader
  readonly #options: JournalOptions
  readonly #tuning: Tuning
  #lastKey: string | undefined
  #isLoaded = false
  #isAfresh = false
  #records = 0
  #chars = 0
  #manifest = NO_PAGES
  #manifestChars = 0
  #storedChars = 0
  #reclaimAt = Infinity
  #noCheckpointBefore = -Infinity

  constructor(options: JournalOptions) {
    this.#options = options
    this.#store = options.store
    this.#tuning = options.tuning ?? DEFAULT_TUNING
    this.#reads = readsOf(options.store)
    this.#reader = new PageReader(this.#reads, options.onError)
    this.map = new OrderedMap(this.#reads, this.#reader)
  }

  get isLoaded(): boolean {
    return this.#isLoaded
  }

  /** When a checkpoint would free enough room to be worth waking for. */
  get tidyAt(): number {
    let unusedChars = this.#storedChars
    for (const table of this.map.tables.values()) unusedChars -= charsIn(table.runs)
    // A queue that has drained may see no further checkpoint, so it is tidied for less.
    const isDrained = unusedChars > 0.75 * this.#storedChars
    const worthChars = this.#tuning.journalChars / (isDrained ? 2 : 1)
    const isUntidy = this.#manifest.trash.length > 0 || unusedChars >= worthChars
    const tidyAt = isUntidy ? this.map.now : this.map.reclaimableAt(this.#reclaimAt)
    return Math.max(tidyAt, this.#noCheckpointBefore)
  }

  /** Whether no other engine has committed since this one last looked. */
  isCurrent(): Promise<boolean> {
    return this.#reads.endsWith(this.#lastKey)
  }

  /** Reads what other engines have committed. The map must hold no uncommitted change. */
  async catchUp(): Promise<Notes> {
    const wasLoaded = this.#isLoaded
    this.#isLoaded = false
    const notes: Notes = []
    if (!(wasLoaded && (await this.#readOn(notes)))) {
      await this.#readAll()
      notes.push(undefined)
    }
    this.#isLoaded = true
    return notes
  }

  /** Writes the map's changes. False if another engine committed first; then roll back. */
  async commit({ grows, checkpoint, note = '' }: CommitOptions): Promise<boolean> {
    const isFull =
      this.#records >= this.#tuning.journalRecords ||
      this.#chars + this.map.changedChars >= this.#tuning.journalChars
    const isEarly = !isFull && grows && this.#isBulk()
    const isDue =
      this.tidyAt <= this.map.now ||
      ((isFull || isEarly) && this.#noCheckpointBefore <= this.map.now)
    if (this.instance === undefined) return this.#checkpoint(grows, note)
    if (checkpoint || isDue || this.map.changes.length === 0) {
      const savepoint = this.map.savepoint()
      try {
        return await this.#checkpoint(grows, note, isEarly)
      } catch (error) {
        // A checkpoint needs more room than a plain record, and must not stop a queue draining.
        if (!hasCode(error, 'STORAGE_FULL', 'STORAGE') || error instanceof DamageError) throw error
        this.map.rollback(savepoint)
        if (grows) throw error
        this.#noCheckpointBefore = this.map.now + RETRY_CHECKPOINT_MS
        if (this.map.changes.length === 0) throw error
      }
    }
    const text = `\n${note}\n${this.map.changes.join('\n')}`
    return this.#write(text, { put: [], delete: [], grows, pageBytes: this.#storedChars })
  }

  /** Deletes everything. False if another engine committed first. */
  async destroy(): Promise<boolean> {
    const lastKey = this.#isLoaded ? this.#lastKey : (await this.#reads.tail('')).at(-1)?.[0]
    try {
      if (!(await this.#store.destroy(lastKey))) return false
    } catch (error) {
      throw await this.#explain(error, lastKey)
    }
    this.#reset()
    this.#isLoaded = true
    return true
  }

  /** For a store whose checkpoint cannot be read: has the next commit replace all that it holds. */
  async startAfresh(): Promise<void> {
    const lastKey = (await this.#reads.tail(JOURNAL_PREFIX)).at(-1)?.[0]
    this.#reset()
    if (lastKey) this.#moveTo(lastKey)
    else this.#lastKey = (await this.#reads.tail('')).at(-1)?.[0]
    this.#isAfresh = true
  }

  close(): Promise<void> {
    this.#reader.close()
    return this.#store.close()
  }

  /** Whether the changes had better go straight into pages than be written now and again later. */
  #isBulk(): boolean {
    return this.map.changedChars >= Math.max(this.#tuning.journalChars / 4, 2 * this.#manifestChars)
  }

  /** False if the journal has been started anew since. */
  async #readOn(notes: Notes): Promise<boolean> {
    const records = await this.#reads.tail(this.#lastKey ?? JOURNAL_PREFIX)
    if (records.length === 0) return this.isCurrent()
    try {
      return records.every(([key, record]) => this.#replay(key, unsealText(key, record), notes))
    } catch (error) {
      if (error instanceof DamageError) return false
      throw error
    }
  }

  async #readAll(): Promise<void> {
    for (let isSecondLook = false; ; isSecondLook = true) {
      const records = await this.#reads.tail(JOURNAL_PREFIX)
      this.#reset()
      if (records.length > 0) return this.#replayAll(records)
      if (await this.isCurrent()) return
      // Either the queue was made just now, or there are pages and no journal.
      if (isSecondLook) throw new DamageError(JOURNAL_PREFIX, 'is missing')
    }
  }

  /** Reads a whole journal, and passes over the commits that are damaged or missing. */
  async #replayAll(records: [string, Bytes][]): Promise<void> {
    for (const [key, record] of records) {
      const text = textOrDamage(key, record)
      if (typeof text === 'string' && this.#replay(key, text, [])) continue
      const isDamaged = text instanceof DamageError
      if (this.instance === undefined) {
        await this.#readSpare(key, isDamaged ? text : new DamageError(JOURNAL_PREFIX, 'is missing'))
        if (this.#lastKey === key || (!isDamaged && this.#replay(key, text, []))) continue
      }
      const error = isDamaged ? text : new DamageError(this.#nextKey(''), 'is missing')
      this.damage.push({ error, isLost: true })
      this.#moveTo(key)
      if (isDamaged) continue
      this.commitNumber--
      this.#replay(key, text, [])
    }
  }

  /** Throws `error` unless the spare is of a checkpoint no later than the journal's `firstKey`. */
  async #readSpare(firstKey: string, error: DamageError): Promise<void> {
    const spare = textOrDamage(SPARE_KEY, (await this.#reads.get([SPARE_KEY]))[0])
    if (spare instanceof DamageError) throw error
    const key = spare.slice(0, spare.indexOf('\n'))
    if (key > firstKey) throw error
    this.#replay(key, spare.slice(key.length + 1), [])
    this.damage.push({ error, isLost: false })
  }

  /** False at a gap. */
  #replay(key: string, text: string, notes: Notes): boolean {
    const [header, note, ...changes] = text.split('\n')
    const isNext = key.startsWith(this.#nextKey(this.instance ?? ''))
    if (header) {
      if (!isNext) notes.push(undefined)
      this.#reset()
      this.#adopt(JSON.parse(header))
      for (const [name, runs] of this.#manifest.tables) this.map.table(name).replace(runs)
    } else if (this.instance === undefined || !isNext) {
      return false
    }
    notes.push(note)
    const tableNamed = (name: string): Table => this.map.table(name)
    for (const change of changes) Table.replay(change, tableNamed)
    this.#advanceTo(key, text)
    return true
  }

  async #checkpoint(grows: boolean, note: string, isEarly = false): Promise<boolean> {
    const { random, unpaged = [] } = this.#options
    const compaction = new Compaction(this.map, this.#tuning, () => randomId(random), unpaged)
    const inflowChars = this.#chars + this.map.changedChars
    // An early checkpoint merges only in step with what it adds, since it comes more often.
    await compaction.run(inflowChars, isEarly ? 0 : 1.5 * this.#tuning.journalChars)
    const { manifest, deleted, pageBytes } = nextManifest(this.#manifest, this.map, this.#tuning)
    const text = [JSON.stringify(manifest), note, ...compaction.carried].join('\n')
    const ranges = this.#isAfresh ? [prefixRange('')] : [prefixRange(JOURNAL_PREFIX), ...deleted]
    const pages = { put: compaction.records, delete: ranges, grows, pageBytes }
    if (!(await this.#write(text, pages))) return false
    // Not before: another engine may have stored other pages under the same keys.
    for (const [key, page] of compaction.flushed) this.#reader.keep(key, page)
    this.#adopt(manifest)
    for (const [name, table] of this.map.tables) if (table.isBlank) this.map.tables.delete(name)
    this.#isAfresh = false
    this.#isLoaded = true
    return true
  }

  async #write(text: string, pages: Omit<StoreWrite, 'lastKey'>): Promise<boolean> {
    const key = this.#nextKey(this.instance ?? randomId(this.#options.random))
    const blobs = this.map.blobs.pending()
    const spare = isCheckpoint(text) ? [seal(SPARE_KEY, `${key}\n${withoutNote(text)}`)] : []
    const put = [...blobs.put, ...pages.put, ...spare, seal(key, text)]
    const write = {
      ...pages,
      lastKey: this.#lastKey,
      put,
      delete: [...blobs.delete, ...pages.delete],
    }
    try {
      if (!(await this.#store.write(write))) return false
    } catch (error) {
      throw await this.#explain(error, this.#lastKey)
    }
    this.#advanceTo(key, text)
    // Even if there was no room for a checkpoint, or each round would begin the repair again.
    this.damage = []
    return true
  }

  /** A write that failed in an unforeseen way may have landed all the same. */
  async #explain(cause: unknown, lastKey: string | undefined): Promise<QueueError> {
    if (cause instanceof QueueError) return cause
    const isUnwritten = await this.#reads.endsWith(lastKey).catch(() => false)
    const message = `Storage failed during a commit: ${messageOf(cause)}`
    return new QueueError(isUnwritten ? 'STORAGE' : 'OUTCOME_UNKNOWN', message, { cause })
  }

  #nextKey(instance: string): string {
    return `${JOURNAL_PREFIX}${sortable(this.commitNumber + 1, 9)}/${instance}`
  }

  #moveTo(key: string): void {
    const [, commitNumber, instance] = key.split('/')
    this.#lastKey = key
    this.commitNumber = Number.parseInt(commitNumber as string, 36)
    this.instance = instance
  }

  #advanceTo(key: string, text: string): void {
    this.#moveTo(key)
    if (isCheckpoint(text)) this.#manifestChars = text.indexOf('\n')
    this.#records = isCheckpoint(text) ? 0 : this.#records + 1
    this.#chars = isCheckpoint(text) ? 0 : this.#chars + text.length
    this.map.settle()
  }

  #adopt(manifest: Manifest): void {
    this.#manifest = manifest
    this.#storedChars = charsIn(manifest.tables.flatMap(([, runs]) => runs))
    const times = manifest.tables.map(([, runs]) => reclaimAt(runs, this.#tuning))
    this.#reclaimAt = Math.min(...times)
    this.#noCheckpointBefore = -Infinity
  }

  #reset(): void {
    this.map = new OrderedMap(this.#reads, this.#reader)
    this.instance = undefined
    this.commitNumber = 0
    this.#lastKey = undefined
    this.damage = []
    this.#isAfresh = false
    this.#adopt(NO_PAGES)
  }
}
