import assert from 'node:assert/strict'
import { JOB_STATES } from '../src/api/job.ts'
import { decodeJob, hasEnded, isWaiting, type JobRecord } from '../src/engine/job-record.ts'
import { pointerTo } from '../src/engine/jobs.ts'
import {
  laneTable,
  NAMED_READY,
  rowOf,
  scopedKey,
  stateOfTable,
  textKey,
  timeKey,
} from '../src/engine/layout.ts'
import { decodeMeta, type Meta, NEW_META, noJobs } from '../src/engine/meta.ts'
import type { Ending } from '../src/engine/outcomes.ts'
import { groupKey } from '../src/engine/rules/groups.ts'
import { Journal } from '../src/storage/journal.ts'
import type { Store } from '../src/storage/store.ts'

type Rows = Map<string, string>

/** Everything that a store holds, read afresh. */
interface Stored {
  table(name: string): Rows
  tableNames: string[]
  meta: Meta
  jobs: Map<string, JobRecord>
  endings: Map<string, Ending>
  blobIds: Set<number>
  /** The segments that have records, and those that the latest checkpoint accounts for. */
  segments: { found: Set<string>; listed: Set<string> }
}

async function read(store: Store, now: number): Promise<Stored> {
  const journal = new Journal({ store, random: () => 0, onError: assert.ifError })
  await journal.catchUp()
  journal.map.now = now
  const tables = new Map<string, Rows>()
  const jobs = new Map<string, JobRecord>()
  for (const [name, table] of journal.map.tables) {
    const rows = await table.scan(Infinity)
    if (rows.length > 0) tables.set(name, new Map(rows))
    if (!JOB_STATES.includes(stateOfTable(name))) continue
    for (const [key, text] of rows) {
      const job = decodeJob(stateOfTable(name), name, key, text)
      assert(!jobs.has(job.id), `job ${job.id} has two rows`)
      jobs.set(job.id, job)
    }
  }
  const table = (name: string): Rows => tables.get(name) ?? new Map()
  const endings = new Map<string, Ending>()
  for (const [id, entry] of table('ids')) {
    if (entry === '' || entry[0] === '{') endings.set(id, JSON.parse(entry || '{"ended":"done"}'))
  }
  const records = await store.tail('')
  const idsUnder = (prefix: string): string[] =>
    records.filter(([key]) => key.startsWith(prefix)).map(([key]) => key.split('/')[1] as string)
  const checkpoint = new TextDecoder().decode(records.find(([key]) => key[0] === 'z')?.[1])
  const found = new Set(idsUnder('p/'))
  return {
    table,
    tableNames: [...tables.keys()],
    meta: decodeMeta(table('meta').get('meta') ?? NEW_META),
    jobs,
    endings,
    blobIds: new Set(idsUnder('v/').map((id) => Number.parseInt(id, 36))),
    segments: { found, listed: new Set([...found].filter((id) => checkpoint.includes(id))) },
  }
}

function checkCounts({ jobs, meta, endings, table }: Stored): void {
  const counts = noJobs()
  const backlogs: Meta['backlogs'] = {}
  const lanes = new Map<string, number>()
  const names = new Map<string, number>()
  const byName: Rows = new Map()
  for (const job of jobs.values()) {
    const row = job.row as NonNullable<JobRecord['row']>
    // Format 1 had a table for each name.
    const tables = [rowOf(job).table, job.state === 'ready' && laneTable(job.name ?? '')]
    assert(
      tables.includes(row.table) && row.key === rowOf(job).key,
      `job ${job.id} is in the wrong row`,
    )
    const pointers = [pointerTo(row), `${row.table}\t${row.key}`]
    assert(pointers.includes(table('ids').get(job.id) as string), `job ${job.id} is mislaid`)
    assert.equal(Boolean(job.lease), job.state === 'reserved', `job ${job.id} and its lease`)
    counts[job.state]++
    if (job.partition && job.state !== 'done') {
      const backlog = backlogs[job.partition] ?? { pending: 0, failed: 0 }
      backlog[job.state === 'failed' ? 'failed' : 'pending']++
      backlogs[job.partition] = backlog
    }
    if (job.state !== 'ready') continue
    const name = job.name ?? ''
    const tally = row.table === NAMED_READY ? names : lanes
    tally.set(name, (tally.get(name) ?? 0) + 1)
    if (tally === lanes) continue
    byName.set(textKey(name) + row.key, '')
    const { from } = JSON.parse(table('names').get(textKey(name)) ?? '{}')
    assert(from <= row.key, `job ${job.id} cannot be found by its name`)
  }
  assert.deepEqual(meta.counts, counts, 'the counts do not match the rows')
  assert.deepEqual(meta.backlogs, backlogs, 'the counts by partition do not match the rows')
  assert.deepEqual(meta.lanes, lanes, 'the counts by name do not match the rows')
  const counted = [...table('names')].map(
    ([key, text]) => [JSON.parse(key), JSON.parse(text).count] as const,
  )
  assert.deepEqual(new Map(counted), names, 'the counts of ready names')
  assert.deepEqual(table('byName'), byName, 'the index of ready names')
  assert.equal(table('ids').size, jobs.size + endings.size, 'an id has no job')
  const starts = [...table('starts').values()].reduce((sum, count) => sum + Number(count), 0)
  assert.equal(meta.starts, starts, 'the rate limit has lost count')
  assert.equal(table('slots').size, table('schedules').size, 'a schedule and its slot')
}

function checkGroups({ jobs, table }: Stored): void {
  const members: Rows = new Map()
  let heads = 0
  for (const job of jobs.values()) {
    let isHeldBack = Boolean(job.awaitsParents || job.behind)
    if (job.group !== undefined && job.place) {
      const group = JSON.parse(table('groups').get(groupKey(job)) ?? '{}')
      if (group.head === job.id) heads++
      else members.set(groupKey(job) + job.place, job.id)
      assert(group.head === job.id || group.from <= job.place, `job ${job.id} is out of reach`)
      isHeldBack ||= group.head !== job.id
    }
    if (job.state === 'delayed' || hasEnded(job)) continue
    assert(job.group === undefined || job.place, `job ${job.id} is due, but not in its group`)
    assert.equal(job.state === 'blocked', isHeldBack, `job ${job.id} is wrongly ${job.state}`)
  }
  assert.deepEqual(table('members'), members, 'the members of groups')
  assert.equal(table('groups').size, heads, 'a group has no head')
}

function checkDependencies({ jobs, endings, table }: Stored): void {
  // Until a cascade has ended, some dependants have yet to hear of their parents.
  if (table('cascades').size > 0) return
  const pins = new Map<string, number>()
  const pin = (id: string): unknown => pins.set(id, (pins.get(id) ?? 0) + 1)
  const follow = (id: string): string => {
    const successor = endings.get(id)?.successor
    return successor ? follow(successor) : id
  }
  const edges: Rows = new Map()
  for (const job of jobs.values()) {
    if (job.state !== 'done') job.after?.forEach(pin)
    if (!isWaiting(job)) continue
    const awaited = (job.after ?? []).map(follow).filter((id) => {
      const state = jobs.get(id)?.state ?? endings.get(id)?.ended
      assert(state && state !== 'failed' && state !== 'cancelled', `job ${job.id} waits in vain`)
      return state !== 'done'
    })
    for (const id of awaited) edges.set(`${id}/${job.id}`, job.id)
    assert.equal(Boolean(job.awaitsParents), awaited.length > 0, `job ${job.id} and its parents`)
  }
  for (const ending of endings.values()) if (ending.pins && ending.successor) pin(ending.successor)
  const stored = [...jobs, ...endings].flatMap(([id, each]) =>
    each.pins ? [[id, Number(table('pins').get(id) ?? each.pins)]] : [],
  )
  assert.deepEqual(new Map(stored as [string, number][]), pins, 'the pins on outcomes')
  assert.deepEqual(table('dependants'), edges, 'the index of dependants')
}

function checkKeysAndExpiries({ jobs, table }: Stored): void {
  const expiries: Rows = new Map()
  for (const job of jobs.values()) {
    if (job.expires !== undefined && isWaiting(job))
      expiries.set(timeKey(job.expires) + job.id, job.id)
    if (job.behind) {
      const { state, successor } = jobs.get(job.behind) ?? {}
      assert.deepEqual([state, successor], ['reserved', job.id], `job ${job.id} is behind nothing`)
    }
    if (job.key === undefined || job.state === 'done' || jobs.has(job.successor ?? '')) continue
    const holder = JSON.parse(table('keys').get(scopedKey(job.partition, job.key)) ?? '{}')
    assert.equal(holder.id, job.id, `job ${job.id} has lost its key`)
  }
  assert.deepEqual(table('expiries'), expiries, 'the index of expiries')
}

function checkRecords({ jobs, table, blobIds, segments }: Stored): void {
  const needed = [...table('held').values()].map(Number)
  for (const { item } of jobs.values()) {
    if (item[0] === '@') needed.push(Number.parseInt(item.slice(1), 10))
  }
  assert.deepEqual(blobIds, new Set(needed), 'the large items stored are not those needed')
  assert.equal(new Set(needed).size, needed.length, 'a large item has two owners')
  assert.deepEqual(segments.found, segments.listed, 'pages are stored that nothing will delete')
}

/** Throws unless the stored tables agree with one another. */
export async function audit(store: Store, now: number): Promise<void> {
  const stored = await read(store, now)
  if (stored.meta.repair) return
  checkCounts(stored)
  checkGroups(stored)
  checkDependencies(stored)
  checkKeysAndExpiries(stored)
  checkRecords(stored)
}

/** For a queue that was drained, and left until every window had passed. */
export async function auditEmpty(store: Store, now: number): Promise<void> {
  const stored = await read(store, now)
  checkRecords(stored)
  // The rate limit's log is bounded by the limit, and is trimmed by the next take.
  const left = stored.tableNames.filter((name) => name !== 'meta' && name !== 'starts')
  assert.deepEqual(left, [], 'rows are left behind')
}
